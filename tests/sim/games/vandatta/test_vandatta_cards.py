"""Vändåtta's card helpers against plain lists, compiled and not."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.sim.engine.both_ways import both_ways
from tests.sim.games.vandatta.bridge import DECK, as_set, masks, number
from vandsim.sim.compiler.primitives import read_word
from vandsim.sim.games.vandatta import cards as c
from vandsim.sim.games.vandatta.moves import cards_laid, lay_stack, top_laid

PACK = sorted(DECK * 2)
hands = st.builds(
    lambda pack, size: sorted(pack[:size]), st.permutations(PACK), st.integers(1, 104)
)
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def of_two_sets(words, _):
    cards = c.Cards(read_word(words, 0), read_word(words, 1))
    others = c.Cards(read_word(words, 2), read_word(words, 3))
    less, restored = cards - others, cards - others + others
    return (
        less.once,
        less.twice,
        restored.once,
        restored.twice,
        c.size(cards),
        int(c.is_several(cards)),
        c.lowest_card(less),
        c.lowest_card(c.without_lowest(cards)),
        c.longest_suit(cards),
        c.longest_suit_among(cards, others),
        c.most_held_rank(cards, others),
        len(c.cards_in(cards)),
    )


def of_a_card(words, card):
    cards = c.Cards(read_word(words, 0), read_word(words, 1))
    move = lay_stack(c.of_rank(cards, c.rank_of(card)), card)
    return (
        int(c.holds(cards, card)),
        c.count(cards, c.rank_of(card)),
        c.size(c.of_suit(cards, c.suit_of(card))),
        cards_laid(move).once,
        cards_laid(move).twice,
        top_laid(move),
        c.nth_card(cards, card - 8),
    )


@pytest.fixture(scope="module")
def call():
    """Calls a function with the address of the masks of some hands."""
    kernels = {function: both_ways(function) for function in (of_two_sets, of_a_card)}

    def with_hands(function, hands, second=0):
        words = np.array([masks(hand) for hand in hands], np.int64)
        return kernels[function](words.ctypes.data, second)

    return with_hands


@seeded
@given(cards=hands, others=hands)
@example(cards=PACK, others=PACK[-1:])
@example(cards=PACK[:1], others=PACK)
def test_sets(call, cards, others):
    ranks, suits = Counter(rank for rank, _ in cards), Counter(suit for _, suit in cards)
    less = sorted((Counter(cards) - Counter(others)).elements())
    assert c.cards_in(as_set(cards)) == list(map(number, cards))
    assert call(of_two_sets, [cards, others]) == [
        *masks(less),
        *masks(less + others),
        len(cards),
        len(cards) > 1,
        number(less[0]) if less else 0,
        number(cards[1]) if cards[1:] else 0,
        max(range(4), key=suits.__getitem__),
        max(sorted(suit for _, suit in others), key=suits.__getitem__),
        max((ranks[rank], rank) for rank, _ in others)[1],
        len(cards),
    ]


@seeded
@given(cards=hands)
@example(cards=PACK)
def test_single_cards(call, cards):
    distinct = sorted(set(cards))
    for index, (rank, suit) in enumerate(DECK):
        same_rank = [card for card in cards if card[0] == rank]
        *facts, nth = call(of_a_card, [cards], c.card(rank, suit))
        assert facts == [
            (rank, suit) in cards,
            len(same_rank),
            sum(card[1] == suit for card in cards),
            *masks(same_rank),
            number((rank, suit)),
        ]
        assert index >= len(distinct) or nth == number(distinct[index])


def test_text():
    assert (c.text(as_set([(14, 3), (10, 2), (10, 2)])), c.text(as_set([]))) == (
        "10♥ 10♥ A♠",
        "none",
    )
