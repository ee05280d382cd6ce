"""What a Vändtia player with perfect memory knows."""

from dataclasses import dataclass

import numpy as np

from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.view import BaseView
from vandsim.sim.games.vandtia.between_turns import is_legal_take
from vandsim.sim.games.vandtia.cards import (
    RANKS,
    copies,
    count,
    lowest_rank,
    only,
    size,
    stack_size,
)
from vandsim.sim.games.vandtia.memory import unseen_cards
from vandsim.sim.games.vandtia.moves import (
    STOP,
    exchange_for,
    lay,
    stack_on,
    take_cards,
)
from vandsim.sim.games.vandtia.pile import (
    accepted_on,
    burns,
    fitting,
    is_covering,
    ranks_that_fit,
    stock_size,
    with_play,
)
from vandsim.sim.games.vandtia.plays import MOST_PLAYS, write_plays
from vandsim.sim.games.vandtia.set_up import stackable
from vandsim.sim.games.vandtia.table import (
    CUT_IN,
    FOLLOW,
    STACK,
    STUCK,
    SWAP,
    SWAP_AGAIN,
    TAKE,
    Rules,
    Table,
    strongest,
    weakest,
)
from vandsim.sim.games.vandtia.turns import (
    cards_left,
    may_pass,
    may_pick_up,
    may_turn_card,
    owed,
)

MEMORIES = frozenset({"known", "lacks", "fresh", "unseen", "play_out"})


