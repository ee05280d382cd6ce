import math

import numpy as np
import pytest

from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import swaps_of
from vandsim.sim.studies.keep_chart.evidence import ALONE, beats_the_tip, gain_groups
from vandsim.sim.studies.keep_chart.hands import Hands, how_many
from vandsim.sim.studies.keep_chart.model import Estimates, fitted_rates
from vandsim.sim.studies.keep_chart.regression import Regression
from vandsim.sim.studies.keep_chart.simple_rules import points, rules_of_thumb


def rules(*rule):
    return find_game("vandtia").rulebook.resolve(None, rule, players=2)


@pytest.fixture(scope="module")
def hands():
    return Hands(rules("hand_size=2"))


def go_on():
    """A `check_interrupt` that never stops anything."""


def test_the_standard_deal_has_the_known_numbers():
    standard = Hands(rules())
    assert (len(standard), len(standard.up)) == how_many(rules()) == (18_395, 206_700)
    assert standard.ways.sum() == math.comb(52, 6)


@pytest.mark.parametrize("rule", ["jokers=1 burn=5", "decks=2", "table_cards=2 jokers=3"])
def test_each_hand_has_the_swaps_that_keep_tries(rule):
    rule_set = rules("hand_size=2", *rule.split())
    listed = Hands(rule_set)
    assert (len(listed), len(listed.up)) == how_many(rule_set)
    swaps, visible = listed.sets(listed.up), listed.sets(listed.visible)
    assert (swaps + listed.sets(listed.held) == visible[listed.hand_of]).all()
    for hand in range(0, len(listed), 17):
        expected = swaps_of(int(visible[hand]), rule_set["table_cards"], listed.order)
        assert swaps[listed.hand_of == hand].tolist() == list(expected)


def test_pooling_chooses_far_better_than_each_hand_alone(hands):
    rng = np.random.default_rng(1)
    odds = rng.normal(0, 0.1, 13)[hands.up].sum(axis=1) + 0.1 * (hands.up[:, 0] == hands.up[:, 1])
    truth = 1 / (1 + np.exp(-odds - rng.normal(0, 0.3, len(hands))[hands.hand_of]))
    deals = np.where(hands.hand_of % 10, 100.0, 0.0)
    seen = rng.binomial(deals.astype(int), truth) / 100

    def loss(rates):
        return np.mean(truth[hands.best(truth)] - truth[hands.best(rates)])

    assert loss(fitted_rates(hands, seen, deals, go_on)) < loss(seen) / 8


def test_duels_mend_the_model_and_ties_hold_the_true_best(hands):
    rng = np.random.default_rng(2)
    model = rng.normal(0.5, 0.03, len(hands.up))
    truth, estimates = model + rng.normal(0, 0.01, len(model)), Estimates(hands, model)
    best = hands.best(truth)
    before = np.mean(truth[best] - truth[estimates.leaders()])
    for _ in range(4):
        duels = estimates.duels(len(hands) // 4)
        gaps = truth[duels[:, 1]] - truth[duels[:, 0]] + rng.normal(0, 0.005, len(duels))
        estimates.learn(duels, gaps, np.full(len(duels), 0.005**2))
    assert np.mean(truth[best] - truth[estimates.leaders()]) < 0.4 * before
    assert np.isin(best, [*estimates.leaders(), *estimates.ties()]).mean() > 0.98
    assert len(estimates.ties()) < 0.3 * len(model)


def test_the_regression_finds_a_planted_rank_and_its_errors_are_true(hands):
    rng, worth = np.random.default_rng(3), 0.012 * np.arange(13)
    worth[hands.order.index(2)] -= 0.06
    truth, model = 0.3 + worth[hands.up].sum(axis=1), Regression(hands, 2)
    for swaps in hands.by_size():
        noise = rng.normal(0, (0.15 / 20) ** 0.5, swaps.shape)
        model.learn(swaps, truth[swaps] + noise, np.full(len(swaps), 20))
    worths, tips = model.worths(), hands.tips
    best = hands.best(worths)
    assert np.mean(truth[best] - truth[tips]) > 0.9 * np.mean(
        truth[hands.best(truth)] - truth[tips]
    )
    missed = (worths - truth)[best] - (worths - truth)[tips]
    assert np.mean(abs(missed) <= 2 * model.errors(best, tips)) > 0.9
    assert np.corrcoef(model.rates(), truth)[0, 1] > 0.95


@pytest.mark.parametrize(("gain", "least", "most"), [(-0.02, 0, 0), (0, 0, 0.05), (0.05, 0.93, 1)])
def test_swaps_with_two_deals_each_stand_only_if_they_gain(gain, least, most):
    rng, expected = np.random.default_rng(4), np.append(0, np.linspace(0.04, 0.06, 100_000))
    odds = [0.15 - gain / 2, 0.7, 0.15 + gain / 2]
    gains = SHARE * rng.choice([-1, 0, 1], (len(expected), 2), p=odds)
    groups = gain_groups(expected, np.full(len(expected), 2))
    stands = beats_the_tip(groups, gains.sum(axis=1), (gains**2).sum(axis=1))
    assert least <= stands.mean() <= most
    assert not stands[0]


def test_a_hand_with_many_deals_is_judged_alone():
    assert gain_groups(np.array([0.001, 0, 0.002]), np.full(3, ALONE)).tolist() == [2, 0, 1]


def test_the_points_and_rules_are_those_planted_in_the_data(hands):
    worth = np.arange(13) / 100
    worth[hands.order.index(13)] = 0.025  # a king is between a 5 and a 6
    rates = 0.3 + worth[hands.up].sum(axis=1)
    found, chosen = points(hands, rates)
    assert [value for _, value in found["ranks"]] == pytest.approx(worth)
    assert [value for *_, value in found["sets"]] == [0, 0, 0]
    assert rates[chosen] == pytest.approx(rates[hands.best(rates)])
    first = rules_of_thumb(hands, rates, go_on)[0][0]
    assert first | {"share": 0} == {"kind": "hold", "rank": 13, "most": 0, "floor": 6, "share": 0}


def test_no_rule_is_made_up_where_the_tip_is_right(hands):
    assert rules_of_thumb(hands, hands.up.sum(axis=1) / 100, go_on) == ([], [])
