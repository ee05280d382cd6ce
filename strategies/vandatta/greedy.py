"""The usual way to play: aces first, then as many regular cards as possible, and 8s last."""

from vandsim.strategies.vandatta import (
    ACE,
    DRAW,
    Cards,
    View,
    card,
    cards_laid,
    holds,
    is_several,
    lay_stack,
    longest_suit,
    longest_suit_among,
    most_held_rank,
    of_rank,
    single,
    size,
)


def play(view: View) -> int:
    openers = view.playable
    if view.rules.any_card_after_draw and holds(openers, view.drawn):
        openers = single(view.drawn)
    rank = most_held_rank(view.hand, view.regular(openers)) or view.wild
    if of_rank(openers, ACE):
        rank = ACE
    return lay_rank(view, rank, of_rank(openers, rank))


def lay_rank(view: View, rank: int, openers: Cards) -> int:
    """One special card, or every copy, topped by the longest suit that leaves a copy to open."""
    copies = view.regular(of_rank(view.hand, rank))
    is_stack = view.may_stack(rank) and is_several(copies)
    tops = openers
    if is_stack:
        tops = copies if is_several(openers) else copies - openers
    others = view.hand - copies if copies else copies
    top = card(rank, longest_suit_among(others, tops))
    return lay_stack(copies if is_stack else single(top), top)


def call(view: View) -> int:
    return longest_suit(view.regular(view.hand))


def call_rank(view: View) -> int:
    return most_held_rank(view.hand, Cards(view.rules.regulars, 0))


def play_ace_stack(view: View) -> int:
    """It lays aces one at a time, and stacks the fewest that it can only if it may not draw."""
    if view.may_decline:
        return DRAW
    best = DRAW
    for move in view.legal_moves():
        if best == DRAW or size(cards_laid(move)) < size(cards_laid(best)):
            best = move
    return best
