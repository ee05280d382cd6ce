"""Vändåtta in card-table language: whole games for `replay`, and single moves for messages."""

from collections.abc import Iterator
from typing import Any

from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.lane import OVER, READY, after
from vandsim.sim.engine.seating import is_among
from vandsim.sim.games.narrator import DRAWS, Deed, Narrator, labels, seat_does, seat_name
from vandsim.sim.games.vandatta.cards import (
    ANY_CARD,
    Cards,
    card_text,
    cards_in,
    holds,
    rank_of,
    single,
    size,
    text,
    within,
)
from vandsim.sim.games.vandatta.laying import forgets_to_declare
from vandsim.sim.games.vandatta.moves import DRAW, MALFORMED, cards_laid, names_cards, top_laid
from vandsim.sim.games.vandatta.table import (
    ACE_STACK,
    CALL,
    CALL_RANK,
    DRAWING,
    LAID,
    ROUND_OVER,
    Rules,
    Table,
    hand_of,
)
from vandsim.sim.games.vandatta.turns import public_table
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.options.kinds import ranks_in_words
from vandsim.sim.text.cards import ACE, RANK_NAMES, SUIT_NAMES, SUITS, suit_label
from vandsim.sim.text.language import N_, _, format_number, ngettext


class Narration(Narrator):
    rules: Rules

    def opening(self, table: Table) -> Iterator[Deed]:
        top = card_text(table.top)
        if rank_of(table.top) == ACE and self.rules.ace_draws:
            words = _(
                "Round {round}: {top} is turned up, and everyone but the dealer has drawn for it."
            )
        else:
            words = _("Round {round}: {top} is turned up.")
        words = words.format(round=table.round + 1, top=labels([top]))
        starts = seat_does(table.lead, [_("starts")])
        yield Deed(None, "deal", f"{words} {starts}", [top])

    def turn(self, before: Table) -> int | None:
        return None if before.phase == ROUND_OVER else before.turns + 1

    def between(self, before: Table, now: Table) -> Iterator[Deed]:
        if before.phase == ROUND_OVER:
            yield from self._scoring(before, now)
        elif before.phase == READY and before.move != DRAW:
            yield _lay(before.seat, cards_laid(before.move), top_laid(before.move))
        elif before.phase in (DRAWING, ACE_STACK):
            yield from self._drawing(before, now)
        elif before.phase in (CALL, CALL_RANK, LAID) and now.phase != CALL_RANK:
            if before.phase != LAID:
                yield _call(before.seat, now)
            yield from self._after_laying(before, now)

    def _drawing(self, before: Table, now: Table) -> Iterator[Deed]:
        yield from self._reshuffle(before, now)
        if before.debt:
            yield from self._draws(before, now, before.seat, N_("draws {cards} to pay the debt"))
            return
        # Only the player knows whether a card would have fitted.
        is_choice = (before.playable or before.phase == ACE_STACK) and self.sees(before.seat)
        wording = N_("draws {cards} by choice") if is_choice else DRAWS
        yield from self._draws(before, now, before.seat, wording)
        if now.turns > before.turns:
            yield Deed(before.seat, "pass", _("passes"))

    def _after_laying(self, before: Table, now: Table) -> Iterator[Deed]:
        seat, laid = before.seat, cards_laid(before.last_lay)
        has_forgotten = forgets_to_declare(snapshot(before), self.rules, laid)
        if has_forgotten:
            yield Deed(seat, "forget", _("forgets to declare"))
        yield from self._reshuffle(before, now)
        wording = DRAWS if has_forgotten else N_("draws {cards} for ending on a special card")
        yield from self._draws(before, now, seat, wording)
        if not now.hand[seat]:
            yield Deed(seat, "out", _("goes out"))
        for offset in range(1, before.seats):
            yield from self._draws(before, now, (seat + offset) % before.seats, DRAWS)
        if now.phase != ROUND_OVER:
            yield from self._powers(seat, laid, now)

    def _powers(self, seat: int, laid: Cards, now: Table) -> Iterator[Deed]:
        if laid.once & self.rules.reverse:
            yield Deed(seat, "reverse", _("turns the direction"))
        if laid.once & self.rules.draw_two and now.debt:
            yield Deed(now.seat, "owe", _("owes {number} cards").format(number=now.debt))
        elif laid.once & self.rules.draw_two:
            yield Deed(None, "lapse", _("With nothing to draw, the debt lapses."))
        if laid.once & self.rules.skip:
            yield Deed(seat, "skip", _("skips {who}").format(who=seat_name(after(now, seat))))

    def _draws(self, before: Table, now: Table, seat: int, wording: str) -> Iterator[Deed]:
        if cards := hand_of(now, self.rules, seat) - hand_of(before, self.rules, seat):
            yield self.draw(seat, names(cards), wording)

    def _reshuffle(self, before: Table, now: Table) -> Iterator[Deed]:
        if now.reshuffles > before.reshuffles:
            yield Deed(before.seat, "reshuffle", _("shuffles the pile into a new stock"))

    def _scoring(self, before: Table, now: Table) -> Iterator[Deed]:
        seats = [seat for seat in range(before.seats) if not is_among(before.dropped, seat)]
        if before.passes:
            words = _("Round {round} ends, as nobody can lay or draw.")
        else:
            words = _("Round {round} ends.")
        yield Deed(None, "round_over", words.format(round=before.round + 1))
        for seat in seats:
            yield _score(seat, now.score[seat] - before.score[seat], now.score[seat])
            if is_among(now.dropped, seat):
                yield Deed(seat, "drop_out", _("drops out"))
        if now.phase != OVER:
            yield from self.opening(now)

    def position(self, table: Table) -> dict[str, Any]:
        seen, is_calling = public_table(table, self.rules), table.phase == CALL
        hands = [hand_of(table, self.rules, seat) for seat in range(table.seats)]
        return {
            "top": card_text(table.top),
            "suit": None if is_calling else SUIT_NAMES[seen.suit],
            "called_rank": None if is_calling else RANK_NAMES.get(seen.called_rank),
            "debt": table.debt,
            "clockwise": not table.anticlockwise,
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
        if self.sees(seat):
            return _("hand {cards}").format(cards=labels(names(hand)))
        return _("{number} in hand").format(number=size(hand))


def names(cards: Cards) -> list[str]:
    return [card_text(card) for card in cards_in(cards)]


def _lay(seat: int, cards: Cards, top: int) -> Deed:
    """The top card comes last."""
    under, last = names(cards - single(top)), card_text(top)
    words = _("lays {under} with {top} on top") if under else _("lays {top}")
    return Deed(seat, "lay", words.format(under=labels(under), top=labels([last])), [*under, last])


def _call(seat: int, table: Table) -> Deed:
    suit, rank = suit_label(table.called), table.called_rank
    if not rank:
        return Deed(seat, "call", _("calls {suit}").format(suit=suit))
    words = _("calls {suit} or {rank}").format(suit=suit, rank=ranks_in_words([rank]))
    return Deed(seat, "call", words)


def _score(seat: int, points: int, total: int) -> Deed:
    words = ngettext(
        "scores {points} point, for a total of {total}",
        "scores {points} points, for a total of {total}",
        points,
    )
    return Deed(seat, "score", words.format(points=format_number(points), total=total))


def describe_move(phase: int, move: int) -> str:
    if phase == CALL:
        return f"call {SUIT_NAMES[move]}" if move in SUITS else f"{move}, which is not a suit"
    if phase == CALL_RANK:
        is_rank = move in RANK_NAMES
        return f"call the rank {RANK_NAMES[move]}" if is_rank else f"{move}, which is not a rank"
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
    called = f", {SUIT_NAMES[view.suit]} to follow" if rank_of(view.top) == view.wild else ""
    called += f" or the rank {RANK_NAMES[view.called_rank]}" if view.called_rank else ""
    drawn = f"; just drew {card_text(view.drawn)}" if view.draws else ""
    debt = f"; owes {view.debt} cards" if view.debt else ""
    return (
        f"round {view.round + 1}; hand {text(view.hand)}{drawn}{debt}; "
        f"top card {card_text(view.top)}{called}; {view.stock_size} in the stock"
    )
