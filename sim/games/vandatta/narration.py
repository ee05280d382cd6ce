"""Vändåtta in card-table language: whole games for `replay`, and single moves for messages."""

from collections.abc import Iterator
from typing import Any

from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.lane import OVER, READY
from vandsim.sim.engine.seating import is_among
from vandsim.sim.games.narrator import Deed, Narrator
from vandsim.sim.games.vandatta.cards import (
    ANY_CARD,
    EIGHT,
    Cards,
    card_text,
    cards_in,
    holds,
    rank_of,
    single,
    size,
    suit_of,
    text,
    within,
)
from vandsim.sim.games.vandatta.laying import forgets_to_declare
from vandsim.sim.games.vandatta.moves import DRAW, MALFORMED, cards_laid, names_cards, top_laid
from vandsim.sim.games.vandatta.table import CALL, DRAWING, LAID, ROUND_OVER, Rules, Table, hand_of
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.text.cards import ACE, SUIT_NAMES, SUITS
from vandsim.sim.text.spelling import counted


class Narration(Narrator):
    rules: Rules

    def opening(self, table: Table) -> Iterator[Deed]:
        top = card_text(table.top)
        drew = rank_of(table.top) == ACE and self.rules.ace_draws
        ace = ", and everyone but the dealer has drawn for it" if drew else ""
        words = f"Round {table.round + 1}: {top} is turned up{ace}. Seat {table.lead} starts."
        yield Deed(None, "deal", words, [top])

    def turn(self, before: Table) -> int | None:
        return None if before.phase == ROUND_OVER else before.turns + 1

    def between(self, before: Table, now: Table) -> Iterator[Deed]:
        if before.phase == ROUND_OVER:
            yield from self._scoring(before, now)
            return
        if before.phase == READY and before.move != DRAW:
            yield _lay(before.seat, cards_laid(before.move), top_laid(before.move))
        if before.phase == CALL:
            yield Deed(before.seat, "call", f"calls {SUIT_NAMES[before.move]}")
        if before.phase in (CALL, LAID):
            yield from self._after_laying(before, now)
        if before.phase == DRAWING:
            yield from self._reshuffle(before, now)
            # Only the player knows whether a card would have fitted.
            by_choice = " by choice" if before.playable and self.sees(before.seat) else ""
            yield from self._draws(before, now, before.seat, by_choice)
            if now.turns > before.turns:
                yield Deed(before.seat, "pass", "passes")

    def _after_laying(self, before: Table, now: Table) -> Iterator[Deed]:
        seat, laid = before.seat, cards_laid(before.last_lay)
        has_forgotten = forgets_to_declare(snapshot(before), self.rules, laid)
        if has_forgotten:
            yield Deed(seat, "forget", "forgets to declare")
        yield from self._reshuffle(before, now)
        why = "" if has_forgotten else " for ending on a special card"
        yield from self._draws(before, now, seat, why)
        for offset in range(1, before.seats):
            yield from self._draws(before, now, (seat + offset) % before.seats, "")
        if not now.hand[seat]:
            yield Deed(seat, "out", "goes out")

    def _draws(self, before: Table, now: Table, seat: int, why: str) -> Iterator[Deed]:
        if cards := hand_of(now, self.rules, seat) - hand_of(before, self.rules, seat):
            yield self.draw(seat, names(cards), why)

    def _reshuffle(self, before: Table, now: Table) -> Iterator[Deed]:
        if now.reshuffles > before.reshuffles:
            yield Deed(before.seat, "reshuffle", "shuffles the pile into a new stock")

    def _scoring(self, before: Table, now: Table) -> Iterator[Deed]:
        seats = [seat for seat in range(before.seats) if is_among(before.still_in, seat)]
        stuck = ", as nobody can lay or draw" if all(before.hand[seat] for seat in seats) else ""
        yield Deed(None, "round_over", f"Round {before.round + 1} ends{stuck}.")
        for seat in seats:
            points = counted(now.score[seat] - before.score[seat], "point")
            yield Deed(seat, "score", f"scores {points}, for a total of {now.score[seat]}")
            if not is_among(now.still_in, seat):
                yield Deed(seat, "drop_out", "drops out")
        if now.phase != OVER:
            yield from self.opening(now)

    def position(self, table: Table) -> dict[str, Any]:
        is_called = rank_of(table.top) == EIGHT
        suit = SUIT_NAMES[table.called if is_called else suit_of(table.top)]
        hands = [hand_of(table, self.rules, seat) for seat in range(table.seats)]
        return {
            "top": card_text(table.top),
            "suit": None if table.phase == CALL else suit,
            "stock_size": table.stock_size,
            "seats": [
                {
                    "hand": names(hand) if self.sees(seat) else None,
                    "hand_size": size(hand),
                    "total": table.score[seat],
                }
                for seat, hand in enumerate(hands)
            ],
        }

    def holding(self, table: Table, seat: int) -> str:
        if not (hand := hand_of(table, self.rules, seat)):
            return ""
        return f"hand {text(hand)}" if self.sees(seat) else f"{size(hand)} in hand"


def names(cards: Cards) -> list[str]:
    return [card_text(card) for card in cards_in(cards)]


def _lay(seat: int, cards: Cards, top: int) -> Deed:
    """The top card comes last."""
    under = cards - single(top)
    words = f"lays {text(under)} with {card_text(top)} on top" if under else f"lays {text(cards)}"
    return Deed(seat, "lay", words, [*names(under), card_text(top)])


def describe_move(phase: int, move: int) -> str:
    if phase == CALL:
        return f"call {SUIT_NAMES[move]}" if move in SUITS else f"{move}, which is not a suit"
    if move == DRAW:
        return "draw"
    if move == MALFORMED:
        return "a stack that is not of one rank"
    cards, top = within(cards_laid(move), ANY_CARD), top_laid(move)
    if not names_cards(move) or not holds(cards, top):
        return f"{move}, which did not come from lay(card), or from a stack that holds its top card"
    under = cards - single(top)
    return f"lay {text(under)} with {card_text(top)} on top" if under else f"lay {card_text(top)}"


def describe_view(view: View) -> str:
    called = f", {SUIT_NAMES[view.suit]} to follow" if rank_of(view.top) == EIGHT else ""
    drawn = f"; just drew {card_text(view.drawn)}" if view.draws else ""
    return (
        f"round {view.round + 1}; hand {text(view.hand)}{drawn}; "
        f"top card {card_text(view.top)}{called}; {view.stock_size} in the stock"
    )
