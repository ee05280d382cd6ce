"""Which of some first moves is best for player 0, found by playing each on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import SHARE, Column, Outcomes
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.simulate import WIDEST_VARIANCE, deals_for, pilot_seed
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.spelling import shown, tidy

WIN, NOT_LAST = AIMS = ("win", "not-last")
DEFAULT_PRECISION = 0.3
HEATS = ((32, 24), (16, 16), (8, 10), (4, 6), (2, 4), (1, 4))
"""A heat ends after one such part of the final's deals, and at most so many options go on."""
FINALISTS = 4
"""The runners-up go to the final even if they are beaten, to have their gaps well measured."""
HOPELESS = 3.0
"""An option is dropped once it is this many standard errors behind the leader."""
FEWEST_DEALS = 200
"""A heat on fewer would drop options by chance."""


def read_aim(aim: str) -> str:
    name = tidy(str(aim)).lower().replace("_", "-").replace(" ", "-")
    if name not in AIMS:
        raise InputError(f"There is no aim called {shown(aim)}. {suggestion(name, AIMS)}")
    return name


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

    def identity(self) -> dict[str, Any]:
        return self.match.identity() | {
            "question": dict(self.question),
            "moves": [int(move) for move in self.start.first_moves],
            "dealt": [int(word) for word in self.start.data],
        }

    def prepare(self, on_compile: OnCompile) -> None:
        self.match.prepare(on_compile, self.start)

    def play(self, deals: range, control: Control) -> Chunk:
        return Chunk(count_options(self.match.play(deals, control, self.start)))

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
) -> StudyOutput:
    """Play `games` with every option, or else choose one in heats and measure it on fresh deals.

    `benchmarks` are options that reach the final however they do, to be compared with the winner.
    Options are known by their places in `first_moves`.

    Returns:
        The counts "all", of deals played with every option, and "final", of more with the
        "finalists". The findings name those, and the option "chosen", or None without heats.
    """
    if games is not None:
        return _unchosen(runner.sweep(race, range(games)))
    deals = deals_for(precision or DEFAULT_PRECISION, WIDEST_VARIANCE)
    options = race.games_per_deal
    first_heat, standings = _heats(runner, race, deals)
    finalists = sorted({*standings[:FINALISTS], *benchmarks})
    shared = min(deals, max(FEWEST_DEALS, deals * 5 // max(2 * options, 40)))
    everybody = runner.sweep(race, range(shared), "Measuring every option")
    if runner.interrupted:
        return _unchosen(max(first_heat, everybody, key=lambda counts: counts.deals))
    final = runner.sweep(race.between(finalists), range(shared, deals), "Measuring the best")
    return StudyOutput(
        {"all": everybody, "final": final},
        {"chosen": standings[0], "finalists": finalists},
    )


def _unchosen(counts: Counts) -> StudyOutput:
    return StudyOutput({"all": counts}, {"chosen": None, "finalists": []})


def _heats(runner: Runner, race: Race, deals: int) -> tuple[Counts, list[int]]:
    """The first heat's counts, and all the options, best first."""
    race = replace(race, match=replace(race.match, seed=pilot_seed(race.match.seed)))
    left = list(range(race.games_per_deal))
    standings = left.copy()
    totals, products = np.zeros(len(left)), np.zeros((len(left), len(left)))
    first, played = Counts(), 0
    for part, most in HEATS:
        until = max(deals // part, FEWEST_DEALS)
        if len(left) == 1 or until == played:
            continue
        counts = runner.sweep(race.between(left), range(played, until), f"Racing {len(left)}")
        first = first if played else counts
        if runner.interrupted:
            break
        totals[left] += counts.sums[race.aim].astype(float)
        products[np.ix_(left, left)] += counts.sums[f"{race.aim}_products"].astype(float)
        ranked = sorted(left, key=lambda option: (-totals[option], option))
        left, played = _in_the_running(ranked, totals, products, until)[:most], until
        standings = list(dict.fromkeys([*left, *ranked, *standings]))
    return first, standings


def _in_the_running(ranked: list[int], totals: Any, products: Any, deals: int) -> list[int]:
    leader = ranked[0]
    behind = totals[leader] - totals
    squares = products[leader, leader] - 2 * products[leader] + products.diagonal()
    error = np.sqrt(np.maximum(squares - behind**2 / deals, 0))
    return [option for option in ranked if behind[option] <= HOPELESS * error[option]]
