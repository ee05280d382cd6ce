"""Several candidates, each against the same opponents on the same deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.tally import add_moments
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.running.task import Chunk


def fields(opponents: int, seats: int) -> list[list[int]]:
    """Who fills the other seats, at the fewest tables that seat every opponent equally often."""
    others = seats - 1
    starts = range(0, math.lcm(opponents, others), others)
    return [[(start + seat) % opponents for seat in range(others)] for start in starts]


@dataclass(frozen=True)
class Trial:
    """Counts each candidate's "wins" and "unfinished" games, and its "gain" over the first."""

    rules: RuleSet
    candidates: Sequence[Player]
    opponents: Sequence[Player]
    seed: int

    @property
    def games_per_deal(self) -> int:
        return self.tables * self.rules.players

    @property
    def tables(self) -> int:
        return len(self.candidates) * len(fields(len(self.opponents), self.rules.players))

    def matches(self, candidate: Player) -> list[Match]:
        return [
            Match(self.rules, (candidate, *(self.opponents[index] for index in field)), self.seed)
            for field in fields(len(self.opponents), self.rules.players)
        ]

    def identity(self) -> dict[str, Any]:
        return {
            "tables": [match.identity() for match in self.matches(self.candidates[0])],
            "candidates": [candidate.fingerprint for candidate in self.candidates],
        }

    def prepare(self, on_compile: OnCompile) -> None:
        for candidate in self.candidates:
            for match in self.matches(candidate):
                match.prepare(on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        wins, unfinished = np.zeros((2, len(self.candidates), len(deals)), np.int64)
        for index, candidate in enumerate(self.candidates):
            for match in self.matches(candidate):
                outcomes = match.play(deals, control)
                wins[index] += outcomes.by_deal(outcomes.wins(0)).sum(axis=1)
                unfinished[index] += outcomes.by_deal(1 - outcomes.column("finished")).sum(axis=1)
        counts = Counts(len(deals))
        add_moments(counts, "wins", wins)
        add_moments(counts, "unfinished", unfinished)
        add_moments(counts, "gain", wins - wins[0])
        return Chunk(counts)
