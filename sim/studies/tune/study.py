"""Spending a budget of games: generation after generation, and then the confirmation."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.tally import add_moments
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.parameters import Parameter
from vandsim.sim.players.player import Player
from vandsim.sim.running.checkpoint import fingerprint
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies.measures import MEASURES, aim_identity, placings
from vandsim.sim.studies.tune.search import Evolution, TunedParameter, population_for, values_at
from vandsim.sim.text.errors import InputError


def fields(opponents: int, seats: int) -> list[list[int]]:
    """Who fills the other seats, at the fewest tables that seat every opponent equally often."""
    others = seats - 1
    starts = range(0, math.lcm(opponents, others), others)
    return [[(start + seat) % opponents for seat in range(others)] for start in starts]


@dataclass(frozen=True)
class Trial:
    """A task in which several candidates meet the same opponents on the same deals.

    It counts each candidate's "wins" and "unfinished" games, its "lasts" if the aim is to avoid
    those, and its "gain" over the first by the aim.
    """

    rules: RuleSet
    candidates: Sequence[Player]
    opponents: Sequence[Player]
    seed: int
    aim: str = WIN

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
            "candidates": list(self.candidates),
        } | aim_identity(self.aim)

    def prepare(self, on_compile: OnCompile) -> None:
        for candidate in self.candidates:
            for match in self.matches(candidate):
                match.prepare(on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        aimed_at, sign = MEASURES[self.aim]
        unfinished = np.zeros((len(self.candidates), len(deals)), np.int64)
        places = {measure: np.zeros_like(unfinished) for measure in ("wins", aimed_at)}
        for index, candidate in enumerate(self.candidates):
            for match in self.matches(candidate):
                outcomes = match.play(deals, control)
                for measure, rows in places.items():
                    rows[index] += placings(outcomes, measure, 0)
                unfinished[index] += outcomes.by_deal(1 - outcomes.column("finished")).sum(axis=1)
        counts, gain = Counts(len(deals)), sign * (places[aimed_at] - places[aimed_at][0])
        for name, rows in (places | {"unfinished": unfinished, "gain": gain}).items():
            add_moments(counts, name, rows)
        return Chunk(counts)


def merits(counts: Counts, aim: str) -> list[int]:
    """What the search makes the most of, for each candidate of a `Trial`.

    An unfinished game is no win, and here it is also a last place: else it would pay to stall.
    """
    places = counts.sums[MEASURES[aim].name]
    return list(places if aim == WIN else -(places + SHARE * counts.sums["unfinished"]))


USUAL_GAMES, USUAL_SLOW_GAMES = 10_000_000, 50_000
CONFIRMING_PERCENT = 10
"""The least part of the budget that is kept for the confirmation."""
FIRST_GAMES = 500
"""For each candidate of the first generation, if the budget allows `ENOUGH_GENERATIONS`."""
ENOUGH_GENERATIONS = 20


@dataclass(frozen=True)
class Plan:
    generations: list[int]
    """The deals of each."""
    confirmation: int
    games_per_deal: int
    """In a generation."""


def plan(games: int, tuned: int, opponents: int, seats: int) -> Plan:
    """Generations grow, as the differences between candidates shrink.

    Unless the budget is small their sizes do not depend on it, so more games extend a run.
    """
    each = seats * len(fields(opponents, seats))
    per_deal = each * (population_for(tuned) + 1)
    if games < 2 * per_deal:
        raise InputError(f"That is too few to tune on. Give at least {2 * per_deal:,} games.")
    left = games * (100 - CONFIRMING_PERCENT) // 100 // per_deal
    first = min(FIRST_GAMES / each, left / sum(map(_growth, range(ENOUGH_GENERATIONS))))
    generations = []
    for number in itertools.count():
        deals = max(int(first * _growth(number)), 1)
        if deals > left:
            break
        generations.append(deals)
        left -= deals
    return Plan(generations, (games - sum(generations) * per_deal) // (2 * each), per_deal)


def _growth(generation: int) -> float:
    return (1 + generation / 10) ** 2


@dataclass
class SearchResult:
    parameters: dict[str, Parameter] = field(default_factory=dict)
    centres: list[dict[str, Parameter]] = field(default_factory=list)
    generations: list[Counts] = field(default_factory=list)
    """The first candidate of each is its centre."""
    confirmation: Counts = field(default_factory=Counts)
    """Of the starting parameters, and then of those found."""


def search_seed(seed: int) -> int:
    """The search has deals of its own, so those of `seed` are fresh when it is over."""
    return int(fingerprint(["tune", seed]), 16) >> 1


def run(
    runner: Runner,
    rules: RuleSet,
    player: Player,
    opponents: Sequence[Player],
    *,
    tuned: Sequence[TunedParameter],
    sizes: Plan,
    seed: int,
    aim: str,
    after_generation: Callable[[int], None],
) -> SearchResult:
    """`after_generation` is told how many deals the generation had."""
    evolution, found, first_deal = Evolution(tuned, seed), SearchResult(), 0
    trial = Trial(rules, (), tuple(opponents), search_seed(seed), aim)
    for number, deals in enumerate(sizes.generations, 1):
        points = evolution.ask()
        settings = [values_at(tuned, point) for point in (evolution.centre, *points)]
        counts = runner.sweep(
            replace(trial, candidates=[player.with_parameters(each) for each in settings]),
            range(first_deal, first_deal + deals),
            f"Generation {number} of {len(sizes.generations)}",
        )
        if counts.deals < deals:
            break
        evolution.tell(points, merits(counts, aim)[1:])
        found.centres.append(settings[0])
        found.generations.append(counts)
        first_deal += deals
        after_generation(deals)
    found.parameters = values_at(tuned, evolution.answer)
    pair = replace(trial, candidates=[player, player.with_parameters(found.parameters)], seed=seed)
    found.confirmation = runner.sweep(pair, range(sizes.confirmation), "Confirming")
    return found
