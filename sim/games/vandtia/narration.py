"""A game of Vändtia in card-table language, for `replay`."""

from collections.abc import Iterator
from typing import Any

from vandsim.sim.engine.lane import READY, after
from vandsim.sim.games.narrator import Deed, Narrator
from vandsim.sim.games.vandtia.cards import (
    copies,
    ranks_of,
    size,
    stack_size,
    text,
    top_of,
    under_top,
)
from vandsim.sim.games.vandtia.moves import (
    PICK_UP,
    STOP,
    TURN_CARD,
    number_laid,
    rank_laid,
    seat_stacked_on,
)
from vandsim.sim.games.vandtia.pile import stock_size
from vandsim.sim.games.vandtia.table import JUST_DEALT, STACK, SWAP, TAKE, Rules, Table
from vandsim.sim.games.vandtia.turns import has_cards
from vandsim.sim.text.cards import RANK_NAMES
from vandsim.sim.text.spelling import counted

SETTING_UP = (JUST_DEALT, SWAP, STACK)


class Narration(Narrator):
    rules: Rules

    def opening(self, table: Table) -> Iterator[Deed]:
        yield Deed(None, "deal", f"The deal leaves {stock_size(table, self.rules)} in the stock.")

    def turn(self, before: Table) -> int | None:
        if before.phase in SETTING_UP:
            return None
        return before.turns if before.phase == TAKE else before.turns + 1

    def between(self, before: Table, now: Table) -> Iterator[Deed]:
        seat = before.seat
        if before.phase == READY:
            yield from self._turn(before, now)
        elif before.phase == SWAP:
            verb = "keeps" if before.move == before.face_up[seat] else "puts"
            yield Deed(seat, "swap", f"{verb} {text(before.move)} face up", names(before.move))
        elif before.phase == STACK and before.move != STOP:  # to stop is to show that one could
            card, target = copies(rank_laid(before.move)), seat_stacked_on(before.move)
            whose = "their own" if target == seat else f"seat {target}'s"
            yield Deed(seat, "stack", f"stacks {text(card)} on {whose} face-up card", names(card))
            yield from self._refill(seat, now.hand[seat] + card - before.hand[seat])
        elif before.phase == TAKE:
            card = copies(before.move)
            yield Deed(seat, "take", f"takes the face-up {text(card)}", names(card))
        if before.phase in SETTING_UP and now.phase not in SETTING_UP:
            yield Deed(None, "start", f"Seat {now.starter} starts.")

    def _turn(self, before: Table, now: Table) -> Iterator[Deed]:
        seat, move, hand = before.seat, before.move, before.hand[before.seat]
        cards = copies(rank_laid(move), number_laid(move)) if move != PICK_UP else 0
        is_picked_up = now.pick_ups > before.pick_ups
        if move == TURN_CARD:
            cards = _in_sight(now, seat) - _in_sight(before, seat)
            action, what = ("chance", "the chance card") if hand else ("hidden", "a hidden card")
            yield Deed(seat, action, f"turns {what} ({text(cards)})", names(cards))
        elif cards:
            source = "" if hand else " from the face-up cards"
            yield Deed(seat, "lay", f"lays {text(cards)}{source}", names(cards))
        if is_picked_up:
            pile = before.pile + cards
            if cards & before.accepts:
                yield Deed(seat, "no_finish", "may not go out on it")
            yield Deed(seat, "pick_up", f"picks up {counted(size(pile), 'card')}", names(pile))
            return
        if hand and move != TURN_CARD:
            yield from self._refill(seat, now.hand[seat] + cards - hand)
        yield from self._effects(before, now, cards)

    def _refill(self, seat: int, cards: int) -> Iterator[Deed]:
        if cards:
            yield self.draw(seat, names(cards))

    def _effects(self, before: Table, now: Table, cards: int) -> Iterator[Deed]:
        seat, is_burnt = before.seat, now.burns > before.burns
        is_out = not has_cards(now, seat)
        if is_burnt:
            yield Deed(seat, "burn", "burns the pile", names(before.pile + cards))
        elif now.following != before.following:
            yield Deed(seat, "reverse", "turns the direction")
        if (
            not is_burnt
            and cards & self.rules.skip
            and (is_out or not cards & self.rules.play_again)
        ):
            yield Deed(seat, "skip", f"skips seat {after(now, seat)}")
        if is_out:
            yield Deed(seat, "out", "goes out")

    def position(self, table: Table) -> dict[str, Any]:
        return {
            "pile": names(table.pile),
            "top": RANK_NAMES[table.top] if table.pile else None,
            "stock_size": stock_size(table, self.rules),
            "seats": [
                {
                    "hand": names(table.hand[seat]) if self.sees(seat) else None,
                    "hand_size": size(table.hand[seat]),
                    "face_up": names(table.face_up[seat]),
                    "hidden": _stack_names(table.hidden[seat]) if self.watcher is None else None,
                    "hidden_size": stack_size(table.hidden[seat]),
                }
                for seat in range(table.seats)
            ],
        }

    def holding(self, table: Table, seat: int) -> str:
        hand, face_up, hidden = table.hand[seat], table.face_up[seat], table.hidden[seat]
        parts = (
            hand and (f"hand {text(hand)}" if self.sees(seat) else f"{size(hand)} in hand"),
            face_up and f"face up {text(face_up)}",
            hidden and self._hidden(hidden),
        )
        return "; ".join(part for part in parts if isinstance(part, str))

    def _hidden(self, stack: int) -> str:
        if self.watcher is None:
            return f"hidden {' '.join(_stack_names(stack))}"
        return f"{stack_size(stack)} hidden"


def names(cards: int) -> list[str]:
    return [RANK_NAMES[rank] for rank in ranks_of(cards)]


def _stack_names(stack: int) -> list[str]:
    """The next to be turned comes first."""
    return [RANK_NAMES[top_of(stack)], *_stack_names(under_top(stack))] if stack else []


def _in_sight(table: Table, seat: int) -> int:
    """The places where a card that is turned can end up."""
    return table.hand[seat] + table.pile + table.burnt
