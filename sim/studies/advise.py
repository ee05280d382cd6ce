"""Ranking the moves of a position in mid-game: exactly where that can be done, or by a race."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import numpy as np

from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import POSITION, Control
from vandsim.sim.engine.kernels import OnCompile, quietly
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.positions.position import Position
from vandsim.sim.positions.sequels import blank_sequels, count_sequels
from vandsim.sim.positions.solution import Obstacle, Solution
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies.race import Race
from vandsim.sim.text.errors import InputError

SEQUEL_GAMES, FEWEST_SEQUELS, MOST_SEQUELS = 20_000, 200, 2_000
"""The games that are watched for the reasons: about so many in all, and with each move."""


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
        rows = self._in_groups(options, lambda each: Match.play(self, deals, control, each).rows)
        layout = self.lineup().cache.layouts.outcome
        return Outcomes(layout, rows.reshape(-1, layout.words), deals, len(options))

    def sequels(self, deals: range, control: Control, on_compile: OnCompile = quietly) -> Column:
        """A `Sequel` for each deal and move, from games that end with the round."""

        def watch(start: Start) -> Column:
            buffers = self._buffers(deals, control, start, on_compile)
            rows = blank_sequels(len(buffers.rows), list(self.position.cards))
            buffers.table(POSITION).stop_after_round = 1
            buffers.job.observer = buffers.kernel(self.position.observer)
            buffers.job.observer_data = address_of_array(rows)
            self._run(buffers, deals, control, start)
            return rows

        return self._in_groups(range(len(self.position.moves)), watch)

    def _in_groups(self, options: Sequence[int], play: Callable[[Start], Column]) -> Column:
        """The row that `play` gives for each game, by deal and option."""
        groups: dict[int, list[int]] = {}
        for option in options:
            groups.setdefault(self.position.moves[option].then, []).append(option)
        games: dict[int, Column] = {}
        for group in groups.values():
            rows = play(self._start(group))
            games |= {option: rows[at :: len(group)] for at, option in enumerate(group)}
        return np.stack([games[option] for option in options], axis=1)

    def _start(self, group: Sequence[int]) -> Start:
        moves, facts = [self.position.moves[option] for option in group], self.position.facts
        table = facts.table()
        table.first_move = moves[0].then
        return Start([move.play for move in moves], self.position.dealer, table, facts.unknown())


@dataclass(frozen=True)
class Sequels:
    """A task that plays a race's deals again, and counts what follows each move."""

    race: Race

    @property
    def games_per_deal(self) -> int:
        return self.race.games_per_deal

    def identity(self) -> dict[str, Any]:
        return self.race.identity() | {"counted": "sequels"}

    def prepare(self, on_compile: OnCompile) -> None:
        self._match.sequels(range(0), Control(), on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        rows = self._match.sequels(deals, control)
        return Chunk(count_sequels(rows, list(self._match.position.cards)))

    @property
    def _match(self) -> MatchFromPosition:
        return cast(MatchFromPosition, self.race.match)


def race_of(
    position: Position,
    rules: RuleSet,
    players: Sequence[Player],
    seed: int,
    aim: str,
    question: Mapping[str, Any],
) -> Race:
    """The options are `position.moves`. `question` is what was said of the position, as JSON."""
    if aim == WIN and not position.may_win:
        raise InputError(
            f"Somebody is out already, so you cannot win any more. Add --aim {NOT_LAST}."
        )
    match = MatchFromPosition(rules, tuple(players), seed, fixed_seats=True, position=position)
    return Race(match, Start(range(len(position.moves))), aim, question)


def sequels_of(runner: Runner, task: Race, deals_played: int) -> Counts:
    """Watch the first of a race's games again, for the reasons."""
    if task.match.is_batched:  # its games are played on `Tables`, which have their own observer
        return Counts()
    wanted = min(max(SEQUEL_GAMES // task.games_per_deal, FEWEST_SEQUELS), MOST_SEQUELS)
    return runner.sweep(Sequels(task), range(min(wanted, deals_played)), "Finding the reasons")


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
