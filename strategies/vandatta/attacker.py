"""Attacks the next player: it leaves on top, or calls, a suit that they were seen to lack."""

from vandsim.strategies.vandatta import (
    ACE,
    SUITS,
    Cards,
    View,
    greedy,
    longest_suit_among,
    of_rank,
    of_suit,
    within,
)
from vandsim.strategies.vandatta._laying import lay_most


def play(view: View) -> int:
    tops = in_lacking_suits(view, view.regular_tops)
    if not tops or of_rank(view.playable, ACE):
        return greedy.play(view)
    return lay_most(view, tops)


def call(view: View) -> int:
    lacking = in_lacking_suits(view, view.unseen)
    return longest_suit_among(view.regular(view.hand), lacking) if lacking else greedy.call(view)


def in_lacking_suits(view: View, cards: Cards) -> Cards:
    """Those of `cards` in a suit of which the next player seems to have no regular card."""
    possible = view.regular(within(view.unseen, ~view.lacks(view.next_seat)))
    for suit in SUITS:
        if of_suit(possible, suit):
            cards -= of_suit(cards, suit)
    return cards
