"""My Vändåtta strategy. As it stands, it lays one card at a time and saves its 8s.

Try it:          vandsim simulate vandatta my_bot.py greedy
Watch a game:    vandsim replay vandatta my_bot.py greedy --seed 1 --game 0
To use print() or breakpoint(), add --debug. Every name is in docs/strategy-reference.md.
"""

from vandsim.strategies.vandatta import (
    EIGHT,
    View,
    cards_in,
    lay,
    of_suit,
    rank_of,
    size,
    suit_of,
)

# A card is a number: ask rank_of(card) and suit_of(card) about it.
# A set of cards, such as view.hand, is not a list. Ask size(cards), holds(cards, card) or
# cards_in(cards) about it. Some of what the view knows:
#
#   view.hand, view.pile, view.unseen     sets of cards
#   view.playable                         the cards with which you may open now
#   view.top, view.suit                   the top card, and the suit to follow
#   view.hand_size(view.next_seat)        how many cards the next player has
#   view.random(), view.random_below(n)   random numbers that follow the seed


def play(view: View, eight_cost: float = 10.0) -> int:
    """Asked whenever you can lay something. Return lay(card), lay_stack(cards, top) or DRAW.

    Arguments after the view are parameters, set like this: my_bot.py:eight_cost=0
    """
    best, best_worth = 0, -1000.0
    for card in cards_in(view.playable):
        worth = float(size(of_suit(view.hand, suit_of(card))))  # stay in a long suit
        if rank_of(card) == EIGHT:
            worth -= eight_cost
        if worth > best_worth:
            best, best_worth = card, worth
    return lay(best)


# The limits within which `vandsim tune` may move each parameter.
RANGES = {"eight_cost": (-20, 20)}

# `greedy` makes the decision that you leave out: which suit to call after an 8.
# To call the suit of the 8 itself, for instance:
#
# def call(view):
#     return suit_of(view.top)
