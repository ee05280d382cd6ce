"""Vändåtta as the network sees it.

No suit or regular rank is better than another, so a hand is described by its shape, and suits by
how they stand to the one that must be followed.
"""

from typing import NamedTuple

from vandsim.sim.compiler.primitives import Address, count_bits, write_word
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.vandatta.cards import (
    Cards,
    card,
    count,
    holds,
    longest_suit,
    lowest_card,
    mask_of_suits,
    of_rank,
    of_suit,
    rank_count,
    rank_mask,
    rank_mates,
    rank_of,
    size,
    suit_mask,
    suit_of,
    suits_held,
    suits_in,
    within,
)
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, lay_stack, top_laid
from vandsim.sim.games.vandatta.plays import write_tops
from vandsim.sim.games.vandatta.table import CALL, CALL_RANK, Rules
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.learning.inputs import (
    Description,
    Features,
    Inputs,
    either_way,
    roughly,
    write_moves,
)
from vandsim.sim.text.cards import ACE, SUITS

REGULAR, ACES, WILD, DRAWS, PASSES, TAKES_DEBT, CALLS, CALLS_RANK = range(8)
"""What a move comes to."""
STANDINGS_FROM, RACE_FROM = 800, 930
"""Where the inputs begin that trained files of format 1 do not have."""
SMALL_HAND, LARGE_HAND = 8, 14
"""With more cards than the first, only one card of a rank or all of them are considered. With
more than the second, a regular rank is laid whole."""


class Afterstate(NamedTuple):
    kind: int
    hand: Cards
    top: int
    suit: int
    """The suit to follow. After a wild card that is still to be called on, the hand's longest."""
    fits: int
    number: int
    """How many cards were laid."""


def list_choices(view: View, moves: Address) -> int:
    """`legal_moves`, less those that differ only in which of two like cards or wilds is on top."""
    if view._game.phase != PLAY or view.rules.limits_aces:
        return write_moves(moves, view.legal_moves())
    openers, listed = view.playable, 0
    while openers:
        rank = rank_of(lowest_card(openers))
        listed = _list_stacks(view, rank, moves, listed)
        openers = within(openers, ~rank_mask(rank))
    write_word(moves, listed, DRAW)
    return listed + view.may_decline


def _list_stacks(view: View, rank: int, moves: Address, listed: int) -> int:
    copies, held = of_rank(view.hand, rank), size(view.hand)
    suits = whole = suits_held(copies.once, rank)
    is_special, first = rank in (ACE, view.wild), listed
    while suits:
        is_one = count_bits(suits) == 1
        may_split = held <= SMALL_HAND or (is_one and (held <= LARGE_HAND or is_special))
        if suits == whole or may_split or (is_one and not view.may_stack(rank)):
            cards = within(copies, mask_of_suits(suits, rank))
            if is_one and (suits != whole or not view.may_lay(cards, lowest_card(cards))):
                cards = Cards(cards.once, 0)
            written = write_tops(view._game, view.rules, cards, moves, listed)
            listed = min(written, listed + 1) if rank == view.wild else written
        suits = suits - 1 & whole
    if listed == first:  # no stack is allowed, but an opener always is
        opener = lowest_card(of_rank(view.playable, rank))
        write_word(moves, listed, lay_stack(Cards(1 << opener, 0), opener))
        listed += 1
    return listed


def afterstate(view: View, move: int) -> Afterstate:
    phase, hand, top = view._game.phase, view.hand, view.top
    if phase == CALL:
        return Afterstate(CALLS, hand, top, move, view.fitting(top, move), 0)
    if phase == CALL_RANK:
        fits = view.fitting(top, view.suit) | rank_mask(move)
        return Afterstate(CALLS_RANK, hand, top, view.suit, fits, 0)
    if move == DRAW:
        kind = TAKES_DEBT if view.debt else DRAWS if view.may_draw else PASSES
        return Afterstate(kind, hand, top, view.suit, view.fitting(top, view.suit), 0)
    hand, top = hand - cards_laid(move), top_laid(move)
    kind = WILD if rank_of(top) == view.wild else ACES if rank_of(top) == ACE else REGULAR
    suit = longest_suit(view.regular(hand)) if kind == WILD else suit_of(top)
    fits = (
        rank_mask(rank_of(top))
        if holds(Cards(view.rules.draw_two, 0), top)
        else view.fitting(top, suit)
    )
    return Afterstate(kind, hand, top, suit, fits, size(cards_laid(move)))


