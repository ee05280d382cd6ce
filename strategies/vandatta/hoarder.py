"""Hoards its aces and 8s, and lays one only when nothing else fits."""

from vandsim.strategies.vandatta import View, greedy
from vandsim.strategies.vandatta._laying import lay_most


def play(view: View) -> int:
    return lay_most(view, view.regular_tops) if view.regular_tops else greedy.play(view)
