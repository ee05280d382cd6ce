"""What a Vändtia player with perfect memory knows."""

from dataclasses import dataclass

from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.view import BaseView
from vandsim.sim.games.vandtia.cards import RANKS, copies, count, size, stack_size
from vandsim.sim.games.vandtia.memory import unseen_cards
from vandsim.sim.games.vandtia.moves import PICK_UP, STOP, TURN_CARD, lay, stack_on
from vandsim.sim.games.vandtia.set_up import stackable
from vandsim.sim.games.vandtia.table import (
    STACK,
    STUCK,
    SWAP,
    TAKE,
    Rules,
    Table,
    strongest,
    weakest,
)
from vandsim.sim.games.vandtia.turns import (
    accepted_on,
    cards_left,
    may_pick_up,
    may_turn_card,
    stock_size,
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
        return self._game.playable if self._game.phase == PLAY else 0

    @property
    def may_pick_up(self) -> bool:
        """Whether `PICK_UP` is a legal move."""
        return self._is_turn and may_pick_up(self._game, self._rules)

    @property
    def may_turn_card(self) -> bool:
        """Whether `TURN_CARD` is a legal move."""
        return self._is_turn and may_turn_card(self._game, self._rules)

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
        return self._game.accepts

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
        """Whether a rank goes on anything: it resets, burns or is transparent."""
        return copies(rank, 1) & self._rules.special != 0

    def accepts_after(self, rank: int) -> int:
        """The mask of the ranks that could follow if you laid `rank` and nothing burnt."""
        return accepted_on(rank, copies(rank, 1), self._game.accepts, self._rules)

    def legal_moves(self) -> list[int]:
        """Every legal answer to the decision at hand."""
        phase = self._game.phase
        if phase == SWAP:
            return swaps(self.hand + self.face_up, self._rules.table_cards)
        moves = []
        for rank in RANKS:
            for number in range(count(self.playable, rank)):
                moves.append(lay(rank, number + 1))
            for seat in range(self.seats if phase == STACK else 0):
                if count(self.stackable(seat), rank):
                    moves.append(stack_on(seat, rank))
            if phase == TAKE and count(self.face_up, rank):
                moves.append(rank)
        if phase == STACK:
            moves.append(STOP)
        if self.may_turn_card:
            moves.append(TURN_CARD)
        if self.may_pick_up:
            moves.append(PICK_UP)
        return moves

    @property
    def _is_turn(self) -> bool:
        return self._game.phase in (PLAY, STUCK)


def swaps(cards: int, number: int) -> list[int]:
    """Every distinct choice of `number` cards from the set."""
    choices = [0]
    for rank in RANKS:
        for index in range(len(choices)):
            for taken in range(min(count(cards, rank), number - size(choices[index]))):
                choices.append(choices[index] + copies(rank, taken + 1))
    return [choice for choice in choices if size(choice) == number]
