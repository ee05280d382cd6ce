"""What every game's view has: the seats, a random stream, and play-outs."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.primitives import (
    Address,
    call_kernel,
    read_word,
)
from vandsim.sim.compiler.structs import Struct, Value, struct_at
from vandsim.sim.engine.job import DONE, JOB
from vandsim.sim.engine.lane import Lane, after, seat_stream
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.seating import is_among, round_the_table
from vandsim.sim.engine.streams import CERTAIN, below, roll, scrambled

T = TypeVar("T", bound=Lane)
R = TypeVar("R", bound=Struct)

NO_JOB = Address(0)
"""For a view that is only looked at, and makes no play-outs."""
MOST_MOVES = 2048
"""The most moves that one call of `play_out` can compare."""
SEED, DEALS, MOVES, FIRST_MOVE = 0, 1, 2, 3
"""A request for play-outs is these words, the moves, and room for each one's wins and lead."""


@dataclass(frozen=True, slots=True, repr=False)
class BaseView(Value, Generic[T, R]):
    """Seat numbers count on round the table, so `view.seat + 1` is always a seat."""

    _game: T
    _rules: R
    _job: Address = NO_JOB
    _lane: int = 0

    @property
    def seat(self) -> int:
        """Your seat, from 0 at the dealer's left."""
        return self._game.seat

    @property
    def seats(self) -> int:
        """How many sit at the table."""
        return self._game.seats

    @property
    def next_seat(self) -> int:
        """Who follows you, unless skipped."""
        return after(self._game, self._game.seat)

    @property
    def turns(self) -> int:
        """Turns so far in the game."""
        return self._game.turns

    @property
    def rules(self) -> R:
        """The rules in force."""
        return self._rules

    def after(self, seat: int) -> int:
        """Who follows `seat`, among those still in."""
        return after(self._game, self._at(seat))

    def is_in(self, seat: int) -> bool:
        """Whether `seat` is still playing."""
        return is_among(self._game.still_in, self._at(seat))

    def random(self) -> float:
        """A random number from 0 up to 1, from your seat's own seeded stream."""
        return roll(seat_stream(self._game)) / CERTAIN

    def random_below(self, bound: int) -> int:
        """A random whole number from 0 up to, but not including, `bound`."""
        return below(seat_stream(self._game), bound)

    def play_out(
        self, moves: list[int], deals: int
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Deal the cards that you cannot see `deals` times, and play each of `moves` out on each.

        Returns two arrays with a number for each move: your win rate, and your mean lead in score
        over the other players. A game of several rounds is played to the end of this round.
        """
        if not self._job:
            raise ValueError("play_out can be used only by a strategy, while it decides")
        count = len(moves)
        request = np.zeros(FIRST_MOVE + 3 * count, np.int64)
        request[SEED], request[DEALS] = scrambled(seat_stream(self._game)), deals
        request[MOVES] = count
        for index in range(count):
            request[FIRST_MOVE + index] = moves[index]
        job = struct_at(JOB, self._job, 0)
        if not read_word(job.play_outs, self._game.decider):
            raise ValueError("play_out cannot be used within a play-out")
        if deals < 1 or not 0 < count <= MOST_MOVES:
            raise ValueError("play_out needs at least 1 deal, and 1 to 2,048 moves")
        if call_kernel(job.play_out_kernel, self._job, self._lane, request.ctypes.data) != DONE:
            raise ValueError("play_out was given a move that is not legal, or its players failed")
        wins, leads = np.zeros(count), np.zeros(count)
        for index in range(count):
            wins[index] = request[FIRST_MOVE + count + index] / (SHARE * deals)
            lead = self._lead_sign * request[FIRST_MOVE + 2 * count + index]
            leads[index] = lead / ((self.seats - 1) * deals)
        return wins, leads

    @property
    def _lead_sign(self) -> int:
        """1 where a low score is good, and -1 where a high one is."""
        return 1

    def _at(self, seat: int) -> int:
        return round_the_table(seat, self._game.seats)
