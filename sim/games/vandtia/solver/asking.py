"""Asking the solver from within a strategy's decision."""

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.primitives import address_of_array, call_kernel, highest_bit
from vandsim.sim.compiler.structs import struct_at
from vandsim.sim.engine.job import DONE, ILLEGAL, JOB
from vandsim.sim.engine.lane import NO_MOVE
from vandsim.sim.games.vandtia.solver.memory import NOT_KNOWN, SEARCH, SEARCH_WORDS, words_for
from vandsim.sim.games.vandtia.view import View

UNSOLVED = -1.0
FEWEST_SLOT_BITS, MOST_SLOT_BITS, MOST_DEPTH = 10, 22, 2000


def solve_endgame(view: View, moves: list[int], visits: int) -> NDArray[np.float64]:
    """Each move's exact chance to win against best play, from what the view holds.

    A move gets `UNSOLVED` if so many tests of a state were not enough for it. They all do unless
    two sit at the table, the stock is empty, and the other hand is known or can be worked out.
    The engine loads the solver for a strategy whose code mentions this function.
    """
    chances, job = np.full(len(moves), UNSOLVED), struct_at(JOB, view._job, 0)
    if view.stock_size or not job.solver_kernel:
        return chances
    slot_bits = min(max(highest_bit(visits * len(moves)) + 2, FEWEST_SLOT_BITS), MOST_SLOT_BITS)
    memory = np.empty(words_for(slot_bits, min(visits + 4, MOST_DEPTH)), np.int64)
    memory[:SEARCH_WORDS] = 0
    search = struct_at(SEARCH, address_of_array(memory), 0)
    search.rules, search.words, search.slot_bits = job.rules, len(memory), slot_bits
    search.hero, search.then = view.seat, NO_MOVE
    for index in range(len(moves)):
        search.move, search.visits_left, search.depth = moves[index], visits, 0
        status = call_kernel(job.solver_kernel, address_of_array(memory), job.batch, view._lane)
        if status == ILLEGAL:
            raise ValueError("solve_endgame was given a move that is not legal")
        if status == NOT_KNOWN:
            break
        if status == DONE:
            chances[index] = search.least / search.orders
    return chances
