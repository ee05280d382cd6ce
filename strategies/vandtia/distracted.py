"""Counts cards as `expert` does, but only now and then, and otherwise plays the usual way."""

from vandsim.strategies.vandtia import View, expert, lowest

RANGES = {"attention": (0, 100)}


def play(view: View, attention: int = 50) -> int:
    """`attention` is the percentage of turns on which it thinks."""
    return expert.play(view) if view.random_below(100) < attention else lowest.play(view)
