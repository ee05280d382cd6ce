"""A match, from which any numbered deal can be played."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Interpreted, Kernel
from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.compiler.structs import address_of, copy_struct
from vandsim.sim.engine.batch_calls import is_batched
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.consulting import LOG
from vandsim.sim.engine.encoding import Encoder
from vandsim.sim.engine.faults import FaultError, Faults
from vandsim.sim.engine.job import DONE, POSITION, Control, StoppedError
from vandsim.sim.engine.kernels import (
    CompiledLineup,
    KernelFactory,
    OnCompile,
    compiled_lineup,
    quietly,
)
from vandsim.sim.engine.lane import Lane
from vandsim.sim.engine.outcomes import Outcomes
from vandsim.sim.engine.play_outs import position_dealer
from vandsim.sim.engine.stepped_runs import MOST_TABLES, WORTHWHILE_GAMES, MoveLog, play_through
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.text.commands import command_line, flags
from vandsim.sim.text.errors import InputError

Observer = Callable[[Any, Any], None]
"""Is shown a game's table and rules before each move or scalar phase, and at the end."""


@dataclass(frozen=True)
class Start:
    """Another beginning than a fresh deal. Each deal is played once for each of `first_moves`."""

    first_moves: Sequence[int]
    """What player 0 does at its first decision. They must be legal, as nothing checks them."""
    dealer: KernelFactory = position_dealer
    """Fills the lane `DEALT`; see `Job.dealer`. By default, from `position`."""
    position: Lane | None = None
    """Is put in the lane `POSITION`. Its `players` must say where everybody sits."""
    data: Sequence[int] | NDArray[np.int64] = ()
    """Is put at `Job.dealer_data`."""


