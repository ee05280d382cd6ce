import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.weightstats import DescrStatsW

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Difference, Estimate, Sample


def sample_of(values, scale=1):
    values = np.asarray(values)
    return Sample(len(values), values.sum(), (values**2).sum(), scale)


def coverage(estimates, truth):
    return np.mean([estimate.covers(truth) for estimate in estimates])


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (10, 10), (1, 1), (3, 7), (5210, 10_000)])
def test_independent_games_get_wilsons_interval(wins, games):
    found = intervals.rate(Sample(games, 2520 * wins, 2520**2 * wins, 2520))
    assert found.value == wins / games
    assert found.ci == pytest.approx(proportion_confint(wins, games, method="wilson"), abs=1e-12)


def test_a_rate_uses_the_effective_sample_size():
    wins = np.random.default_rng(1).choice(5, 300, p=[0.1, 0.5, 0.2, 0.1, 0.1])
    share = wins.mean() / 4
    size = 300 * share * (1 - share) / ((300 * (wins / 4).var() + 4 * share * (1 - share)) / 304)
    expected = proportion_confint(share * size, size, method="wilson")
    assert intervals.rate(sample_of(wins, 4)).ci == pytest.approx(expected)


def test_without_variance_a_rate_uses_the_deals():
    found = intervals.rate(sample_of([1] * 50, 2))
    assert found.ci == pytest.approx(proportion_confint(25, 50, method="wilson"))


@pytest.mark.parametrize("deals", [2, 3, 4, 5, 30, 31, 1001, 20_000])
@pytest.mark.parametrize("alpha", [0.05, 0.001])
def test_means_and_p_values_are_students(deals, alpha):
    values = np.random.default_rng(deals).integers(-40, 41, deals)
    oracle, sample = DescrStatsW(values / 3), sample_of(values, 3)
    low, high = oracle.tconfint_mean(alpha)
    found = intervals.mean(sample, alpha=alpha)
    assert found.value == pytest.approx(values.mean() / 3)
    assert found.margin == pytest.approx((high - low) / 2, rel=1e-5 if deals <= 1001 else 1e-3)
    unpadded = Difference(sample, step=0, largest=1e9)
    assert unpadded.estimate == intervals.mean(sample)
    tail = intervals.two_sided_tail(sample.mean / sample.error, deals - 1)
    assert tail == pytest.approx(oracle.ttest_mean()[1], rel=1e-2)


@pytest.mark.parametrize(
    ("freedom", "alpha", "t"),
    [(1, 0.05, 12.706), (4, 0.05, 2.776), (19, 0.05, 2.093), (30, 0.001, 3.646), (1e6, 0.05, 1.96)],
)
def test_students_t_is_that_of_the_printed_tables(freedom, alpha, t):
    assert intervals.critical_value(alpha, freedom) == pytest.approx(t, abs=5e-4)
    assert intervals.two_sided_tail(-t, freedom) == pytest.approx(alpha, rel=2e-3)


@pytest.mark.parametrize("differing", range(1, 13))
@pytest.mark.parametrize("step", [0.01, 1])
def test_deals_that_differ_one_way_prove_no_more_than_the_sign_test(differing, step):
    sign_test = binomtest(differing, differing).pvalue
    random = np.random.default_rng(differing)
    for sizes in ([6] * differing, random.integers(1, 7, differing)):
        for deals in (differing, 1000):
            sample = sample_of([*sizes, *[0] * (deals - differing)], 6)
            assert Difference(sample, step).p_value >= sign_test * (1 - 1e-12)


def test_four_deals_prove_nothing_and_a_dozen_do():
    four, dozen = (Difference(Sample(1000, n, n)) for n in (4, 12))
    assert four.p_value == pytest.approx(0.157, abs=1e-3)
    assert four.estimate.covers(0)
    assert dozen.p_value < 0.01
    assert dozen.estimate.low > 0


def test_many_differing_deals_get_students_interval():
    sample = sample_of(np.random.default_rng(7).integers(-1, 2, 10_000))
    assert Difference(sample).estimate.margin == pytest.approx(intervals.mean(sample).margin, 1e-3)


def test_one_deal_leaves_a_mean_open_and_proves_nothing():
    assert intervals.mean(sample_of([40])).ci == [None, None]
    assert Difference(sample_of([1])).estimate.covers(0)
    assert Difference(sample_of([1])).p_value == 1


