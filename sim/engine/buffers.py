"""The memory for one job: its lanes, its outcomes, and the jobs for its play-outs."""

from typing import Any

import numpy as np

from vandsim.sim.compiler.primitives import Address, KernelAddress, address_of_array
from vandsim.sim.compiler.structs import address_of, struct_at
from vandsim.sim.engine.consulting import SCRATCH_BYTES, features_of, luck_kernel
from vandsim.sim.engine.job import JOB, LANES, Control
from vandsim.sim.engine.kernels import CompiledLineup, KeptAlive, KernelFactory, OnCompile, quietly
from vandsim.sim.engine.play_outs import (
    PLAY_OUT_GAMES,
    likely_dealer,
    play_out_kernel,
    position_dealer,
)


class JobBuffers:
    """A job that is ready but for its deals. It serves one thread.

    Args:
        lineup: The rules and the players.
        games: How many outcomes to make room for.
        control: Through which the job is stopped, and shows progress.
        on_compile: Is told of any kernel that must be compiled.
        remembering: Keep what the players learn by watching, even if none of them asks.
    """

    def __init__(
        self,
        lineup: CompiledLineup,
        games: int,
        control: Control,
        on_compile: OnCompile = quietly,
        *,
        remembering: bool = False,
    ) -> None:
        self.lineup, self.cache = lineup, lineup.cache
        self.control, self.on_compile = control, on_compile
        self.step = self.cache.step(on_compile, remembering=remembering or lineup.remembers)
        self.rows = np.zeros((games, self.cache.layouts.outcome.words), np.int64)
        batch = self.cache.layouts.tables.new()
        self._memory = KeptAlive([batch])
        self.hold = self._memory.hold
        self.job = JOB.new(
            **lineup.fields,
            batch=address_of(batch),
            control=address_of_array(control.words),
            width=min(LANES, games),
            games=games,
            outcomes=address_of_array(self.rows),
            step=self.step.address,
        )
        self.address = address_of(self.job)
        if lineup.networks:
            self._memory.append(scratch := np.empty(SCRATCH_BYTES, np.uint8))
            self.job.scratch = address_of_array(scratch)
        self.job.play_outs = self.hold(
            [self._inner_job(place) for place in range(len(lineup.rollouts))]
        )

    def table(self, lane: int) -> Any:
        return struct_at(self.cache.layouts.tables, self.job.batch, lane)

    def kernel(self, make: KernelFactory) -> KernelAddress:
        return self.cache.kernel(make, self.on_compile).address

    def judge_luck(self) -> None:
        """Have the first network in the line-up, if any, weigh the cards that are turned blind."""
        network = next(iter(self.lineup.networks.values()), None)
        if network and features_of(self.cache.mechanics).list_chances:
            self.job.judge, self.job.observer = network.address, self.kernel(luck_kernel)

    def _inner_job(self, place: int) -> Address:
        """The job for the play-outs of one player of the line-up, if it makes any."""
        if (lineup := self.lineup.rollouts[place]) is None:
            return Address(0)
        inner = JobBuffers(lineup, PLAY_OUT_GAMES, self.control, self.on_compile)
        inner.judge_luck()
        is_shrewd = inner.job.is_shrewd = self.lineup.players[place].plays_out_shrewdly
        inner.job.dealer = self.kernel(likely_dealer if is_shrewd else position_dealer)
        self.job.play_out_kernel = self.kernel(play_out_kernel)
        self._memory.append(inner)
        return inner.address
