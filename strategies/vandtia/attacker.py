"""Attacks the next player's known cards: lays the cheapest card that none of them can follow."""

from vandsim.strategies.vandtia import View, at_least, count, highest_rank, lay, lowest, size

RANGES = {"big_pile": (0, 20), "unknown": (0, 5)}
PATIENCE = 100
"""The turns for each seat after which it gives up, since two attackers can go on for ever."""


def play(view: View, big_pile: int = 3, unknown: int = 1) -> int:
    """It attacks if the pile is big and at most `unknown` of the other's cards are a mystery."""
    rival = view.next_seat
    theirs = view.known(rival) if view.hand_size(rival) else view.face_up_of(rival)
    is_open = theirs != 0 and view.hand_size(rival) - size(theirs) <= unknown
    is_worth_it = size(view.pile) >= big_pile and view.turns < PATIENCE * view.seats
    if is_open and is_worth_it and not theirs & view.rules.special:
        plain = view.rules.ordinary & ~view.rules.lower
        rank = view.weakest(view.playable & plain & at_least(highest_rank(theirs) + 1))
        if rank:
            return lay(rank, count(view.playable, rank))
    return lowest.play(view)
