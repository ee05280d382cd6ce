"""Vändtia as arrays, for models: docs/reference/observations.md has each column and action."""

import math

import numpy as np

from vandsim.sim.engine.encoding import LARGEST, Cursor, Encoding, Field
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.vandtia import moves
from vandsim.sim.games.vandtia.cards import (
    MOST_IN_HAND,
    MOST_OF_A_RANK,
    ONE_OF_EACH,
    RANKS,
    copies,
    count,
    lowest_rank,
    top_of,
    under_top,
)
from vandsim.sim.games.vandtia.plays import write_plays
from vandsim.sim.games.vandtia.table import CUT_IN, STACK, SWAP, SWAP_AGAIN, TAKE, Rules, Table
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.text.cards import JOKER, MAX_SEATS, RANK_NAMES

KINDS = len(RANKS)
DECISIONS = CUT_IN - PLAY + 1
MOST_TO_SWAP = 2 * MOST_IN_HAND
MOST_CARDS = 108

FIELDS = (
    Field("decision", DECISIONS, 1),
    Field("hand", KINDS, MOST_OF_A_RANK),
    Field("playable", KINDS, MOST_OF_A_RANK),
    Field("top", KINDS, 1),
    Field("accepts", KINDS, 1),
    Field("pile", KINDS, MOST_OF_A_RANK),
    Field("burnt", KINDS, MOST_OF_A_RANK),
    Field("unseen", KINDS, MOST_OF_A_RANK),
    Field("stacks", KINDS, MOST_OF_A_RANK),
    Field("swap_cards", MOST_TO_SWAP, JOKER),
    Field("run", 1, MOST_OF_A_RANK),
    Field("stock_size", 1, MOST_CARDS),
    Field("is_covering", 1, 1),
    Field("seat", 1, MAX_SEATS - 1),
    Field("turns", 1, LARGEST),
)
SEAT_FIELDS = (
    Field("face_up", KINDS, MOST_OF_A_RANK),
    Field("known", KINDS, MOST_OF_A_RANK),
    Field("lacks", KINDS, 1),
    Field("fresh", 1, LARGEST),
    Field("hand_size", 1, MOST_CARDS),
    Field("hidden_size", 1, MOST_IN_HAND),
    Field("is_in", 1, 1),
    Field("is_next", 1, 1),
)


def observe(view: View, cursor: Cursor) -> Cursor:
    phase = view._game.phase
    cursor = cursor.one_hot(phase - PLAY, DECISIONS)
    cursor = _counts(cursor, view.hand)
    cursor = _counts(cursor, view.playable)
    cursor = cursor.one_hot(view.top - 2 if view.pile else -1, KINDS)
    cursor = _counts(cursor, view.accepts & ONE_OF_EACH)
    cursor = _counts(cursor, view.pile)
    cursor = _counts(cursor, view.burnt)
    cursor = _counts(cursor, view.unseen)
    cursor = _counts(cursor, view.stacks)
    _list_ranks(cursor, view.hand + view.face_up if phase == SWAP else 0)
    cursor = cursor.skip(MOST_TO_SWAP).number(view.run).number(view.stock_size)
    return cursor.flag(view.is_covering).number(view.seat).number(view.turns)


def observe_seat(view: View, seat: int, cursor: Cursor) -> Cursor:
    cursor = _counts(cursor, view.face_up_of(seat))
    cursor = _counts(cursor, view.known(seat))
    cursor = _counts(cursor, view.lacks(seat) & ONE_OF_EACH).number(view.fresh(seat))
    cursor = cursor.number(view.hand_size(seat)).number(view.hidden_size(seat))
    return cursor.flag(view.is_in(seat)).flag(seat % view.seats == view.next_seat)


def _counts(cursor: Cursor, cards: int) -> Cursor:
    return cursor.nibbles(cards, KINDS)


def _list_ranks(cursor: Cursor, cards: int) -> None:
    while cards:
        cursor = cursor.number(lowest_rank(cards))
        cards -= copies(lowest_rank(cards), 1)


NAMED = np.array([moves.TURN_CARD, moves.PICK_UP, moves.STOP, moves.PASS])
FIRST_NAMED = KINDS * MOST_OF_A_RANK
"""Before it come the lays, rank by rank and most cards first: the first legal one is sensible."""
FIRST_SWAP = FIRST_NAMED + len(NAMED)
FIRST_STACK = FIRST_SWAP + math.comb(MOST_TO_SWAP, MOST_IN_HAND)
FIRST_EXCHANGE = FIRST_STACK + KINDS * MAX_SEATS
ACTIONS = FIRST_EXCHANGE + 2 * KINDS * KINDS
WAYS = np.array([[math.comb(n, k) for k in range(MOST_IN_HAND + 1)] for n in range(MOST_TO_SWAP)])


def action_of(view: View, move: int) -> int:
    phase, index = view._game.phase, moves.rank_laid(move) - 2
    if phase == SWAP:
        return FIRST_SWAP + _swap_number(view.hand + view.face_up, move)
    if index < 0:
        return FIRST_NAMED + _place_in_named(move)
    if phase == STACK:
        distance = (moves.seat_stacked_on(move) - view.seat) % view.seats
        return FIRST_STACK + KINDS * distance + index
    if phase == SWAP_AGAIN:
        taken, number = moves.place_taken(move)
        return FIRST_EXCHANGE + KINDS * (KINDS * (number > 1) + taken - 2) + index
    number = moves.number_taken(move) if phase == TAKE else moves.number_laid(move)
    return MOST_OF_A_RANK * (index + 1) - number


def _place_in_named(move: int) -> int:
    place = 0
    while NAMED[place] != move:
        place += 1
    return place


def _swap_number(cards: int, chosen: int) -> int:
    """The combinatorial number of the places that `chosen` has among `cards`, lowest first.

    Of equal cards, the first are taken.
    """
    number = place = taken = 0
    while chosen:
        rank = lowest_rank(cards)
        if count(chosen, rank):
            taken, chosen = taken + 1, chosen - copies(rank, 1)
            number += int(WAYS[place, taken])
        place, cards = place + 1, cards - copies(rank, 1)
    return number


HAND, FACE_UP, HIDDEN = range(3)


def list_dealt(game: Table, rules: Rules, seat: int, part: int, cursor: Cursor) -> None:
    """Hidden cards come in the order in which they would be turned."""
    if part != HIDDEN:
        _list_ranks(cursor, game.hand[seat] if part == HAND else game.face_up[seat])
        return
    hidden = game.hidden[seat]
    while hidden:
        cursor, hidden = cursor.number(top_of(hidden)), under_top(hidden)


ENCODING = Encoding(
    fields=FIELDS,
    seat_fields=SEAT_FIELDS,
    observe=observe,
    observe_seat=observe_seat,
    actions=ACTIONS,
    action_of=action_of,
    write_plays=write_plays,
    dealt_parts=("hand", "face_up", "hidden"),
    list_dealt=list_dealt,
    card_names=dict(RANK_NAMES),
)
