"""Which of some first moves is best for player 0, found by playing each on the same deals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import SHARE, Column, Outcomes
from vandsim.sim.options.aims import AIMS, WIN
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.simulate import WIDEST_VARIANCE, deals_after_pilot, deals_for, pilot_seed

DEFAULT_PRECISION = 0.3
HEATS = ((32, 24), (16, 16), (8, 10), (4, 6), (2, 4), (1, 4))
"""A heat ends after one such part of the final's deals, and at most so many options go on."""
FINALISTS = 4
"""The runners-up go to the final even if they are beaten, to have their gaps well measured."""
HOPELESS = 3.0
"""An option is dropped once it is this many standard errors behind the leader."""
FEWEST_DEALS = 200
"""A heat on fewer would drop options by chance."""

NETWORK_PRECISION = 0.5
"""A network's games take many times as long, so this and what follows is its leaner plan."""
NETWORK_HEATS = ((80, 7), (40, 5), (20, 3), (10, 2), (6, 1))
NETWORK_STAGES = (("leaders", 40, 8), ("final", 12, 3), ("benchmarks", 5, 1))
"""A name, the part of the best option's deals at which it ends, and how many options it takes."""
USUAL_NEED = 2 / 3
"""The share of the most deals that the best option usually needs. What it spares goes to all."""
TRIAL_GAMES, FEWEST_TRIAL_DEALS, TRIAL_SURVIVORS = 4000, 50, 12
"""The first heat, which also tells how long the games are."""
QUICK_TURNS = 2_000_000
"""A quick race plays no more deals than one option can in so many turns."""
SETTLED = 5.0
"""More deals are wasted on an option that should be this many standard errors behind already."""


def successes(outcomes: Outcomes, aim: str) -> Column:
    """For each game, player 0's part of `SHARE`. An unfinished game has no winner and no last.

    Where a network has judged the luck, that is taken off, so a game may fall outside 0 to `SHARE`.
    """
    return (outcomes.wins(0) if aim == WIN else SHARE - outcomes.lasts(0)) - outcomes.luck()


def count_options(outcomes: Outcomes) -> Counts:
    """For each aim, a sum for each option, and a sum of products for each two options."""
    counts = Counts(len(outcomes.deals))
    for aim in AIMS:
        values = outcomes.by_deal(successes(outcomes, aim))
        counts.add_sum(aim, values.sum(axis=0))
        counts.add_sum(f"{aim}_products", np.einsum("di,dj->ij", values, values))
    counts.add_sum("unfinished", outcomes.by_deal(1 - outcomes.column("finished")).sum(axis=0))
    if judged := np.count_nonzero(outcomes.luck()):
        counts.add_sum("luck_judged", judged)
    return counts


@dataclass(frozen=True)
class Race:
    """A task that plays each deal once for each option, which is one of `start.first_moves`."""

    match: Match
    start: Start
    aim: str = WIN
    question: Mapping[str, Any] = field(default_factory=dict)
    """As JSON, whatever `start.position` stands for."""

    @property
    def games_per_deal(self) -> int:
        return len(self.start.first_moves)

    @property
    def has_network(self) -> bool:
        return any(player.has_network for player in self.match.players)

    def identity(self) -> dict[str, Any]:
        return self.match.identity() | {
            "question": dict(self.question),
            "moves": [int(move) for move in self.start.first_moves],
            "dealt": [int(word) for word in self.start.data],
        }

    def prepare(self, on_compile: OnCompile) -> None:
        self.match.prepare(on_compile, self.start)

    def play(self, deals: range, control: Control) -> Chunk:
        outcomes = self.match.play(deals, control, self.start)
        counts = count_options(outcomes)
        if self.has_network:
            counts.add_sum("turns", outcomes.column("turns").sum())
        return Chunk(counts)

    def between(self, options: Sequence[int]) -> "Race":
        moves = [self.start.first_moves[option] for option in options]
        return replace(self, start=replace(self.start, first_moves=moves))


