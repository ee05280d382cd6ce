"""What a Vändåtta move keeps, spends or forces. All of it is read from the view."""

from collections.abc import Iterator, Sequence

from vandsim.sim.engine.lane import NO_MOVE
from vandsim.sim.games.vandatta.cards import (
    ACES,
    Cards,
    cards_in,
    of_suit,
    rank_count,
    rank_mates,
    rank_of,
    size,
    suit_mask,
    suit_of,
    within,
)
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, top_laid
from vandsim.sim.games.vandatta.table import CALL, CALL_RANK
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.positions.reasons import DECISIVE, Point, going_out_by
from vandsim.sim.text.cards import ACE, Card
from vandsim.sim.text.language import N_

MANY_POINTS = 10


def points_of(view: View, phase: int, move: int, then: int) -> Iterator[Point]:
    if phase == CALL:
        yield from _of_suit_to_follow(view, view.hand, move, is_passed_on=True)
    elif phase == CALL_RANK:
        return
    elif move == DRAW:
        yield from _of_drawing(view)
        yield from _of_keeping(view, Cards(0, 0))
    else:
        yield from _of_laying(view, cards_laid(move), top_laid(move), then)


def way_out_point(view: View, moves: Sequence[int]) -> Point:
    plays = (sorted(cards_in(cards_laid(move)), key=top_laid(move).__eq__) for move in moves)
    return going_out_by([list(map(_face, play)) for play in plays])


def certain_on_going_out(view: View) -> dict[str, float]:
    """The game must end with this round, even if the others hold the cheapest of the unseen."""
    rules, own, seats = view.rules, view.total(view.seat), range(view.seats)
    if rules.goal_last_left and (rules.out_at or rules.target):
        return {}
    cheapest = sorted(view.points(rank_of(card)) for card in cards_in(view.unseen))
    least = {s: sum(cheapest[: view.hand_size(s)]) * view.is_in(s) for s in seats if s != view.seat}
    if rules.goal_last_left:
        place = sum(not view.is_in(seat) for seat in seats)
        own, least = own + place, {seat: (place + 1) * view.is_in(seat) for seat in least}
    elif rules.scoring_collect:
        own += sum(cheapest[: sum(map(view.hand_size, least))])
        least = dict.fromkeys(least, 0)
    totals = [view.total(seat) + points for seat, points in least.items()]
    if rules.out_at:
        is_over = min(totals) >= rules.out_at > own
    else:
        is_over = max(own, *totals) >= rules.target if rules.target else _is_last_round(view)
    beaten = [own > total if rules.scoring_collect else own < total for total in totals]
    return {aim: 1.0 for aim, test in ((WIN, all), (NOT_LAST, any)) if is_over and test(beaten)}


def _is_last_round(view: View) -> bool:
    return view.round + 1 >= view.rules.rounds


def _of_drawing(view: View) -> Iterator[Point]:
    if view.debt and view.may_draw:
        yield Point("shed", -3, N_("{it} brings you the cards that you owe."))
    elif view.may_draw and view.playable:
        yield Point("shed", -2, N_("{it} gives you one more card, although you could lay."))


def _of_keeping(view: View, laid: Cards) -> Iterator[Point]:
    wilds, card = within(view.hand, view.rules.wilds), [Card(view.wild)]
    if spent := size(within(laid, view.rules.wilds)):
        text = N_("{it} spends your {cards}, which could have changed the suit later.")
        yield Point("wild", -1 - spent, text, card)
    elif wilds:
        yield Point("wild", 2, N_("{it} keeps your {cards}, to change the suit later."), card)


def _of_laying(view: View, laid: Cards, top: int, then: int) -> Iterator[Point]:
    rules, left, rank = view.rules, view.hand - laid, rank_of(top)
    if not left and (view.regular(laid) or rules.special_goes_out):
        yield Point("out", DECISIVE, N_("{it} takes you out at once."))
        return
    yield from _of_keeping(view, laid)
    if (number := size(laid)) > 1:
        yield Point("shed", number, N_("{it} gets rid of {number} cards at once."), (), number)
    points = number * view.points(rank)
    if points >= MANY_POINTS and not rules.goal_last_left:
        text = N_("{it} gets {number} points out of your hand.")
        yield Point("points", min(points / 12, 3), text, (), points)
    if left and not view.regular(left) and not rules.special_goes_out:
        text = N_("{it} leaves you with only {cards}, which you may not go out on.")
        yield Point("out", -4, text, _faces(left))
    elif size(left) > 1 and rank_count(left) == 1 and not left.once & ~rules.stackable:
        text = N_("{it} leaves you with {cards}, which can go together.")
        yield Point("out", 3, text, _faces(left))
    elif sets := within(left, _mated(left) & rules.stackable & rules.regulars):
        text = N_("{it} keeps {cards}, since equal cards can go together later.")
        yield Point("sets", size(sets) - rank_count(sets), text, _faces(sets))
    if rank == ACE and rules.ace_draws:
        again = N_("{it} makes the others draw, and you play again.")
        yield Point("ace", 3, again if rules.ace_plays_again else N_("{it} makes the others draw."))
    elif rank == ACE and rules.ace_plays_again:
        yield Point("ace", 2, N_("{it} lets you play again."))
    elif rank != ACE and laid.once & rules.draw_two:
        yield Point("debt", 3, N_("{it} makes the next player draw, or pass the debt on."))
    elif rank != ACE and laid.once & rules.skip:
        yield Point("skip", 2, N_("{it} makes the next player miss a turn."))
    if rank != view.wild or then != NO_MOVE:
        suit = suit_of(then if rank == view.wild else top)
        has_power = laid.once & (ACES | rules.skip | rules.reverse | rules.draw_two)
        yield from _of_suit_to_follow(view, left, suit, is_passed_on=not has_power)


def _of_suit_to_follow(view: View, left: Cards, suit: int, is_passed_on: bool) -> Iterator[Point]:
    """`is_passed_on` says that the next player is the one who must follow it."""
    if own := of_suit(within(left, ~view.rules.wilds), suit):
        text = N_("{it} leaves {suit} to follow, and you still hold {cards}.")
        yield Point("suit", 0.9 * size(own), text, _faces(own), suit)
    elif left:
        text = N_("{it} leaves {suit} to follow, and you have no ordinary card of that suit.")
        yield Point("suit", -0.5, text, (), suit)
    seat, ordinary = view.next_seat, suit_mask(suit) & view.rules.regulars
    is_lacking = not ordinary & ~view.lacks(seat) and view.fresh(seat) < view.hand_size(seat)
    if is_passed_on and is_lacking:
        text = N_("{it} asks for {suit}, which the next player has seemed to be without.")
        yield Point("next", 3.5, text, (), suit)


def _mated(cards: Cards) -> int:
    """The mask of the cards that are not alone of their rank."""
    return rank_mates(cards.once) | cards.twice


def _face(card: int) -> Card:
    return Card(rank_of(card), suit_of(card))


def _faces(cards: Cards) -> list[Card]:
    return [_face(card) for card in cards_in(cards)]
