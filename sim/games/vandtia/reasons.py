"""What a Vändtia move keeps, spends, burns or forces. All of it is read from the view."""

from collections.abc import Iterator, Sequence

from vandsim.sim.engine.lane import NO_MOVE, PLAY
from vandsim.sim.games.vandtia.cards import (
    RANKS,
    at_least,
    copies,
    count,
    highest_rank,
    is_one_rank,
    one_of_each,
    only,
    rank_count,
    ranks_of,
    size,
)
from vandsim.sim.games.vandtia.moves import (
    PICK_UP,
    STOP,
    TURN_CARD,
    number_laid,
    number_taken,
    rank_laid,
)
from vandsim.sim.games.vandtia.table import CUT_IN, FOLLOW, STUCK, SWAP, TAKE
from vandsim.sim.games.vandtia.turns import is_forbidden_finish
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.positions.reasons import DECISIVE, Point, going_out_by
from vandsim.sim.text.cards import QUEEN, Card
from vandsim.sim.text.language import N_

FEW_RANKS = 6
"""A card is hard to follow if no more ranks than these go on it."""
LOW_CARD = 6
"""An ordinary card up to this is easily stuck."""


def points_of(view: View, phase: int, move: int, then: int) -> Iterator[Point]:
    if phase == SWAP:
        yield from _of_swap(view, move)
    elif phase == TAKE:
        yield from _of_taking(view, move)
    elif phase in (PLAY, STUCK, FOLLOW, CUT_IN):
        laid = copies(rank_laid(move), number_laid(move)) if rank_laid(move) else 0
        yield from _of_keeping(view, laid)
        if laid:
            yield from _of_laying(view, rank_laid(move), number_laid(move), phase)
        elif move == PICK_UP:
            yield from _of_picking_up(view)
            yield from _of_taking(view, then)
        elif move == TURN_CARD and view.hand:
            yield from _of_chancing(view)


def way_out_point(view: View, moves: Sequence[int]) -> Point:
    plays = [[Card(rank_laid(move))] * number_laid(move) for move in moves]
    if (
        sum(map(len, plays)) == view.cards_left(view.seat) + view.stock_size
        and PICK_UP not in moves
    ):
        return going_out_by([play for play in plays if play])
    return Point("out", DECISIVE, N_("{it} starts a sure way out, before anybody else moves."))


def certain_on_going_out(view: View) -> dict[str, float]:
    return {WIN: float(all(map(view.is_in, range(view.seats)))), NOT_LAST: 1.0}


def _of_keeping(view: View, laid: int) -> Iterator[Point]:
    """Of the cards that could have been laid: the strong ones that stay, or that are spent."""
    rules, held = view.rules, view.hand or view.face_up
    for rank in ranks_of(one_of_each(view.playable)):
        topic, card, spent = f"keep {rank}", [Card(rank)], count(laid, rank)
        if only(rank) & rules.no_finish and _are_last(view, view.seat) and not view.stock_size:
            if spent:
                text = N_("{it} gets rid of your {cards}, which you may not go out on.")
                yield Point(topic, 2 + spent / 2, text, card)
        elif only(rank) & _on_anything(view) and spent:
            text = N_("{it} spends your {cards}, a card that goes on anything.")
            yield Point(topic, -1 - spent, text, card)
        elif only(rank) & _on_anything(view):
            yield Point(topic, 2, N_("{it} keeps your {cards}, which goes on anything."), card)
        elif rank == highest_rank(held & rules.ordinary) and rank >= QUEEN and not spent:
            text = N_("{it} keeps your {cards} for when the pile is high.")
            yield Point(topic, 1.4, text, card)
        if 0 < spent < count(held, rank) and (rank >= QUEEN or view.is_special(rank)):
            spare = card * (count(held, rank) - spent)
            yield Point("spare", 1 + len(spare) / 2, N_("{it} saves {cards} for later."), spare)