def run(
    runner: Runner,
    race: Race,
    *,
    games: int | None = None,
    precision: float | None = None,
    benchmarks: Sequence[int] = (),
    quick: bool = False,
) -> StudyOutput:
    """Play `games` with every option, or else choose one in heats and measure it on fresh deals.

    `benchmarks` are options that reach the final however they do, to be compared with the winner.
    Options are known by their places in `first_moves`. If a network plays and no size is given,
    `quick` gives up the default precision where games are long, to answer in seconds.

    Returns:
        The counts "all", of deals played with every option, and "final", of more with the
        "finalists". The findings name those, and the option "chosen", or None without heats.
        With a network there are other counts in place of "final", and "stages" has their options.
    """
    if games is not None:
        return _unchosen(runner.sweep(race, range(games)))
    heats = Heats(runner, race)
    if race.has_network:
        return _run_lean(runner, race, heats, precision, benchmarks, quick)
    deals = deals_for(precision or DEFAULT_PRECISION, WIDEST_VARIANCE)
    heats.narrow([(max(deals // part, FEWEST_DEALS), most) for part, most in HEATS])
    finalists = sorted({*heats.standings[:FINALISTS], *benchmarks})
    shared = min(deals, max(FEWEST_DEALS, deals * 5 // max(2 * race.games_per_deal, 40)))
    everybody = runner.sweep(race, range(shared), "Measuring every option")
    if runner.interrupted:
        return _unchosen(heats.first, everybody)
    final = runner.sweep(race.between(finalists), range(shared, deals), "Measuring the best")
    return StudyOutput(
        {"all": everybody, "final": final},
        {"chosen": heats.standings[0], "finalists": finalists},
    )


def _run_lean(
    runner: Runner,
    race: Race,
    heats: "Heats",
    precision: float | None,
    benchmarks: Sequence[int],
    quick: bool,
) -> StudyOutput:
    """Only the winner is measured to the precision, and the others as far as they are close."""
    fewest = min(max(TRIAL_GAMES // race.games_per_deal, FEWEST_TRIAL_DEALS), FEWEST_DEALS)
    heats.play(fewest, TRIAL_SURVIVORS)
    if runner.interrupted:
        return _unchosen(heats.first)
    wanted = precision or NETWORK_PRECISION
    most = deals_for(wanted, WIDEST_VARIANCE)
    if quick and precision is None:
        turns = heats.first.sums["turns"][0] / (fewest * race.games_per_deal)
        most = min(most, int(QUICK_TURNS / max(turns, 1)))
    heats.narrow([(most // part, survivors) for part, survivors in NETWORK_HEATS])
    best = heats.standings[0]
    needed = min(most, heats.deals_needed(best, wanted))
    spare = max(int(USUAL_NEED * most) - needed, 0)
    played = max(fewest, most // 128) + spare // race.games_per_deal
    counts = {"all": runner.sweep(race, range(played), "Measuring every option")}
    if runner.interrupted:
        return _unchosen(heats.first, counts["all"])
    stages: dict[str, list[int]] = {}

    def measure(name: str, options: list[int], until: int) -> None:
        nonlocal played
        if until > played:
            label = f"Measuring {len(options)}"
            counts[name] = runner.sweep(race.between(options), range(played, until), label)
            stages[name], played = options, until

    for name, part, size in NETWORK_STAGES:
        close = [each for each in heats.standings[:size] if heats.is_close(each, played)]
        measure(name, sorted({*close, *benchmarks}), most // part)
    measure("best", [best], needed)
    return StudyOutput(counts, {"chosen": best, "finalists": [], "stages": stages})


def _unchosen(*counts: Counts) -> StudyOutput:
    longest = max(counts, key=lambda each: each.deals)
    return StudyOutput({"all": longest}, {"chosen": None, "finalists": []})


class Heats:
    """Choosing among a race's options, on deals that are no part of the result.

    Attributes:
        standings: All the options, best first.
        first: The counts of the first heat, in which every option plays.
        played: The deals of all the heats so far.
    """

    def __init__(self, runner: Runner, race: Race) -> None:
        self._runner = runner
        self._race = replace(race, match=replace(race.match, seed=pilot_seed(race.match.seed)))
        size = race.games_per_deal
        self._left, self.standings = list(range(size)), list(range(size))
        self._totals, self._products = np.zeros(size), np.zeros((size, size))
        self._deals = np.zeros(size, np.int64)
        self.first, self.played = Counts(), 0

    def narrow(self, heats: Sequence[tuple[int, int]]) -> None:
        """`play` each of these, until one option is left."""
        for until, most in heats:
            if len(self._left) > 1:
                self.play(until, most)

    def play(self, until: int, most: int) -> None:
        """Play up to the deal `until`, and let at most `most` options go on."""
        left, race = self._left, self._race
        if until <= self.played or self._runner.interrupted:
            return
        deals = range(self.played, until)
        counts = self._runner.sweep(race.between(left), deals, f"Racing {len(left)}")
        self.first = self.first if self.played else counts
        if self._runner.interrupted:
            return
        self._totals[left] += counts.sums[race.aim].astype(float)
        self._products[np.ix_(left, left)] += counts.sums[f"{race.aim}_products"].astype(float)
        self._deals[left] = self.played = until
        ranked = sorted(left, key=lambda option: (-self._totals[option], option))
        self._left = self._in_the_running(ranked)[:most]
        self.standings = list(dict.fromkeys([*self._left, *ranked, *self.standings]))

    def is_close(self, option: int, deals: int) -> bool:
        """Whether so many fresh deals may fail to tell the option from the leader."""
        leader = self.standings[0]
        if option == leader:
            return True
        (ahead, spread), (behind, other_spread) = self._moments(leader), self._moments(option)
        return ahead - behind <= SETTLED * math.sqrt((spread + other_spread) / deals)

    def deals_needed(self, option: int, precision: float) -> int:
        """To measure the option's rate to within so many percentage points."""
        return deals_after_pilot(precision, self._moments(option)[1], int(self._deals[option]))

    def _moments(self, option: int) -> tuple[float, float]:
        """The mean and the variance of its result in a deal."""
        mean = self._totals[option] / (self._deals[option] * SHARE)
        mean_square = self._products[option, option] / (self._deals[option] * SHARE**2)
        return float(mean), max(float(mean_square - mean**2), 0)

    def _in_the_running(self, ranked: list[int]) -> list[int]:
        leader, products = ranked[0], self._products
        behind = self._totals[leader] - self._totals
        squares = products[leader, leader] - 2 * products[leader] + products.diagonal()
        error = np.sqrt(np.maximum(squares - behind**2 / self.played, 0))
        return [option for option in ranked if behind[option] <= HOPELESS * error[option]]