@dataclass(frozen=True, slots=True, repr=False)
class View(BaseView[Table, Rules]):
    @property
    def hand(self) -> int:
        """Your hand."""
        return self._game.hand[self._game.seat]

    @property
    def face_up(self) -> int:
        """Your face-up cards."""
        return self._game.face_up[self._game.seat]

    @property
    def playable(self) -> int:
        """The cards that you may lay now, from your hand or else from your face-up cards."""
        phase = self._game.phase
        return self._game.playable if phase in (PLAY, FOLLOW, CUT_IN) else 0

    @property
    def may_pick_up(self) -> bool:
        """Whether `PICK_UP` is a legal move."""
        return self._is_turn and may_pick_up(self._game, self._rules)

    @property
    def may_turn_card(self) -> bool:
        """Whether `TURN_CARD` is a legal move."""
        return self._is_turn and may_turn_card(self._game, self._rules)

    @property
    def may_pass(self) -> bool:
        """Whether `PASS` is a legal move."""
        return self._is_turn and may_pass(self._game, self._rules)

    @property
    def is_covering(self) -> bool:
        """Whether you must cover the card that you have just laid."""
        return self._is_turn and is_covering(self._game, self._rules)

    @property
    def stacks(self) -> int:
        """In `stack` and `exchange`: your face-up cards that do not lie alone."""
        return self._game.stacks[self._game.seat] if self._game.phase in (STACK, SWAP_AGAIN) else 0

    @property
    def pile(self) -> int:
        """The cards in the pile."""
        return self._game.pile

    @property
    def top(self) -> int:
        """The rank on top of the pile; 0 if it is empty."""
        return self._game.top

    @property
    def run(self) -> int:
        """How many cards of that rank lie on top in an unbroken run."""
        return self._game.run if self._game.pile else 0

    @property
    def accepts(self) -> int:
        """The mask of the ranks that may go on the pile."""
        return fitting(self._game, self._rules)

    @property
    def burnt(self) -> int:
        """The cards that have left the game."""
        return self._game.burnt

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
        return stock_size(self._game, self._rules)

    @property
    def unseen(self) -> int:
        """The cards that you cannot place: in the stock, hidden, or unknown in other hands."""
        return unseen_cards(self._game, self._rules)

    def face_up_of(self, seat: int) -> int:
        """A seat's face-up cards."""
        return self._game.face_up[self._at(seat)]

    def hand_size(self, seat: int) -> int:
        """How many cards a seat has in hand."""
        return size(self._game.hand[self._at(seat)])

    def hidden_size(self, seat: int) -> int:
        """How many hidden cards a seat has."""
        return stack_size(self._game.hidden[self._at(seat)])

    def cards_left(self, seat: int) -> int:
        """How many cards a seat has in all."""
        return cards_left(self._game, self._at(seat))

    def known(self, seat: int) -> int:
        """The cards that everybody saw go into a seat's hand, and has not seen leave it."""
        return self._game.known[self._at(seat)]

    def lacks(self, seat: int) -> int:
        """A mask of ranks that the rest of a seat's hand has been shown not to hold."""
        return self._game.lacks[self._at(seat)]

    def fresh(self, seat: int) -> int:
        """How many of a seat's hand cards, at most, were drawn later and so escape `lacks`."""
        return self._game.fresh[self._at(seat)]

    def stackable(self, seat: int) -> int:
        """In `stack`: your hand cards that may go on a seat's face-up cards."""
        return stackable(self._game, self._rules, self._at(seat))

    def weakest(self, cards: int) -> int:
        """The weakest rank among `cards` under the rules in force; 0 if there are none."""
        return weakest(cards, self._rules)

    def strongest(self, cards: int) -> int:
        """The strongest rank among `cards` under the rules in force; 0 if there are none."""
        return strongest(cards, self._rules)

    def is_special(self, rank: int) -> bool:
        """Whether a rank resets, burns or is transparent."""
        return copies(rank, 1) & self._rules.special != 0

    def burns(self, rank: int, number: int) -> bool:
        """Whether laying `number` cards of `rank` would burn the pile."""
        return burns(self._game, self._rules, rank, number, self.stock_size)

    def accepts_after(self, rank: int) -> int:
        """The mask of the ranks that could follow if you laid `rank` and nothing burnt."""
        game, rules, stock = self._game, self._rules, self.stock_size
        table = with_play(game, rules, rank, 1, stock - owed(rules, size(self.hand) - 1, stock))
        return ranks_that_fit(table, accepted_on(rank, copies(rank, 1), game.accepts, rules))

    def legal_moves(self) -> list[int]:
        """Every legal answer to the decision at hand."""
        if self._is_turn:
            room = np.empty(MOST_PLAYS, np.int64)
            listed = write_plays(self._game, self._rules, address_of_array(room))
            return [int(room[index]) for index in range(listed)]
        if self._game.phase == SWAP:
            return swaps(self.hand + self.face_up, self._rules.table_cards)
        moves = [STOP][:0]
        for rank in RANKS:
            self._add_moves_of(rank, moves)
        if self._may_stop:
            moves.append(STOP)
        return moves

    def _add_moves_of(self, rank: int, moves: list[int]) -> None:
        game, rules, most = self._game, self._rules, count(self.playable, rank)
        if most:
            for number in range(most if game.phase == CUT_IN else 1, most + 1):
                moves.append(lay(rank, number))
        elif game.phase == STACK:
            for seat in range(self.seats):
                if count(self.stackable(seat), rank):
                    moves.append(stack_on(seat, rank))
        elif game.phase == TAKE:
            for number in range(1, count(self.face_up, rank) + 1):
                if is_legal_take(game, rules, take_cards(rank, number)):
                    moves.append(take_cards(rank, number))
        elif rules.swap_again and game.phase == SWAP_AGAIN and count(self.hand, rank):
            self._add_exchanges_of(rank, moves)

    def _add_exchanges_of(self, given: int, moves: list[int]) -> None:
        for taken in RANKS:
            if count(self.face_up - self.stacks, taken):
                moves.append(exchange_for(given, taken, 1))
            if count(self.stacks, taken):
                moves.append(exchange_for(given, taken, count(self.stacks, taken)))

    @property
    def _may_stop(self) -> bool:
        if self._game.phase == TAKE:
            return self._rules.take_is_optional != 0
        return self._game.phase in (STACK, SWAP_AGAIN, FOLLOW, CUT_IN)

    @property
    def _is_turn(self) -> bool:
        return self._game.phase in (PLAY, STUCK)


def swaps(cards: int, number: int) -> list[int]:
    """Every distinct choice of `number` cards from the set."""
    choices = [0]
    while cards:
        rank = lowest_rank(cards)
        for index in range(len(choices)):
            for taken in range(min(count(cards, rank), number - size(choices[index]))):
                choices.append(choices[index] + copies(rank, taken + 1))
        cards &= ~only(rank)
    return [choice for choice in choices if size(choice) == number]
