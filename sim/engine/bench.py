"""Setting out the memory for one job: its lanes, its outcomes, and the jobs for its play-outs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from vandsim.sim.compiler.structs import address_of, struct_at
from vandsim.sim.engine.job import JOB, LANES
from vandsim.sim.engine.play_outs import BLOCK, play_out_kernel, position_dealer
from vandsim.sim.engine.setting import Memory, setting_for
from vandsim.sim.engine.workshop import Maker, OnCompile, quietly
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.task import Control


class Bench:
    """A job that is ready but for its deals. It serves one thread."""

    def __init__(
        self,
        options: RuleSet,
        players: Sequence[Player],
        games: int,
        control: Control,
        on_compile: OnCompile = quietly,
        *,
        remembering: bool = False,
    ) -> None:
        setting = setting_for(options, players, on_compile)
        self.shop, self.rules, self.players = setting.shop, setting.rules, setting.players
        self.kernels = dict(setting.kernels)
        step = self.shop.step(on_compile, remembering=remembering or setting.remembers)
        self.engine, self.step = setting.engine, setting.version_of(step)
        self._version_of = setting.version_of
        self.rows = np.empty((games, self.shop.shapes.outcome.words), np.int64)
        batch = self.shop.shapes.tables.new()
        self._memory = Memory([setting, control, batch])
        self.hold = self._memory.hold
        self.job = JOB.new(
            **setting.fields,
            batch=address_of(batch),
            control=control.words.ctypes.data,
            width=min(LANES, games),
            games=games,
            outcomes=self.rows.ctypes.data,
            step=self.step.address,
        )
        self.address = address_of(self.job)
        inner_jobs = [self._play_outs(options, player, control, on_compile) for player in players]
        self.job.play_outs = self.hold(inner_jobs)

    def table(self, lane: int) -> Any:
        return struct_at(self.shop.shapes.tables, self.job.batch, lane)

    def address_for(self, make: Maker, on_compile: OnCompile) -> int:
        return self._version_of(self.shop.kernel(make, on_compile)).address

    def _play_outs(
        self, options: RuleSet, player: Player, control: Control, on_compile: OnCompile
    ) -> int:
        casts = [each.imagined for each in (player, *player.borrowed.values()) if each.imagined]
        if not casts:
            return 0
        line_up = [casts[0][0], *[casts[0][1]] * (options.players - 1)]
        inner = Bench(options, line_up, BLOCK, control, on_compile)
        inner.job.dealer = self.address_for(position_dealer, on_compile)
        self.job.play_out_kernel = self.address_for(play_out_kernel, on_compile)
        self._memory.append(inner)
        return inner.address
