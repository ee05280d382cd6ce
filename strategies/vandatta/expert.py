"""Counts cards, blocks whoever is close to going out, and saves its 8s for that moment.

It weighs the best regular play in each suit, an ace, an 8 and a draw. It seldom draws by choice,
which keeps its games short. Points are measured against the average card's, so the weights carry
over to any scoring. They were fitted for two players under the standard rules, against `greedy`.

A player's threat is 1 over their number of cards, and closeness is 1 over one more than the regular
ranks in one's own hand. `Prices` explains the weights of a regular play. Of the others:

- `dump` is for points laid, and `protect` for those when leading in the last round of two players.
- `ace` and `eight` are for laying one. To them are added `_attack` by the threat, `_late` by the
  closeness, `_pair` and `_spare` with another in hand, `_lead` with a card to follow it, and
  `_finish` with one regular rank left.
- `draw` is for drawing when only special cards fit, and `draw_late` for that by the closeness.
- `call_follow` is for calling a suit that it holds.
- `hope` is what a card that is caught in the other hand may score, in average cards.
"""

from typing import NamedTuple, TypeVar

from vandsim.strategies.vandatta import (
    ACE,
    CLUBS,
    DIAMONDS,
    DRAW,
    HEARTS,
    SPADES,
    SUITS,
    Cards,
    View,
    card,
    count,
    is_several,
    lay_stack,
    lowest_card,
    most_held_rank,
    of_rank,
    of_suit,
    rank_count,
    rank_of,
    single,
    size,
)
from vandsim.strategies.vandatta._counting import (
    Guess,
    chance_of_none,
    closeness,
    guess_hand,
    has_set_rounds,
    has_stacks,
    is_decider,
    lead,
    mean_points,
    real,
    threat,
    worst_threat,
)

T = TypeVar("T")

NEVER = -1e9
CALM = 0.2
"""The threat below which points in hand are no worry: that of a player with five cards."""

RANGES = {
    "block": (10, 30),
    "follow": (0, 14),
    "length": (0, 6),
    "dump": (0, 6),
    "protect": (0, 10),
    "keep_stacks": (3, 15),
    "switch": (0, 5),
    "stranded": (0, 20),
    "ace": (-8, 4),
    "ace_attack": (5, 20),
    "ace_pair": (-8, 0),
    "ace_lead": (0, 18),
    "eight": (-20, -5),
    "eight_attack": (15, 45),
    "eight_late": (-20, -5),
    "eight_finish": (0, 16),
    "eight_spare": (5, 25),
    "draw": (-4, 4),
    "draw_late": (-45, -15),
    "hope": (0, 2),
    "call_follow": (5, 20),
}


class Prices(NamedTuple):
    """The weights, as they stand in the position at hand."""

    block: float
    """For leaving the next player certain to have nothing that fits."""
    follow: float
    """For keeping a regular card of the suit that is to be followed."""
    length: float
    """For each such card."""
    point: float
    """For each point laid."""
    stack: float
    """Against each regular card laid, since a stack that is kept can open on more suits."""
    switch: float
    """For leaving the suit that somebody has called."""
    stranded: float
    """Against laying the last regular rank while specials remain, if they cannot go out."""


