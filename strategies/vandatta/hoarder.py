"""Hoards its aces and 8s, and lays one only when nothing else fits."""

from vandsim.strategies.vandatta import View, greedy, most_held_rank, of_rank, regular


def play(view: View) -> int:
    openers = regular(view.playable)
    if not openers:
        return greedy.play(view)
    rank = most_held_rank(view.hand, openers)
    return greedy.lay_every_copy(view, rank, of_rank(openers, rank))
