"""My Vändåtta strategy. As it stands, it lays one card at a time and saves its 8s.

Try it:          vandsim simulate vandatta my_bot.py greedy
Watch a game:    vandsim replay vandatta my_bot.py greedy --seed 1 --game 0
To use print() or breakpoint(), add --debug. Every name is in docs/reference/strategy-reference.md.
"""

from vandsim.strategies.vandatta import (
    View,
    lay,
    longest_suit_among,
    lowest_card,
    of_rank,
    of_suit,
    size,
)

# A card is a number: ask rank_of(card) and suit_of(card) about it.
# A set of cards, such as view.hand, is not a list. Ask size(cards), holds(cards, card) or
# cards_in(cards) about it. Some of what the view knows:
#
#   view.hand, view.pile, view.unseen     sets of cards
#   view.playable                         the cards with which you may open now
#   view.wild                             the rank that calls a suit: usually 8
#   view.top, view.suit                   the top card, and the suit to follow
#   view.hand_size(view.next_seat)        how many cards the next player has
#   view.random(), view.random_below(n)   random numbers that follow the seed


def play(view: View, save_above: int = 2) -> int:
    """Asked whenever you can lay something. Return lay(card), lay_stack(cards, top) or DRAW.

    Arguments after the view are parameters, set like this: my_bot.py:save_above=5
    """
    cards = view.playable
    others = cards - of_rank(cards, view.wild)
    if others and size(view.hand) > save_above:  # with a big hand, an 8 is for emergencies
        cards = others
    suit = longest_suit_among(view.hand, cards)
    return lay(lowest_card(of_suit(cards, suit)))


# The limits within which `vandsim tune` may move each parameter.
RANGES = {"save_above": (0, 20)}

# `greedy` makes the decisions that you leave out, such as which suit to call after an 8.
# To call the suit of the 8 itself, for instance:
#
# from vandsim.strategies.vandatta import suit_of
#
# def call(view):
#     return suit_of(view.top)
