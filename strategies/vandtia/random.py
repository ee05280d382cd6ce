"""Declines whatever it may, and lays one card of any rank that fits."""

from vandsim.strategies.vandtia import STOP, View, lay, nth_rank, rank_count


def swap(view: View) -> int:
    return view.face_up


def stack(view: View) -> int:
    return STOP


def exchange(view: View) -> int:
    return STOP


def play(view: View) -> int:
    return lay(any_rank(view, view.playable))


def take(view: View) -> int:
    return STOP if view.rules.take_is_optional else any_rank(view, view.face_up)


def follow(view: View) -> int:
    return STOP


def cut_in(view: View) -> int:
    return STOP


def any_rank(view: View, cards: int) -> int:
    return nth_rank(cards, view.random_below(rank_count(cards)))
