"""My Vändtia strategy. As it stands, it plays just like the built-in `lowest`.

Try it:          vandsim simulate vandtia my_bot.py lowest
Watch a game:    vandsim replay vandtia my_bot.py lowest --seed 1 --game 0
To use print() or breakpoint(), add --debug. Every name is in docs/reference/strategy-reference.md.
"""

from vandsim.strategies.vandtia import View, count, lay

# Ranks are the numbers 2 to 14; JACK, QUEEN, KING and ACE can be imported too.
# A set of cards, such as view.hand, is not a list. Ask size(cards), count(cards, rank) or
# ranks_of(cards) about it. Some of what the view knows:
#
#   view.hand, view.face_up, view.pile    sets of cards
#   view.playable                         the cards that you may lay now
#   view.top, view.stock_size             the rank on top of the pile; cards left to draw
#   view.known(view.next_seat)            cards that you saw the next player pick up
#   view.random(), view.random_below(n)   random numbers that follow the seed


def play(view: View, most_copies: int = 8) -> int:
    """Asked whenever you can lay something. Return lay(rank, number).

    Arguments after the view are parameters, set like this: my_bot.py:most_copies=1
    """
    rank = view.weakest(view.playable)
    if view.is_special(rank):  # a 2 or a 10 is too useful to spend two at a time
        return lay(rank, 1)
    return lay(rank, min(count(view.playable, rank), most_copies))


# The limits within which `vandsim tune` may move each parameter.
RANGES = {"most_copies": (1, 8)}

# `lowest` makes the decisions that you leave out: swap, and those that house rules bring.
# To keep the face-up cards that you were dealt, for instance:
#
# def swap(view):
#     return view.face_up
