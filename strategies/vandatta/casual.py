"""A casual player who knows the house rules: `greedy`, with a slip in one move of twenty.

It takes any sure way out, and does not save to the end a wild card that it may not go out on.
"""

from vandsim.strategies.vandatta import View, cards_laid, greedy, of_rank

DEFAULTS = {"mistakes": 0.05}
TAKES_WAYS_OUT = True


def play(view: View) -> int:
    move, wilds = greedy.play(view), of_rank(view.playable, view.wild)
    laid = cards_laid(move)
    is_last_regular = bool(view.regular(laid)) and not view.regular(view.hand - laid)
    if wilds and is_last_regular and not view.rules.special_goes_out:
        return greedy.lay_rank(view, view.wild, wilds)
    return move
