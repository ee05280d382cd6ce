"""Vändtia's decisions, as they are put to a person."""

from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.dialogue import Dialogue, not_held
from vandsim.sim.games.narrator import seat_name
from vandsim.sim.games.vandtia import moves
from vandsim.sim.games.vandtia.cards import copies, count, ranks_of, size
from vandsim.sim.games.vandtia.table import CUT_IN, FOLLOW, STACK, STUCK, SWAP, SWAP_AGAIN, TAKE
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.text import answers
from vandsim.sim.text.answers import Answer
from vandsim.sim.text.cards import Card, card_label
from vandsim.sim.text.language import N_, _, listed

QUESTIONS = {
    STACK: N_("You may stack a hand card on a face-up card of its rank."),
    SWAP_AGAIN: N_("You may exchange a hand card for a face-up one."),
    STUCK: N_("You have nothing that fits."),
    TAKE: N_("Which face-up card do you take with the pile?"),
    FOLLOW: N_("You drew the rank that you laid. Do you add it?"),
    CUT_IN: N_("You can burn the pile out of turn. Do you cut in?"),
}
REFUSALS = {
    STACK: N_("stop stacking"),
    SWAP_AGAIN: N_("do not exchange"),
    TAKE: N_("take none"),
    FOLLOW: N_("add nothing"),
    CUT_IN: N_("do not cut in"),
}
LAYS = {FOLLOW: N_("add {cards}"), CUT_IN: N_("cut in with {cards}")}


class Questions(Dialogue):
    view: View

    def holding(self, seat: int) -> str:
        view, parts = self.view, []
        hand, known = view.hand_size(seat), view.hand if seat == view.seat else view.known(seat)
        if hand and size(known) == hand:
            parts.append(_("hand {cards}").format(cards=_text(known)))
        elif known:
            seen = _("{number} in hand, among them {cards}")
            parts.append(seen.format(number=hand, cards=_text(known)))
        elif hand:
            parts.append(_("{number} in hand").format(number=hand))
        if view.face_up_of(seat):
            parts.append(_("face up {cards}").format(cards=_text(view.face_up_of(seat))))
        if view.hidden_size(seat):
            parts.append(_("{number} hidden").format(number=view.hidden_size(seat)))
        return "; ".join(parts) or _("out")

    def middle(self) -> str:
        view = self.view
        if not view.pile:
            return _("The pile is empty, and the stock has {stock}.").format(stock=view.stock_size)
        run = copies(view.top, view.run)
        words = _("The pile has {top}, and the stock has {stock}.")
        if below := view.pile - run:
            words = _("The pile has {top} on top and also {cards}, and the stock has {stock}.")
        return words.format(top=_text(run), cards=_text(below), stock=view.stock_size)

    def known(self, seat: int) -> list[Card]:
        return _cards(self.view.known(seat))

    def question(self) -> str:
        if self.phase == SWAP:
            return _("Which {number} of {cards} do you put face up?").format(
                number=size(self.view.face_up), cards=_text(self.view.hand + self.view.face_up)
            )
        if self.phase in QUESTIONS:
            return _(QUESTIONS[self.phase])
        return _("You must cover your card.") if self.view.is_covering else super().question()

    def answer(self, move: int) -> Answer:
        if self.phase == SWAP:
            words = _("put {cards} face up").format(cards=_text(move))
            return Answer(move, words, [answers.LAY, answers.EXCHANGE], _cards(move))
        if move == moves.PICK_UP:
            return Answer(move, _("pick up the pile"), [answers.PICK_UP, answers.TAKE])
        if move == moves.TURN_CARD:
            words = _("turn the chance card") if self.view.hand else _("turn a hidden card")
            return Answer(move, words, [answers.TURN, answers.DRAW, answers.TAKE, answers.LAY])
        if move in (moves.STOP, moves.PASS):
            return Answer(move, _(REFUSALS.get(self.phase, N_("pass"))), [answers.NO])
        return self._naming_cards(move, moves.rank_laid(move))

    def why_not(self, meant: Answer) -> str:
        view, named = self.view, [Card(card.rank) for card in meant.cards]
        if lack := not_held(named, _cards(view.hand) + _cards(view.face_up)):
            return lack
        if self.phase == SWAP:
            return _("Name {number} cards.").format(number=size(view.face_up))
        if self.phase not in (PLAY, STUCK):
            return self.question()
        if named:
            return self._why_not_lay(named)
        if answers.PICK_UP in meant.verbs or answers.TAKE in meant.verbs:
            return _("You must lay a card when you can.") if view.pile else _("The pile is empty.")
        if answers.NO in meant.verbs:
            return _("You may not pass.")
        return _("You may not turn a card now.")

    def _why_not_lay(self, cards: list[Card]) -> str:
        view, rank = self.view, cards[0].rank
        if len(set(cards)) > 1:
            return _("Cards that are laid together must be of one rank.")
        if view.hand and count(view.hand, rank) < len(cards):
            return _("Your face-up cards must wait until your hand is empty.")
        if not count(view.accepts, rank):
            words = _("{card} does not go on {top}.") if view.pile else _("{card} may not lead.")
            return words.format(card=card_label(rank), top=view.pile and card_label(view.top))
        allowed = [each.words for each in self.answers() if each.cards]
        return _("The rules let you {moves}.").format(moves=listed(allowed, "or")) * bool(allowed)

    def _naming_cards(self, move: int, rank: int) -> Answer:
        if self.phase == STACK:
            seat = moves.seat_stacked_on(move)
            words = _("stack {card} on {who}")
            if seat == self.view.seat:
                words = _("stack {card} on your own")
            words = words.format(card=card_label(rank), who=seat_name(seat))
            return Answer(move, words, [answers.LAY], [Card(rank)], seat=seat)
        if self.phase == SWAP_AGAIN:
            taken = copies(*moves.place_taken(move))
            words = _("exchange {card} for {cards}").format(
                card=card_label(rank), cards=_text(taken)
            )
            return Answer(move, words, [answers.EXCHANGE], [Card(rank), *_cards(taken)])
        if self.phase == TAKE:
            cards = copies(rank, moves.number_taken(move))
            words = _("take {cards}").format(cards=_text(cards))
            return Answer(move, words, [answers.TAKE, answers.PICK_UP], _cards(cards))
        cards = copies(rank, moves.number_laid(move))
        words = _(LAYS.get(self.phase, N_("lay {cards}"))).format(cards=_text(cards))
        return Answer(move, words, [answers.LAY], _cards(cards))


def _cards(cards: int) -> list[Card]:
    return [Card(rank) for rank in ranks_of(cards)]


def _text(cards: int) -> str:
    return " ".join(card_label(rank) for rank in ranks_of(cards))
