"""What every job of one line-up under one set of rules shares: the encoded rules and kernels."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from vandsim.sim.compiler.kernels import Kernel
from vandsim.sim.compiler.primitives import word_format
from vandsim.sim.compiler.structs import address_of
from vandsim.sim.engine.job import BLUNDERER, DECIDERS, decider_entry
from vandsim.sim.engine.lane_loops import blunder_kernel
from vandsim.sim.engine.mechanics import Decision
from vandsim.sim.engine.streams import CERTAIN
from vandsim.sim.engine.workshop import OnCompile, Workshop, workshop
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import MISTAKES, Player

MOST_KEPT = 512
_kept: dict[object, "Setting"] = {}


class Memory(list[object]):
    """Keeps alive whatever machine code has the address of."""

    def hold(self, words: Any) -> int:
        array = np.array(words, np.int64)
        self.append(array)
        return array.ctypes.data


class Setting:
    """Making one loads every kernel that the players need. Nothing in it changes afterwards."""

    def __init__(
        self, shop: Workshop, options: RuleSet, players: Sequence[Player], on_compile: OnCompile
    ) -> None:
        self.shop, self._memory = shop, Memory()
        habits = {name: _chances(players, name) for name in shop.mechanics.habits}
        self.rules = shop.mechanics.encode(options, habits)
        usual = shop.shapes.rules.usual.items()
        self._is_usual = all(getattr(self.rules, name) == value for name, value in usual)
        self.engine = self.version_of(shop.engine(on_compile))
        self.kernels: dict[int, Kernel] = {}
        """The players' kernels, by address."""
        self.players = dict(enumerate(players))
        self.remembers = any(player.mentions(shop.mechanics.memories) for player in set(players))
        mistakes = _chances(players, MISTAKES)
        if any(mistakes) and players[0].blunderer:
            self.players[BLUNDERER] = players[0].blunderer
        self.fields = {
            "rules": address_of(self.rules),
            "mistakes": self._memory.hold(mistakes),
            "careless": sum(1 << player for player, chance in enumerate(mistakes) if chance),
            "deciders": self._deciders(on_compile),
            **self._groups(),
            "engine": self.engine.address,
            "blunder": shop.kernel(blunder_kernel, on_compile).address,
        }
        """Its part of a `Job`."""

    def version_of(self, kernel: Kernel) -> Kernel:
        """The fastest that is right for these rules."""
        return kernel.usual if kernel.usual and self._is_usual else kernel

    def _deciders(self, on_compile: OnCompile) -> int:
        deciders, decisions = [0] * 2 * DECIDERS, self.shop.mechanics.decisions
        for index, player in self.players.items():
            for decision in decisions[:1] if index == BLUNDERER else decisions:
                kernel = self.version_of(self.shop.decision(player, decision, on_compile))
                self.kernels[kernel.address] = kernel
                entry = decider_entry(index, decision.phase)
                deciders[entry : entry + 2] = kernel.address, self._arguments(player, decision)
        return self._memory.hold(deciders)

    def _arguments(self, player: Player, decision: Decision) -> int:
        values = player.choice(decision.name).arguments
        return self._memory.hold(np.frombuffer(struct.pack(word_format(values), *values), np.int64))

    def _groups(self) -> dict[str, int]:
        """Players who play alike are asked together, through the first of them."""
        groups = [0] * (BLUNDERER + 1)
        leaders: dict[object, int] = {}
        for index, player in self.players.items():
            groups[leaders.setdefault(player.choice("play"), index)] |= 1 << index
        playing = sum(1 << leader for leader in leaders.values())
        return {"groups": self._memory.hold(groups), "playing": playing}


def setting_for(options: RuleSet, players: Sequence[Player], on_compile: OnCompile) -> Setting:
    shop = workshop(options.game, options.players)
    key = (shop, options, *players)
    if (setting := _kept.get(key)) is None:
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        setting = _kept[key] = Setting(shop, options, players, on_compile)
    return setting


def _chances(players: Sequence[Player], name: str) -> list[int]:
    return [round(player.parameters[name] * CERTAIN) for player in players]
