"""The usual way to play: strongest cards face up, and always lay the weakest card that fits."""

from vandsim.strategies.vandtia import (
    STOP,
    TURN_CARD,
    View,
    copies,
    count,
    lay,
    stack_on,
)
from vandsim.strategies.vandtia._swapping import better_face_up


def swap(view: View) -> int:
    visible, face_up = view.hand + view.face_up, 0
    for _ in range(view.rules.table_cards):
        face_up += copies(view.strongest(visible - face_up))
    return face_up


def stack(view: View) -> int:
    cards = view.stackable(view.seat)
    return stack_on(view.seat, view.weakest(cards)) if cards else STOP


def exchange(view: View) -> int:
    return better_face_up(view, view.hand, view.face_up - view.stacks)


def play(view: View) -> int:
    rank = view.weakest(view.playable)
    return lay(rank, 1 if view.is_special(rank) else count(view.playable, rank))


def stuck(view: View) -> int:
    return TURN_CARD


def take(view: View) -> int:
    return STOP if view.rules.take_is_optional else view.weakest(view.face_up)


def follow(view: View) -> int:
    return STOP if view.is_special(view.top) else lay(view.top, count(view.playable, view.top))


def cut_in(view: View) -> int:
    return lay(view.top, count(view.playable, view.top))
