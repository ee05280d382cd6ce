"""Noting what follows a move in each of its play-outs, from which its reason is worded.

A *setback* is a turn in which the game's first counter rises, by a pick-up or a draw, or in which a
debt is drawn.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, count_bits, moved, read_word
from vandsim.sim.compiler.structs import Layout, Struct, struct_at
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import DONE, JOB
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.outcomes import Column

UNSEEN, OWN_MOVE, OWN_TURNS, OTHERS_TURNS, LATER = range(5)
"""Stages: the turn in which the move is made, any more of seat 0's, the others', and the rest."""
FACTS = ("again", "next_setback", "own_setback")


class Sequel(Struct):
    """One game. There is one for each at `Job.observer_data`."""

    again: int
    """Whether seat 0 had another turn at once."""
    next_setback: int
    """Whether the first turn of another seat's was a setback."""
    own_setback: int
    """The same of seat 0's first turn after that."""
    saved: int
    """The bit of the card that seat 0 held longest of those in `kept`; 0 if there was none."""

    kept: int
    """A bit for each card that seat 0 has held all along."""
    owed: int
    """Whether a debt is drawn in the turn that is going on."""
    stage: int
    seat: int
    turns: int
    setbacks: int
    """Whose turn is going on, and the table's counts as it began."""


SEQUEL = Layout(Sequel, seats=0)


def sequel_observer(
    mechanics: Mechanics,
    layouts: Layouts,
    held: Callable[[Any], int],
    draws_debt: Callable[[Any], bool] = lambda game: False,
) -> KernelFunction:
    """A job's `observer`.

    Args:
        held: Gives seat 0's cards on a table, as `Position.cards` has them.
        draws_debt: Whether the seat to move at a table is about to draw cards that it owes.
    """
    tables, row_bytes = layouts.tables, SEQUEL.size
    counter = tables.fields[next(iter(mechanics.counters.values()))][1] * tables.lanes

    def observe(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        game, setbacks = struct_at(tables, job.batch, lane), read_word(job.batch, counter + lane)
        sequel = struct_at(SEQUEL, moved(job.observer_data, game.number * row_bytes), 0)
        if sequel.stage == UNSEEN or game.turns != sequel.turns:
            _end_turn(sequel, int(setbacks > sequel.setbacks) | sequel.owed)
            sequel.turns, sequel.setbacks, sequel.owed = game.turns, setbacks, 0
        sequel.owed |= int(draws_debt(game))
        sequel.seat, sequel.kept = game.seat, sequel.kept & held(game)
        if sequel.stage > OWN_MOVE and count_bits(sequel.kept) == 1:
            sequel.saved = sequel.kept
        return DONE

    return observe


def _end_turn(sequel: Sequel, is_setback: int) -> None:
    if sequel.stage == UNSEEN:
        sequel.stage = OWN_MOVE
    elif sequel.stage <= OWN_TURNS and sequel.seat == 0:
        sequel.again, sequel.stage = int(sequel.stage == OWN_TURNS), OWN_TURNS
    elif sequel.stage <= OWN_TURNS:
        sequel.next_setback, sequel.stage = is_setback, OTHERS_TURNS
    elif sequel.stage == OTHERS_TURNS and sequel.seat == 0:
        sequel.own_setback, sequel.stage = is_setback, LATER


def blank_sequels(games: int, cards: list[int]) -> Column:
    """A row for each game. `cards` are the bits of those that seat 0 holds."""
    rows = np.zeros((games, SEQUEL.words), np.int64)
    rows[:, SEQUEL.fields["kept"][1]] = sum(1 << bit for bit in cards)
    return rows


def count_sequels(rows: Column, cards: list[int]) -> Counts:
    """`rows` go by deal and move. Each of `FACTS` gets a sum for each move, and "saved" one for
    each move and each of `cards`."""
    counts = Counts(len(rows))
    for name in FACTS:
        counts.add_sum(name, rows[..., SEQUEL.fields[name][1]].sum(axis=0))
    saved = rows[..., SEQUEL.fields["saved"][1], None]
    counts.add_sum("saved", (saved == 1 << np.array(cards, np.int64)).sum(axis=0))
    return counts
