"""Dumps its points: it lays whichever rank takes the most out of its hand, specials stacked too."""

from vandsim.strategies.vandatta import (
    RANKS,
    View,
    count,
    lay,
    lay_stack,
    lowest_card,
    of_rank,
    single,
)
from vandsim.strategies.vandatta._laying import lay_most


def play(view: View) -> int:
    dearest, most = 0, -1
    for rank in RANKS:
        points = view.points(rank) * (count(view.hand, rank) if view.may_stack(rank) else 1)
        if of_rank(view.playable, rank) and points >= most:
            dearest, most = rank, points
    if of_rank(view.regular_tops, dearest):
        return lay_most(view, of_rank(view.regular_tops, dearest))
    specials, opener = of_rank(view.hand, dearest), lowest_card(of_rank(view.playable, dearest))
    top = lowest_card(specials - single(opener))
    return lay_stack(specials, top) if view.may_lay(specials, top) else lay(opener)