def _of_laying(view: View, rank: int, number: int, phase: int) -> Iterator[Point]:
    rules, laid, burns = view.rules, copies(rank, number), view.burns(rank, number)
    left, is_at_the_end = view.hand + view.face_up - laid, not view.stock_size
    is_at_the_end = is_at_the_end and not view.hidden_size(view.seat)
    if is_at_the_end and not left:
        if is_forbidden_finish(rules, laid, burns):
            yield Point("out", -9, N_("{it} is no way to go out here, so you pick up the pile."))
        else:
            yield Point("out", DECISIVE, N_("{it} takes you out at once."))
        return
    if is_at_the_end and not left & ~rules.no_finish:
        text = N_("{it} leaves you with only {cards}, which you may not go out on.")
        yield Point("out", -6, text, _cards(left))
    if number > 1:
        yield Point("shed", number / 2, N_("{it} gets rid of {number} cards at once."), (), number)
    is_weakest = rank == view.weakest(view.playable) and not is_one_rank(view.playable)
    if is_weakest and laid & rules.ordinary:
        yield Point("weakest", 1.6, N_("{it} gets rid of your weakest card that fits."))
    if burns and rules.burn_plays_again:
        yield Point("burn", 4, N_("{it} burns the pile, and you play again."))
    elif burns:
        yield Point("burn", 3, N_("{it} burns the pile."))
    elif phase != CUT_IN and laid & (rules.play_again | rules.cover):
        yield Point("again", 2, N_("{it} lets you play again."))
    elif phase != CUT_IN and laid & rules.skip and not laid & rules.reverse:
        yield Point("skip", 1.5, N_("{it} makes the next player miss a turn."))
    elif phase != CUT_IN and not laid & (rules.skip | rules.reverse):
        yield from _of_next_player(view, view.accepts_after(rank))


def _of_next_player(view: View, fits: int) -> Iterator[Point]:
    """`fits` is the mask of what the move lets them lay."""
    rules, seat = view.rules, view.next_seat
    seen = view.known(seat) if view.hand_size(seat) else view.face_up_of(seat)
    is_all_seen = bool(seen) and size(seen) >= view.hand_size(seat)
    ruled_out = view.lacks(seat) if view.hand_size(seat) and not view.fresh(seat) else 0
    if is_all_seen and not seen & fits:
        text = N_("{it} leaves the next player nothing that fits among {cards}.")
        yield Point("next", 6, text, _cards(seen))
    elif is_all_seen and is_one_rank(seen) and _are_last(view, seat) and not view.stock_size:
        one_at_a_time = rules.face_up_singly or seen & rules.lay_singly
        may_burn = rules.no_finish_burn != 0
        if not (is_forbidden_finish(rules, seen, may_burn) or (one_at_a_time and size(seen) > 1)):
            text = N_("{it} lets the next player go out with {cards}.")
            yield Point("next", -8, text, _cards(seen))
    elif is_all_seen and is_one_rank(seen & fits) and seen & ~fits:
        text = N_("{it} leaves the next player nothing to lay but {cards}.")
        yield Point("next", 3, text, _cards(seen & fits))
    elif seen & fits:
        return
    elif ruled_out and not view.unseen & fits & ~ruled_out:
        yield Point("next", 6, N_("{it} needs a card that the next player has shown not to have."))
    elif 0 < rank_count(rules.pack & fits) <= FEW_RANKS:
        ranks = one_of_each(rules.pack & fits)
        text = N_("{it} is hard to follow: only {cards} will go on it.")
        yield Point("next", 4.2 - size(ranks) / 2, text, _cards(ranks))


def _of_picking_up(view: View) -> Iterator[Point]:
    yield Point("pile", -3, N_("{it} puts the whole pile in your hand."))
    strong = view.pile & (view.rules.special | at_least(QUEEN))
    if 2 * size(strong) >= size(view.pile) > 0:
        yield Point("gain", 2.5, N_("{it} brings you strong cards: {cards}."), _cards(strong))
    for rank in RANKS:
        makes_four = count(view.hand, rank) < 4 <= count(view.hand + view.pile, rank)
        if makes_four and view.rules.quads_burn and not view.rules.has_burns:
            text = N_("{it} gives you {cards}, and four of a kind burn the pile.")
            yield Point("four", 3, text, [Card(rank)] * 4)
            break


