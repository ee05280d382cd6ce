"""Lays any one card that fits, and calls any suit."""

from vandsim.strategies.vandatta import View, holds, lay, nth_card, size


def play(view: View) -> int:
    if holds(view.playable, view.drawn):
        return lay(view.drawn)
    return lay(nth_card(view.playable, view.random_below(size(view.playable))))


def call(view: View) -> int:
    return view.random_below(4)