def points_in(view: View, cards: Cards) -> int:
    points = 0
    for rank in range(2, ACE + 1):
        points += view.points(rank) * count(cards, rank)
    return points


def in_cards(view: View, points: int) -> int:
    """Points as a number of average cards, doubled so that a half shows."""
    pack = Cards(view.rules.pack, 0)
    return 2 * points * size(pack) // max(points_in(view, pack), 1)


def lead_of(view: View) -> int:
    """By how many points the player is ahead of the best of the others."""
    lead = 1 << 30
    for offset in range(1, view.seats):
        if view.is_in(view.seat + offset) or view.rules.goal_last_left:
            lead = min(
                lead, (view.total(view.seat + offset) - view.total(view.seat)) * view._lead_sign
            )
    return lead


def signed_step(number: int) -> int:
    """One of 31 steps."""
    return 15 + (roughly(number) if number >= 0 else -roughly(-number))


def rounds_left(view: View) -> int:
    """After this one. With a total to reach, 0 if somebody is near it."""
    rules, highest = view.rules, 0
    if not rules.out_at | rules.target:
        return rules.rounds - view.round - 1
    for seat in range(view.seats):
        highest = max(highest, view.total(seat) * view.is_in(seat))
    return in_cards(view, (rules.out_at | rules.target) - highest) // 10


def expected_holdings(view: View, seat: int, mask: int) -> int:
    """How many cards of the mask a player should have, in eighths. Only none at all gives 0.

    They hold none of what they were seen to lack, except among their fresh cards. With two at the
    table, every unseen card that missed the last reshuffle is in the other hand.
    """
    held, unseen = view.hand_size(seat), view.unseen
    older, newer, fresh = within(unseen, ~view.lacks(seat)), unseen, min(view.fresh(seat), held)
    known = unseen - view.recycled
    if view.seats == 2 and known:
        older, newer, fresh = known, (newer if fresh else older) - known, held - size(known)
    eighths = 8 * (held - fresh) * size(within(older, mask)) + size(older) - 1
    more = 8 * fresh * size(within(newer, mask)) + size(newer) - 1
    return max(eighths, 0) // max(size(older), 1) + max(more, 0) // max(size(newer), 1)


def describe_rules(rules: Rules, inputs: Inputs) -> Inputs:
    """The standard rules turn nothing on."""
    inputs = inputs.flag(rules.voluntary_draw == 0).flag(rules.any_card_after_draw != 0)
    inputs = inputs.flag(rules.stackable == 0).flag(rules.stackable & rules.wilds == 0)
    inputs = inputs.flag(rules.max_draws == 1 or rules.after_draw_pass != 0).flag(
        rules.max_draws > 3
    )
    inputs = inputs.flag(rules.ace_draws == 0).flag(rules.ace_draws > 1)
    inputs = inputs.flag(rules.ace_plays_again == 0).flag(rules.on_eight != 0)
    inputs = inputs.flag(rules.special_goes_out != 0).flag(rules.no_finish != 0)
    inputs = inputs.flag(rules.reshuffle == 0).flag(rules.decks > 1).flag(rules.lowest_rank > 4)
    inputs = inputs.flag(rules.goal_last_left != 0).flag(rules.scoring_collect != 0)
    return inputs.flag(rules.draw_two != 0).flag(rules.out_at | rules.target != 0)


