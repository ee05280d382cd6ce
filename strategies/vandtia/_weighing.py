"""What each rank's play is worth to `expert`: to its own cards, and against the next player's."""

from typing import NamedTuple

from vandsim.sim.games.vandtia.cards import ONE_OF_EACH, one_of_each
from vandsim.strategies.vandtia import View, at_least, at_most, copies, ranks_in, size, without
from vandsim.strategies.vandtia._points import (
    HEIGHTS,
    Points,
    above_all,
    above_any,
    eighths,
    four_or_more,
    from_highest,
    per_card,
    ranks_below,
    ranks_from,
    to_each,
)

HIGHEST_JUNK = 9
CERTAIN = 8
"""Chances are counted in eighths."""
HIGHEST_STAKE = 72


class Costs(NamedTuple):
    """Points for what a play does to one's own cards."""

    step: int
    """Lost for each rank by which an ordinary card is higher than a 2."""
    skipping: int
    """Lost for each lower rank that is kept."""
    best_card: int
    """Lost for the best ordinary rank, unless it is the only one."""
    reset: int
    burn: int
    """Lost for a special card. A transparent one counts as a reset."""
    quads: int
    """Gained for burning the pile with four of a rank."""
    single_from: int
    """The lowest rank that is laid one card at a time."""


class Threats(NamedTuple):
    """Points for what a play does to the next player."""

    gift: int
    """Lost if they could make four of the rank."""
    matching: int
    """Lost if they hold the rank."""
    blocking: int
    """Gained if their lowest card cannot follow."""
    stake: int
    """Gained if none of their ordinary cards can follow."""
    free_lead: int
    """Gained on top of that, if lower cards are waiting for an empty pile."""


def in_use(view: View) -> int:
    """The cards that are played from now."""
    return view.hand or view.face_up


def known_cards(view: View, seat: int) -> int:
    """The cards that a seat is known to be playing from."""
    return view.known(seat) if view.hand_size(seat) else view.face_up_of(seat)


def has_several_ranks(cards: int) -> bool:
    return cards & above_any(cards) != 0


def is_duel(view: View) -> bool:
    return view.seats == 2 or view.after(view.next_seat) == view.seat


def junk_in_pile(view: View) -> int:
    """How many different low ranks the pile holds. Each costs a turn to shed."""
    return size(one_of_each(view.pile & view.rules.ordinary & at_most(HIGHEST_JUNK)))


def making_quads(view: View, cards: int) -> int:
    """The mask of the ranks that would burn the pile if all their `cards` were laid on it."""
    rules, runs = view.rules, cards + copies(view.top, view.run)
    pairs = ranks_in(cards) & four_or_more(runs + 2 * ONE_OF_EACH) & rules.pair_burns
    return pairs | (four_or_more(runs) if rules.quads_burn else 0)


def portions(view: View, single_from: int) -> int:
    """How many to lay of each playable rank.

    Low cards go together. High ones go singly while they can be of use: as long as the stock
    lasts, and after that while there are lower cards to protect.
    """
    rules, mine = view.rules, in_use(view)
    if view.stock_size:
        singly = at_least(single_from) | rules.special
    else:
        ordinary = mine & rules.ordinary
        singly = above_any(ordinary) & (at_least(single_from) | from_highest(ordinary))
        singly |= rules.special if has_several_ranks(mine) else 0
    singly &= ~(making_quads(view, view.playable) & rules.ordinary)
    return view.playable & ~singly | one_of_each(view.playable) & singly


def own_points(view: View, costs: Costs) -> Points:
    rules = view.rules
    ordinary = in_use(view) & rules.ordinary
    return (
        to_each(making_quads(view, view.playable) & rules.ordinary, costs.quads)
        - per_card(HEIGHTS & rules.ordinary, costs.step)
        - per_card(ranks_below(ordinary) & rules.ordinary, costs.skipping)
        - to_each(from_highest(ordinary) & above_any(ordinary) & rules.ordinary, costs.best_card)
        - to_each(rules.special & ~rules.burn, costs.reset)
        - to_each(rules.burn, costs.burn)
    )


def rival_points(view: View, laid: int, threats: Threats) -> Points:
    rules, theirs = view.rules, known_cards(view, view.next_seat)
    ordinary, passed_on = theirs & rules.ordinary, left_to_the_next(view)
    rising, falling = passed_on & ~rules.lower, passed_on & rules.lower
    unanswered = rising & above_all(ordinary) | falling & ~(above_any(ordinary) | ranks_in(theirs))
    chances = chances_of_missing(view, theirs) & unanswered
    waiting = above_any(in_use(view) & rules.ordinary)
    return (
        to_each(rising & above_any(ordinary), threats.blocking)
        + per_card(chances, eighths(min(threats.stake, HIGHEST_STAKE)))
        + per_card(chances & waiting, eighths(threats.free_lead))
        - to_each(passed_on & ranks_in(theirs), threats.matching)
        - to_each(passed_on & making_quads(view, laid + theirs), threats.gift)
    )


def left_to_the_next(view: View) -> int:
    """The mask of the ordinary ranks that the next player would have to follow."""
    rules = view.rules
    elsewhere = (
        rules.play_again | rules.cover | rules.skip | (0 if is_duel(view) else rules.reverse)
    )
    return rules.ordinary & ~(making_quads(view, view.playable) | elsewhere)


def chances_of_missing(view: View, theirs: int) -> int:
    """Of each rank, the rough chance that the next player's unknown cards are all lower.

    Each unseen rank that could follow takes an eighth off it.
    """
    if theirs and size(theirs) >= view.hand_size(view.next_seat):
        return CERTAIN * ONE_OF_EACH
    return without(CERTAIN * ONE_OF_EACH, ranks_from(view.unseen & view.rules.ordinary))


def leading_to_the_finish(view: View) -> int:
    """With one other rank left, a mask of what to lay first: it plays again or may not be last."""
    rules = view.rules
    burning = rules.burn if rules.burn_plays_again or rules.no_finish_burn else 0
    first = rules.no_finish | rules.cover | burning
    is_near = not has_several_ranks(in_use(view) & ~first) and not view.hidden_size(view.seat)
    return first if is_near else 0


def usual_choice(view: View) -> int:
    """Every copy of the lowest ordinary rank that fits."""
    ordinary = view.playable & view.rules.ordinary
    return ordinary & ~above_any(ordinary)
