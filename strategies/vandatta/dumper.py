"""Dumps its points: it lays whichever rank takes the most out of its hand, specials stacked too."""

from vandsim.strategies.vandatta import (
    RANKS,
    View,
    cards_laid,
    greedy,
    lay,
    lowest_card,
    of_rank,
    size,
    top_laid,
)


def play(view: View) -> int:
    dearest, most = 0, -1
    for rank in RANKS:
        copies = size(of_rank(view.hand, rank)) if view.may_stack(rank) else 1
        if of_rank(view.playable, rank) and copies * view.points(rank) >= most:
            dearest, most = rank, copies * view.points(rank)
    openers = of_rank(view.playable, dearest)
    move = greedy.lay_every_copy(view, dearest, openers)
    is_allowed = view.may_lay(cards_laid(move), top_laid(move))  # some rules forbid a last special
    return move if is_allowed else lay(lowest_card(openers))
