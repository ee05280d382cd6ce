"""Stepping many games, each up to the next decision of a player who is moved from outside."""

import copy
import functools
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from vandsim.sim.compiler.kernels import Interpreted
from vandsim.sim.compiler.primitives import (
    Address,
    KernelAddress,
    address_of_array,
)
from vandsim.sim.compiler.structs import Layout, address_of, copy_struct, struct_at
from vandsim.sim.engine.batch_calls import BatchCaller, is_batched
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.faults import FaultError, Faults
from vandsim.sim.engine.job import DONE, ILLEGAL, POSITION, Control, StoppedError
from vandsim.sim.engine.kernels import CompiledLineup, KernelFactory, OnCompile, quietly
from vandsim.sim.engine.lane import DECISIONS_END, OVER, PLAY
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.engine.step_kernels import ASK as ASK
from vandsim.sim.engine.step_kernels import (
    STEP,
    load_kernel,
    note_move_kernel,
    pause_kernel,
    place_of,
    row_layout,
    stepping_kernel,
)
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.text.errors import InputError

E = TypeVar("E", bound=BaseException)
Observer = Callable[[Any], None]

NO_KERNEL = KernelAddress(0)


class MatchLike(Protocol):
    """What `Tables` needs of a `Match`, which in its turn plays some line-ups on `Tables`."""

    @property
    def rules(self) -> RuleSet: ...
    @property
    def players(self) -> Sequence[Player]: ...
    @property
    def seed(self) -> int: ...
    @property
    def fixed_seats(self) -> bool: ...
    @property
    def games_per_deal(self) -> int: ...
    def lineup(self, on_compile: OnCompile = ...) -> CompiledLineup: ...


