"""Counts cards and weighs every play: what it sheds, what it keeps and who can follow it."""

from vandsim.strategies.vandatta import (
    ACE,
    EIGHT,
    SUITS,
    Cards,
    View,
    is_several,
    lay,
    lay_stack,
    lowest_card,
    of_rank,
    of_suit,
    rank_of,
    regular,
    single,
    size,
    suit_of,
    within,
    without_lowest,
)

RANGES = {"shed": (-2, 2), "follow": (0, 3), "block": (0, 10), "ace": (-5, 5), "eight": (-5, 5)}


def play(
    view: View,
    shed: float = 0.1,
    follow: float = 1.0,
    block: float = 3.0,
    ace: float = 2.0,
    eight: float = -3.0,
) -> int:
    best, best_worth = 0, -1e9
    openers = view.playable
    while openers:
        opener = lowest_card(openers)
        rank, openers = rank_of(opener), without_lowest(openers)
        stacks = view.may_stack(rank) and bool(regular(single(opener)))
        laid = of_rank(view.hand, rank) if stacks else single(opener)
        tops = laid - single(opener) if is_several(laid) else laid
        while tops:
            top, tops = lowest_card(tops), without_lowest(tops)
            kept = size(of_suit(regular(view.hand - laid), suit_of(top)))
            worth = shed * size(laid) * view.points(rank) + follow * kept
            worth -= block * answers(view, view.fitting(top, suit_of(top)))
            if rank == ACE:
                worth += ace if kept else -ace
            if rank == EIGHT:
                worth = eight + 8.0 * (view.hand_size(view.next_seat) < 3)
            if worth > best_worth:
                best, best_worth = lay_stack(laid, top) if stacks else lay(top), worth
    return best


def answers(view: View, fitting: int) -> float:
    """The share of the cards that the next player may hold which are in the mask `fitting`."""
    possible: Cards = within(view.unseen, ~view.lacks(view.next_seat))
    return size(within(possible, fitting)) / (size(possible) + 1)


def call(view: View, follow: float = 1.0, block: float = 3.0) -> int:
    best, best_worth = 0, -1e9
    for suit in SUITS:
        worth = follow * size(of_suit(regular(view.hand), suit))
        worth -= block * answers(view, view.fitting(view.top, suit))
        if worth > best_worth:
            best, best_worth = suit, worth
    return best
