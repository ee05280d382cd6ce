"""A game of Vändtia in card-table language, for `replay`."""

from collections.abc import Iterator
from typing import Any

from vandsim.sim.engine.lane import READY, after
from vandsim.sim.games.narrator import Deed, Narrator, seat_does, seat_name
from vandsim.sim.games.vandtia.cards import (
    copies,
    count,
    ranks_of,
    size,
    stack_size,
    top_of,
    under_top,
)
from vandsim.sim.games.vandtia.moves import (
    STOP,
    TURN_CARD,
    number_taken,
    place_taken,
    rank_laid,
    seat_stacked_on,
)
from vandsim.sim.games.vandtia.pile import fitting, is_covering, stock_size
from vandsim.sim.games.vandtia.table import (
    CUT_IN,
    FOLLOW,
    JUST_DEALT,
    PASSING,
    STACK,
    SWAP,
    SWAP_AGAIN,
    TAKE,
    Rules,
    Table,
)
from vandsim.sim.games.vandtia.turns import has_cards, number_allowed, plays_again
from vandsim.sim.text.cards import RANK_NAMES, card_label
from vandsim.sim.text.language import _, ngettext

SETTING_UP = (JUST_DEALT, SWAP, STACK, SWAP_AGAIN)


class Narration(Narrator):
    """A player who declines is not told of, since that would show what they could have done."""

    rules: Rules

    def opening(self, table: Table) -> Iterator[Deed]:
        words = _("The deal leaves {number} in the stock.")
        yield Deed(None, "deal", words.format(number=stock_size(table, self.rules)))

    def turn(self, before: Table) -> int | None:
        if before.phase in SETTING_UP:
            return None
        return before.turns if before.phase == TAKE else before.turns + 1

    def between(self, before: Table, now: Table) -> Iterator[Deed]:
        seat, phase, is_declined = before.seat, before.phase, before.move == STOP
        if phase in SETTING_UP:
            yield from () if is_declined else self._set_up(before, now)
            yield from () if now.phase in SETTING_UP else self._start(now)
        elif phase == READY:
            yield from self._turn(before, now)
        elif phase == TAKE and not is_declined:
            cards = copies(rank_laid(before.move), number_taken(before.move))
            yield _deed(seat, "take", _("takes the face-up {cards}"), cards)
        elif phase == FOLLOW and is_declined:
            yield from self._powers(before, now, before.top, before.so_far)
        elif phase == CUT_IN and not is_declined:
            yield Deed(seat, "cut_in", _("cuts in"))
            yield from self._refill(before.due_seat, _dealt(now, before.dealt))
        elif phase == PASSING:
            yield Deed(seat, "pass", _("passes"))
            yield from self._refill(seat, _dealt(now, before.dealt))

    def _set_up(self, before: Table, now: Table) -> Iterator[Deed]:
        seat, move, card = before.seat, before.move, copies(rank_laid(before.move))
        if before.phase == SWAP:
            is_kept = move == before.face_up[seat]
            words = _("keeps {cards} face up") if is_kept else _("puts {cards} face up")
            yield _deed(seat, "swap", words, move)
        elif before.phase == STACK:
            words = _("stacks {cards} on a face-up card in front of {who}")
            if seat_stacked_on(move) == seat:
                words = _("stacks {cards} on their own face-up card")
            yield _deed(seat, "stack", words, card, who=seat_name(seat_stacked_on(move)))
            yield from self._refill(seat, now.hand[seat] + card - before.hand[seat])
        elif before.phase == SWAP_AGAIN:
            yield _deed(seat, "exchange", _("puts {cards} face up"), card)
            yield _deed(seat, "take", _("takes the face-up {cards}"), copies(*place_taken(move)))

    def _start(self, now: Table) -> Iterator[Deed]:
        if now.pile:
            yield _deed(None, "starter_card", _("The {cards} starts the pile."), now.pile)
        elif now.burnt:
            words = _("The {cards} that would start the pile leaves the game.")
            yield _deed(None, "starter_card", words, now.burnt)
        yield Deed(None, "start", seat_does(now.starter, [_("starts")]))

    def _turn(self, before: Table, now: Table) -> Iterator[Deed]:
        seat, rank, number = before.seat, rank_laid(before.move), number_allowed(before, self.rules)
        is_turned = before.move == TURN_CARD
        is_chance = is_turned and before.hand[seat] != 0
        if is_chance:
            rank, number = before.deck[before.dealt], 1
            yield _deed(seat, "chance", _("turns the chance card ({cards})"), copies(rank))
        elif is_turned:
            rank, number = top_of(before.hidden[seat]), 1
            yield _deed(seat, "hidden", _("turns a hidden card ({cards})"), copies(rank))
        else:
            yield from self._laying(before, rank, number)
        pile, is_picked_up = before.pile + copies(rank, number), now.pick_ups > before.pick_ups
        if is_picked_up:
            if count(fitting(before, self.rules), rank) if is_turned else number:
                yield Deed(seat, "no_finish", _("may not go out on it"))
            words = ngettext("picks up {number} card", "picks up {number} cards", size(pile))
            yield _deed(seat, "pick_up", words, pile, number=size(pile))
        yield from self._refill(seat, _dealt(now, before.dealt + is_chance))
        if now.burns > before.burns:
            yield _deed(seat, "burn", _("burns the pile"), pile)
        elif not is_picked_up and now.phase != FOLLOW:
            yield from self._powers(before, now, rank, before.so_far + number)
        if not has_cards(now, seat):
            yield Deed(seat, "out", _("goes out"))

    def _laying(self, before: Table, rank: int, number: int) -> Iterator[Deed]:
        seat = before.seat
        from_hand = min(number, count(before.hand[seat], rank))
        if from_hand:
            words = (
                _("covers with {cards}") if is_covering(before, self.rules) else _("lays {cards}")
            )
            words = _("follows with {cards}") if before.so_far else words
            yield _deed(seat, "lay", words, copies(rank, from_hand))
        if number > from_hand:
            words = _("lays {cards} from the face-up cards")
            yield _deed(seat, "lay", words, copies(rank, number - from_hand))

    def _refill(self, seat: int, cards: int) -> Iterator[Deed]:
        if cards:
            yield self.draw(seat, names(cards))

    def _powers(self, before: Table, now: Table, rank: int, number: int) -> Iterator[Deed]:
        """What a play that did not burn does to the order of play."""
        rules, seat, is_out = self.rules, before.seat, not has_cards(now, before.seat)
        if now.following != before.following:
            yield Deed(seat, "reverse", _("turns the direction"))
        if copies(rank) & rules.skip and (is_out or not plays_again(rules, copies(rank), False)):
            skipped, left = seat, number if rules.effects_per_card else 1
            while left:
                skipped = after(now, skipped)
                if skipped != seat or not is_out:
                    yield Deed(seat, "skip", _("skips {who}").format(who=seat_name(skipped)))
                    left -= 1

    def position(self, table: Table) -> dict[str, Any]:
        return {
            "pile": names(table.pile),
            "top": RANK_NAMES[table.top] if table.pile else None,
            "cover_due": is_covering(table, self.rules) and table.phase != FOLLOW,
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
        in_hand = _("hand {cards}") if self.sees(seat) else _("{number} in hand")
        face_down = _("hidden {cards}") if self.watcher is None else _("{number} hidden")
        parts = (
            hand and in_hand.format(cards=_labels(ranks_of(hand)), number=size(hand)),
            face_up and _("face up {cards}").format(cards=_labels(ranks_of(face_up))),
            hidden
            and face_down.format(cards=_labels(_unstacked(hidden)), number=stack_size(hidden)),
        )
        return "; ".join(part for part in parts if isinstance(part, str))


def names(cards: int) -> list[str]:
    return [RANK_NAMES[rank] for rank in ranks_of(cards)]


def _labels(ranks: list[int]) -> str:
    return " ".join(map(card_label, ranks))


def _deed(doer: int | None, action: str, words: str, cards: int, **places: object) -> Deed:
    return Deed(doer, action, words.format(cards=_labels(ranks_of(cards)), **places), names(cards))


def _unstacked(stack: int) -> list[int]:
    """The next to be turned comes first."""
    return [top_of(stack), *_unstacked(under_top(stack))] if stack else []


def _stack_names(stack: int) -> list[str]:
    return [RANK_NAMES[rank] for rank in _unstacked(stack)]


def _dealt(table: Table, first: int) -> int:
    """The cards that have left the deck, from the place `first` on."""
    return sum(copies(table.deck[place]) for place in range(first, table.dealt))
