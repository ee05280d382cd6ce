"""Scoring all ranks at once gives what scoring each would."""

import random

from vandsim.strategies.vandtia import RANKS, copies, count, only, ranks_of
from vandsim.strategies.vandtia import _points as points


def some_sets(seed):
    rng = random.Random(seed)
    for _ in range(300):
        ranks = rng.sample(RANKS, rng.randint(1, len(RANKS)))
        yield sum(copies(rank, rng.randint(1, 8)) for rank in ranks)


def mask_of(ranks):
    return sum(map(only, ranks))


def test_masks_and_counts():
    for cards in some_sets(0):
        held = set(ranks_of(cards))
        assert points.above_all(cards) == mask_of(r for r in RANKS if r > max(held))
        assert points.from_highest(cards) == mask_of(r for r in RANKS if r >= max(held))
        assert points.above_any(cards) == mask_of(r for r in RANKS if r > min(held))
        assert points.four_or_more(cards) == mask_of(r for r in RANKS if count(cards, r) >= 4)
        for rank in RANKS:
            assert count(points.ranks_from(cards), rank) == sum(r >= rank for r in held)
            assert count(points.ranks_below(cards), rank) == sum(r < rank for r in held)


def test_the_best_rank_has_most_points_and_is_the_lowest_on_a_tie():
    for cards, good, bad in zip(some_sets(1), some_sets(2), some_sets(3), strict=True):
        scored = points.per_card(good, 14) - points.per_card(bad, 7)
        totals = {rank: 2 * count(good, rank) - count(bad, rank) for rank in ranks_of(cards)}
        assert points.best_rank(scored, cards) == max(totals, key=totals.get)


def test_totals_out_of_range_still_give_a_rank_that_is_held():
    assert points.best_rank(points.per_card(copies(5), 128), copies(5)) == 5
    for cards, bad in zip(some_sets(4), some_sets(5), strict=True):
        assert count(
            cards, points.best_rank(points.Points(0, 0) - points.per_card(bad, 255), cards)
        )
