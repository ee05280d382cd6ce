"""What a player who counts cards can work out: who is close to going out, and who can follow.

There are no lists here, and no loops of unknown length, so that many games are decided at once.
"""

from typing import NamedTuple

import numpy as np

from vandsim.strategies.vandatta import (
    ACE,
    Cards,
    View,
    rank_count,
    size,
    within,
)


class Guess(NamedTuple):
    """A hidden hand: two sets that it is taken from, and the chance of holding a card of each."""

    older: Cards
    older_chance: float
    newer: Cards
    newer_chance: float


def real(number: int) -> float:
    """A small whole number as a float. Most processors convert 32 bits far faster than 64."""
    return float(np.int32(number))


def guess_hand(view: View, seat: int) -> Guess:
    """A player holds none of what they were seen to lack, except among their fresh cards.

    With two at the table, every unseen card that missed the last reshuffle is in the other hand.
    """
    held = view.hand_size(seat)
    older, newer = within(view.unseen, ~view.lacks(seat)), view.unseen
    fresh = min(view.fresh(seat), held)
    known = view.unseen - view.recycled
    if view.seats == 2 and known:
        older, newer = known, (newer if fresh else older) - known
        fresh = held - size(known)
    return Guess(older, share(held - fresh, size(older)), newer, share(fresh, size(newer)))


def share(part: int, whole: int) -> float:
    return real(part) / max(real(whole), 1.0)


def chance_of_none(guess: Guess, mask: int) -> float:
    """Roughly the chance that the hand has no card of the mask, from how many it should have."""
    expected = guess.older_chance * real(size(within(guess.older, mask)))
    expected += guess.newer_chance * real(size(within(guess.newer, mask)))
    root = max(1 - expected / 4, 0.0)
    return (root * root) * (root * root)


def threat(view: View, seat: int) -> float:
    """1 for a player with one card left, 1/2 for one with two, and so on."""
    return share(1, view.hand_size(seat))


def worst_threat(view: View) -> float:
    worst = 0.0
    for offset in range(1, view.seats):
        if view.is_in(view.seat + offset):
            worst = max(worst, threat(view, view.seat + offset))
    return worst


def closeness(view: View) -> float:
    """1/2 with one regular rank left to lay, 1/3 with two, and so on."""
    return share(1, rank_count(view.regular(view.hand)) + 1)


def has_stacks(view: View) -> bool:
    """Whether regular cards may be stacked. The rules treat all their ranks alike."""
    return view.rules.stackable != 0


def mean_points(view: View) -> float:
    """What an average card scores, which is the yardstick for any scoring. Never 0."""
    total = 0
    for rank in range(2, ACE + 1):
        total += view.points(rank) if rank >= view.rules.lowest_rank else 0
    return real(max(total, 1)) / real(ACE + 1 - view.rules.lowest_rank)


def has_set_rounds(view: View) -> bool:
    """Whether the game ends after `rounds`, rather than at some total."""
    return not view.rules.out_at | view.rules.target


def is_decider(view: View) -> bool:
    """Whether this is the last round between two players, when only the margin matters."""
    is_last = has_set_rounds(view) and view.round == view.rules.rounds - 1
    return view.seats == 2 and is_last and not view.rules.goal_last_left


def lead(view: View) -> int:
    """By how many points you lead the next player, from the completed rounds."""
    fewer = view.total(view.next_seat) - view.total(view.seat)
    return -fewer if view.rules.scoring_collect else fewer
