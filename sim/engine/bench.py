"""Setting out the memory for one job: its lanes, rules, kernels and their arguments."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Kernel
from vandsim.sim.compiler.primitives import word_format
from vandsim.sim.compiler.structs import address_of, struct_at
from vandsim.sim.engine.job import BLUNDERER, DECIDERS, JOB, LANES, decider_entry
from vandsim.sim.engine.lane_loops import blunder_kernel
from vandsim.sim.engine.play_outs import BLOCK, play_out_kernel, position_dealer
from vandsim.sim.engine.streams import CERTAIN
from vandsim.sim.engine.workshop import OnCompile, quietly, workshop
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import MISTAKES, Player
from vandsim.sim.task import Control


class Bench:
    """Making one loads every kernel that the players need. It serves one thread."""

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
        self.shop = shop = workshop(options.game, options.players)
        self.players = dict(enumerate(players))
        self.kernels: dict[int, Kernel] = {}
        """The players' kernels, by address."""
        self._on_compile = on_compile
        self._kept: list[object] = [control]
        habits = {name: [_chance(p, name) for p in players] for name in shop.mechanics.habits}
        self.rules = shop.mechanics.encode(options, habits)
        self.rows = np.empty((games, shop.shapes.outcome.words), np.int64)
        self._batch = shop.shapes.tables.new()
        self.job = job = JOB.new(
            batch=address_of(self._batch),
            rules=address_of(self.rules),
            usual=all(getattr(self.rules, name) == x for name, x in shop.shapes.usual.items()),
            control=control.words.ctypes.data,
            width=min(LANES, games),
            games=games,
            outcomes=self.rows.ctypes.data,
        )
        self.address = address_of(job)
        self._seat_players(players)
        self.engine = shop.engine(on_compile)
        remembering |= any(player.mentions(shop.mechanics.memories) for player in set(players))
        self.step = shop.step(on_compile, remembering=remembering)
        job.engine, job.step = self.engine.address, self.step.address
        job.blunder = shop.kernel(blunder_kernel, on_compile).address
        job.play_outs = self.hold([self._play_outs(options, p, control) for p in players])

    def table(self, lane: int) -> Any:
        return struct_at(self.shop.shapes.tables, self.job.batch, lane)

    def hold(self, words: Sequence[int] | NDArray[np.int64]) -> int:
        """The address of these words, which stay there as long as the bench does."""
        array = np.array(words, np.int64)
        self._kept.append(array)
        return array.ctypes.data

    def _seat_players(self, players: Sequence[Player]) -> None:
        job, mistakes = self.job, [_chance(player, MISTAKES) for player in players]
        job.mistakes = self.hold(mistakes)
        job.careless = sum(1 << index for index, chance in enumerate(mistakes) if chance)
        deciders, groups = [0] * 2 * DECIDERS, [0] * (BLUNDERER + 1)
        leaders: dict[object, int] = {}
        if job.careless and players[0].blunderer:
            self.players[BLUNDERER] = players[0].blunderer
        for index, player in self.players.items():
            for decision in self.shop.mechanics.decisions[: 1 if index == BLUNDERER else None]:
                kernel = self.shop.decision(player, decision, self._on_compile)
                self.kernels[kernel.address] = kernel
                entry, values = (
                    decider_entry(index, decision.phase),
                    player.choice(decision.name).arguments,
                )
                words = np.frombuffer(struct.pack(word_format(values), *values), np.int64)
                deciders[entry : entry + 2] = kernel.address, self.hold(words)
            groups[leaders.setdefault(player.choice("play"), index)] |= 1 << index
        job.deciders, job.groups = self.hold(deciders), self.hold(groups)
        job.playing = sum(1 << leader for leader in leaders.values())

    def _play_outs(self, options: RuleSet, player: Player, control: Control) -> int:
        imagined = next(
            (p.imagined for p in (player, *player.borrowed.values()) if p.imagined), None
        )
        if not imagined:
            return 0
        line_up = [imagined[0], *[imagined[1]] * (options.players - 1)]
        inner = Bench(options, line_up, BLOCK, control, self._on_compile)
        inner.job.dealer = self.shop.kernel(position_dealer, self._on_compile).address
        self.job.play_out_kernel = self.shop.kernel(play_out_kernel, self._on_compile).address
        self._kept.append(inner)
        return inner.address


def _chance(player: Player, name: str) -> int:
    return round(player.parameters[name] * CERTAIN)