def _of_taking(view: View, move: int) -> Iterator[Point]:
    """`move` says which face-up cards go with the pile."""
    if move not in (NO_MOVE, STOP) and rank_laid(move) == view.weakest(view.face_up):
        text = N_("{it} takes your weakest face-up card, {cards}, off the table.")
        yield Point("take", 1 + number_taken(move) / 2, text, [Card(rank_laid(move))])


def _of_chancing(view: View) -> Iterator[Point]:
    if not view.playable and view.unseen & view.accepts:
        yield Point("chance", 3, N_("{it} may spare you the pile, if the card fits."))
    if view.unseen & ~view.accepts:
        text = N_("{it} brings you the pile and one more card, if the card does not fit.")
        yield Point("pile", -3.5 if not view.playable else -2, text)


def _of_swap(view: View, face_up: int) -> Iterator[Point]:
    rules, hand = view.rules, view.hand + view.face_up - face_up
    if sets := _sets_in(face_up & ~rules.lay_singly) * (not rules.face_up_singly):
        text = N_("{it} puts {cards} face up, where equal cards go in one turn.")
        yield Point("set up", 1.5 * (size(sets) - rank_count(sets)) + 1, text, _cards(sets))
    if sets := _sets_in(hand & ~rules.lay_singly):
        text = N_("{it} keeps {cards} together in your hand.")
        yield Point("set held", size(sets) - rank_count(sets), text, _cards(sets))
    if sure := face_up & _on_anything(view):
        text = N_("{it} saves {cards} for the end, and such a card goes on anything.")
        yield Point("sure up", 1.5 * size(sure), text, _cards(sure))
    if burning := face_up & rules.burn * (not rules.has_burns):
        text = N_("{it} saves {cards} to burn the pile at the end.")
        yield Point("burn up", size(burning), text, _cards(burning))
    if sure := hand & _on_anything(view):
        text = N_("{it} keeps your {cards} in hand, to spare you an early pick-up.")
        yield Point("sure held", 1.4 * size(sure), text, _cards(sure))
    if high := hand & rules.ordinary & at_least(QUEEN):
        text = N_("{it} keeps your {cards} in hand, for when the pile gets high early on.")
        yield Point("high held", sum(ranks_of(high)) / 12, text, _cards(high))
    weakest = view.weakest(face_up)
    if only(weakest) & rules.ordinary & ~rules.on_anything and weakest <= LOW_CARD:
        text = N_("{it} leaves {cards} face up, and a low card is easily stuck at the end.")
        yield Point("weakest up", (weakest - 12) / 3, text, [Card(weakest)])
    else:
        text = N_("{it} leaves you nothing weaker than {cards} face up for the end.")
        weight = (weakest - LOW_CARD) / 2.5 if only(weakest) & rules.ordinary else 4
        yield Point("weakest up", weight, text, [Card(weakest)])


def _on_anything(view: View) -> int:
    """The mask of the ranks that no pile refuses."""
    rules = view.rules
    blocked = rules.burn if rules.lower and rules.lower_blocks_burn else 0
    return 0 if rules.has_fits else rules.on_anything & ~blocked


def _are_last(view: View, seat: int) -> bool:
    """Whether the seat has no other cards than those that it is playing from."""
    return not view.hidden_size(seat) and not (view.hand_size(seat) and view.face_up_of(seat))


def _sets_in(cards: int) -> int:
    return sum(cards & only(rank) for rank in RANKS if count(cards, rank) > 1)


def _cards(cards: int) -> list[Card]:
    return [Card(rank) for rank in ranks_of(cards)]
