"""The usual way to play: aces first, then as many regular cards as possible, and 8s last."""

from vandsim.strategies.vandatta import (
    ACE,
    Cards,
    View,
    card,
    holds,
    is_several,
    lay,
    lay_stack,
    longest_suit,
    longest_suit_among,
    lowest_card,
    most_held_rank,
    of_rank,
    regular,
    single,
)


def play(view: View) -> int:
    openers = single(view.drawn) if holds(view.playable, view.drawn) else view.playable
    aces = of_rank(openers, ACE)
    if aces or not regular(openers):
        return lay(lowest_card(aces if aces else openers))
    rank = most_held_rank(view.hand, regular(openers))
    return lay_every_copy(view, rank, of_rank(openers, rank))


def lay_every_copy(view: View, rank: int, openers: Cards) -> int:
    """On top goes the suit that is longest in the rest of the hand, if another copy can open."""
    copies = of_rank(view.hand, rank)
    is_stack = view.may_stack(rank) and is_several(copies)
    tops = openers
    if is_stack:
        tops = copies if is_several(openers) else copies - openers
    top = card(rank, longest_suit_among(view.hand - copies, tops))
    return lay_stack(copies if is_stack else single(top), top)


def call(view: View) -> int:
    return longest_suit(regular(view.hand))
