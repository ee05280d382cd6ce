import math

import numpy as np
import pytest

from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import swaps_of
from vandsim.sim.studies.keep_chart.hands import Hands, how_many
from vandsim.sim.studies.keep_chart.model import Estimates, fitted_rates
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
