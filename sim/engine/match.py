"""A match, from which any numbered deal can be played."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Interpreted, Kernel
from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.compiler.structs import address_of, copy_struct
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.consulting import LOG
from vandsim.sim.engine.driver import Driver
from vandsim.sim.engine.job import DONE, POSITION, Control
from vandsim.sim.engine.kernels import (
    CompiledLineup,
    KernelFactory,
    OnCompile,
    compiled_lineup,
    quietly,
)
from vandsim.sim.engine.lane import Lane
from vandsim.sim.engine.move_log import MoveLog
from vandsim.sim.engine.outcomes import Outcomes
from vandsim.sim.engine.play_outs import position_dealer
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.text.commands import command_line, flags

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
        rules: They are fitted to the players' head starts, on which `decks=auto` depends.
        players: The line-up. Results go by place in it, wherever a player sat.
        fixed_seats: Play each deal once, instead of once for each rotation of the seats.
        games: Roughly how many the whole run will play. It chooses kernels, never results.
    """

    rules: RuleSet
    players: Sequence[Player]
    seed: int
    fixed_seats: bool = False
    games: int = 0

    def __post_init__(self) -> None:
        rules = self.rules.with_head_starts(player.head_start for player in self.players)
        object.__setattr__(self, "rules", rules)

    @property
    def games_per_deal(self) -> int:
        return 1 if self.fixed_seats else len(self.players)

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
        Driver(self._buffers(range(0), Control(), start, on_compile))

    def play(
        self, deals: range, control: Control | None = None, start: Start | None = None
    ) -> Outcomes:
        """Play each deal in rotation, or as `start` says. From three seats up, the order varies."""
        control = control or Control()
        return self._run(self._buffers(deals, control, start), deals, control, start)

    def play_with_moves(
        self, deals: range, control: Control, on_compile: OnCompile = quietly
    ) -> tuple[Outcomes, MoveLog]:
        """As `play`, with every decision of every player."""
        buffers = self._buffers(deals, control, None, on_compile, remembering=True)
        log = MoveLog(buffers, functools.partial(replay_command, self))
        log.play_through()
        return _outcomes(buffers, deals), log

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
        buffers = self._buffers(deals, control, start, remembering=True)

        def show(job: int, lane: int, _: int) -> int:
            observer(buffers.table(lane), buffers.lineup.rules)
            return DONE

        showing = Interpreted(show)
        buffers.job.observer, buffers.job.width = showing.address, 1
        return self._run(buffers, deals, control, start, showing)

    def job_for(
        self, games: int, control: Control, on_compile: OnCompile, *, remembering: bool
    ) -> JobBuffers:
        """A job for so many games, from the first deal on."""
        lineup = self.lineup(on_compile)
        buffers = JobBuffers(lineup, games, control, on_compile, remembering=remembering)
        job = buffers.job
        job.seed, job.copies = self.seed, self.games_per_deal
        job.shuffles_seats = not self.fixed_seats and len(self.players) > 2
        job.deals_each_copy = any(lineup.head_starts)
        if lineup.is_debugged:  # so that what strategies print comes game by game
            job.width = min(job.width, 1)
        return buffers

    def _buffers(
        self,
        deals: range,
        control: Control,
        start: Start | None,
        on_compile: OnCompile = quietly,
        *,
        remembering: bool = False,
    ) -> JobBuffers:
        copies = len(start.first_moves) if start else self.games_per_deal
        buffers = self.job_for(len(deals) * copies, control, on_compile, remembering=remembering)
        job = buffers.job
        job.deal, job.copies = deals.start, copies
        if start:
            job.dealer, job.deals_each_copy = buffers.kernel(start.dealer), False
            job.first_moves, job.dealer_data = (
                buffers.hold(start.first_moves),
                buffers.hold(start.data),
            )
            buffers.judge_luck()
        if start and start.position:
            copy_struct(buffers.table(POSITION), start.position)
        return buffers

    def _run(
        self,
        buffers: JobBuffers,
        deals: range,
        control: Control,
        start: Start | None,
        *observers: Kernel,
    ) -> Outcomes:
        can_replay = not start and all(each.can_be_named for each in self.players)
        replay = functools.partial(replay_command, self) if can_replay else None
        one_at_a_time = 1 if observers else None
        Driver(buffers, replay=replay).play_through(*observers, most_waiting=one_at_a_time)
        return _outcomes(buffers, deals)


def _outcomes(buffers: JobBuffers, deals: range) -> Outcomes:
    return Outcomes(buffers.cache.layouts.outcome, buffers.rows, deals, buffers.job.copies)


def replay_command(match: Match, number: int) -> str:
    """The command that replays a game, or the call if a strategy came from Python."""
    debug = any(player.debug for player in match.players)
    options = {"fixed_seats": match.fixed_seats, "seed": match.seed, "game": number, "debug": debug}
    if not any(player.source.is_from_python for player in match.players):
        labels = [each.label_under(match.rules) for each in match.players]
        words = [*labels, *rule_flags(match.rules), *flags(options)]
        return command_line(["vandsim", "replay", match.rules.game, *words])
    names = [p.label if p.source.is_from_python else repr(p.label) for p in match.players]
    if not all(name.isidentifier() or name.endswith(("'", '"')) for name in names):
        names = ["*the_same_strategies"]
    code = match.rules.code.path if match.rules.code else False
    keywords = {"rule": match.rules.differences() or False, "rule_code": code} | options
    given = ", ".join(f"{key}={value!r}" for key, value in keywords.items() if value is not False)
    return f"print(vandsim.replay({match.rules.game!r}, [{', '.join(names)}], {given}))"
