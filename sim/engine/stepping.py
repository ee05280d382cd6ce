"""Stepping many games, each up to the next decision of a player who is moved from outside."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from vandsim.sim.compiler.kernels import Interpreted
from vandsim.sim.compiler.primitives import Address, KernelAddress, address_of_array
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.driver import Driver
from vandsim.sim.engine.faults import call_outside_play
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import KernelFactory, OnCompile, quietly
from vandsim.sim.engine.lane import DECISIONS_END, NO_MOVE, PLAY
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.engine.step_kernels import ASK as ASK
from vandsim.sim.engine.step_kernels import check_kernel, deal_kernel, note_move_kernel
from vandsim.sim.text.errors import InputError

Observer = Callable[[Any], None]
NO_KERNEL = KernelAddress(0)


class Tables(Driver):
    """Some tables of one match, at which games are dealt and stepped in bulk.

    Game number n is the same game as in a run of the match, as long as the moves are the same.
    Copies and pickles go on by themselves.

    Args:
        match: The rules, seed and line-up. An outside player's strategy answers only `ASK`.
        count: How many tables there are. None has a game until `deal` is called.
        outside: The places in the line-up of the players who are moved from outside.
        on_compile: Is told of any kernel that must be compiled.

    Attributes:
        numbers: The number of each table's game.
        outcomes: A row for each table, which holds once its game is over.
    """

    def __init__(
        self, match: Match, count: int, outside: Iterable[int], on_compile: OnCompile = quietly
    ) -> None:
        self.match, self.outside, self._lock = match, tuple(outside), threading.Lock()
        super().__init__(
            match.job_for(count, Control(), on_compile, remembering=True), self.outside
        )
        self.buffers.job.games = 0  # the engine deals none of its own
        for make in (deal_kernel, check_kernel):
            self.cache.kernel(make, on_compile)
        self._note_move = self.cache.kernel(note_move_kernel, on_compile)
        self._inside_batched = list(set(self.buffers.lineup.batched) - set(self.outside))
        self.numbers = np.zeros(count, np.int64)
        self.outcomes = Outcomes(self.cache.layouts.outcome, self.buffers.rows, range(count), 1)

    def number_of(self, index: int) -> int:
        return int(self.numbers[index])

    @property
    def deciders(self) -> Column:
        """The player of the line-up who is to move at each table."""
        return self.deciders_in(slice(None))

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
        if games.min(initial=0) < 0:
            raise InputError(f"Games are numbered from 0, so there is no game {games.min()}.")
        self.numbers[tables], self.rows[tables] = games, 0
        self._prepare(deal_kernel, tables, games)
        self.advance(tables, np.full(len(tables), NO_MOVE), observer)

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
        if (place := self._prepare(check_kernel, tables, made)) < len(tables):
            raise self._refusal(int(tables[place]), int(made[place]))
        return self.advance(tables, made, observer, noting=ASK in made)

    def advance(
        self, tables: Column, moves: Column, observer: Observer | None = None, noting: bool = False
    ) -> Column:
        """As `apply`, with arrays of 64-bit words that are taken on trust."""

        def show(job: Address, lane: int, _: int) -> int:
            if observer:
                observer(snapshot(self.buffers.table(lane)))
            return self._note_move(job, lane)

        kernels = [Interpreted(show)] if observer else [self._note_move] * noting
        with self._lock:
            job = self.buffers.job
            job.outcomes, job.seed = address_of_array(self.outcomes.rows), self.match.seed
            job.observer = kernels[0].address if kernels else NO_KERNEL
            self.resume(tables, moves, kernels)
            made = np.where(moves == ASK, self.chosen[tables], moves) if noting else moves
            while (tables := self._waiting_for_decide(tables)).size:
                self.resume(tables, np.full(len(tables), ASK), kernels)
        return made

    def reseed(self, seed: int) -> None:
        """Deal from another seed from now on."""
        self.match = replace(self.match, seed=seed)

    def copy(self) -> Self:
        """Tables that go on by themselves from here. They take turns with these at the engine."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.rows, twin.numbers = self.rows.copy(), self.numbers.copy()
        twin.outcomes = replace(self.outcomes, rows=self.outcomes.rows.copy())
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        """Machine code and addresses stay behind, and are made again where the pickle is read."""
        games = self.rows, self.numbers, self.outcomes.rows
        return self.match, self.outside, repr(self._layout), *games

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        match, outside, layout, rows, numbers, outcomes = state
        Tables.__init__(self, match, len(rows), outside)
        if layout != repr(self._layout):
            raise InputError("This game was pickled by another version of vandsim.")
        self.rows[:], self.numbers[:], self.outcomes.rows[:] = rows, numbers, outcomes

    def _pair(self, which: ArrayLike | None, words: ArrayLike) -> tuple[Column, Column]:
        """Fresh arrays that machine code can trust."""
        every = np.arange(len(self.rows), dtype=np.int64)
        tables, given = every if which is None else every[np.asarray(which)], np.array(words)
        if given.shape != tables.shape or given.ndim != 1 or len(tables) > len(every):
            raise InputError(f"Give one number for each of the {tables.size} tables.")
        if given.size and given.dtype.kind not in "iu":
            raise InputError(f"Moves and games are whole numbers, not {given.dtype}.")
        return tables, given.astype(np.int64)

    def _prepare(self, make: KernelFactory, tables: Column, words: Column) -> int:
        """Deal or check, with a word for each of the tables."""
        arguments = self.buffers.address, len(tables), address_of_array(words)
        with self._lock:
            self._queue_up(tables)
            self.buffers.job.seed = self.match.seed
            return call_outside_play(self.buffers.lineup, make, *arguments)

    def _waiting_for_decide(self, tables: Column) -> Column:
        """The engine stops for every `decide`, though the user of these tables may not want to."""
        if not self._inside_batched:
            return tables[:0]
        return tables[np.isin(self.deciders_in(tables), self._inside_batched) & ~self.over[tables]]

    def _refusal(self, index: int, move: int) -> InputError:
        table = self.table(index)
        if not PLAY <= table.phase < DECISIONS_END:
            return InputError(f"Table {index} has no game in play, so no move can be made there.")
        words = self.cache.mechanics.describe_move(table.phase, move)
        return InputError(f"The move for table {index} is not legal: {words}.")