def test_when_no_deal_differed_the_interval_allows_for_rare_ones():
    _, rarest = proportion_confint(0, 1000, method="beta")
    found = Difference(sample_of([0] * 1000), largest=50).estimate
    assert found.value == 0
    assert found.ci == pytest.approx([-50 * rarest, 50 * rarest])
    assert Difference(sample_of([0] * 1000)).p_value == 1
    assert Difference(sample_of([0] * 1000)).deals_to_settle() is None


def test_a_tiny_variance_survives_a_huge_run():
    deals, big = 10**12, 10**9
    sample = Sample(deals, big * deals + 1, big**2 * (deals - 1) + (big + 1) ** 2)
    assert sample.error == pytest.approx(math.sqrt(Fraction(1, deals**2)))


def test_numpy_integers_do_not_overflow():
    sample = Sample(np.int64(10**10), np.int64(5 * 10**9), np.int64(5 * 10**9))
    assert intervals.rate(sample).margin == pytest.approx(1.96 * 0.5 / 10**5, rel=1e-3)


@pytest.mark.parametrize("numbers", [(0, 0, 0), (2, 10, 1)])
def test_impossible_sums_are_refused(numbers):
    with pytest.raises(ValueError, match="No deals"):
        Sample(*numbers)


def test_holm_is_statsmodels_holm():
    p_values = [*np.random.default_rng(2).random(20) ** 4, 0.01, 0.01, 1.0]
    assert intervals.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])
    assert intervals.holm([]) == []


def test_rates_cover_where_counting_games_as_independent_fails():
    random, honest, naive = np.random.default_rng(3), [], []
    for _ in range(2000):
        wins = random.binomial(4, random.beta(0.3, 0.7, 200))
        honest.append(intervals.rate(sample_of(wins, 4)))
        naive.append(Estimate(0, *proportion_confint(wins.sum(), 800, method="wilson")))
    assert coverage(honest, 0.3) == pytest.approx(0.95, abs=0.015)
    assert coverage(naive, 0.3) < 0.85


def rare_samples(up, down, sizes, offset=0):
    """Of 2,000 deals each, `up` and `down` are expected to differ each way, by one of `sizes`."""
    random = np.random.default_rng(4)
    for _ in range(2000):
        signs = np.repeat([1, -1], random.poisson([up, down]))
        moves = signs * random.choice(sizes, len(signs))
        squares = offset**2 * 2000 + (moves * (moves + 2 * offset)).sum()
        yield Sample(2000, offset * 2000 + moves.sum(), squares, 2)


@pytest.mark.parametrize("sizes", [[2], [1], [1, 2]])
@pytest.mark.parametrize(("up", "down"), [(1, 0), (3, 0), (4, 0), (5, 0), (10, 0), (4, 1), (3, 3)])
def test_rare_differences_are_covered(up, down, sizes):
    found = (Difference(sample).estimate for sample in rare_samples(up, down, sizes))
    assert coverage(found, (up - down) * np.mean(sizes) / 4000) >= 0.945


@pytest.mark.parametrize("up", [3, 4, 5])
def test_students_interval_alone_misses_rare_differences(up):
    assert coverage(map(intervals.mean, rare_samples(up, 0, [2])), up / 2000) < 0.92


@pytest.mark.parametrize("up", [3, 4, 5])
def test_a_rate_that_few_deals_move_is_covered(up):
    """As between near copies of a strategy, which win one each of nearly every deal's two games."""
    samples, truth = list(rare_samples(up, 0, [1], offset=1)), 0.5 + up / 4000
    assert coverage(map(intervals.rate, samples), truth) >= 0.945
    assert coverage(map(intervals.mean, samples), truth) < 0.92


def test_the_games_said_to_settle_it_do_so_four_times_in_five():
    random, chances = np.random.default_rng(5), [0.2, 0.55, 0.25]
    deals = Difference(sample_of([-1] * 200 + [0] * 550 + [1] * 250)).deals_to_settle()
    runs = [Difference(sample_of(random.choice([-1, 0, 1], deals, p=chances))) for _ in range(1000)]
    assert 1 - coverage((run.estimate for run in runs), 0) == pytest.approx(0.8, abs=0.04)


@pytest.mark.parametrize("percent", [0, 50, 95, 99.5, 100])
def test_quantiles_are_numpys(percent):
    values = np.random.default_rng(6).geometric(0.05, 400)
    histogram = dict(zip(*np.unique(values, return_counts=True), strict=True))
    expected = np.percentile(values, percent, method="inverted_cdf")
    assert intervals.quantile(histogram, percent) == expected
