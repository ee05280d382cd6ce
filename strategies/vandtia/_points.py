"""Scoring all the ranks at once, which takes little longer than scoring one.

`Points` has a byte for each rank, in two words laid out like a set of cards. A rank's total must
end between 1 and 255, so all start in the middle. A total that does not can spoil the choice, but
never makes it illegal.
"""

from dataclasses import dataclass

from vandsim.sim.compiler.primitives import shift_down, shift_up
from vandsim.sim.compiler.structs import Value
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    ONE_OF_EACH,
    RANKS,
    copies,
    one_of_each,
    ranks_in,
)

START = 128
HEIGHTS = sum(copies(rank, rank - 2) for rank in RANKS)
"""A set with more cards of a rank the higher it is: no 2, one 3, two 4s and so on."""
_EVEN_RANKS = 0x0F0F0F0F0F0F0F


@dataclass(frozen=True, slots=True)
class Points(Value):
    even: int
    odd: int

    def __add__(self, other: "Points") -> "Points":
        return Points(self.even + other.even, self.odd + other.odd)

    def __sub__(self, other: "Points") -> "Points":
        return Points(self.even - other.even, self.odd - other.odd)


def per_card(cards: int, points: int) -> Points:
    """`points` to a rank for each of its cards in the set."""
    even, odd = cards & _EVEN_RANKS, shift_down(cards, 4) & _EVEN_RANKS
    return Points(even * (points & 255), odd * (points & 255))


def to_each(mask: int, points: int) -> Points:
    """`points` to each rank in the mask."""
    return per_card(mask & ONE_OF_EACH, points)


def eighths(points: int) -> int:
    """How many times 8 goes into `points`, which is not negative."""
    return shift_down(points, 3)


def best_rank(points: Points, cards: int) -> int:
    """The rank among `cards` with most points; the lowest on a tie."""
    points += to_each(ANY_RANK, START)
    held, best = per_card(one_of_each(cards), 1), 0
    even, odd = points.even & 255 * held.even, points.odd & 255 * held.odd
    if not even | odd:
        even, odd = held.even, held.odd
    for rank in range(2, 16):
        total = shift_down(odd if rank & 1 else even, 8 * (rank // 2 - 1)) & 255
        best = max(best, 16 * total + 15 - rank)
    return 15 - (best & 15)


def above_all(cards: int) -> int:
    """The mask of the ranks that are higher than every one of `cards`."""
    reached = ranks_in(cards)
    for distance in (4, 8, 16, 32):
        reached |= shift_down(reached, distance)
    return ANY_RANK & ~reached


def from_highest(cards: int) -> int:
    """The mask of the highest rank among `cards`, and of all above it."""
    return ANY_RANK & ~shift_down(ANY_RANK & ~above_all(cards), 4)


def above_any(cards: int) -> int:
    """The mask of the ranks that are higher than the lowest of `cards`; none if there are none."""
    held = one_of_each(cards)
    return shift_up(held | -held, 4) & ANY_RANK


def ranks_below(cards: int) -> int:
    """A set with, of each rank, as many cards as there are lower ranks among `cards`."""
    below = shift_up(one_of_each(cards), 4)
    for distance in (4, 8, 16, 32):
        below += shift_up(below, distance) & ANY_RANK
    return below & ANY_RANK


def ranks_from(cards: int) -> int:
    """A set with, of each rank, as many cards as `cards` has ranks that high or higher."""
    reached = one_of_each(cards)
    for distance in (4, 8, 16, 32):
        reached += shift_down(reached, distance)
    return reached


def four_or_more(cards: int) -> int:
    """The mask of the ranks of which the set has at least four cards, and at most eleven."""
    return 15 * (shift_down(cards + 4 * ONE_OF_EACH, 3) & ONE_OF_EACH)
