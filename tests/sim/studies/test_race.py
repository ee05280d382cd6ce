from dataclasses import dataclass, replace

import numpy as np
import pytest

from vandsim.api.lineup import line_up
from vandsim.reports.statistics.ranking import Ranking
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.known_cards import known_dealer
from vandsim.sim.games.vandtia.swaps import set_of, strength_order, swaps_of
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies import race

GAME = find_game("vandtia")
RULES = GAME.rulebook.resolve(players=2)
CLOSE_HAND = set_of([3, 4, 5, 6, 7, 8])
"""No swap is much better than the next."""


class Plainly:
    """A runner without threads, which keeps the deals that it was asked for."""

    interrupted = False

    def __init__(self):
        self.asked = []

    def sweep(self, task, deals, label=""):
        self.asked.append((task.match.seed, deals, task.games_per_deal))
        return task.play(deals, Control()).counts if deals else Counts()


@pytest.fixture(scope="module")
def ranked():
    swaps = list(swaps_of(CLOSE_HAND, 3, strength_order(RULES)))
    match = Match(RULES, line_up(GAME, "lowest", 2), 0)

    def rank(seed, runner=None, **size):
        start = Start(swaps, known_dealer, data=[CLOSE_HAND, 0])
        raced = race.run(runner or Plainly(), race.Race(replace(match, seed=seed), start), **size)
        return Ranking(raced.counts, raced.findings)

    return rank


def test_the_winner_is_unbiased_and_covered_where_the_highest_rate_is_not(ranked):
    truth, seeds = ranked(10_000, games=60_000), range(200)

    def errors_and_coverage(**size):
        bests = [ranked(seed, **size).best for seed in seeds]
        pairs = [(best.rate, truth.rate(best.index).value) for best in bests]
        errors = [rate.value - true for rate, true in pairs]
        return np.mean(errors), np.mean([rate.covers(true) for rate, true in pairs])

    bias, coverage = errors_and_coverage(precision=7)
    assert abs(bias) < 0.007
    assert 0.91 <= coverage <= 0.99
    assert errors_and_coverage(games=200)[0] > 0.02


def test_games_go_to_close_options_and_the_result_has_none_of_the_heats(ranked):
    runner = Plainly()
    ranking = ranked(1, runner, precision=1, benchmarks=[19])
    heats = [options for seed, _, options in runner.asked if seed != 1]
    fresh = sum(len(deals) * options for seed, deals, options in runner.asked if seed == 1)
    assert heats[0] == 20
    assert heats[-1] <= 4
    assert ranking.games == fresh
    assert ranking.best.rate.margin <= 0.01
    assert next(o.games for o in ranking.options if o.index == 19) == ranking.best.games


def by_hand(*wins):
    """Counts of options that won or lost each deal as given."""
    values = np.rint(SHARE * np.array(wins)).astype(int)
    counts = Counts(values.shape[1])
    for aim in race.AIMS:
        counts.add_sum(aim, values.sum(axis=1))
        counts.add_sum(f"{aim}_products", values @ values.T)
    counts.add_sum("unfinished", [0] * len(wins))
    return counts


def test_gaps_are_paired_and_a_mixture_is_weighted():
    best, behind, other = [1] * 60 + [0] * 40, [1] * 50 + [0] * 50, [0] * 50 + [1] * 50
    ranking = Ranking({"all": by_hand(behind, best, other)}, {"chosen": None, "finalists": []})
    assert [(o.index, o.tied) for o in ranking.options] == [(1, True), (0, False), (2, True)]
    gap = ranking.options[1].gap
    error = (0.09 / 99 + 4 / 100**2) ** 0.5  # with the four added deals
    assert (gap.value, gap.margin) == pytest.approx((-0.1, 1.984 * error), abs=1e-4)
    assert ranking.gain_over({0: 1, 1: 3}).value == pytest.approx(0.025)


def test_the_chosen_option_stays_first_when_a_rival_measures_higher():
    counts = {"all": by_hand([1, 0], [1, 1], [0, 0]), "final": by_hand([0, 1], [1, 1])}
    ranking = Ranking(counts, {"chosen": 0, "finalists": [0, 1]})
    found = [(option.index, option.rate.value, option.games) for option in ranking.options]
    assert found == [(0, 0.5, 4), (1, 1, 4), (2, 0, 2)]
    assert ranking.options[1].tied


@dataclass(frozen=True)
class Simulated(race.Race):
    """Options with known chances, under a network that sees half of each game's luck."""

    chances: tuple[float, ...] = ()
    turns: int = 200
    has_network = True

    def play(self, deals, control):
        chances = np.array(self.chances)[list(self.start.first_moves)]
        random = np.random.default_rng([self.match.seed % 2**32, deals.start])
        won = random.random((len(deals), len(chances))) < chances
        luck = (won - chances) / 2 + random.normal(0, 0.2, won.shape)
        counts = by_hand(*(won - luck).T)
        counts.add_sum("luck_judged", won.size)
        counts.add_sum("turns", self.turns * won.size)
        return Chunk(counts)


def simulated(chances, seed, runner=None, turns=200, **size):
    task = Simulated(Match(RULES, (), seed), Start(range(len(chances))), "win", {}, chances, turns)
    raced = race.run(runner or Plainly(), task, **size)
    return Ranking(raced.counts, raced.findings)


@pytest.mark.parametrize("chances", [(0.5,) * 10, (0.999, 0.99, 0.5), (0.001, 0.0)])
def test_with_luck_taken_off_intervals_cover_and_stay_within_bounds(chances):
    rankings = [simulated(chances, seed, precision=3) for seed in range(300)]
    rates = [option.rate for ranking in rankings for option in ranking.options]
    assert all(0 <= rate.low <= rate.value <= rate.high <= 1 for rate in rates)
    assert all(rate.low < rate.high for rate in rates)
    bests = [(ranking.best.rate, chances[ranking.best.index]) for ranking in rankings]
    assert 0.92 <= np.mean([rate.covers(true) for rate, true in bests]) <= 0.99
    if chances[0] == 0.5:
        assert abs(np.mean([rate.value - true for rate, true in bests])) < 0.003


def test_a_network_reaches_half_a_point_in_few_games_however_close_the_race():
    runner = Plainly()
    ranking = simulated((0.5,) * 20, 1, runner, benchmarks=[0])
    assert 0.004 < ranking.best.rate.margin <= 0.005
    assert sum(len(deals) * options for _, deals, options in runner.asked) < 85_000


@pytest.mark.parametrize("chances", [(0.5,), (0.5, 0.49, 0.48)])
def test_a_quick_race_plays_fewer_of_longer_games_unless_a_precision_is_given(chances):
    def games(**size):
        return simulated(chances, 1, turns=2000, quick=True, **size).best.games

    assert games() == race.QUICK_TURNS // 2000
    assert games(precision=0.5) > 15_000
