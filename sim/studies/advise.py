"""Ranking the moves of a position in mid-game: exactly where that can be done, or by a race."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.positions.decision import Decision
from vandsim.sim.positions.position import Position
from vandsim.sim.positions.solution import Obstacle, Solution, SolvedMove
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput, race

AFTER_SOLVING = race.BUDGET / 3
"""The budget for trying the moves of a solved endgame against a casual opponent."""


@dataclass(frozen=True)
class MatchFromPosition(Match):
    """Here the `first_moves` of a `Start` are places in `position.moves`.

    A move may be two decisions, such as an 8 and its call. The engine varies only the first from
    game to game, so the moves are played in groups that share the second, on the same deals.
    """

    position: Position = field(kw_only=True)

    def prepare(self, on_compile: OnCompile, start: Start | None = None) -> None:
        super().prepare(on_compile, self._start([0]))

    def play(
        self, deals: range, control: Control | None = None, start: Start | None = None
    ) -> Outcomes:
        options = start.first_moves if start else range(len(self.position.moves))
        groups: dict[int, list[int]] = {}
        for option in options:
            groups.setdefault(self.position.moves[option].then, []).append(option)
        games: dict[int, Column] = {}
        for group in groups.values():
            played = super().play(deals, control, self._start(group))
            games |= {option: played.rows[at :: len(group)] for at, option in enumerate(group)}
        rows = np.stack([games[option] for option in options], axis=1)
        return Outcomes(played.layout, rows.reshape(-1, played.layout.words), deals, len(options))

    def _start(self, group: Sequence[int]) -> Start:
        moves, facts = [self.position.moves[option] for option in group], self.position.facts
        game = facts.table()
        game.first_move, game.stop_when_out = moves[0].then, 1
        return Start([move.play for move in moves], self.position.dealer, game, facts.unknown())


class Attempt(NamedTuple):
    """What came of trying the solver."""

    solution: Solution | None = None
    obstacle: Obstacle | None = None
    """None if there is a solution, or if the game has no solver."""
    compile_seconds: float = 0.0


def try_to_solve(
    position: Position, aim: str, on_compile: OnCompile, *, strategies_named: bool
) -> Attempt:
    """Whoever names strategies asks how those fare, which best play does not tell."""
    endgame = position.endgame
    if endgame is None or isinstance(endgame, str):
        return Attempt(obstacle=endgame)
    if strategies_named:
        return Attempt(obstacle="strategies")
    began: list[float] = []

    def note(name: str) -> None:
        began.append(time.perf_counter())
        on_compile(name)

    endgame.prepare(note)
    seconds = time.perf_counter() - began[0] if began else 0.0
    solution = endgame.solve(for_the_win=aim == WIN)
    return Attempt(solution, None if solution else "too_large", seconds)


def race_of(
    position: Position,
    rules: RuleSet,
    tables: Mapping[str, Sequence[Player]],
    seed: int,
    aim: str,
    question: Mapping[str, Any],
) -> race.Race:
    """The options are `position.moves`. `question` is what was said of the position, as JSON."""
    decision = _decision(position, rules, aim)
    matches = {
        name: MatchFromPosition(rules, tuple(players), seed, fixed_seats=True, position=position)
        for name, players in tables.items()
    }
    start = Start(range(len(position.moves)))
    return race.Race(matches, start, aim, question, (), decision.way_out, decision.certain)


def run(
    runner: Runner,
    position: Position,
    raced: race.Race,
    attempt: Attempt,
    *,
    games: int | None,
    precision: float | None,
) -> StudyOutput | None:
    """After a solution, `raced` only tells whether another move does better against its players."""
    runner.count_compiling(attempt.compile_seconds)
    decision = _decision(position, next(iter(raced.tables.values())).rules, raced.aim)
    findings: dict[str, Any] = {
        "may_win": position.may_win,
        "not_exact": attempt.obstacle,
        "moves": [{"text": move.text, "phrase": move.phrase} for move in position.moves],
        "way_out": decision.way_out,
        "cards": position.cards,
        "summary": position.summary,
        "assumptions": position.assumptions,
    }
    if attempt.solution:
        return _after_solving(runner, raced, attempt.solution, decision, findings)
    if (standings := race.run(runner, raced, games=games, precision=precision)) is None:
        return None
    grounds = decision.grounds(standings.best, standings.rival)
    return StudyOutput(*standings.to_record(findings | {"reasons": grounds}))


def _after_solving(
    runner: Runner,
    raced: race.Race,
    solution: Solution,
    decision: Decision,
    findings: dict[str, Any],
) -> StudyOutput | None:
    """Of moves that are equal against best play, a sure way out or the race's choice is first."""

    def worth(move: SolvedMove) -> Fraction:
        return (
            Fraction(*move.win or (0, 1))
            if raced.aim == WIN
            else 1 - Fraction(*move.loss or (1, 1))
        )

    best, first, standings = solution.moves[0], decision.way_out, None
    if worth(best) < 1 and len(solution.moves) > 1:
        if (standings := race.run(runner, raced, budget=AFTER_SOLVING)) is None:
            return None
        first = standings.best if standings.could_gain(best.option) < 0 else None
    moves = sorted(solution.moves, key=lambda move: (-worth(move), move.option != first))
    solution = solution._replace(moves=moves, line=solution.line if moves[0] == best else [])
    grounds = decision.grounds(moves[0].option, None)
    findings |= {"solution": solution.to_json(), "aim": raced.aim, "reasons": grounds}
    return StudyOutput(*standings.to_record(findings)) if standings else StudyOutput({}, findings)


def _decision(position: Position, rules: RuleSet, aim: str) -> Decision:
    moves = [(move.play, move.then) for move in position.moves]
    return Decision(rules, position.facts.as_seen(), moves, aim)
