"""Sets of Vändtia cards, where suits do not matter.

A set is one integer with a four-bit count for each rank, the 2s lowest and the jokers highest.
Sets can be added, subtracted and tested for emptiness like numbers. A *mask* has all four bits of
some ranks set, so `cards & mask` keeps the cards of those ranks.

Hidden cards are a *stack*: their ranks, four bits each, the next to be turned lowest.
"""

from vandsim.sim.compiler.primitives import (
    count_bits,
    highest_bit,
    lowest_bit,
    shift_down,
    shift_up,
)
from vandsim.sim.text.cards import JOKER, RANK_NAMES

RANKS = tuple(range(2, JOKER + 1))
NO_RANK = 0
ONE_OF_EACH = 0x11111111111111
ANY_RANK = 15 * ONE_OF_EACH
MOST_IN_HAND = 6
MOST_OF_A_RANK = 8
_ALTERNATE_RANKS = 0x0F0F0F0F0F0F0F


def _place(rank: int) -> int:
    return 4 * rank - 8


def copies(rank: int, number: int = 1) -> int:
    """The set of `number` cards of one rank."""
    return shift_up(number, _place(rank))


def count(cards: int, rank: int) -> int:
    """How many of `cards` have this rank."""
    return shift_down(cards, _place(rank)) & 15


def size(cards: int) -> int:
    """How many cards there are in the set."""
    total = (cards & _ALTERNATE_RANKS) + (shift_down(cards, 4) & _ALTERNATE_RANKS)
    total += shift_down(total, 32)
    total += shift_down(total, 16)
    return (total + shift_down(total, 8)) & 255


def only(rank: int) -> int:
    """The mask of one rank."""
    return shift_up(15, _place(rank))


def at_least(rank: int) -> int:
    """The mask of this rank and all above it."""
    return shift_up(-1, _place(rank)) & ANY_RANK


def at_most(rank: int) -> int:
    """The mask of this rank and all below it."""
    return shift_up(16, _place(rank)) - 1


def one_of_each(cards: int) -> int:
    """One card of each rank in the set."""
    return shift_down(cards + 7 * ONE_OF_EACH, 3) & ONE_OF_EACH  # no count is above 8


def ranks_in(cards: int) -> int:
    """The mask of the ranks in the set."""
    return 15 * one_of_each(cards)


def rank_count(cards: int) -> int:
    """How many different ranks there are in the set."""
    return count_bits(one_of_each(cards))


def is_one_rank(cards: int) -> bool:
    """Whether all the cards in the set are alike."""
    ranks = one_of_each(cards)
    return ranks & ranks - 1 == 0


def lowest_rank(cards: int) -> int:
    """The lowest rank in the set, a 2 being lowest; 0 if it is empty."""
    return shift_down(lowest_bit(cards), 2) + 2 if cards else NO_RANK


def highest_rank(cards: int) -> int:
    """The highest rank in the set, an ace or joker being highest; 0 if it is empty."""
    return shift_down(highest_bit(cards), 2) + 2 if cards else NO_RANK


def nth_rank(cards: int, number: int) -> int:
    """The rank that is `number` above the lowest, counting only the ranks in the set."""
    running = one_of_each(cards)
    for distance in (4, 8, 16, 32):
        running += shift_up(running, distance) & ANY_RANK
    # With room above each running total, adding 15 - number carries where it exceeds `number`.
    margin = (15 - number & 15) * (_ALTERNATE_RANKS & ONE_OF_EACH)
    even = (running & _ALTERNATE_RANKS) + margin
    odd = (shift_down(running, 4) & _ALTERNATE_RANKS) + margin
    return lowest_rank(shift_down(even, 4) & _ALTERNATE_RANKS | odd & ~_ALTERNATE_RANKS)


def without(cards: int, others: int) -> int:
    """What is left of `cards` when as many of `others` as it holds are taken away."""
    even = _floored(cards, others)
    return even | shift_up(_floored(shift_down(cards, 4), shift_down(others, 4)), 4)


def _floored(cards: int, others: int) -> int:
    guard = 16 * (_ALTERNATE_RANKS & ONE_OF_EACH)
    left = (cards & _ALTERNATE_RANKS | guard) - (others & _ALTERNATE_RANKS)
    enough = left & guard
    return left & enough - shift_down(enough, 4)


def first_cards(eight: int, number: int, most: int) -> int:
    """The set of the first `number` ranks, `most` at most, in a word from `next_eight`."""
    wanted = eight & shift_up(1, 8 * number) - 1
    cards = 0
    for index in range(MOST_IN_HAND):
        if index < most:  # a card that is not wanted has rank 0, and lands below the set
            cards += shift_up(1, shift_down(4 * wanted, 8 * index))
    return shift_down(cards, 8)


def stacked(stack: int, rank: int) -> int:
    return shift_up(stack, 4) | rank


def top_of(stack: int) -> int:
    return stack & 15


def under_top(stack: int) -> int:
    return shift_down(stack, 4)


def stack_size(stack: int) -> int:
    is_card = stack | shift_down(stack, 1) | shift_down(stack, 2) | shift_down(stack, 3)
    return count_bits(is_card & 0x111111)


def ranks_of(cards: int) -> list[int]:
    """The rank of each card, lowest first."""
    return [rank for rank in RANKS for _ in range(count(cards, rank))]


def text(cards: int) -> str:
    """The cards as one would write them, such as `3 3 K`. For plain Python only."""
    return " ".join(RANK_NAMES[rank] for rank in ranks_of(cards)) or "none"
