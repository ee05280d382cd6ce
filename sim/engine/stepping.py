"""Stepping many games, each up to the next decision of a player who is moved from outside.

Between steps a game lies in a row of an array. A step is an ordinary job for the engine's loop:
its dealer loads the rows into lanes, and its `pause` kernel stores them again.
"""

import copy
import functools
import threading
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from vandsim.sim.compiler.kernels import Interpreted, KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    KernelAddress,
    address_of_array,
    call_kernel,
    moved,
    read_word,
    write_word,
)
from vandsim.sim.compiler.structs import Layout, Struct, address_of, copy_struct, struct_at
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.faults import FaultError, Faults
from vandsim.sim.engine.job import DEALT, DONE, ILLEGAL, JOB, POSITION, Control, Job
from vandsim.sim.engine.kernels import OnCompile, quietly
from vandsim.sim.engine.lane import DECISIONS_END, EMPTY, IDLE, NO_MOVE, OVER, PLAY, READY
from vandsim.sim.engine.lane import player_to_move as mover
from vandsim.sim.engine.loop import seat_players
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.engine.play_outs import any_decision
from vandsim.sim.engine.seating import is_among, rotated
from vandsim.sim.engine.streams import deal_key
from vandsim.sim.text.errors import InputError

E = TypeVar("E", bound=BaseException)

ASK = -2
"""In place of a move: let the player's own strategy decide this once."""
NO_KERNEL = KernelAddress(0)


class Step(Struct):
    """What one call works on. It lies at `Job.pause_data`."""

    rows: Address
    count: int
    which: Address
    """The numbers of `count` rows."""
    words: Address
    """For each of them: the move to make, or the number of the game to deal."""
    is_deal: int
    games_per_deal: int
    outside: int
    """The set of the players before whose decisions a game stops."""
    outcomes: Address


STEP = Layout(Step, seats=0)