def describe_position(view: View, inputs: Inputs) -> Inputs:
    rules, unseen, other = view.rules, view.unseen, view.next_seat
    inputs = describe_rules(rules, inputs).pick(view.seats - 2, 5)
    inputs = inputs.pick(roughly(view.stock_size), 16).pick(roughly(size(view.pile)), 16)
    inputs = inputs.pick(view.draws, 4).some(view.debt // 2, 3).some(view.round_turns // 20, 10)
    inputs = inputs.flag(bool(unseen - view.recycled))
    inputs = inputs.pick(count(unseen, ACE), 5).pick(count(unseen, view.wild), 5)
    inputs = inputs.pick(rank_count(view.regular(unseen)), 12)

    to_come, lead = rounds_left(view), in_cards(view, lead_of(view))
    inputs = inputs.pick(to_come, 4).pick(signed_step(lead) + 31 * (to_come > 0), 62)
    held = view.hand_size(other)
    their_points = points_in(view, unseen) * held // max(size(unseen), 1)
    margin = in_cards(view, lead_of(view) + their_points)  # on going out now
    inputs = inputs.pick(signed_step(margin) + 31 * (to_come > 0), 62)
    inputs = inputs.pick(roughly(held), 16).some(view.fresh(other) if view.lacks(other) else 0, 3)
    inputs = inputs.pick(expected_holdings(view, other, rules.wilds) // 3, 7)
    inputs = inputs.pick(expected_holdings(view, other, rank_mask(ACE)) // 3, 7)

    is_crowd, fewest, before = view.after(other) != view.seat, held, other
    while view.after(before) != view.seat and view.is_in(view.seat):
        before = view.after(before)
        fewest = min(fewest, view.hand_size(before))
    inputs = inputs.some(is_crowd * fewest, 8).some(is_crowd * view.hand_size(before), 8)
    inputs = inputs.some(is_crowd * view.hand_size(view.after(other)), 8)
    return describe_standings(view, inputs.on_from(STANDINGS_FROM)).on_from(inputs.used)


class Standings(NamedTuple):
    """The other players, as seats."""

    best: int
    worst: int
    """By their totals."""
    nearest: int
    """Who has the fewest cards; the soonest to move on a tie."""
    ahead: int
    """How many have a better total than the player."""


def standings(view: View) -> Standings:
    best = worst = nearest = view.next_seat
    ahead, sign = 0, view._lead_sign
    for offset in range(1, view.seats):
        seat = (view.seat + offset) % view.seats
        if view.is_in(seat) or view.rules.goal_last_left:
            best = seat if sign * view.total(seat) < sign * view.total(best) else best
            worst = seat if sign * view.total(seat) > sign * view.total(worst) else worst
            ahead += sign * view.total(seat) < sign * view.total(view.seat)
        if view.is_in(seat) and view.hand_size(seat) < view.hand_size(nearest):
            nearest = seat
    return Standings(best, worst, nearest, ahead)


def lead_over(view: View, seat: int) -> int:
    return (view.total(seat) - view.total(view.seat)) * view._lead_sign


def describe_standings(view: View, inputs: Inputs) -> Inputs:
    """Whom the player is racing, for first place and for last."""
    others, is_last_round = standings(view), rounds_left(view) <= 0
    still_in = count_bits(view._game.still_in)
    inputs = inputs.pick(min(still_in, 5) - 2 + 4 * view.rules.goal_last_left, 8)
    inputs = inputs.some(view.seats - still_in, 3)
    if view.seats == 2:
        return inputs
    inputs = inputs.pick(min(others.ahead, 3) + 4 * is_last_round, 8)
    lead = signed_step(in_cards(view, lead_over(view, others.worst)))
    inputs = inputs.pick(lead + 31 * is_last_round, 62)
    for seat in (others.best, others.worst):
        place = (seat == view.next_seat) + 2 * (view.after(seat) == view.seat)
        inputs = inputs.pick(min(view.hand_size(seat), 7) + 8 * is_last_round, 16)
        inputs = inputs.some(view.is_in(seat) * place, 3).flag(seat == others.nearest)
    return inputs


def describe_move(view: View, move: int, inputs: Inputs) -> Inputs:
    after = afterstate(view, move)
    rules, top = view.rules, Cards(1 << after.top if after.number else 0, 0)
    danger = min(view.hand_size(view.next_seat), 6) - 1
    inputs = inputs.pick(6 * after.kind + danger, 48).some(after.number - 1, 3)
    inputs = inputs.pick(4 * after.kind + min(size(view.hand) // 6, 3), 32)
    inputs = inputs.flag(bool(within(top, rules.skip))).flag(bool(within(top, rules.reverse)))
    inputs = inputs.flag(bool(within(top, rules.draw_two)))
    inputs = inputs.some(count(after.hand, rank_of(after.top)) if after.number else 0, 2)
    inputs = describe_reply(view, after, describe_hand(view, after, inputs))
    return describe_race(view, after, inputs.on_from(RACE_FROM))


def describe_hand(view: View, after: Afterstate, inputs: Inputs) -> Inputs:
    hand, plain, rules = after.hand, view.regular(after.hand), view.rules
    ranks, aces, wilds = rank_count(plain), count(hand, ACE), count(hand, view.wild)
    inputs = inputs.pick(roughly(size(hand)), 16).pick(ranks, 12).pick(aces, 5).pick(wilds, 5)
    inputs = inputs.pick(4 * min(ranks, 3) + 2 * (aces > 0) + (wilds > 0), 16)
    inputs = inputs.flag(not hand and after.kind == REGULAR)
    inputs = inputs.pick(size(within(plain, ~rank_mates(plain.once))), 8)
    inputs = inputs.pick(ranks - rank_count(within(view.unseen, rank_mates(plain.once))), 8)
    inputs = inputs.some(size(within(hand, rules.draw_two)), 2).some(
        size(within(hand, rules.skip)), 2
    )
    inputs = inputs.pick(either_way(view.hand_size(view.next_seat) - ranks - wilds, 7), 15)
    points = points_in(view, hand)
    inputs = inputs.pick(roughly(in_cards(view, points)), 16)
    margin = in_cards(view, lead_of(view) - points)  # if another goes out now
    inputs = inputs.pick(signed_step(margin), 31)

    suits = shortest = ace_suits = 0
    for suit in SUITS:
        length = size(of_suit(plain, suit))
        suits, shortest = suits + (length > 0), length if suit == 0 else min(shortest, length)
        ace_suits += length > 0 and holds(hand, card(ACE, suit))
    inputs = inputs.pick(5 * min(ranks, 3) + suits, 20).some(shortest, 4).some(ace_suits, 3)
    following = of_suit(plain, after.suit)
    inputs = inputs.pick(
        size(following) + 7 * (after.kind == ACES) if size(following) < 7 else 6, 14
    )
    inputs = inputs.flag(holds(hand, card(ACE, after.suit)))
    inputs = inputs.pick(rank_count(within(plain, after.fits)), 4)
    return inputs.flag(after.kind == ACES and not within(hand, after.fits))


def describe_reply(view: View, after: Afterstate, inputs: Inputs) -> Inputs:
    """How well the next player can follow, and what a draw may bring."""
    other, unseen, plain = view.next_seat, view.unseen, view.regular(after.hand)
    replies = expected_holdings(view, other, after.fits)
    in_suit = expected_holdings(view, other, of_suit(view.regular(unseen), after.suit).once)
    fewest = replies
    if after.kind in (WILD, ACES):  # the player will have a say in the suit
        for suit in SUITS:
            if after.kind == WILD or suit == after.suit:
                mask = of_suit(view.regular(unseen), suit).once
                fewest = min(fewest, expected_holdings(view, other, mask))
    is_near = view.hand_size(other) <= 2
    inputs = inputs.pick(roughly(replies) + 16 * is_near, 32).pick(roughly(in_suit), 16)
    inputs = inputs.some((after.kind in (WILD, ACES)) * (1 + fewest // 2), 6)
    inputs = inputs.pick(size(within(unseen, after.fits)), 16)
    inputs = inputs.pick(size(of_suit(view.regular(unseen), after.suit)), 10)
    inputs = inputs.pick(count(unseen, rank_of(after.top)), 4)
    inputs = inputs.flag(holds(unseen, card(ACE, after.suit)))
    harmless = size(within(unseen, rank_mates(plain.once) | ~view.rules.regulars))
    inputs = inputs.some((after.kind == DRAWS) * (1 + 6 * harmless // max(size(unseen), 1)), 7)
    beyond = view.after(other)
    later = 0 if beyond == view.seat else 1 + expected_holdings(view, beyond, after.fits) // 4
    return inputs.some(later, 5)


def describe_race(view: View, after: Afterstate, inputs: Inputs) -> Inputs:
    """How near the player is to going out, and what they risk if another gets there first."""
    hand, plain, others = after.hand, view.regular(after.hand), standings(view)
    fewest, before = min(view.hand_size(others.nearest), 4) - 1, view.next_seat
    visits = rank_count(plain) + (count(hand, view.wild) > 0)
    inputs = inputs.pick(4 * min(visits, 6) + fewest, 28).pick(4 * after.kind + fewest, 32)
    specials = min(count(hand, view.wild), 2) + 3 * min(count(hand, ACE), 2)
    inputs = inputs.some(specials and 4 * specials + fewest - 3, 32)
    suits, fitting = count_bits(suits_in(plain.once)), min(size(within(plain, after.fits)), 2)
    inputs = inputs.some((0 < visits <= 3) * (15 * (visits - 1) + 3 * suits + fitting + 1), 45)
    leads = mask_of_suits(suits_in(plain.once), ACE)
    inputs = inputs.some(size(within(hand, leads)) and min(visits, 3), 3)
    for _ in range(view.seats - 2):
        before = before if view.after(before) == view.seat else view.after(before)
    is_crowd, wait = before != view.next_seat, int(others.nearest != view.next_seat)
    replies = min(expected_holdings(view, others.nearest, after.fits & ~view.rules.wilds), 5)
    inputs = inputs.some(is_crowd * (fewest < 2) * (1 + replies + 6 * fewest + 12 * wait), 24)
    theirs = min(expected_holdings(view, before, suit_mask(longest_suit(plain))) // 3, 4)
    inputs = inputs.some(is_crowd * (1 + theirs + 5 * (visits <= 1)), 10)
    margin = in_cards(view, lead_over(view, others.worst) - points_in(view, hand))
    return inputs.some((view.seats > 2) * (1 + signed_step(margin)), 31)


def glance_at_position(view: View, inputs: Inputs) -> Inputs:
    rules, held = view.rules, view.hand_size(view.next_seat)
    inputs = inputs.pick(min(count_bits(view._game.still_in), 4) - 2 + 3 * rules.goal_last_left, 6)
    inputs = inputs.pick(roughly(size(view.hand)), 16).pick(roughly(held), 16)
    inputs = inputs.pick(view.hand_size(view.after(view.next_seat)), 5).pick(view.draws, 4)
    inputs = inputs.pick(roughly(view.stock_size + size(view.pile)), 16)
    return inputs.pick((rules.stackable == 0) + 2 * rules.special_goes_out, 4)


def glance_at_move(view: View, move: int, inputs: Inputs) -> Inputs:
    """Only what takes a few operations on sets of cards."""
    after, unseen = afterstate(view, move), view.regular(view.unseen)
    plain, left = view.regular(after.hand), size(of_rank(after.hand, rank_of(after.top)))
    inputs = inputs.pick(9 * after.kind + 3 * min(max(after.number - 1, 0), 2) + min(left, 2), 72)
    wilds, aces = bool(of_rank(after.hand, view.wild)), bool(of_rank(after.hand, ACE))
    inputs = inputs.pick(4 * min(rank_count(plain), 7) + 2 * wilds + aces, 32)
    following = min(size(of_suit(plain, after.suit)), 5)
    inputs = inputs.pick(following + 6 * holds(after.hand, card(ACE, after.suit)), 12)
    replies = size(within(unseen, after.fits & ~view.lacks(view.next_seat)))
    inputs = inputs.pick(replies, 16).pick(size(of_suit(unseen, after.suit)), 12)
    powers = int(holds(Cards(view.rules.skip | view.rules.draw_two, 0), after.top))
    return inputs.pick(count_bits(suits_in(plain.once)) + 5 * powers * (after.number > 0), 10)


def aim_in_reach(view: View, is_not_to_lose: bool) -> bool:
    """Once somebody has dropped out, last place is taken."""
    return view.seats > 2 and is_not_to_lose and not view._game.dropped


FEATURES = Features(
    size=1140,
    list_choices=list_choices,
    in_full=Description(describe_position, describe_move),
    at_a_glance=Description(glance_at_position, glance_at_move),
    aim_in_reach=aim_in_reach,
    idle_move=DRAW,
)
