"""Vändåtta as arrays, for models: docs/reference/observations.md has each column and action."""

import numpy as np

from vandsim.sim.compiler.primitives import shift_down, shift_up
from vandsim.sim.engine.encoding import LARGEST, Cursor, Encoding, Field
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.vandatta.cards import (
    RANKS,
    Cards,
    card,
    card_text,
    lowest_card,
    rank_of,
    suit_of,
    without_lowest,
)
from vandsim.sim.games.vandatta.moves import DRAW, lay, top_laid
from vandsim.sim.games.vandatta.plays import write_plays
from vandsim.sim.games.vandatta.table import ACE_STACK, CALL, CALL_RANK, Rules, Table, hand_of
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.text.cards import DECK_SIZE, MAX_SEATS, SUITS

RANK_COUNT, SUIT_COUNT = len(RANKS), len(SUITS)
FIRST_CARD = card(2, 0)
DECISIONS = ACE_STACK - PLAY + 1

FIELDS = (
    Field("decision", DECISIONS, 1),
    Field("hand", DECK_SIZE, 2),
    Field("playable", DECK_SIZE, 1),
    Field("pile", DECK_SIZE, 2),
    Field("recycled", DECK_SIZE, 2),
    Field("drawn", DECK_SIZE, 1),
    Field("top_rank", RANK_COUNT, 1),
    Field("top_suit", SUIT_COUNT, 1),
    Field("suit", SUIT_COUNT, 1),
    Field("called_rank", RANK_COUNT, 1),
    Field("draws", 1, LARGEST),
    Field("may_draw", 1, 1),
    Field("debt", 1, LARGEST),
    Field("stock_size", 1, 2 * DECK_SIZE),
    Field("is_clockwise", 1, 1),
    Field("seat", 1, MAX_SEATS - 1),
    Field("round", 1, LARGEST),
    Field("round_turns", 1, LARGEST),
)
SEAT_FIELDS = (
    Field("lacks", DECK_SIZE, 1),
    Field("fresh", 1, LARGEST),
    Field("hand_size", 1, 2 * DECK_SIZE),
    Field("total", 1, LARGEST),
    Field("is_in", 1, 1),
    Field("is_next", 1, 1),
)


def observe(view: View, cursor: Cursor) -> Cursor:
    phase = view._game.phase
    is_own_turn = PLAY <= phase <= ACE_STACK
    cursor = cursor.one_hot(phase - PLAY, DECISIONS)
    cursor = _counts(cursor, view.hand)
    cursor = _counts(cursor, view.playable)
    cursor = _counts(cursor, view.pile)
    cursor = _counts(cursor, view.recycled)
    cursor = cursor.one_hot(view.drawn - FIRST_CARD if is_own_turn else -1, DECK_SIZE)
    cursor = cursor.one_hot(rank_of(view.top) - 2, RANK_COUNT)
    cursor = cursor.one_hot(suit_of(view.top), SUIT_COUNT).one_hot(view.suit, SUIT_COUNT)
    cursor = cursor.one_hot(view.called_rank - 2, RANK_COUNT)
    cursor = cursor.number(view.draws if is_own_turn else 0)
    cursor = cursor.flag(view.may_decline and view.may_draw)
    cursor = cursor.number(view.debt).number(view.stock_size).flag(view.is_clockwise)
    return cursor.number(view.seat).number(view.round).number(view.round_turns)


def observe_seat(view: View, seat: int, cursor: Cursor) -> Cursor:
    cursor = _counts(cursor, Cards(view.lacks(seat), 0)).number(view.fresh(seat))
    cursor = cursor.number(view.hand_size(seat)).number(view.total(seat))
    return cursor.flag(view.is_in(seat)).flag(seat % view.seats == view.next_seat)


def _counts(cursor: Cursor, cards: Cards) -> Cursor:
    if cards.twice:
        cursor.bits(shift_down(cards.twice, FIRST_CARD), DECK_SIZE)
    return cursor.bits(shift_down(cards.once, FIRST_CARD), DECK_SIZE)


def _stack_patterns() -> list[int]:
    """Each way to lay several cards of one rank: a move, but with only the suit of its top card.

    Those that need a second deck come last.
    """
    found = [
        (twice != 0, once.bit_count() + twice.bit_count(), (twice << 4 | once) << 8 | top)
        for top in SUITS
        for once in range(16)
        for twice in range(16)
        if once >> top & 1 and twice & ~once == 0
    ]
    return [pattern for _, cards, pattern in sorted(found) if cards > 1]


def _key(move: int) -> int:
    """Ten bits that tell patterns apart."""
    return shift_up(shift_down(move, 8), 2) | suit_of(move)


PATTERNS = np.array(_stack_patterns())
PATTERN_NUMBERS = np.zeros(1 << 10, np.int16)
PATTERN_NUMBERS[[_key(pattern) for pattern in PATTERNS]] = range(len(PATTERNS))

DECLINE = DECK_SIZE
FIRST_SUIT = DECLINE + 1
FIRST_RANK = FIRST_SUIT + SUIT_COUNT
FIRST_STACK = FIRST_RANK + RANK_COUNT
ACTIONS = FIRST_STACK + RANK_COUNT * len(PATTERNS)


def action_of(view: View, move: int) -> int:
    phase, top = view._game.phase, top_laid(move)
    if phase == CALL:
        return FIRST_SUIT + move
    if phase == CALL_RANK:
        return FIRST_RANK + move - 2
    if move == DRAW:
        return DECLINE
    if move == lay(top):
        return top - FIRST_CARD
    return FIRST_STACK + RANK_COUNT * int(PATTERN_NUMBERS[_key(move)]) + rank_of(top) - 2


def list_dealt(game: Table, rules: Rules, seat: int, part: int, cursor: Cursor) -> None:
    hand = hand_of(game, rules, seat)
    while hand:
        cursor, hand = cursor.number(lowest_card(hand)), without_lowest(hand)


ENCODING = Encoding(
    fields=FIELDS,
    seat_fields=SEAT_FIELDS,
    observe=observe,
    observe_seat=observe_seat,
    actions=ACTIONS,
    action_of=action_of,
    write_plays=write_plays,
    dealt_parts=("hand",),
    list_dealt=list_dealt,
    card_names={each: card_text(each) for each in range(FIRST_CARD, FIRST_CARD + DECK_SIZE)},
)
