"""Vändåtta's decisions, as they are put to a person."""

from collections.abc import Iterable

from vandsim.sim.games.dialogue import Dialogue
from vandsim.sim.games.vandatta.cards import cards_in, rank_of, single, suit_of
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, top_laid
from vandsim.sim.games.vandatta.table import CALL, CALL_RANK
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.text import answers
from vandsim.sim.text.answers import Answer
from vandsim.sim.text.cards import Card, card_label, suit_label
from vandsim.sim.text.language import _, ngettext


class Questions(Dialogue):
    view: View

    def holding(self, seat: int) -> str:
        view = self.view
        if seat == view.seat and view.hand:
            cards = _("hand {cards}").format(cards=_text(cards_in(view.hand)))
        else:
            cards = _("{number} in hand").format(number=view.hand_size(seat))
        total = view.total(seat)
        points = ngettext("{number} point", "{number} points", total).format(number=total)
        cards = cards if view.is_in(seat) else _("out")
        return f"{cards}; {points}" if view.round else cards

    def middle(self) -> str:
        view = self.view
        if view.called_rank:
            words = _("{top} is on top, with {suit} or {rank} called, and the stock has {stock}.")
        elif rank_of(view.top) == view.wild and self.phase != CALL:
            words = _("{top} is on top, with {suit} called, and the stock has {stock}.")
        else:
            words = _("{top} is on top, and the stock has {stock}.")
        rank = card_label(view.called_rank) if view.called_rank else ""
        return words.format(
            top=_text([view.top]), suit=suit_label(view.suit), rank=rank, stock=view.stock_size
        )

    def question(self) -> str:
        if self.phase == CALL:
            return _("Which suit do you call?")
        if self.phase == CALL_RANK:
            return _("Which rank do you call?")
        if self.view.debt:
            return _("Pass the debt on, or draw {number} cards.").format(number=self.view.debt)
        if self.view.draws:
            return _("You drew {card}. Your move.").format(card=_text([self.view.drawn]))
        return super().question()

    def answer(self, move: int) -> Answer:
        if self.phase == CALL:
            words = _("call {suit}").format(suit=suit_label(move))
            return Answer(move, words, [answers.LAY], suit=move)
        if self.phase == CALL_RANK:
            words = _("call {rank}").format(rank=card_label(move))
            return Answer(move, words, [answers.LAY], [Card(move)])
        if move == DRAW and (self.view.may_draw or self.view.debt):
            return Answer(move, _("draw"), [answers.DRAW, answers.TAKE, answers.PICK_UP])
        if move == DRAW:
            return Answer(move, _("pass"), [answers.NO])
        top = top_laid(move)
        under = list(cards_in(cards_laid(move) - single(top)))
        words = _("lay {cards} with {top} on top") if under else _("lay {top}")
        cards = [Card(rank_of(card), suit_of(card)) for card in (*under, top)]
        return Answer(
            move, words.format(cards=_text(under), top=_text([top])), [answers.LAY], cards
        )


def _text(cards: Iterable[int]) -> str:
    return " ".join(card_label(rank_of(card), suit_of(card)) for card in cards)
