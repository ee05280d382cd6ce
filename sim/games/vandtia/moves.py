"""Vändtia's moves, each one integer."""

from vandsim.sim.compiler.primitives import shift_down, shift_up

PICK_UP = 1 << 32
"""Take the pile."""
TURN_CARD = 1 << 33
"""Turn a card unseen: the chance card, or a hidden card."""
STOP = 1 << 34
"""Decline: to stack, exchange, follow, cut in or take a face-up card."""
PASS = 1 << 36
"""Do nothing, where rule code leaves neither a card to lay nor a pile to pick up."""
EXCHANGE = 1 << 37
"""Marks the moves that `exchange_for` makes."""


def lay(rank: int, number: int = 1) -> int:
    """The move that lays `number` cards of `rank`."""
    return rank | shift_up(number, 16)


def stack_on(seat: int, rank: int) -> int:
    """The move, at set-up, that puts one hand card on `seat`'s face-up card of that rank."""
    return lay(rank, seat)


def exchange_for(given: int, taken: int, number: int = 1) -> int:
    """The move, at set-up, that puts a hand card of the rank `given` face up, and takes instead
    the place that holds `number` cards of the rank `taken`."""
    return EXCHANGE | lay(given) | shift_up(taken, 20) | shift_up(number, 24)


def take_cards(rank: int, number: int = 1) -> int:
    """The move that takes `number` face-up cards with a pick-up. For one, it is just the rank."""
    return lay(rank, number - 1)


def rank_laid(move: int) -> int:
    """The rank that a move lays; 0 if it lays nothing."""
    return move & 15


def number_laid(move: int) -> int:
    """How many cards a move lays."""
    return shift_down(move, 16) & 15


def seat_stacked_on(move: int) -> int:
    return number_laid(move)


def number_taken(move: int) -> int:
    """How many cards a move from `take_cards` takes."""
    return number_laid(move) + 1


def place_taken(move: int) -> tuple[int, int]:
    """The rank and the number of the cards that a move from `exchange_for` takes."""
    return shift_down(move, 20) & 15, shift_down(move, 24) & 15


def names_cards(move: int) -> bool:
    """Whether `move` could have come from `lay`, `stack_on` or `take_cards`."""
    return move == lay(rank_laid(move), number_laid(move))