class Tables:
    """Some tables of one match, at which games are dealt and stepped in bulk.

    Game number n is the same game as in a run of the match, as long as the moves are the same.

    Args:
        match: The rules, seed and line-up. An outside player's strategy answers only `ASK`.
        count: How many tables there are. None has a game until `deal` is called.
        outside: The places in the line-up of the players who are moved from outside.
        on_compile: Is told of any kernel that must be compiled.

    Attributes:
        control: Shows a watchdog the progress of a step.
        rows: A row of words for each table, laid out by `row_layout`, for kernels to read.
        numbers: The number of each table's game.
        outcomes: A row for each table, which holds once its game is over.
    """

    def __init__(
        self, match: Match, count: int, outside: Iterable[int], on_compile: OnCompile = quietly
    ) -> None:
        self.match, self.control, self._lock = match, Control(), threading.Lock()
        lineup = match.lineup(on_compile)
        self.cache, self.rules = lineup.cache, lineup.rules
        self._buffers = buffers = JobBuffers(
            lineup, count, self.control, on_compile, remembering=True
        )
        self._layout = row_layout(self.cache.layouts)
        self._run = self.cache.kernel(_step_kernel, on_compile)
        self._note_move = self.cache.kernel(_note_move_kernel, on_compile)
        self._step = STEP.new(
            outside=sum(1 << player for player in set(outside)),
            games_per_deal=match.games_per_deal,
            outcomes=address_of_array(buffers.rows),
        )
        job = buffers.job
        job.seed, job.copies, job.pause_data = match.seed, 1, address_of(self._step)
        job.shuffles_seats = not match.fixed_seats and len(match.players) > 2
        job.dealer, job.pause = buffers.kernel(_load_kernel), buffers.kernel(_pause_kernel)
        self.rows = np.zeros((count, self._layout.size // 8), np.int64)
        self.numbers = np.zeros(count, np.int64)
        self.outcomes = Outcomes(
            self.cache.layouts.outcome, np.zeros_like(buffers.rows), range(count), 1
        )

    def deal(
        self,
        numbers: ArrayLike,
        which: ArrayLike | None = None,
        observer: Callable[[Any], None] | None = None,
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

    def apply(
        self,
        moves: ArrayLike,
        which: ArrayLike | None = None,
        observer: Callable[[Any], None] | None = None,
    ) -> Column:
        """Make a move at each table, and play on as `deal` does.

        Returns:
            The moves, with the strategy's answer in place of each `ASK`.

        Raises:
            InputError: A move is illegal, or its game is over. No table has changed.
            StrategyError: A strategy failed. Its table has not changed, but others may have.
        """
        tables, made = self._pair(which, moves)
        self._advance(tables, made, observer, is_deal=False)
        return made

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

    def _advance(
        self,
        tables: Column,
        words: Column,
        observer: Callable[[Any], None] | None,
        *,
        is_deal: bool,
    ) -> None:
        buffers, step = self._buffers, self._step
        shows = [Interpreted(functools.partial(self._show, observer))] if observer else []
        noting = [self._note_move] if not is_deal and (words == ASK).any() else []
        with self._lock:
            step.rows, step.count, step.is_deal = address_of_array(self.rows), len(tables), is_deal
            step.which, step.words = address_of_array(tables), address_of_array(words)
            buffers.job.observer = (shows + noting)[0].address if shows or noting else NO_KERNEL
            faults = Faults(buffers, 0, None)
            self.control.explain_stall = lambda: self._numbered(faults.stall(), tables)
            self.control.fine_progress = faults.progress
            try:
                status = self._run(buffers.address)
            finally:
                self.control.explain_stall, self.control.fine_progress = None, int
            job = buffers.job
            if status == ILLEGAL and not job.asked:
                raise self._refusal(int(tables[job.deal]), int(words[job.deal]))
            if status != DONE:
                raise self._numbered(faults.explain(status, shows), tables)
            ended = np.flatnonzero(self.column("phase")[tables] == OVER)
            self.outcomes.rows[tables[ended]] = buffers.rows[ended]

    def _show(self, observer: Callable[[Any], None], job: Address, lane: int, _: int) -> int:
        observer(self._copy_of(self.cache.layouts.tables, self._buffers.job.batch, lane))
        return self._note_move(job, lane)

    def _numbered(self, error: E, tables: Column) -> E:
        """Give a strategy's fault its game's own number, in place of the one in the job."""
        if isinstance(error, FaultError):
            number = self.numbers[tables[place_of(self._buffers.job, error.table)]]
            error.args = (error.told_of(f"game {number} of seed {self.match.seed}"),)
        return error

    def _refusal(self, index: int, move: int) -> InputError:
        table = self.table(index)
        if not PLAY <= table.phase < DECISIONS_END:
            return InputError(f"Table {index} has no game in play, so no move can be made there.")
        words = self.cache.mechanics.describe_move(table.phase, move)
        return InputError(f"The move for table {index} is not legal: {words}.")


def row_layout(layouts: Layouts) -> Layout[Any]:
    """How a table lies in `Tables.rows`. Row n begins `n * layout.size` bytes from the first."""
    return Layout(layouts.tables.struct, layouts.tables.seats)


def place_of(job: Job, game: Any) -> int:
    """The place in `Step.which` of a game that is in a lane."""
    place: int = job.deal - job.started + game.number
    return place


def _row_finder(layouts: Layouts) -> Callable[[Step, int], Any]:
    layout = row_layout(layouts)
    row_bytes = layout.size

    def row_at(step: Step, place: int) -> Any:
        return struct_at(layout, moved(step.rows, read_word(step.which, place) * row_bytes), 0)

    return row_at


def _step_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Checks every move, and then gives the engine as many tables at a time as it has lanes.

    After an illegal move, `job.deal` is its place.
    """
    row_at, is_legal = _row_finder(layouts), any_decision(mechanics.decisions)
    rules_layout, outcome_bytes = layouts.rules, layouts.outcome.size

    def run(address: Address, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        step, rules = struct_at(STEP, job.pause_data, 0), struct_at(rules_layout, job.rules, 0)
        job.asked = 0
        for place in range(0 if step.is_deal else step.count):
            game, move = row_at(step, place), read_word(step.words, place)
            is_waiting = PLAY <= game.phase < DECISIONS_END
            if not (is_waiting and (move == ASK or is_legal(game, rules, move))):
                job.deal = place
                return ILLEGAL
        job.deal, status = 0, DONE
        while job.deal < step.count and status == DONE:
            job.games = min(step.count - job.deal, job.width)
            job.outcomes = moved(step.outcomes, job.deal * outcome_bytes)
            status = call_kernel(job.engine, address, 0, 0)
        return status

    return run


def _load_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `dealer`: a stored table with its move as `first_move`, or a numbered game."""
    row_at, tables, rules_layout = _row_finder(layouts), layouts.tables, layouts.rules
    deal = mechanics.deal

    def load(address: Address, _: int, place: int) -> int:
        job = struct_at(JOB, address, 0)
        step, dealt = struct_at(STEP, job.pause_data, 0), struct_at(tables, job.batch, DEALT)
        word = read_word(step.words, place)
        if step.is_deal:
            copy_struct(dealt, struct_at(tables, job.batch, POSITION))  # which is blank
            seat_players(job, dealt, deal_key(job.seed, word // step.games_per_deal))
            deal(dealt, struct_at(rules_layout, job.rules, 0))
            for _rotation in range(word % step.games_per_deal):
                dealt.players = rotated(dealt.players, dealt.seats)
        else:
            copy_struct(dealt, row_at(step, place))
            dealt.first_move = word
        return DONE

    return load


def _pause_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `pause`: makes an outside player's move, or stores the table if there is none."""
    row_at, tables = _row_finder(layouts), layouts.tables

    def pause(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        step, game = struct_at(STEP, job.pause_data, 0), struct_at(tables, job.batch, lane)
        if game.phase != OVER and not is_among(step.outside, mover(game)):
            return 0
        move, game.first_move = game.first_move, NO_MOVE
        if move == ASK:
            return 0
        if move != NO_MOVE:
            game.move, game.phase = move, READY if game.phase == PLAY else game.phase
            return 1
        copy_struct(row_at(step, place_of(job, game)), game)
        if game.phase != OVER:
            game.phase = IDLE if game.phase == PLAY else EMPTY
            job.in_play -= 1
        return 1

    return pause


def _note_move_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `observer`: the first that it sees of a game is the answer to its `ASK`."""
    tables = layouts.tables

    def note_move(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        step, game = struct_at(STEP, job.pause_data, 0), struct_at(tables, job.batch, lane)
        if read_word(step.words, place_of(job, game)) == ASK:
            write_word(step.words, place_of(job, game), game.move)
        return DONE

    return note_move
