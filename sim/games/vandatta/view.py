"""What a Vändåtta player with perfect memory knows."""

from dataclasses import dataclass

import numpy as np

from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.view import BaseView
from vandsim.sim.games.vandatta.cards import (
    RANKS,
    Cards,
    of_rank,
    rank_mask,
    rank_mates,
    rank_of,
    single,
    size,
    suit_of,
    within,
)
from vandsim.sim.games.vandatta.drawing import (
    draw_ends_turn,
    may_decline,
    may_draw,
    must_follow_ace,
)
from vandsim.sim.games.vandatta.laying import is_legal_rank_call, may_lay
from vandsim.sim.games.vandatta.plays import MOST_PLAYS, write_plays
from vandsim.sim.games.vandatta.table import (
    ACE_STACK,
    CALL,
    CALL_RANK,
    PublicTable,
    Rules,
    Table,
    hand_of,
    pile_of,
    points_of,
)
from vandsim.sim.games.vandatta.turns import all_by_rule_code, debt_of, fitting_on_call
from vandsim.sim.games.vandatta.unseen import recycled_cards, unseen_cards
from vandsim.sim.text.cards import SUITS

MEMORIES = frozenset({"lacks", "fresh", "play_out"})


@dataclass(frozen=True, slots=True, repr=False)
class View(BaseView[Table, Rules]):
    @property
    def hand(self) -> Cards:
        """Your hand."""
        return hand_of(self._game, self._rules, self._game.seat)

    @property
    def playable(self) -> Cards:
        """One of each card that you may lay alone now. Each may also open a stack."""
        return Cards(self._game.playable if self._game.phase == PLAY else 0, 0)

    @property
    def regular_tops(self) -> Cards:
        """The regular cards that can end on top if you lay as many of their rank as you may."""
        hand, openers = self.hand.once & self._rules.stackable, self.playable.once
        tops = hand & rank_mates(openers) | openers & (~rank_mates(hand) | self.hand.twice)
        return self.regular(Cards(tops, 0))

    @property
    def _is_playing(self) -> bool:
        phase = self._game.phase
        return phase == PLAY or (self._rules.limits_aces != 0 and phase == ACE_STACK)

    @property
    def may_decline(self) -> bool:
        """Whether `DRAW` is a legal move."""
        return self._is_playing and may_decline(self._game, self._rules)

    @property
    def may_draw(self) -> bool:
        """Whether declining would bring a card, rather than end your turn."""
        must_lay = must_follow_ace(self._game, self._rules) and self._game.playable != 0
        return may_draw(self._game, self._rules) and not must_lay

    @property
    def draw_ends_turn(self) -> bool:
        """Whether you could lay nothing after drawing now."""
        return draw_ends_turn(self._game, self._rules)

    @property
    def debt(self) -> int:
        """How many cards you must draw unless you lay the top card's rank."""
        return debt_of(self._game, self._rules)

    @property
    def draws(self) -> int:
        """How many cards you have drawn this turn, not counting a debt."""
        return self._game.draws

    @property
    def drawn(self) -> int:
        """The last of them; 0 if there is none."""
        return self._game.drawn

    @property
    def top(self) -> int:
        """The card on top of the pile."""
        return self._game.top

    @property
    def suit(self) -> int:
        """The suit to follow: the top card's, or on a wild card the called one."""
        is_called = rank_of(self._game.top) == self.wild and self._game.phase != CALL
        return self._game.called if is_called else suit_of(self._game.top)

    @property
    def called_rank(self) -> int:
        """The rank that was called on the top card; 0 if none."""
        is_called = rank_of(self._game.top) == self.wild and self._game.phase != CALL
        return self._game.called_rank if self._rules.eight_calls_card and is_called else 0

    @property
    def wild(self) -> int:
        """The rank that calls a suit: 8, unless the rules say otherwise."""
        return self._rules.wild

    @property
    def is_clockwise(self) -> bool:
        """Whether play goes towards the higher seats."""
        return not self._game.anticlockwise

    @property
    def pile(self) -> Cards:
        """The cards in the pile, the top one included."""
        return pile_of(self._game, self._rules)

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw before a reshuffle."""
        return self._game.stock_size

    @property
    def unseen(self) -> Cards:
        """The cards in the stock and the other hands, together."""
        return unseen_cards(self._game, self._rules)

    @property
    def recycled(self) -> Cards:
        """The cards last shuffled into the stock: the whole pack, until the first reshuffle."""
        return recycled_cards(self._game, self._rules)

    @property
    def round(self) -> int:
        """How many rounds have been completed."""
        return self._game.round

    @property
    def round_turns(self) -> int:
        """Turns so far in this round."""
        return self._game.turns - self._game.round_start

    @property
    def _lead_sign(self) -> int:
        return -1 if self._rules.scoring_collect else 1

    def hand_size(self, seat: int) -> int:
        """How many cards a seat has."""
        return size(hand_of(self._game, self._rules, self._at(seat)))

    def total(self, seat: int) -> int:
        """A seat's points from the completed rounds."""
        return self._game.score[self._at(seat)]

    def lacks(self, seat: int) -> int:
        """A mask of the cards that fitted when a seat last drew or passed. It may be a bluff."""
        return self._game.lacks[self._at(seat)]

    def fresh(self, seat: int) -> int:
        """How many of a seat's cards, at most, were taken later and are exempt from `lacks`."""
        return self._game.fresh[self._at(seat)]

    def points(self, rank: int) -> int:
        """What a card of this rank scores if left in hand."""
        return points_of(self._rules, rank)

    def fitting(self, top: int, suit: int) -> int:
        """The mask of the cards that would fit on the card `top`, with `suit` to follow."""
        game, rules = self._game, self._rules
        rank = self.called_rank if top == game.top and suit == self.suit else 0
        usual = fitting_on_call(rules, top, suit, rank)
        if not rules.has_fits:
            return usual
        pile = self.pile if top == game.top else self.pile + single(top)
        table = PublicTable(top, suit, rank, pile, game.stock_size, self.debt, rules)
        return all_by_rule_code(table, usual)

    def regular(self, cards: Cards) -> Cards:
        """Those of `cards` that are neither aces nor wild."""
        return within(cards, self._rules.regulars)

    def may_stack(self, rank: int) -> bool:
        """Whether the rules let several cards of this rank be laid at once."""
        return self._rules.stackable & rank_mask(rank) != 0

    def may_lay(self, cards: Cards, top: int) -> bool:
        """Whether `lay_stack(cards, top)` is a legal move."""
        is_one_rank = not cards - of_rank(cards, rank_of(top))
        return self._is_playing and is_one_rank and may_lay(self._game, self._rules, cards, top)

    def legal_moves(self) -> list[int]:
        """Every legal answer to the decision at hand."""
        game, rules = self._game, self._rules
        if game.phase == CALL:
            return list(SUITS)
        if game.phase == CALL_RANK:
            return [rank for rank in RANKS if is_legal_rank_call(game, rules, rank)]
        room = np.empty(MOST_PLAYS, np.int64)
        listed = write_plays(game, rules, address_of_array(room)) if self._is_playing else 0
        return [int(room[index]) for index in range(listed)]
