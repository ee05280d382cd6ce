"""Plays its best few moves out on many deals of the unseen cards, and picks the one that does best.

The favourite is `collector`'s move. Play-outs are noisy, so another move must beat it clearly.
They are spent near the end of a round, where they are short and one move can decide the result.
"""

from vandsim.strategies._searching import best_by_play_outs
from vandsim.strategies.vandatta import (
    ACE,
    DRAW,
    SUITS,
    View,
    cards_in,
    collector,
    lay,
    lay_stack,
    lowest_card,
    of_rank,
    of_suit,
    rank_count,
    single,
)
from vandsim.strategies.vandatta._counting import is_decider, lead, mean_points
from vandsim.strategies.vandatta._laying import lay_under

PLAY_OUT = ("expert", "greedy")
RANGES = {"playouts": (1, 1_000_000), "trust": (0, 3), "horizon": (0, 52)}

LEAD_WORTH = 0.1
"""The share of a win that a lead of one average card is worth, while rounds remain."""


def play(view: View, playouts: int = 112, trust: float = 0.6, horizon: int = 3) -> int:
    favourite = collector.play(view)
    if not is_end_in_sight(view, horizon):
        return favourite
    return best(view, favourite, sensible_plays(view), playouts, trust)


def call(view: View, playouts: int = 112, trust: float = 0.6, horizon: int = 3) -> int:
    favourite = collector.call(view)
    if not is_end_in_sight(view, horizon):
        return favourite
    held = [suit for suit in SUITS if of_suit(view.regular(view.hand), suit)]
    return best(view, favourite, held, playouts, trust)


def is_end_in_sight(view: View, horizon: int) -> bool:
    """Whether it is down to `horizon` regular ranks, and the next player to twice as many cards."""
    is_close = view.hand_size(view.next_seat) <= 2 * horizon
    return is_close and rank_count(view.regular(view.hand)) <= horizon


def best(view: View, favourite: int, others: list[int], playouts: int, trust: float) -> int:
    moves = [favourite] + [move for move in others if move != favourite]
    unit = 1.0 if view.rules.goal_last_left else mean_points(view)
    lead_worth = 0.0 if is_decider(view) else LEAD_WORTH / unit
    return best_by_play_outs(view, moves, playouts, trust, lead_worth)


def sensible_plays(view: View) -> list[int]:
    """Every whole rank with each top card, an ace, one or all of the 8s, and perhaps a draw."""
    plays = [lay_under(view, top) for top in cards_in(view.regular_tops)]
    plays += [lay(ace) for ace in cards_in(of_rank(view.playable, ACE))]
    openers, eights = of_rank(view.playable, view.wild), of_rank(view.hand, view.wild)
    if openers:  # the suit of an 8 does not matter
        plays.append(lay(lowest_card(openers)))
        top = lowest_card(eights - single(lowest_card(openers)))
        if view.may_lay(eights, top):
            plays.append(lay_stack(eights, top))
    is_behind = is_decider(view) and lead(view) < 0  # going out may then lose the game
    if view.may_decline and (is_behind or not view.regular_tops):
        plays.append(DRAW)
    return plays
