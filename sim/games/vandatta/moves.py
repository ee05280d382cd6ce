"""Vändåtta's moves, each one integer: the top card, and four bits of suits for each deck."""

from vandsim.sim.compiler.primitives import shift_down, shift_up
from vandsim.sim.games.vandatta.cards import (
    Cards,
    mask_of_suits,
    rank_mask,
    rank_of,
    single,
    suits_held,
)

DRAW = 1 << 32
"""Lay nothing: draw a card or, when no more may be drawn, end the turn."""
MALFORMED = 1 << 33


def lay(card: int) -> int:
    """The move that lays one card."""
    return lay_stack(single(card), card)


def lay_stack(cards: Cards, top: int) -> int:
    """The move that lays `cards`, all of one rank, so that the one called `top` ends up on top."""
    rank = rank_of(top)
    if cards.once & ~rank_mask(rank) or top & ~63:
        return MALFORMED
    suits = suits_held(cards.once, rank) | shift_up(suits_held(cards.twice, rank), 4)
    return top | shift_up(suits, 8)


def top_laid(move: int) -> int:
    """The card that a move leaves on top; 0 if it lays nothing."""
    return move & 63


def cards_laid(move: int) -> Cards:
    """The cards that a move lays."""
    rank = rank_of(top_laid(move))
    once = mask_of_suits(shift_down(move, 8), rank)
    return Cards(once, once & mask_of_suits(shift_down(move, 12), rank))


def names_cards(move: int) -> bool:
    """Whether `move` has only the bits that `lay_stack` sets."""
    return move & 0xFF3F == move
