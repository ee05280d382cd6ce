import math

import numpy as np
import pytest

from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import swaps_of
from vandsim.sim.studies.keep_chart.hands import Hands, how_many
from vandsim.sim.studies.keep_chart.model import Model, Survey, Terms


def rules(*rule):
    return find_game("vandtia").rulebook.resolve(None, rule, players=2)


@pytest.fixture(scope="module")
def hands():
    return Hands(rules("hand_size=2"))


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


def planted(hands, pair_worth):
    """Strength counts, a reset card is better in hand, and a pair face up is worth so much."""
    worth = 0.012 * np.arange(13)
    worth[hands.order.index(2)] -= 0.06
    has_pair = (np.diff(hands.up) == 0).any(axis=1)
    return 0.25 + worth[hands.up].sum(axis=1) + pair_worth * has_pair


def survey(hands, truth, rows, deals, seed):
    rng, dealt = np.random.default_rng(seed), hands.dealt(rows, seed)
    swaps = hands.tips[dealt, None] + rng.integers(0, 99, (rows, 4)) % hands.sizes[dealt, None]
    noise = rng.normal(0, 0.15**0.5, swaps.shape) + rng.normal(0, 0.25, (rows, 1))
    return Survey(swaps, truth[swaps] + noise / deals**0.5, np.full(rows, deals), 0.15, 0.1)


def loss(hands, truth, rates):
    return hands.chances @ (truth[hands.best(truth)] - truth[hands.best(rates)])


def test_the_model_finds_what_is_planted_and_knows_its_errors(hands):
    truth, model = planted(hands, 0.05), Model(Terms(hands))
    assert loss(hands, truth, model.rates) > 0.004
    model.learn(survey(hands, truth, 4000, 50, seed=1))
    assert loss(hands, truth, model.rates) < 0.001
    best = hands.best(model.rates)
    of_rates, of_gains = model.variances(best, hands.tips)
    missed = model.rates - truth
    assert hands.chances @ (abs(missed[best]) <= 2 * of_rates**0.5) > 0.9
    assert hands.chances @ (abs(missed[best] - missed[hands.tips]) <= 2 * of_gains**0.5) > 0.9
    assert np.median(of_rates) < 0.01**2


def test_a_slow_table_starts_from_what_a_quick_one_taught(hands):
    terms, truth = Terms(hands), planted(hands, 0.07)
    quick = Model(terms)
    quick.learn(survey(hands, planted(hands, 0.05), 4000, 50, seed=2))
    alone, after = Model(terms), Model(terms, after=quick)
    for model in (alone, after):
        model.learn(survey(hands, truth, 500, 1, seed=3))
    assert np.std(after.rates - truth) < 0.8 * np.std(alone.rates - truth)


def test_sets_of_more_than_three_cards_are_made_of_their_trios():
    large = Hands(rules("hand_size=2", "table_cards=4"))
    terms = Terms(large)
    assert len(terms.mean) == 455 + 91 + 13**2
    assert (large.best(Model(terms).rates) == large.tips).all()
