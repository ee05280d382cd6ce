"""Vändåtta's cards, and sets of them from one or two decks.

A card is the number `4 * rank + suit`, so 0 is no card. A *mask* has the bit of each of some cards
set. `Cards` is two masks: the cards held at least once, and those held twice.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from vandsim.sim.compiler.primitives import (
    count_bits,
    highest_short_bit,
    lowest_bit,
    shift_down,
    shift_up,
)
from vandsim.sim.compiler.structs import Value
from vandsim.sim.text.cards import ACE, CLUBS, DIAMONDS, HEARTS, RANK_NAMES, SUIT_SYMBOLS, SUITS

EIGHT = 8
RANKS = tuple(range(2, ACE + 1))
NO_CARD = 0
_ALL_CLUBS = sum(1 << 4 * rank for rank in RANKS)
ANY_CARD = 15 * _ALL_CLUBS
ACES = 15 << 4 * ACE


@dataclass(frozen=True, slots=True, repr=False)
class Cards(Value):
    """A set of cards. Sets can be added, subtracted, and tested for emptiness with `if`."""

    once: int
    twice: int

    def __add__(self, other: "Cards") -> "Cards":
        return Cards(self.once | other.once, self.twice | other.twice | self.once & other.once)

    def __sub__(self, other: "Cards") -> "Cards":
        once = self.once & ~other.once | self.twice & ~other.twice
        return Cards(once, self.twice & ~other.once)

    def __bool__(self) -> bool:
        return self.once != 0

    def __repr__(self) -> str:
        return text(self)


def card(rank: int, suit: int) -> int:
    """The card of this rank and suit."""
    return 4 * rank + suit


def rank_of(card: int) -> int:
    """A card's rank, from 2 up to `ACE`."""
    return shift_down(card, 2)


def suit_of(card: int) -> int:
    """A card's suit."""
    return card & 3


def card_mask(card: int) -> int:
    return shift_up(1, card)


def rank_mask(rank: int) -> int:
    return shift_up(15, 4 * rank)


def suit_mask(suit: int) -> int:
    return shift_up(_ALL_CLUBS, suit)


def mask_of_ranks(ranks: Iterable[int]) -> int:
    """For plain Python only."""
    return sum(map(rank_mask, ranks))


def single(card: int) -> Cards:
    """The set of just this card."""
    return Cards(card_mask(card), 0)


def within(cards: Cards, mask: int) -> Cards:
    """Those of `cards` that are in the mask."""
    return Cards(cards.once & mask, cards.twice & mask)


def of_rank(cards: Cards, rank: int) -> Cards:
    """Those of `cards` that have this rank."""
    return within(cards, rank_mask(rank))


def of_suit(cards: Cards, suit: int) -> Cards:
    """Those of `cards` that have this suit."""
    return within(cards, suit_mask(suit))


def holds(cards: Cards, card: int) -> bool:
    """Whether the card is in the set."""
    return cards.once & card_mask(card) != 0


def size(cards: Cards) -> int:
    """How many cards there are in the set."""
    return count_bits(cards.once) + count_bits(cards.twice)


def is_several(cards: Cards) -> bool:
    """Whether there are two or more."""
    return cards.once & cards.once - 1 | cards.twice != 0


def count(cards: Cards, rank: int) -> int:
    """How many of `cards` have this rank."""
    return shift_down(_rank_counts(cards), 4 * rank) & 15


def _rank_counts(cards: Cards) -> int:
    """Four bits for each rank, saying how many there are."""
    return _suit_counts(cards.once) + _suit_counts(cards.twice)


def _suit_counts(mask: int) -> int:
    pairs = mask - (shift_down(mask, 1) & 5 * _ALL_CLUBS)
    return (pairs & 3 * _ALL_CLUBS) + (shift_down(pairs, 2) & 3 * _ALL_CLUBS)


def lowest_card(cards: Cards) -> int:
    """The card of the lowest rank, in the first of clubs, diamonds, hearts, spades; 0 if none."""
    return lowest_bit(cards.once) & 63


def without_lowest(cards: Cards) -> Cards:
    """The set less its `lowest_card`, for going through a set card by card."""
    return cards - Cards(cards.once & -cards.once, 0)


def nth_card(cards: Cards, number: int) -> int:
    """The card that comes `number` after the lowest. Duplicates count once."""
    place = 0
    for width in (32, 16, 8, 4, 2, 1):
        if count_bits(cards.once & card_mask(place + width) - 1) <= number:
            place += width
    return place


def most_held_rank(cards: Cards, among: Cards) -> int:
    """The rank, of those in `among`, of which `cards` has most; the highest on a tie; or 0."""
    halves = among.once | shift_down(among.once, 2)
    best, counts = (halves | shift_down(halves, 1)) & _ALL_CLUBS, _rank_counts(cards)
    for digit in (3, 2, 1, 0):  # keep the ranks that lead in each binary digit of the count
        best = best & shift_down(counts, digit) or best
    return rank_of(highest_short_bit(shift_down(best, 8)) + 8) if best else 0


def longest_suit(cards: Cards) -> int:
    """The suit of which `cards` has most; the first on a tie."""
    return longest_suit_among(cards, Cards(ANY_CARD, 0))


def longest_suit_among(cards: Cards, among: Cards) -> int:
    """The suit, of those in `among`, of which `cards` has most; the first on a tie."""
    best = -1
    for suit in SUITS:
        if of_suit(among, suit):
            best = max(best, 4 * size(of_suit(cards, suit)) + 3 - suit)
    return 3 - (best & 3)


def suits_held(mask: int, rank: int) -> int:
    """Four bits for the suits of one rank in a mask."""
    return shift_down(mask, 4 * rank) & 15


def suits_in(mask: int) -> int:
    """Four bits for the suits that a mask has, in any rank."""
    for distance in (32, 16, 8, 4):
        mask |= shift_down(mask, distance)
    return mask & 15


def mask_of_suits(suits: int, rank: int) -> int:
    return shift_up(suits & 15, 4 * rank)


def cards_in(cards: Cards) -> list[int]:
    """Each card of the set, lowest first."""
    listed = []
    while cards:
        listed.append(lowest_card(cards))
        cards = without_lowest(cards)
    return listed


def card_text(card: int) -> str:
    """A card as one would write it, such as `10♥`. For plain Python only."""
    return RANK_NAMES[rank_of(card)] + SUIT_SYMBOLS[suit_of(card)]


def text(cards: Cards) -> str:
    """The cards as one would write them. For plain Python only."""
    return " ".join(map(card_text, cards_in(within(cards, ANY_CARD)))) or "none"


def rank_count(cards: Cards) -> int:
    """How many different ranks there are in the set."""
    halves = cards.once | shift_down(cards.once, 2)
    return count_bits((halves | shift_down(halves, 1)) & suit_mask(CLUBS))


def rank_mates(mask: int) -> int:
    """The mask of every card that has the rank of one in `mask`, but another suit."""
    neighbours = _exchanged(mask, suit_mask(CLUBS) | suit_mask(HEARTS), 1)
    return neighbours | _exchanged(mask | neighbours, suit_mask(CLUBS) | suit_mask(DIAMONDS), 2)


def _exchanged(mask: int, lower: int, distance: int) -> int:
    """The suits in `lower` change places with those that lie `distance` above them."""
    return shift_up(mask & lower, distance) | shift_down(mask, distance) & lower