class Tables:
    """Some tables of one match, at which games are dealt and stepped in bulk.

    Game number n is the same game as in a run of the match, as long as the moves are the same.

    Args:
        match: The rules, seed and line-up. An outside player's strategy answers only `ASK`.
        count: How many tables there are. None has a game until `deal` is called.
        outside: The places in the line-up of the players who are moved from outside.
        on_compile: Is told of any kernel that must be compiled.
        control: Stops a step, and shows a watchdog its progress.

    Attributes:
        rows: A row of words for each table, laid out by `row_layout`, for kernels to read.
        numbers: The number of each table's game.
        outcomes: A row for each table, which holds once its game is over.
    """

    def __init__(
        self,
        match: MatchLike,
        count: int,
        outside: Iterable[int],
        on_compile: OnCompile = quietly,
        control: Control | None = None,
    ) -> None:
        self.match, self.control, self._lock = match, control or Control(), threading.Lock()
        lineup, outside = match.lineup(on_compile), set(outside)
        batched = {place for place, player in enumerate(match.players) if is_batched(player)}
        self._caller = BatchCaller(lineup, self.control, on_compile) if batched else None
        self._inside_batched = sum(1 << player for player in batched - outside)
        self._is_watched = not any(
            each.debug for each in (*match.players, match.rules.code) if each
        )
        self.cache, self.rules = lineup.cache, lineup.rules
        self._buffers = buffers = JobBuffers(
            lineup, count, self.control, on_compile, remembering=True
        )
        self._layout = row_layout(self.cache.layouts)
        self._run = self.cache.kernel(stepping_kernel, on_compile)
        self._note_move = self.cache.kernel(note_move_kernel, on_compile)
        self._step = STEP.new(
            outside=sum(1 << player for player in outside | batched),
            games_per_deal=match.games_per_deal,
            outcomes=address_of_array(buffers.rows),
        )
        job = buffers.job
        job.seed, job.copies, job.pause_data = match.seed, 1, address_of(self._step)
        job.shuffles_seats = not match.fixed_seats and len(match.players) > 2
        job.dealer, job.pause = buffers.kernel(load_kernel), buffers.kernel(pause_kernel)
        self.rows = np.zeros((count, self._layout.size // 8), np.int64)
        self.numbers = np.zeros(count, np.int64)
        self.outcomes = Outcomes(
            self.cache.layouts.outcome, np.zeros_like(buffers.rows), range(count), 1
        )

    def deal_with(self, dealer: KernelFactory, position: Any, data: ArrayLike, copies: int) -> None:
        """From now on, deal as a `Start` with these fields does, `copies` games of each deal.

        Moves are then taken on trust, as its `first_moves` are.
        """
        buffers, step = self._buffers, self._step
        step.dealer, step.games_per_deal = buffers.kernel(dealer), copies
        step.trusts_moves = True
        buffers.job.dealer_data = buffers.hold(data)
        if position:
            copy_struct(buffers.table(POSITION), position)

    def deal(
        self,
        numbers: ArrayLike,
        which: ArrayLike | None = None,
        observer: Observer | None = None,
    ) -> None:
        """Begin the games with these numbers, and play up to an outside player's decision.

        Args:
            numbers: A game's number for each of the tables.
            which: The indices of the tables, each at most once. By default all.
            observer: Is given a copy of a table before each move or scalar phase, and at the end.
        """
        tables, games = self._pair(which, numbers)
        if (games < 0).any():
            raise InputError(f"Games are numbered from 0, so there is no game {games.min()}.")
        self.numbers[tables] = games
        self._advance(tables, games, observer, is_deal=True)
        self._ask_inside_batched(tables, observer)

    def apply(
        self,
        moves: ArrayLike,
        which: ArrayLike | None = None,
        observer: Observer | None = None,
    ) -> Column:
        """Make a move at each table, and play on as `deal` does.

        Returns:
            The moves, with the strategy's answer in place of each `ASK`.

        Raises:
            InputError: A move is illegal, or its game is over. No table has changed.
            StrategyError: A strategy failed. Its table has not changed, but others may have.
        """
        tables, made = self._pair(which, moves)
        self._move(tables, made, observer, noting=bool((made == ASK).any()))
        self._ask_inside_batched(tables, observer)
        return made

    def ask(self, which: ArrayLike, observer: Observer | None = None) -> None:
        """As `apply` with `ASK` at each of these tables, but quicker, as no answer is kept."""
        tables, moves = self._pair(which, np.full(np.shape(which), ASK))
        self._move(tables, moves, observer, noting=False)
        self._ask_inside_batched(tables, observer)

    def column(self, field: str, seat: int = 0) -> Column:
        """One of the table's fields, such as "seat" or "phase", at every table. It is no copy."""
        return self.rows[:, self._layout.fields[field][1] + seat]

    @property
    def over(self) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """Whether each game has ended, by the rules or at its turn limit."""
        return np.equal(self.column("phase"), OVER)

    @property
    def deciders(self) -> Column:
        """The player of the line-up who is to move at each table."""
        return self.column("players") >> 4 * self.column("seat") & 15

    def table(self, index: int) -> Any:
        """A copy of one table."""
        return self._copy_of(self._layout, address_of_array(self.rows[index]))

    def view(self, index: int) -> Any:
        """What the seat to move at one table knows now."""
        return self.cache.mechanics.view(self.table(index), self.rules)

    def copy(self) -> Self:
        """Tables that go on by themselves from here. They take turns with these at the engine."""
        twin = copy.copy(self)
        twin.rows, twin.numbers = self.rows.copy(), self.numbers.copy()
        twin.outcomes = Outcomes(
            self.outcomes.layout, self.outcomes.rows.copy(), self.outcomes.deals, 1
        )
        return twin

    def _copy_of(self, layout: Layout[Any], address: Address, lane: int = 0) -> Any:
        table = self._layout.new()
        copy_struct(table, struct_at(layout, address, lane))
        return table

    def _pair(self, which: ArrayLike | None, words: ArrayLike) -> tuple[Column, Column]:
        """Fresh arrays that machine code can trust."""
        every = np.arange(len(self.rows), dtype=np.int64)
        tables, given = every if which is None else every[np.asarray(which)], np.array(words)
        if given.shape != tables.shape or given.ndim != 1 or len(tables) > len(every):
            raise InputError(f"Give one number for each of the {tables.size} tables.")
        if given.size and given.dtype.kind not in "iu":
            raise InputError(f"Moves and games are whole numbers, not {given.dtype}.")
        return tables, given.astype(np.int64)

    def _move(
        self, tables: Column, moves: Column, observer: Observer | None, *, noting: bool
    ) -> None:
        if self._caller and (asked := tables[moves == ASK]).size:
            self._caller.prepare_moves(self.rows, asked, self._blame)
        self._advance(tables, moves, observer, is_deal=False, noting=noting)

    def _ask_inside_batched(self, tables: Column, observer: Observer | None) -> None:
        """The engine stops for every `decide`, though the user of these tables may not want to."""
        while self._inside_batched:
            is_waiting = (self._inside_batched >> self.deciders[tables] & 1) & ~self.over[tables]
            if not (tables := tables[is_waiting == 1]).size:
                return
            self._move(tables, np.full(len(tables), ASK, np.int64), observer, noting=False)

    def _advance(
        self,
        tables: Column,
        words: Column,
        observer: Observer | None,
        *,
        is_deal: bool,
        noting: bool = False,
    ) -> None:
        buffers, step = self._buffers, self._step
        shows = [Interpreted(functools.partial(self._show, observer))] if observer else []
        observers = [*shows, *[self._note_move] * noting]
        with self._lock:
            step.rows, step.count, step.is_deal = address_of_array(self.rows), len(tables), is_deal
            step.which, step.words = address_of_array(tables), address_of_array(words)
            buffers.job.observer = observers[0].address if observers else NO_KERNEL
            faults = Faults(buffers, 0, None)
            if self._is_watched:
                self.control.explain_stall = lambda: self._numbered(faults.stall(), tables)
            self.control.fine_progress = faults.progress
            try:
                status = self._run(buffers.address)
            finally:
                self.control.explain_stall, self.control.fine_progress = None, int
            job = buffers.job
            if status == ILLEGAL and not job.asked:
                raise self._refusal(int(tables[job.deal]), int(words[job.deal]))
            if status != DONE and self.control.stopped:
                raise StoppedError
            if status != DONE:
                raise self._numbered(faults.explain(status, shows), tables)
            ended = np.flatnonzero(self.column("phase")[tables] == OVER)
            self.outcomes.rows[tables[ended]] = buffers.rows[ended]

    def _show(self, observer: Observer, job: Address, lane: int, _: int) -> int:
        observer(self._copy_of(self.cache.layouts.tables, self._buffers.job.batch, lane))
        return self._note_move(job, lane)

    def _numbered(self, error: E, tables: Column) -> E:
        """Give a strategy's fault its game's own number, in place of the one in the job."""
        if isinstance(error, FaultError):
            self._renumber(error, int(tables[place_of(self._buffers.job, error.table)]))
        return error

    def _renumber(self, error: FaultError, index: int) -> None:
        error.table.number = number = int(self.numbers[index])
        error.args = (error.told_of(f"game {number} of seed {self.match.seed}"),)

    def _blame(self, index: int, culprit: str, deed: str) -> FaultError:
        position = self.cache.mechanics.describe_view(self.view(index))
        self._renumber(error := FaultError(culprit, deed, self.table(index), position, ""), index)
        return error

    def _refusal(self, index: int, move: int) -> InputError:
        table = self.table(index)
        if not PLAY <= table.phase < DECISIONS_END:
            return InputError(f"Table {index} has no game in play, so no move can be made there.")
        words = self.cache.mechanics.describe_move(table.phase, move)
        return InputError(f"The move for table {index} is not legal: {words}.")
