"""Lays the weakest card that fits, and its copies too if they are low."""

from vandsim.strategies.vandtia import count, lay

RANGES = {"single_from": (2, 15), "patience": (0, 1)}


def play(view, single_from=15, patience=0.5, hoard=False):
    rank = view.weakest(view.playable)
    one = hoard if view.is_special(rank) else rank >= single_from and patience > 0.3
    return lay(rank, 1 if one else count(view.playable, rank))
