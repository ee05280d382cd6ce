"""Lines of play in a solved endgame: the quickest forced win, against the longest defence."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.lane import NO_MOVE, OVER, READY
from vandsim.sim.games.vandtia.cards import ranks_of, size, top_of
from vandsim.sim.games.vandtia.moves import PICK_UP, TURN_CARD, number_laid, rank_laid
from vandsim.sim.games.vandtia.solver import states
from vandsim.sim.games.vandtia.solver.endgame import Solver, TooLargeError
from vandsim.sim.games.vandtia.table import TAKE, Table
from vandsim.sim.games.vandtia.turns import cards_left
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.positions.solution import Event

LONGEST_LINE = 40


class Branch(NamedTuple):
    """One way on from a state, as far as the next choice or chance."""

    events: list[Event]
    table: Table


def choices(solver: Solver, table: Table) -> list[int]:
    """The legal moves or, at a chance, the rank of each card that the hidden one may be."""
    if states.is_chance(table):
        return ranks_of(states.pool(table, solver.rules))
    return View(table, solver.rules).legal_moves()


def branch(solver: Solver, table: Table, choice: int, then: int = NO_MOVE) -> Branch:
    """`then` answers the decision that follows at once."""
    game, is_turned, events = snapshot(table), states.is_chance(table), list[Event]()
    states.decide(game, choice)
    while game.phase != OVER and (is_turned or not states.is_chance(game)):
        before, is_turned = snapshot(game), False
        solver.advance(game, solver.rules)
        events += _events(before, game)
        if states.is_decision(game):
            break
    for seat in range(game.seats):
        game.known[seat] = game.hand[seat]
    if then != NO_MOVE:
        later, game = branch(solver, game, then)
        events += later
    return Branch(events, game)


def branches(solver: Solver, table: Table) -> Iterator[Branch]:
    return (branch(solver, table, each) for each in dict.fromkeys(choices(solver, table)))


def _events(before: Table, game: Table) -> Iterator[Event]:
    seat, move = before.seat, before.move
    if before.phase == READY:
        result = "burn" if game.burns > before.burns else ""
        result = "pick_up" if game.pick_ups > before.pick_ups else result
        if move == PICK_UP:
            yield Event(seat, "pick_up", ranks_of(before.pile))
        elif move == TURN_CARD:
            yield Event(seat, "turn", [top_of(before.hidden[seat])], result)
        else:
            yield Event(seat, "lay", [rank_laid(move)] * number_laid(move), result)
    elif before.phase == TAKE and size(taken := before.face_up[seat] - game.face_up[seat]):
        yield Event(seat, "take", ranks_of(taken))
    elif game.turns > before.turns and not states.is_decision(before):
        yield Event(seat, "pass", [])


def turns_to_win(solver: Solver, table: Table) -> int:
    """How many turns, of both players, the hero needs at most for a win that is certain."""
    return next(turns for turns in count() if solver.wins_within(table, turns))


def forced_line(solver: Solver, table: Table) -> list[Event]:
    """The hero's quickest sure win, when the other player and the hidden cards delay it most."""
    last_turn, line = table.turns + turns_to_win(solver, table), []
    while table.phase != OVER:
        is_heros = _is_heros(solver, table)
        deadline = last_turn if is_heros else last_turn - 1
        events, table = next(
            each
            for each in branches(solver, table)
            if solver.wins_within(each.table, deadline - each.table.turns) == is_heros
        )
        line += events
    return line


def some_line(solver: Solver, table: Table) -> list[Event]:
    """For a sure win whose quickest line is out of reach: how one line begins, in which every move
    of the hero's keeps the win sure."""
    line: list[Event] = []
    with suppress(TooLargeError):
        while table.phase != OVER and len(line) < LONGEST_LINE:
            ways = sorted(
                branches(solver, table), key=lambda way: cards_left(way.table, solver.hero)
            )
            if _is_heros(solver, table):
                ways = [next(w for w in ways if solver.chance(w.table) == 1)]
            events, table = ways[-1]
            line += events
    return line


def _is_heros(solver: Solver, table: Table) -> bool:
    return states.is_decision(table) and table.seat == solver.hero
