"""Hoards its special cards in hand, and lays high cards one at a time while the stock lasts."""

from vandsim.strategies.vandtia import JACK, PICK_UP, TURN_CARD, View, copies, count, lay, size
from vandsim.strategies.vandtia._swapping import better_face_up

RANGES = {"high": (3, 15), "small_pile": (0, 10)}


def swap(view: View) -> int:
    """The best ordinary cards go face up, so that the special ones stay in hand."""
    left, face_up = view.hand + view.face_up, 0
    for _ in range(view.rules.table_cards):
        card = copies(view.strongest(left & view.rules.ordinary or left))
        left, face_up = left - card, face_up + card
    return face_up


def exchange(view: View) -> int:
    return better_face_up(view, view.hand & view.rules.ordinary, view.face_up - view.stacks)


def play(view: View, high: int = JACK, small_pile: int = 2) -> int:
    rank = view.weakest(view.playable)
    if view.is_special(rank) and view.stock_size:
        if view.may_turn_card:
            return TURN_CARD
        if view.may_pick_up and size(view.pile) <= small_pile and view.turns < 50 * view.seats:
            return PICK_UP
    is_saved = view.is_special(rank) or (rank >= high and view.stock_size > 0)
    return lay(rank, 1 if is_saved else count(view.playable, rank))
