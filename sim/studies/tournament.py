"""All against all: every two strategies share a table half and half, on the same deals."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE, Column, Outcomes
from vandsim.sim.engine.tally import add_moments
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk

STAGES, SLOW_STAGES = (512, 4096, 32_768), (2, 16, 128)
"""The run pauses after so many deals, so that its speed can be told early."""


@dataclass(frozen=True)
class Schedule:
    """Who meets whom. Strategies are known by their numbers."""

    strategies: int
    seats: int

    @cached_property
    def tables(self) -> list[list[int]]:
        """Line-ups. At an odd number of seats a pair meets twice, for each to get the spare one."""
        pairing = itertools.permutations if self.seats % 2 else itertools.combinations
        pairs = pairing(range(self.strategies), 2)
        return [[pair[seat % 2] for seat in range(self.seats)] for pair in pairs]

    @property
    def games_per_deal(self) -> int:
        return len(self.tables) * self.seats

    @property
    def pair_games(self) -> int:
        """How many games two strategies play against each other on a deal."""
        return self.seats * (1 + self.seats % 2)

    @property
    def pair_hands(self) -> int:
        """How many hands each of the two holds in those games."""
        return self.pair_games * self.seats // 2

    @property
    def hands(self) -> int:
        """How many hands a strategy holds on a deal, against all the others."""
        return self.pair_hands * (self.strategies - 1)


@dataclass(frozen=True)
class Tournament:
    """Counts "wins" by strategy, and these by two strategies, at `first * strategies + second`:

    - "matchups": the first's wins against the second; "unfinished": their unfinished games.
    - "leads": the first's wins less the second's, against everybody.
    - "safe_leads": the same, had the second won all of its unfinished games.
    """

    rules: RuleSet
    players: Sequence[Player]
    seed: int

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(len(self.players), self.rules.players)

    @property
    def games_per_deal(self) -> int:
        return self.schedule.games_per_deal

    @property
    def tables(self) -> int:
        return len(self.schedule.tables)

    def identity(self) -> dict[str, Any]:
        return {"tables": [self._match(table).identity() for table in self.schedule.tables]}

    def prepare(self, on_compile: OnCompile) -> None:
        for table in self.schedule.tables:
            self._match(table).prepare(on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        counts, size = Counts(len(deals)), len(self.players)
        matchups, unfinished = np.zeros((2, size, size, len(deals)), np.int64)
        for number, table in enumerate(self.schedule.tables):
            outcomes, pair = self._match(table).play(deals, control), table[:2]
            for player, strategy in enumerate(table):
                wins = outcomes.by_deal(outcomes.wins(player)).sum(axis=1)
                matchups[strategy, pair[1 - player % 2]] += wins
            unfinished[pair, pair[::-1]] += outcomes.by_deal(1 - outcomes.column("finished")).sum(1)
            _add_notable_games(counts, number, outcomes)
        _add_standings(counts, matchups, unfinished)
        return Chunk(counts)

    def _match(self, table: list[int]) -> Match:
        return Match(self.rules, tuple(self.players[index] for index in table), self.seed)


def _add_standings(counts: Counts, matchups: Column, unfinished: Column) -> None:
    wins = matchups.sum(axis=1)
    leads = wins[:, None] - wins
    by_pair = {
        "matchups": matchups,
        "unfinished": unfinished,
        "leads": leads,
        "safe_leads": leads - SHARE * unfinished.sum(axis=1),
    }
    add_moments(counts, "wins", wins)
    for name, values in by_pair.items():
        add_moments(counts, name, values.reshape(-1, counts.deals))


def _add_notable_games(counts: Counts, table: int, outcomes: Outcomes) -> None:
    first = outcomes.deals.start * outcomes.copies
    turns, finished = outcomes.column("turns"), outcomes.column("finished")
    counts.add_peak("longest", (int(turns.max()), -(first + int(turns.argmax())), -table))
    if not finished.all():
        counts.add_peak("first_unfinished", (-(first + int(finished.argmin())), -table))


def run(
    runner: Runner,
    tournament: Tournament,
    deals: int,
    after_stage: Callable[[int], None],
    *,
    slow: bool,
) -> Counts:
    """`after_stage` is told how many deals the stage had."""
    counts = Counts()
    stops = [0, *(stage for stage in (SLOW_STAGES if slow else STAGES) if stage < deals), deals]
    for start, stop in itertools.pairwise(stops):
        name = "Playing" if stop == deals else "Playing the first deals"
        counts.add(runner.sweep(tournament, range(start, stop), name))
        if stop < deals:
            after_stage(stop - start)
    return counts
