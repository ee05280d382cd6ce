"""All against all: every two strategies share a table half and half, on the same deals."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE, Column, Outcomes
from vandsim.sim.engine.tally import add_moments
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies import is_slow
from vandsim.sim.studies.measures import MEASURES, aim_identity, placings
from vandsim.sim.studies.simulate import deals_after_pilot, pilot_deals, pilot_seed, variance
from vandsim.sim.text.cards import MIN_SEATS

STAGES, SLOW_STAGES = (512, 4096, 32_768), (2, 16, 128)
"""The run pauses after so many deals, so that its speed can be told early."""
BY_PAIR = {"wins": "matchups", "lasts": "last_matchups"}
"""The name in `Counts` of each measure, when it goes by strategy and opponent."""

USUAL_PAIR_GAMES = 100_000
USUAL_SLOW_HANDS = 10_000
"""For all the slow strategies together, at two seats. A hand takes longer at a larger table."""
USUAL_NETWORK_HANDS = 200_000
USUAL_LOOK_AHEAD_HANDS = {"vandtia": 3000, "vandatta": 400}
"""The same for those that have a network, and for those that also search with it."""
FEWEST_DEALS = 20
SLOW_PILOT_DEALS = 100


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
    """Counts each of `measures` by strategy, and these at `first * strategies + second`:

    - those of `BY_PAIR`: the first's against the second; "unfinished": their unfinished games.
    - "leads": how much better the first did than the second by the aim, against everybody.
    - "safe_leads": the same, had the unfinished games all gone the second's way.
    """

    rules: RuleSet
    players: Sequence[Player]
    seed: int
    aim: str = WIN
    measures: Sequence[str] = ("wins",)

    @property
    def is_slow(self) -> bool:
        return any(map(is_slow, self.players))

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
        matches = [self._match(table).identity() for table in self.schedule.tables]
        return {"tables": matches} | aim_identity(self.aim)

    def prepare(self, on_compile: OnCompile) -> None:
        for table in self.schedule.tables:
            self._match(table).prepare(on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        counts, size = Counts(len(deals)), len(self.players)
        unfinished = np.zeros((size, size, len(deals)), np.int64)
        matchups = {measure: np.zeros_like(unfinished) for measure in self.measures}
        for number, table in enumerate(self.schedule.tables):
            outcomes, pair = self._match(table).play(deals, control), table[:2]
            for (measure, places), (player, strategy) in itertools.product(
                matchups.items(), enumerate(table)
            ):
                places[strategy, pair[1 - player % 2]] += placings(outcomes, measure, player)
            unfinished[pair, pair[::-1]] += outcomes.by_deal(1 - outcomes.column("finished")).sum(1)
            _add_notable_games(counts, number, outcomes)
        self._add_standings(counts, matchups, unfinished)
        return Chunk(counts)

    def _match(self, table: list[int]) -> Match:
        return Match(self.rules, tuple(self.players[index] for index in table), self.seed)

    def _add_standings(
        self, counts: Counts, matchups: dict[str, Column], unfinished: Column
    ) -> None:
        aimed_at, sign = MEASURES[self.aim]
        merit, stopped = sign * matchups[aimed_at].sum(axis=1), SHARE * unfinished.sum(axis=1)
        leads = merit[:, None] - merit
        by_pair = {BY_PAIR[measure]: places for measure, places in matchups.items()} | {
            "unfinished": unfinished,
            "leads": leads,
            # The second might have won its unfinished games, or the first come last in its own.
            "safe_leads": leads - (stopped if self.aim == WIN else stopped[:, None]),
        }
        for measure, places in matchups.items():
            add_moments(counts, measure, places.sum(axis=1))
        for name, values in by_pair.items():
            add_moments(counts, name, values.reshape(-1, counts.deals))


def _add_notable_games(counts: Counts, table: int, outcomes: Outcomes) -> None:
    first = outcomes.deals.start * outcomes.copies
    turns, finished = outcomes.column("turns"), outcomes.column("finished")
    counts.add_peak("longest", (int(turns.max()), -(first + int(turns.argmax())), -table))
    if not finished.all():
        counts.add_peak("first_unfinished", (-(first + int(finished.argmin())), -table))


def measures_for(aim: str, seats: int) -> list[str]:
    """Wins and last places, unless the last places would only mirror the wins that are aimed at."""
    return ["wins"] if aim == WIN and seats == MIN_SEATS else list(BY_PAIR)


def usual_games(tournament: Tournament) -> int:
    """As many as keep the run short, given how slow the strategies are."""
    schedule, players = tournament.schedule, tournament.players
    networks = [each for each in players if each.has_network]
    budgets = [
        (USUAL_SLOW_HANDS, sum(map(is_slow, players))),
        (USUAL_NETWORK_HANDS, len(networks)),
        (USUAL_LOOK_AHEAD_HANDS.get(tournament.rules.game, 0), sum(p.searches for p in networks)),
    ]
    limits = [
        max(hands * MIN_SEATS // schedule.seats // (sharing * schedule.hands), FEWEST_DEALS)
        for hands, sharing in budgets
        if sharing
    ]
    deals = min([math.ceil(USUAL_PAIR_GAMES / schedule.pair_games), *limits])
    return deals * schedule.games_per_deal


def deals_for_precision(runner: Runner, tournament: Tournament, precision: float) -> int:
    """Enough for the ranking within so many percentage points, or 0 after Ctrl-C."""
    deals = pilot_deals(precision)
    deals = min(deals, SLOW_PILOT_DEALS) if tournament.is_slow else deals
    trial = replace(tournament, seed=pilot_seed(tournament.seed))
    pilot = runner.sweep(trial, range(deals), "Sizing the run")
    if runner.interrupted:
        return 0
    spread = variance(pilot, MEASURES[tournament.aim].name, SHARE * tournament.schedule.hands)
    return deals_after_pilot(precision, spread, pilot.deals)


def run(
    runner: Runner,
    tournament: Tournament,
    deals: int,
    after_stage: Callable[[int], None],
) -> Counts:
    """`after_stage` is told how many deals the stage had."""
    counts, stages = Counts(), SLOW_STAGES if tournament.is_slow else STAGES
    stops = [0, *(stage for stage in stages if stage < deals), deals]
    for start, stop in itertools.pairwise(stops):
        name = "Playing" if stop == deals else "Playing the first deals"
        counts.add(runner.sweep(tournament, range(start, stop), name))
        if stop < deals:
            after_stage(stop - start)
    return counts
