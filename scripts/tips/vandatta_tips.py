"""`greedy`, with a switch for each tip in docs/findings.md. Written for the standard rules."""

from vandsim.strategies.vandatta import (
    ACE,
    DRAW,
    EIGHT,
    RANKS,
    SUITS,
    Cards,
    View,
    count,
    greedy,
    lay_stack,
    lowest_card,
    of_rank,
    of_suit,
    rank_count,
    regular,
    size,
)
from vandsim.strategies.vandatta._laying import lay_most


def play(
    view: View,
    singles_first: bool = False,
    scarce_suit: bool = False,
    clear_eights: bool = False,
    late_eight: bool = False,
    early_eight: bool = False,
    hold_aces: bool = False,
    draw_early: bool = False,
) -> int:
    tops, eights = view.regular_tops, of_rank(view.playable, EIGHT)
    ranks_left, rival_cards = rank_count(regular(view.hand)), view.hand_size(view.next_seat)
    if draw_early and rival_cards > 3 and ranks_left > 3 and view.may_draw and view.may_decline:
        return DRAW
    if of_rank(view.playable, ACE):
        is_held = hold_aces and rival_cards > 2 and ranks_left > 1
        return lay_most(view, tops) if is_held and tops else greedy.play(view)
    if eights and clear_eights and ranks_left <= 1:
        held = of_rank(view.hand, EIGHT)
        return lay_stack(held, lowest_card(held))
    if eights and (early_eight or (late_eight and rival_cards <= 2)):
        return greedy.lay_rank(view, EIGHT, eights)
    chosen = in_scarcest_suits(view, tops) if scarce_suit else tops
    chosen = in_shortest_ranks(view, chosen) if singles_first else chosen
    return lay_most(view, chosen) if tops - chosen else greedy.play(view)


def in_scarcest_suits(view: View, cards: Cards) -> Cards:
    """Those of `cards` whose suit has the fewest unseen cards."""
    chosen, fewest = cards, size(view.unseen) + 1
    for suit in SUITS:
        suited, unseen = of_suit(cards, suit), size(of_suit(view.unseen, suit))
        if suited and unseen <= fewest:
            chosen, fewest = chosen + suited if unseen == fewest else suited, unseen
    return chosen


def in_shortest_ranks(view: View, cards: Cards) -> Cards:
    """Those of `cards` whose rank the hand has fewest of."""
    chosen, fewest = cards, size(view.hand) + 1
    for rank in RANKS:
        alike, held = of_rank(cards, rank), count(view.hand, rank)
        if alike and held <= fewest:
            chosen, fewest = chosen + alike if held == fewest else alike, held
    return chosen
