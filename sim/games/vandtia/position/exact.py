"""Solving a Vändtia position for `advise`, where it is an endgame with both hands known."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from vandsim.sim.compiler.reachable import survey
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.lane import OVER
from vandsim.sim.games.vandtia.cards import size
from vandsim.sim.games.vandtia.position.facts import Facts
from vandsim.sim.games.vandtia.solver import lines, states
from vandsim.sim.games.vandtia.solver.endgame import MOST_VISITS, Solver, TooLargeError
from vandsim.sim.games.vandtia.table import Table, encode
from vandsim.sim.positions.position import Move
from vandsim.sim.positions.solution import Event, Obstacle, Solution, SolvedMove

T = TypeVar("T")

MANY_CARDS, VISITS_WITH_MANY_CARDS = 20, 400_000
"""With more cards in play, a position that is not solved at once seldom is at all."""
VISITS_TO_EXPLAIN = 100_000
"""For each thing that is only said about a move, such as the best reply."""


def endgame_of(facts: Facts, moves: Sequence[Move]) -> "Endgame | Obstacle":
    in_pile, burnt, *face_up = facts.unknown()
    if facts.stock or sum(each.size > 0 for each in facts.holdings) != 2:
        return "not_an_endgame"
    reads_burnt = any("burnt" in survey(code)[1] for code in facts.options.functions.values())
    if in_pile or any(face_up) or (burnt and reads_burnt):
        return "unknown_cards"
    is_known = states.reveal(facts.table(), encode(facts.options, {}))
    return Endgame(facts, moves) if is_known else "unknown_hand"


@dataclass(frozen=True)
class Endgame:
    facts: Facts
    moves: Sequence[Move]

    def prepare(self, on_compile: OnCompile) -> None:
        Solver(self.facts.options, 0, 1, on_compile)

    def solve(self, *, for_the_win: bool) -> Solution | None:
        facts, table = self.facts, self.facts.table()
        rival = states.rival_of(table, 0)
        cards = facts.pile_size + sum(each.size for each in facts.holdings)
        limit = MOST_VISITS if cards <= MANY_CARDS else VISITS_WITH_MANY_CARDS
        mine = Solver(facts.options, 0, rival, most_visits=limit)
        theirs = Solver(facts.options, rival, 0, most_visits=limit)
        asked, other = (mine, theirs) if for_the_win else (theirs, mine)
        states.reveal(table, mine.rules)
        try:
            chances = [asked.chance(table, move.play, move.then) for move in self.moves]
        except TooLargeError:
            return None
        opposites = [
            _opposite(other, table, *each) for each in zip(self.moves, chances, strict=True)
        ]
        pairs = zip(*((chances, opposites) if for_the_win else (opposites, chances)), strict=True)
        solved = [
            _explained(mine, theirs, asked, table, self.moves, index, *pair)
            for index, pair in enumerate(pairs)
        ]
        solved.sort(key=lambda each: _merit(each, for_the_win), reverse=True)
        return Solution(
            solved,
            *_line(mine, table, self.moves[solved[0].option], solved[0]),
            hidden=sum(each.hidden for each in facts.holdings),
            pool=size(states.pool(table, mine.rules)),
            visits=mine.visits + theirs.visits,
        )


def _opposite(solver: Solver, table: Table, move: Move, chance: Fraction) -> Fraction | None:
    """The other player's chance. It is less than what `chance` leaves if play may be endless."""
    with suppress(TooLargeError):
        return solver.chance(table, move.play, move.then) if chance < 1 else Fraction(0)
    return None


def _if_quick(solver: Solver, question: Callable[[], T]) -> T | None:
    solver.most_visits = solver.visits + VISITS_TO_EXPLAIN
    with suppress(TooLargeError):
        return question()
    return None


def _explained(
    mine: Solver,
    theirs: Solver,
    asked: Solver,
    table: Table,
    moves: Sequence[Move],
    index: int,
    win: Fraction | None,
    loss: Fraction | None,
) -> SolvedMove:
    events, after = lines.branch(mine, table, moves[index].play, moves[index].then)
    winner = mine if win == 1 else theirs if loss == 1 else None
    turns = _if_quick(winner, lambda: lines.turns_to_win(winner, after)) if winner else None
    is_theirs = states.is_decision(after) and after.seat != 0
    return SolvedMove(
        index,
        win=None if win is None else win.as_integer_ratio(),
        loss=None if loss is None else loss.as_integer_ratio(),
        turns=None if turns is None else turns + after.turns - table.turns - 1,
        events=events,
        next_seat=None if after.phase == OVER else after.seat,
        reply=_if_quick(asked, lambda: _reply(asked, after)) if is_theirs and win != 1 else None,
        fits=_chance_to_fit(mine, after) if states.is_chance(after) else None,
    )


def _reply(solver: Solver, table: Table) -> Event | None:
    worth = solver.chance(table)
    best = next(way for way in lines.branches(solver, table) if solver.chance(way.table) == worth)
    return next((event for event in best.events[:1] if event.seat == table.seat), None)


def _chance_to_fit(solver: Solver, table: Table) -> tuple[int, int]:
    turned = [lines.branch(solver, table, rank).events[0] for rank in lines.choices(solver, table)]
    return sum(event.result != "pick_up" for event in turned), len(turned)


def _merit(move: SolvedMove, for_the_win: bool) -> tuple[Fraction, Fraction, float]:
    """Of equal moves, the better wins sooner or loses later."""
    win, safety = Fraction(*move.win or (0, 1)), 1 - Fraction(*move.loss or (1, 1))
    turns = float("inf") if move.turns is None else move.turns
    speed = -turns if win == 1 else turns
    return (win, safety, speed) if for_the_win else (safety, win, speed)


def _line(solver: Solver, table: Table, move: Move, solved: SolvedMove) -> tuple[list[Event], bool]:
    if solved.win != (1, 1):
        return [], False
    events, after = lines.branch(solver, table, move.play, move.then)
    if solved.turns is not None:
        quickest = _if_quick(solver, lambda: lines.forced_line(solver, after))
        if quickest is not None:
            return events + quickest, True
    return events + (_if_quick(solver, lambda: lines.some_line(solver, after)) or []), False
