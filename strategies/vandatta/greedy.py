"""The usual way to play: aces first, then as many regular cards as possible, and 8s last."""

from vandsim.strategies.vandatta import (
    ACE,
    EIGHT,
    Cards,
    View,
    card,
    holds,
    is_several,
    lay_stack,
    longest_suit,
    longest_suit_among,
    most_held_rank,
    of_rank,
    regular,
    single,
)


def play(view: View) -> int:
    openers = view.playable
    if view.rules.any_card_after_draw and holds(openers, view.drawn):
        openers = single(view.drawn)
    rank = most_held_rank(view.hand, regular(openers)) or EIGHT
    if of_rank(openers, ACE):
        rank = ACE
    return lay_rank(view, rank, of_rank(openers, rank))


def lay_rank(view: View, rank: int, openers: Cards) -> int:
    """One ace or 8, or else every copy, topped by the longest suit that leaves a copy to open."""
    copies = regular(of_rank(view.hand, rank))
    is_stack = view.may_stack(rank) and is_several(copies)
    tops = openers
    if is_stack:
        tops = copies if is_several(openers) else copies - openers
    others = view.hand - copies if copies else copies
    top = card(rank, longest_suit_among(others, tops))
    return lay_stack(copies if is_stack else single(top), top)


def call(view: View) -> int:
    return longest_suit(regular(view.hand))
