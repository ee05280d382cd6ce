"""Laying a whole rank of regular cards, as most people do."""

from vandsim.strategies.vandatta import (
    Cards,
    View,
    card,
    lay,
    lay_stack,
    longest_suit_among,
    most_held_rank,
    of_rank,
    rank_of,
)


def lay_most(view: View, tops: Cards) -> int:
    """Of these `view.regular_tops`, lay the rank most held, with the hand's longest suit on top."""
    rank = most_held_rank(view.hand, tops)
    return lay_under(view, card(rank, longest_suit_among(view.hand, of_rank(tops, rank))))


def lay_under(view: View, top: int) -> int:
    """Lay `top`, and under it the rest of its rank if the rules allow."""
    rank = rank_of(top)
    return lay_stack(of_rank(view.hand, rank), top) if view.may_stack(rank) else lay(top)
