"""A casual player who knows the house rules: `lowest`, with a slip in one move of twenty.

It takes any sure way out, and does not save to the end a card that it may not go out on.
"""

from vandsim.strategies.vandtia import View, count, lay, lowest, rank_count

DEFAULTS = {"mistakes": 0.05}
TAKES_WAYS_OUT = True


def play(view: View) -> int:
    rules, cards = view.rules, view.hand + view.face_up
    forbidden = rules.no_finish | (rules.burn if rules.no_finish_burn else 0)
    spare = view.playable & forbidden
    is_ending = view.stock_size + view.hidden_size(view.seat) == 0
    if spare and is_ending and rank_count(cards & ~forbidden) == 1:
        rank = view.strongest(spare)
        return lay(rank, count(spare, rank))
    return lowest.play(view)
