"""The generator is SplitMix64, and shuffles, seatings and draws are fair."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from tests.sim.engine.both_ways import both_ways
from tests.sim.engine.matches import match_of
from tests.sim.engine.uniformity import is_uniform
from tests.sim.games.by_hand import ByHand
from vandsim.sim.compiler.kernels import load_kernel
from vandsim.sim.compiler.primitives import read_word, write_word
from vandsim.sim.compiler.structs import Deck, Layout, Struct, address_of, struct_at
from vandsim.sim.engine.seating import entry, shuffled
from vandsim.sim.engine.streams import (
    CERTAIN,
    FIRST_ROUND,
    FIRST_SEAT,
    SEATING,
    advanced,
    below,
    deal_key,
    roll,
    scrambled,
    shuffle_into,
    stream_for,
)

PUBLISHED = {
    0: [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F],
    1234567: [6457827717110365317, 3203168211198807973, 9817491932198370423],
}
"""The first outputs of Vigna's splitmix64.c for two seeds."""


def first_outputs(seed, _):
    second = advanced(advanced(seed))
    return scrambled(advanced(seed)), scrambled(second), scrambled(advanced(second))


def luck_of_deal(seed, deal):
    key = deal_key(seed, deal)
    own, other = advanced(stream_for(key, FIRST_SEAT)), advanced(stream_for(key, FIRST_SEAT + 1))
    next_seed = advanced(stream_for(deal_key(seed + 1, deal), FIRST_SEAT))
    next_deal = advanced(stream_for(deal_key(seed, deal + 1), FIRST_SEAT))
    return (
        below(own, 7),
        below(advanced(own), 7),
        below(other, 7),
        below(next_seed, 7),
        below(next_deal, 7),
        7 * roll(advanced(stream_for(key, FIRST_ROUND))) // CERTAIN,
    )


class Heap(Struct):
    other_heap: int
    cards: Deck


HEAP = Layout(Heap, seats=0)
SHUFFLES = 200_000


def count_shuffles(pack_at, size, counts_at):
    """Counts each card in each place, then each pair in the last two places."""
    pack = struct_at(HEAP, pack_at, 0)
    deck = struct_at(HEAP, pack.other_heap, 0)
    for deal in range(SHUFFLES):
        shuffle_into(deck.cards, pack.cards, size, stream_for(deal_key(5, deal), FIRST_ROUND))
        for place in range(size):
            cell = place * size + deck.cards[place]
            write_word(counts_at, cell, read_word(counts_at, cell) + 1)
        cell = (size + deck.cards[size - 2]) * size + deck.cards[size - 1]
        write_word(counts_at, cell, read_word(counts_at, cell) + 1)
    return 0


@pytest.mark.parametrize("seed", PUBLISHED)
def test_the_generator_is_splitmix64(seed):
    assert [word % 2**64 for word in both_ways(first_outputs)(seed)] == PUBLISHED[seed]


def test_the_uniformity_check_can_fail():
    assert is_uniform([1000, 1030, 970])
    assert not is_uniform([1000, 1120, 880])


def test_streams_are_even_and_independent():
    """Of a seat's next number, the next seat, the next seed, the next deal and the deck."""
    luck = both_ways(luck_of_deal)
    first, *others = np.array([luck(3, deal) for deal in range(0, 10_000, 2)]).T
    for other in others:
        assert is_uniform(np.bincount(7 * first + other, minlength=49))


@pytest.mark.parametrize("size", [3, 52, 53, 54, 107, 108])
def test_shuffles_are_uniform(size):
    deck, counts = HEAP.new(), np.zeros((2, size, size), np.int64)
    pack = HEAP.new(other_heap=address_of(deck))
    for card in range(size):
        pack.cards[card] = card
    load_kernel(count_shuffles)(address_of(pack), size, counts.ctypes.data)
    places, pairs = counts
    assert (places.sum(axis=0) == SHUFFLES).all()
    assert is_uniform(places)
    assert is_uniform(pairs[~np.eye(size, dtype=bool)])


@pytest.mark.parametrize("seats", [3, 4])
def test_every_seating_is_as_likely_and_a_deal_gives_everybody_every_seat(seats):
    outcomes = match_of("vandtia", "lowest", players=seats).play(range(5000))
    seatings = np.array([outcomes.by_deal(outcomes.players_in(seat)) for seat in range(seats)])
    assert (np.sort(seatings, axis=2) == np.arange(seats)).all()
    orders = Counter(map(tuple, seatings[:, :, 0].T.tolist()))
    assert is_uniform([orders[order] for order in permutations(range(seats))])


def test_seatings_of_ten_are_uniform():
    counts = np.zeros((10, 10), np.int64)
    for deal in range(2000):
        seating = shuffled(10, stream_for(deal_key(1, deal), SEATING))
        counts[range(10), [entry(seating, seat) for seat in range(10)]] += 1
    assert (counts.sum(axis=0) == 2000).all()
    assert is_uniform(counts)


def test_draws_from_vandattas_stock_are_uniform():
    views = [ByHand("vandatta", "ace_draws=0", 2, deal_key(1, deal)).view for deal in range(800)]
    cards, tops = range(8, 60), Counter(view.top for view in views)
    assert is_uniform([sum(view.hand.once >> card & 1 for view in views) for card in cards])
    assert is_uniform([tops[card] for card in cards if card // 4 != 8])
