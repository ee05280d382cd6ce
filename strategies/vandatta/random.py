"""Lays any one card that fits, and calls any suit."""

from vandsim.strategies.vandatta import (
    CLUBS,
    Cards,
    View,
    holds,
    lay,
    nth_card,
    of_suit,
    rank_of,
    size,
)


def play(view: View) -> int:
    if holds(view.playable, view.drawn):
        return lay(view.drawn)
    return lay(nth_card(view.playable, view.random_below(size(view.playable))))


def call(view: View) -> int:
    return view.random_below(4)


def call_rank(view: View) -> int:
    ranks = of_suit(Cards(view.rules.regulars, 0), CLUBS)
    return rank_of(nth_card(ranks, view.random_below(size(ranks))))