@dataclass(frozen=True)
class Match:
    """Rules, players and a seed.

    Attributes:
        players: The line-up. Results go by place in it, wherever a player sat.
        fixed_seats: Play each deal once, instead of once for each rotation of the seats.
        games: Roughly how many the whole run will play. It chooses kernels, never results.
    """

    rules: RuleSet
    players: Sequence[Player]
    seed: int
    fixed_seats: bool = False
    games: int = 0

    @property
    def games_per_deal(self) -> int:
        return 1 if self.fixed_seats else len(self.players)

    @property
    def is_batched(self) -> bool:
        """Whether any player is a `decide`, so that the games are played on `Tables`."""
        return any(map(is_batched, self.players))

    def identity(self) -> dict[str, Any]:
        return {
            "game": self.rules.game,
            "rules": self.rules,
            "strategies": list(self.players),
            "seed": self.seed,
            "fixed_seats": self.fixed_seats,
        }

    def lineup(self, on_compile: OnCompile = quietly) -> CompiledLineup:
        return compiled_lineup(self.rules, self.players, on_compile, self.games)

    def prepare(self, on_compile: OnCompile, start: Start | None = None) -> None:
        make = self._tables if self.is_batched else self._buffers
        make(range(0), Control(), start, on_compile)

    def play(
        self, deals: range, control: Control | None = None, start: Start | None = None
    ) -> Outcomes:
        """Play each deal in rotation, or as `start` says. From three seats up, the order varies."""
        control = control or Control()
        if self.is_batched:
            return self._step_through(self._tables(deals, control, start), deals, start)
        return self._run(self._buffers(deals, control, start), deals, control, start)

    def play_with_moves(
        self, deals: range, control: Control, on_compile: OnCompile = quietly
    ) -> tuple[Outcomes, MoveLog]:
        """As `play`, with every decision of every player."""
        tables = self._tables(deals, control, None, on_compile, outside=range(len(self.players)))
        log = MoveLog(Encoder(self.lineup(), on_compile))
        return self._step_through(tables, deals, None, log=log), log

    def prepare_to_log(self, on_compile: OnCompile) -> None:
        self._buffers(range(0), Control(), None, on_compile).judge_luck()

    def play_logged(
        self, deals: range, control: Control, room: NDArray[Any]
    ) -> tuple[Outcomes, NDArray[Any], NDArray[np.bool_]]:
        """As `play`, for 63 games at most, with player 0 exploring and its decisions recorded.

        Returns the outcomes, the part of `room` that was filled with records, and for each game
        whether all of its records are there.
        """
        buffers, first = self._buffers(deals, control, None), address_of_array(room)
        learners = sum(
            1 << index for index, each in enumerate(self.players) if each is self.players[0]
        )
        log = LOG.new(learners=learners, end=first, limit=first + room.nbytes)
        buffers.job.log = address_of(log)
        buffers.judge_luck()
        outcomes = self._run(buffers, deals, control, None)
        is_whole = log.overflowed >> np.arange(len(outcomes.rows)) & 1 == 0
        return outcomes, room[: (log.end - first) // room.itemsize], is_whole

    def watch(
        self,
        deals: range,
        observer: Observer,
        start: Start | None = None,
        control: Control | None = None,
    ) -> Outcomes:
        """As `play`, but one game at a time, and slowly. A table's `number` counts from 0."""
        control = control or Control()
        if self.is_batched:
            return self._watch_batched(deals, observer, start, control)
        buffers = self._buffers(deals, control, start, remembering=True)

        def show(job: int, lane: int, _: int) -> int:
            observer(buffers.table(lane), buffers.lineup.rules)
            return DONE

        showing = Interpreted(show)
        buffers.job.observer, buffers.job.width = showing.address, 1
        return self._run(buffers, deals, control, start, showing)

    def _watch_batched(
        self, deals: range, observer: Observer, start: Start | None, control: Control
    ) -> Outcomes:
        tables = self._tables(deals, control, start, most=1)

        def show(table: Any) -> None:
            table.number = int(tables.numbers[0]) - deals.start * self._copies(start)
            observer(table, tables.rules)

        return self._step_through(tables, deals, start, observer=show)

    def _copies(self, start: Start | None) -> int:
        return len(start.first_moves) if start else self.games_per_deal

    def _tables(
        self,
        deals: range,
        control: Control,
        start: Start | None,
        on_compile: OnCompile = quietly,
        *,
        outside: Iterable[int] = (),
        most: int | None = None,
    ) -> Tables:
        copies = self._copies(start)
        batched = [place for place, player in enumerate(self.players) if is_batched(player)]
        stops = [*outside, *batched, *([0] if start else [])]
        tables = Tables(
            self, min(len(deals) * copies, most or MOST_TABLES), stops, on_compile, control
        )
        if start:
            tables.deal_with(start.dealer, start.position, start.data, copies)
        control.worthwhile_deals = WORTHWHILE_GAMES // copies
        return tables

    def _step_through(
        self, tables: Tables, deals: range, start: Start | None, **onlookers: Any
    ) -> Outcomes:
        copies = self._copies(start)
        games = range(deals.start * copies, deals.stop * copies)
        try:
            rows = play_through(tables, games, start.first_moves if start else (), **onlookers)
        except FaultError as fault:
            if not start:
                fault.reproduced_by(replay_command(self, fault.table.number))
            raise
        return Outcomes(tables.outcomes.layout, rows, deals, copies)

    def _buffers(
        self,
        deals: range,
        control: Control,
        start: Start | None,
        on_compile: OnCompile = quietly,
        *,
        remembering: bool = False,
    ) -> JobBuffers:
        for player in filter(is_batched, self.players):
            raise InputError(
                f"{player.label} has a decide function, which cannot be used for this."
            )
        copies = self._copies(start)
        games = len(deals) * copies
        buffers = JobBuffers(
            self.lineup(on_compile), games, control, on_compile, remembering=remembering
        )
        job = buffers.job
        job.seed, job.deal, job.copies = self.seed, deals.start, copies
        job.shuffles_seats = not self.fixed_seats and len(self.players) > 2
        if self._is_debugged:  # so that what strategies print comes game by game
            job.width = min(job.width, 1)
        if start:
            job.dealer = buffers.kernel(start.dealer)
            job.first_moves, job.dealer_data = (
                buffers.hold(start.first_moves),
                buffers.hold(start.data),
            )
            buffers.judge_luck()
        if start and start.position:
            copy_struct(buffers.table(POSITION), start.position)
        return buffers

    @property
    def _is_debugged(self) -> bool:
        return any(each.debug for each in (*self.players, self.rules.code) if each)

    def _run(
        self,
        buffers: JobBuffers,
        deals: range,
        control: Control,
        start: Start | None,
        *observers: Kernel,
    ) -> Outcomes:
        replay = None if start else functools.partial(replay_command, self)
        faults = Faults(buffers, deals.start * buffers.job.copies, replay)
        if not self._is_debugged and not isinstance(buffers.lineup.engine, Interpreted):
            control.explain_stall, control.fine_progress = faults.stall, faults.progress
        try:
            status = buffers.lineup.engine(address_of(buffers.job))
            if status != DONE:
                raise StoppedError if control.stopped else faults.explain(status, observers)
        finally:
            control.explain_stall, control.fine_progress = None, int
        return Outcomes(buffers.cache.layouts.outcome, buffers.rows, deals, buffers.job.copies)


def replay_command(match: Match, number: int) -> str:
    """The command that replays a game, or the call if a strategy came from Python."""
    debug = any(player.debug for player in match.players)
    options = {"fixed_seats": match.fixed_seats, "seed": match.seed, "game": number, "debug": debug}
    if not any(player.source.is_from_python for player in match.players):
        words = [*(each.label for each in match.players), *rule_flags(match.rules), *flags(options)]
        return command_line(["vandsim", "replay", match.rules.game, *words])
    names = [p.label if p.source.is_from_python else repr(p.label) for p in match.players]
    if not all(name.isidentifier() or name.endswith(("'", '"')) for name in names):
        names = ["*the_same_strategies"]
    code = match.rules.code.path if match.rules.code else False
    keywords = {"rule": match.rules.differences() or False, "rule_code": code} | options
    given = ", ".join(f"{key}={value!r}" for key, value in keywords.items() if value is not False)
    return f"print(vandsim.replay({match.rules.game!r}, [{', '.join(names)}], {given}))"
