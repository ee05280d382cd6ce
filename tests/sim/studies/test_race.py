"""The race, on options whose chances are known."""

from types import SimpleNamespace

import numpy as np
import pytest

from vandsim.reports.statistics.ranking import PlayedRanking
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.match import Start
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.aims import AIMS
from vandsim.sim.positions.standings import Heat, Standings
from vandsim.sim.studies import race


class Tossing:
    """A runner whose games are tosses of coins, and which counts the games at each table."""

    interrupted = False

    def __init__(self, seed):
        self.random, self.games = np.random.default_rng(seed), {}

    def expect(self, *tasks):
        pass

    def sweep(self, task, deals, label):
        match, number = task.match, len(deals)
        wins = self.random.binomial(number, match.chances[task.start.first_moves])
        products = np.outer(wins, wins) / number
        np.fill_diagonal(products, wins)
        counts = Counts(number)
        for aim in AIMS:
            counts.add_sum(aim, wins * SHARE)
            counts.add_sum(f"{aim}_products", products * SHARE**2)
        counts.add_sum("turns", number * len(wins) * match.turns)
        self.games[match.name] = self.games.get(match.name, 0) + number * len(wins)
        return counts


def ranked(runner, turns=150, size=None, options=None, **chances):
    """`chances` are those of the options at each table. A network plays at the one called dear."""
    tables = {
        name: SimpleNamespace(
            name=name,
            chances=np.array(each),
            turns=turns,
            players=[SimpleNamespace(has_network=name == "dear", searches=False)],
            rules=SimpleNamespace(players=2),
        )
        for name, each in chances.items()
    }
    raced = race.Race(tables, Start(range(len(chances["dear"]))), **options or {})
    return PlayedRanking(race.run(runner, raced, **size or {}))


@pytest.mark.parametrize("size", [{"games": 400}, {}])
def test_equal_options_keep_their_ties_where_a_naive_comparison_with_the_leader_does_not(size):
    rankings = [ranked(Tossing(seed), size=size, dear=[0.5] * 20) for seed in range(100)]
    assert np.mean([len(ranking.ties) < 19 for ranking in rankings]) <= 0.06
    gaps = [[ranking.standings.gap(option) for option in range(20)] for ranking in rankings]
    assert np.mean([any(-gap.value > 1.96 * gap.error for gap in each) for each in gaps]) > 0.3


def test_the_best_rate_is_unbiased_and_covered_where_the_highest_mean_is_not():
    rankings = [ranked(Tossing(seed), dear=[0.5] * 8) for seed in range(150)]
    assert abs(np.mean([ranking.best.rate.value for ranking in rankings]) - 0.5) < 0.002
    assert np.mean([ranking.best.rate.covers(0.5) for ranking in rankings]) >= 0.91
    assert np.mean([ranking.standings.means().values.max() for ranking in rankings]) > 0.508


def test_the_choice_is_by_the_mean_of_the_tables_and_the_cheap_one_plays_more():
    runner = Tossing(1)
    ranking = ranked(runner, cheap=[0.6, 0.5, 0.58], dear=[0.4, 0.52, 0.5])
    assert ranking.best.index == 2
    assert runner.games["cheap"] > 3 * runner.games["dear"]
    assert ranking.rate(2, table="cheap").value == pytest.approx(0.58, abs=0.02)


def test_it_stops_when_the_choice_is_settled_or_the_budget_is_spent():
    clear, close, long = Tossing(1), Tossing(1), Tossing(1)
    assert ranked(clear, dear=[0.6, 0.5, 0.3]).standings.stop == race.SETTLED
    assert ranked(close, dear=[0.5] * 3).standings.stop == race.SPENT
    ranked(long, turns=3000, dear=[0.5] * 3)
    assert close.games["dear"] * (150 + race.DEALING_TURNS) == pytest.approx(race.BUDGET, rel=0.02)
    assert clear.games["dear"] < close.games["dear"] / 2
    assert long.games["dear"] < close.games["dear"] / 15


def test_games_go_to_the_close_options_and_the_figures_subtract():
    ranking = ranked(Tossing(1), dear=[0.5, 0.5, *[0.2] * 10, 0.0], options={"benchmarks": [2]})
    games = {option.index: option.games for option in ranking.options}
    assert min(games[0], games[1], games[2]) > 4 * games[3]
    for option in ranking.options[1:]:
        assert option.rate.value == pytest.approx(ranking.best.rate.value + option.gap.value)
        assert 0 <= option.rate.low <= option.rate.value <= option.rate.high <= 1


def test_a_precision_is_the_margin_of_the_best_rate():
    ranking = ranked(Tossing(1), size={"precision": 0.4}, cheap=[0.5, 0.3], dear=[0.6, 0.3])
    assert 0.003 < ranking.best.rate.margin <= 0.004


def test_a_certain_favourite_is_first_whatever_the_games_say():
    known = {"favourite": 1, "certain": {"win": 1.0}}
    best, other = ranked(Tossing(1), dear=[0.9, 0.8], options=known).options
    assert (best.index, best.rate.ci, other.tied) == (1, [1, 1], False)
    assert other.gap.covers(-0.1)


def test_gaps_are_paired_and_a_mixture_is_weighted():
    best, behind, other = [1] * 60 + [0] * 40, [1] * 50 + [0] * 50, [0] * 50 + [1] * 50
    values, counts = SHARE * np.array([behind, best, other]), Counts(100)
    for aim in AIMS:
        counts.add_sum(aim, values.sum(axis=1))
        counts.add_sum(f"{aim}_products", values @ values.T)
    ranking = PlayedRanking(Standings("win", [Heat("named", [0, 1, 2], counts)], 1, 1))
    assert [(o.index, o.tied) for o in ranking.options] == [(1, True), (0, False), (2, True)]
    gap = ranking.options[1].gap
    error = (0.09 / 99 + 4 / 100**2) ** 0.5  # with the added deals
    assert (gap.value, gap.margin) == pytest.approx((-0.1, 1.96 * error), abs=1e-4)
    assert ranking.gain_over({0: 1, 1: 3}).value == pytest.approx(0.025)
