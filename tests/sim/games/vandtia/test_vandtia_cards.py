"""Vändtia's card helpers against plain lists, compiled and not."""

from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.sim.engine.both_ways import both_ways
from tests.sim.games.vandtia.bridge import RANKS, as_ranks, as_set, as_stack
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.vandtia import cards as c
from vandsim.sim.games.vandtia.game import describe_move
from vandsim.sim.games.vandtia.moves import exchange_for, lay, stack_on, take_cards
from vandsim.sim.games.vandtia.table import STACK, SWAP_AGAIN, TAKE

PACK = [*range(2, 15)] * 8 + [15] * 4
hands = st.builds(
    lambda pack, size: sorted(pack[:size]), st.permutations(PACK), st.integers(0, 108)
)
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def of_two_sets(cards, others):
    return (
        c.size(cards),
        c.rank_count(cards),
        c.lowest_rank(cards),
        c.highest_rank(cards),
        c.one_of_each(cards),
        others & c.ranks_in(cards),
        c.without(cards, others),
        len(c.ranks_of(cards)),
    )


def of_a_rank(cards, rank):
    return (
        c.count(cards, rank),
        c.copies(rank, 3),
        cards & c.only(rank),
        cards & c.at_least(rank),
        cards & c.at_most(rank),
        c.nth_rank(cards, rank - 2),
    )


def of_a_stack(stack, eight):
    return (
        c.stack_size(stack),
        c.top_of(stack),
        c.under_top(stack),
        c.stacked(stack, 15),
        c.first_cards(eight, c.stack_size(stack) + 1, 5),
        c.first_cards(eight, 0, 5),
    )


@pytest.fixture(scope="module")
def call():
    return {function: both_ways(function) for function in (of_two_sets, of_a_rank, of_a_stack)}


@seeded
@given(cards=hands, others=hands)
@example(cards=sorted(PACK), others=[])
@example(cards=[], others=PACK)
def test_sets(call, cards, others):
    assert c.ranks_of(as_set(cards)) == cards
    assert call[of_two_sets](as_set(cards), as_set(others)) == [
        len(cards),
        len(set(cards)),
        min(cards, default=0),
        max(cards, default=0),
        as_set(set(cards)),
        as_set(rank for rank in others if rank in cards),
        as_set((Counter(cards) - Counter(others)).elements()),
        len(cards),
    ]


@seeded
@given(cards=hands)
@example(cards=sorted(PACK))
def test_ranks(call, cards):
    for rank in RANKS:
        count, *sets, nth = call[of_a_rank](as_set(cards), rank)
        assert count == cards.count(rank)
        assert list(map(as_ranks, sets)) == [
            [rank] * 3,
            [card for card in cards if card == rank],
            [card for card in cards if card >= rank],
            [card for card in cards if card <= rank],
        ]
        assert rank - 2 >= len(set(cards)) or nth == sorted(set(cards))[rank - 2]


@seeded
@given(
    hidden=st.lists(st.sampled_from(RANKS), min_size=1, max_size=4),
    stock=st.lists(st.sampled_from(RANKS), min_size=8, max_size=8),
)
def test_hidden_cards_and_the_top_of_the_stock(call, hidden, stock):
    assert call[of_a_stack](as_stack(hidden), int.from_bytes(stock, "little")) == [
        len(hidden),
        hidden[-1],
        as_stack(hidden[:-1]),
        as_stack([*hidden, 15]),
        as_set(stock[: len(hidden) + 1]),
        0,
    ]


def test_text():
    assert (c.text(as_set([13, 3, 15, 3, 10])), c.text(0)) == ("3 3 10 K X", "none")


@pytest.mark.parametrize(
    ("phase", "move", "words"),
    [
        (PLAY, lay(3, 0), "lay(3, 0) or the bare rank 3, which lays no card. lay(3) lays one"),
        (PLAY, lay(0), "lay(0, 1), where a rank must be from 2 to 15 (0 is the rank that an"),
        (PLAY, lay(1, 2), "lay(1, 2), where a rank must be from 2 to 15"),
        (PLAY, lay(3, 9), "lay 9 of rank 3"),
        (PLAY, lay(16), "lay(16, 1), where a rank must be"),
        (PLAY, lay(3, -1), "lay(3, -1), where the number of cards must be"),
        (STACK, stack_on(1, 0), "stack_on(1, 0), where a rank must be"),
        (TAKE, take_cards(12, 2), "take the face-up Q Q"),
        (SWAP_AGAIN, exchange_for(14, 5, 2), "exchange A for the face-up 5 5"),
        (PLAY, 1 << 40, f"{1 << 40}, which is not a move here"),
    ],
)
def test_a_wrong_move_is_told_as_its_author_wrote_it(phase, move, words):
    assert describe_move(phase, move).startswith(words)
