"""The intervals of a comparison, over many seeds. A far longer run stands in for the truth."""

import math

import pytest

from vandsim.api.lineup import line_up
from vandsim.reports.compare.verdicts import Status, Topic, judge
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.pairing import Pairing
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.games.registry import find_game
from vandsim.sim.studies.compare.comparison import Comparison

SEEDS, DEALS = 200, 400
FIGURES = {
    "mean_turns": lambda pairing: pairing.mean_turns,
    "relative_turns": lambda pairing: pairing.relative_turns,
    "median_turns": lambda pairing: pairing.median_turns,
    "p95_turns": lambda pairing: pairing.p95_turns,
    "unfinished": lambda pairing: pairing.unfinished,
    "starter_edge": lambda pairing: pairing.starter_edge,
    "seat_edge": lambda pairing: pairing.seat_edges[0],
    "skill": lambda pairing: pairing.skill,
    "win_rate": lambda pairing: pairing.player_rates("wins")[1],
    "last_rate": lambda pairing: pairing.player_rates("lasts")[1],
    "score": lambda pairing: pairing.mean_score([0]),
    "events": lambda pairing: pairing.events[0],
}
STRATEGIES = ["lowest", "lowest:mistakes=0.5"]


def played(seed, deals):
    game = find_game("vandtia")
    # The limit leaves a few games unfinished, so that scores are ratios and that rate is sparse.
    base = game.rulebook.resolve({"turn_limit": 170}, players=2)
    tables = [base, base.changed("chance_card=when_stuck"), base.changed("turn_limit=400")]
    task = Comparison(tables, line_up(game, STRATEGIES), seed, False)
    return task.play(deals, Control()).counts


def paired(counts, variant="1"):
    return Pairing(*(Tally(counts.part(table), STRATEGIES) for table in ("0", variant)))


@pytest.fixture(scope="module")
def counts():
    """Of each seed, and last of the long run."""
    return [*(played(seed, range(DEALS)) for seed in range(SEEDS)), played(SEEDS, range(200_000))]


@pytest.fixture(scope="module")
def runs(counts):
    return list(map(paired, counts[:-1]))


@pytest.fixture(scope="module")
def truth(counts):
    return paired(counts[-1])


@pytest.mark.parametrize("figure", FIGURES)
def test_intervals_cover_the_truth_and_are_not_padded(figure, runs, truth):
    true = FIGURES[figure](truth).difference.value
    found = [FIGURES[figure](run).difference for run in runs]
    assert sum(each.covers(true) for each in found) >= 0.91 * SEEDS
    error = math.sqrt(sum((each.value - true) ** 2 for each in found) / SEEDS)
    # Quantiles are rounded outwards, and so few games are unfinished that the added deals count.
    slack = {"median_turns": 1, "p95_turns": 1, "unfinished": 2 / DEALS}.get(figure, 0)
    typical = sorted(each.margin for each in found)[SEEDS // 2]
    assert typical < 1.96 * error * 1.4 + slack


@pytest.mark.parametrize("figure", FIGURES)
def test_intervals_cover_a_rule_that_rarely_matters(figure, counts):
    *found, true = (FIGURES[figure](paired(each, "2")).difference for each in counts)
    assert sum(each.covers(true.value) for each in found) >= 0.94 * SEEDS


def test_students_interval_alone_misses_a_rule_that_rarely_matters(counts):
    *samples, true = (paired(each, "2").mean_turns.paired.sample for each in counts)
    assert sum(intervals.mean(each).covers(true.mean) for each in samples) < 0.88 * SEEDS


def test_an_interval_that_forgets_the_base_is_uncertain_fails(runs, truth):
    true = truth.mean_turns.difference.value
    misses = [abs(run.mean_turns.difference.value - true) for run in runs]
    margins = [run.variant.mean("turns").margin for run in runs]
    assert sum(miss <= margin for miss, margin in zip(misses, margins, strict=True)) < 0.91 * SEEDS


def test_counts_do_not_depend_on_how_the_deals_are_cut():
    pieces = Counts()
    for deals in (range(7), range(7, 8), range(8, 131), range(131, 300)):
        pieces.add(played(1, deals))
    assert pieces == played(1, range(300))


def test_a_verdict_is_harder_to_earn_among_many_questions(runs):
    def finds_unfairness(verdict):
        return bool(verdict.having(Status.DETECTED, Topic.SEATS, Topic.STARTER))

    alone = sum(not run.seat_edges[0].difference.covers(0) for run in runs)
    together = judge(runs)
    assert sum(map(finds_unfairness, together)) <= 1 < alone
    assert all(verdict.having(Status.DETECTED) for verdict in together)