def play(
    view: View,
    block: float = 24.87,
    follow: float = 5.71,
    length: float = 3.13,
    dump: float = 5.7,
    protect: float = 7.74,
    keep_stacks: float = 14.67,
    switch: float = 3.61,
    stranded: float = 13.7,
    ace: float = 3.24,
    ace_attack: float = 12.18,
    ace_pair: float = -4.82,
    ace_lead: float = 5.24,
    eight: float = -19.75,
    eight_attack: float = 36.71,
    eight_late: float = -12.69,
    eight_finish: float = 10.46,
    eight_spare: float = 24.65,
    draw: float = 1.05,
    draw_late: float = -35.96,
    hope: float = 1.86,
) -> int:
    hand, guess = view.hand, guess_hand(view, view.next_seat)
    near, danger, close = threat(view, view.next_seat), worst_threat(view), closeness(view)
    must_clear = rank_count(view.regular(hand)) == 1 and not view.rules.special_goes_out
    stake = stake_in_points(view, dump, protect)
    prices = Prices(
        block * near,
        follow * (close - CALM),
        length * close,
        stake * (danger - CALM) / mean_points(view),
        keep_stacks * close,
        switch if rank_of(view.top) == view.wild else 0.0,
        stranded if must_clear else 0.0,
    )
    best = regular_play(view, guess, prices, CLUBS)  # LLVM would not unroll a loop this long
    best = better(best, regular_play(view, guess, prices, DIAMONDS))
    best = better(best, regular_play(view, guess, prices, HEARTS))
    best = better(best, regular_play(view, guess, prices, SPADES))
    fitting = view.fitting(view.top, view.suit)
    standing = worth_of_leaving(guess, prices, view.regular(hand), view.suit, fitting)

    aces, eights = of_rank(view.playable, ACE), of_rank(view.playable, view.wild)
    if aces:
        leading = aces_that_lead(view)
        worth = ace + prices.point * real(view.points(ACE))
        worth += ace_attack * danger * (1 + danger) if view.rules.ace_draws else 0.0
        if view.rules.ace_plays_again:
            worth += ace_pair if is_several(of_rank(hand, ACE)) else 0.0
            worth += ace_lead * close if leading else 0.0
        else:
            worth += standing
        best = better(best, (worth, aces - leading if aces - leading else aces))

    lays_every_eight = must_clear and view.may_stack(view.wild)
    if eights:
        worth = eight + prices.point * real(view.points(view.wild)) + eight_attack * near
        worth += close * (
            eight_late + (eight_spare if is_several(of_rank(hand, view.wild)) else 0.0)
        )
        worth += eight_finish if must_clear else 0.0
        above = of_rank(hand, view.wild) - eights  # a stack must begin with one that may open
        best = better(best, (worth, above if lays_every_eight and above else eights))

    top = lowest_card(best[1])
    is_stack = (
        has_stacks(view)
        if view.regular(best[1])
        else lays_every_eight and rank_of(top) == view.wild
    )
    laid = of_rank(hand, rank_of(top)) if is_stack else single(top)
    if view.regular_tops:
        would_rather_draw = not hand - laid and would_lose_by_going_out(view, hope)
    else:
        would_rather_draw = view.seats == 2 and standing + draw + draw_late * close > best[0]
    return DRAW if would_rather_draw and view.may_decline else lay_stack(laid, top)


def call(view: View, block: float = 24.87, length: float = 3.13, call_follow: float = 11.03) -> int:
    guess, close = guess_hand(view, view.next_seat), closeness(view)
    blocking = block * threat(view, view.next_seat)
    prices = Prices(blocking, call_follow * close, length * close, 0.0, 0.0, 0.0, 0.0)
    best, kept = (NEVER, CLUBS), view.regular(view.hand)
    for suit in SUITS:
        worth = worth_of_leaving(guess, prices, kept, suit, view.fitting(view.top, suit))
        best = better(best, (worth, suit))
    return best[1]


def better(first: tuple[float, T], second: tuple[float, T]) -> tuple[float, T]:
    """Of two choices, each with its worth first."""
    return second if second[0] > first[0] else first


def regular_play(view: View, guess: Guess, prices: Prices, suit: int) -> tuple[float, Cards]:
    """The best card to leave on top in this suit, of the rank of which the fewest are unseen."""
    tops = of_suit(view.regular_tops, suit)
    if not tops:
        return NEVER, tops
    rank = most_held_rank(view.hand + view.pile, tops)
    top = single(card(rank, suit))
    fitting = view.fitting(card(rank, suit), suit)
    copies = count(view.hand, rank) if has_stacks(view) else 1
    worth = (
        worth_of_leaving(guess, prices, view.regular(view.hand) - top, suit, fitting)
        - prices.stranded
    )
    worth += real(copies) * (prices.point * real(view.points(rank)) - prices.stack)
    worth -= prices.switch if suit == view.suit else 0.0
    return worth, top


def worth_of_leaving(guess: Guess, prices: Prices, kept: Cards, suit: int, fitting: int) -> float:
    """The worth of keeping these regular cards, and leaving the next player this suit to follow."""
    followers = of_suit(kept, suit)
    own = prices.follow + prices.length * real(size(followers)) if followers else 0.0
    return own + prices.block * chance_of_none(guess, fitting)


def stake_in_points(view: View, dump: float, protect: float) -> float:
    """Points in hand do not matter when whoever else goes out wins the game anyway."""
    if is_decider(view):
        return protect if lead(view) > 1 else 0.0
    is_one_round = has_set_rounds(view) and view.rules.rounds == 1
    return 0.0 if is_one_round or view.rules.goal_last_left else dump


def aces_that_lead(view: View) -> Cards:
    """The aces on which the hand can go on with a regular card. The others are laid first."""
    leading = Cards(0, 0)
    for suit in SUITS:
        if of_suit(view.regular(view.hand), suit):
            leading += of_suit(of_rank(view.hand, ACE), suit)
    return leading


def would_lose_by_going_out(view: View, hope: float) -> bool:
    """Whether it stays behind, if each card caught scores `hope` times an average one."""
    caught = hope * mean_points(view) * real(view.hand_size(view.next_seat))
    return is_decider(view) and real(lead(view)) + caught < 0
