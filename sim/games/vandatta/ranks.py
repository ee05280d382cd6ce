"""Questions about all thirteen ranks of a set of Vändåtta's cards at once."""

from vandsim.sim.compiler.primitives import count_bits, shift_down, shift_up
from vandsim.sim.games.vandatta.cards import Cards, suit_mask
from vandsim.sim.text.cards import CLUBS, DIAMONDS, HEARTS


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
