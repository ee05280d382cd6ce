"""Vändtia's moves, each one integer."""

from vandsim.sim.compiler.primitives import shift_down, shift_up

PICK_UP = 1 << 32
"""Take the pile."""
TURN_CARD = 1 << 33
"""Turn a card unseen: the chance card, or a hidden card."""
STOP = 1 << 34
"""Stack no more cards at set-up."""


def lay(rank: int, number: int = 1) -> int:
    """The move that lays `number` cards of `rank`."""
    return rank | shift_up(number, 16)


def stack_on(seat: int, rank: int) -> int:
    """The move, at set-up, that puts one hand card on `seat`'s face-up card of that rank."""
    return lay(rank, seat)


def rank_laid(move: int) -> int:
    """The rank that a move lays; 0 if it lays nothing."""
    return move & 15


def number_laid(move: int) -> int:
    """How many cards a move lays."""
    return shift_down(move, 16) & 15


def seat_stacked_on(move: int) -> int:
    return number_laid(move)


def names_cards(move: int) -> bool:
    """Whether `move` could have come from `lay` or `stack_on`."""
    return move == lay(rank_laid(move), number_laid(move))
