"""Running a job. Every game that vandsim plays is driven from here.

With compiled players alone, the engine is called once. A game that comes to a `decide` strategy, or
to a player who is moved from outside, waits in a row until Python has answered, while the engine
goes on with other games. Dealers, observers and logs see no difference.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Interpreted, Kernel
from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.compiler.structs import address_of, snapshot, struct_at
from vandsim.sim.engine.batch_calls import BatchCaller
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.faults import Faults
from vandsim.sim.engine.job import DONE, StoppedError
from vandsim.sim.engine.lane import NO_MOVE, OVER
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.engine.step_kernels import (
    ASK,
    WAITING_ROOM,
    pause_kernel,
    resume_kernel,
    row_layout,
)
from vandsim.sim.text.errors import StrategyError

MOST_WAITING = 2048
"""A run has at most so many games under way, and so `decide` is given at most so many rows."""
WORTHWHILE_GAMES = 4 * MOST_WAITING
"""In a smaller job, most calls of `decide` are made for the last few long games."""
NO_GAMES = np.arange(0)


class Driver:
    """Plays the games of one job, and explains whatever stops them.

    Args:
        buffers: The job.
        outside: The players to wait for, besides those with a `decide`. None if a job without a
            `decide` has no use for `rows`.
        replay: Gives the command that shows a numbered game again, if there is such a command.

    Attributes:
        rows: For each game, laid out by `row_layout`: how it lay when it last waited, or ended.
    """

    def __init__(
        self,
        buffers: JobBuffers,
        outside: Iterable[int] | None = None,
        replay: Callable[[int], str] | None = None,
    ) -> None:
        lineup, job = buffers.lineup, buffers.job
        self.buffers, self.control, self.cache = buffers, buffers.control, lineup.cache
        self.rules, self._replay, self._first_game = lineup.rules, replay, job.deal * job.copies
        self._caller = BatchCaller(buffers) if lineup.batched else None
        if outside is None and not lineup.batched:
            return
        games, self._layout = len(buffers.rows), row_layout(self.cache.layouts)
        self.rows = np.zeros((games, self._layout.size // 8), np.int64)
        self._answers, self.chosen = np.full((2, games), NO_MOVE)
        players = {*lineup.batched, *(outside or ())}
        self._room = WAITING_ROOM.new(outside=sum(1 << player for player in players))
        job.pause, job.resume = buffers.kernel(pause_kernel), buffers.kernel(resume_kernel)
        job.waiting_room = address_of(self._room)

    def number_of(self, index: int) -> int:
        """The number, in the whole run, of one of the job's games."""
        return self._first_game + index

    def play_through(self, *observers: Kernel, most_waiting: int | None = None) -> None:
        """Play all of the job's games, each strategy deciding for itself.

        `observers` are any kernels in plain Python that the job has been given.
        """
        job, waiting = self.buffers.job, NO_GAMES
        if not job.pause:
            self._call_engine(observers)
            return
        games, self.control.worthwhile_deals = job.games, WORTHWHILE_GAMES // job.copies
        while job.started < games or waiting.size:
            first = job.started
            job.games = min(games, first + (most_waiting or MOST_WAITING) - waiting.size)
            self.resume(waiting, np.full(waiting.size, ASK), observers)
            waiting = np.concatenate([waiting, np.arange(first, job.games)])
            waiting = waiting[self.column("phase")[waiting] != OVER]

    def resume(self, which: Column, moves: Column, observers: Iterable[Kernel] = ()) -> None:
        """Make a legal move or `ASK` in these games, and play on until all wait or are over."""
        if self._caller and (asked := which[moves == ASK]).size:
            self._caller.prepare_moves(self.rows, asked, self._blame)
        self._answers[which] = moves
        self._queue_up(which)
        self.buffers.job.to_resume = len(which)
        self._call_engine(observers)

    def column(self, field: str, seat: int = 0) -> Column:
        """One field, such as "seat" or "phase", in every row. It is no copy."""
        return self.rows[:, self._layout.fields[field][1] + seat]

    def deciders_in(self, which: Column | slice) -> Column:
        """The player of the line-up who is to move in each of these rows."""
        return self.column("players")[which] >> 4 * self.column("seat")[which] & 15

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether each game has ended, by the rules or at its turn limit."""
        return np.equal(self.column("phase"), OVER)

    def table(self, index: int) -> Any:
        """A copy of one game's state."""
        return snapshot(struct_at(self._layout, address_of_array(self.rows[index]), 0))

    def view(self, index: int) -> Any:
        """What the seat to move in one game knows now."""
        return self.cache.mechanics.view(self.table(index), self.rules)

    def _queue_up(self, which: Column) -> None:
        room = self._room
        room.rows, room.queue = address_of_array(self.rows), address_of_array(which)
        room.answers, room.chosen = address_of_array(self._answers), address_of_array(self.chosen)

    def _faults(self) -> Faults:
        return Faults(self.buffers, self.number_of, self._replay)

    def _blame(self, index: int, culprit: str, deed: str) -> StrategyError:
        return self._faults().blame(self.table(index), culprit, deed)

    def _call_engine(self, observers: Iterable[Kernel]) -> None:
        lineup, control, faults = self.buffers.lineup, self.control, self._faults()
        if not lineup.is_debugged and not isinstance(lineup.engine, Interpreted):
            control.explain_stall, control.fine_progress = faults.stall, faults.progress
        try:
            status = lineup.engine(self.buffers.address)
            if status != DONE:
                raise StoppedError if control.stopped else faults.explain(status, observers)
        finally:
            control.explain_stall, control.fine_progress = None, int
