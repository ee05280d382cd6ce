"""Vändåtta's decisions, as they are put to a person."""

from collections.abc import Iterable, Sequence

from vandsim.sim.games.dialogue import Dialogue, not_held
from vandsim.sim.games.vandatta.cards import cards_in, of_rank, rank_of, single, suit_of, within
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
        elif self.called_suit() is not None:
            words = _("{top} is on top, with {suit} called, and the stock has {stock}.")
        else:
            words = _("{top} is on top, and the stock has {stock}.")
        rank = card_label(view.called_rank) if view.called_rank else ""
        return words.format(
            top=_text([view.top]), suit=suit_label(view.suit), rank=rank, stock=view.stock_size
        )

    def called_suit(self) -> int | None:
        view = self.view
        return view.suit if rank_of(view.top) == view.wild and self.phase != CALL else None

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

    def why_not(self, meant: Answer) -> str:
        view, named = self.view, meant.cards
        if self.phase in (CALL, CALL_RANK):
            return self.question()
        hand = [Card(rank_of(card), suit_of(card)) for card in cards_in(view.hand)]
        if lack := not_held(named, hand):
            return lack
        if not named:
            return "" if view.may_decline else _("You must lay a card when you can.")
        if len({card.rank for card in named}) > 1:
            return _("Cards that are laid together must be of one rank.")
        return self._why_not_lay(named, is_all=len(named) == len(hand))

    def _why_not_lay(self, cards: Sequence[Card], *, is_all: bool) -> str:
        view, rank = self.view, cards[0].rank
        fits = view.fitting(view.top, view.suit)
        fitting = {suit_of(card) for card in cards_in(within(of_rank(view.hand, rank), fits))}
        if view.debt and rank != rank_of(view.top):
            return self.question()
        if not any(fitting and card.suit in (None, *fitting) for card in cards):
            words = _("{card} does not go on {top}, with {suit} to follow.")
            return words.format(
                card=card_label(*cards[0]), top=_text([view.top]), suit=suit_label(view.suit)
            )
        if len(cards) > 1 and not view.may_stack(rank):
            return _("Such cards are laid one at a time.")
        if len(cards) > 1 and not any(card.suit in (None, *fitting) for card in cards[:-1]):
            return _("The card that fits must come first, and the top card last.")
        return _("You may not go out on that.") if is_all else _("The rules do not allow it now.")


def _text(cards: Iterable[int]) -> str:
    return " ".join(card_label(rank_of(card), suit_of(card)) for card in cards)
