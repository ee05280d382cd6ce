"""What each game's `dialogue.py` fills in: a decision as it is put to a person."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from vandsim.sim.engine.mechanics import Mechanics
from vandsim.sim.games.narrator import seat_name
from vandsim.sim.games.registry import find_game, part_of
from vandsim.sim.text.answers import Answer
from vandsim.sim.text.cards import Card, card_label
from vandsim.sim.text.language import _


class Dialogue(ABC):
    """The words for one decision. They are made from the view, so no hidden card can show.

    A decision or move for which a game has no words gets the plain ones of its `Mechanics`.
    """

    def __init__(self, mechanics: Mechanics, view: Any, phase: int) -> None:
        self._mechanics, self.view, self.phase = mechanics, view, phase

    @abstractmethod
    def holding(self, seat: int) -> str:
        """What the player knows of a seat's cards."""

    @abstractmethod
    def middle(self) -> str:
        """The pile and the stock, in a sentence or two."""

    def table_lines(self, notes: Mapping[int, str] | None = None) -> list[str]:
        """The whole position: the others from the left, the middle, and the player's own cards.

        `notes` stand in brackets after the names of their seats.
        """
        own, seats = self.view.seat, self.view.seats

        def line(seat: int) -> str:
            note = f" ({notes[seat]})" if notes and seat in notes else ""
            return f"{seat_name(seat, subject=True)}{note}: {self.holding(seat)}"

        others = [line((own + offset) % seats) for offset in range(1, seats)]
        return [*others, self.middle(), *filter(None, [self.who_follows()]), line(own)]

    def who_follows(self) -> str:
        """A sentence, unless the next player is the one on the left."""
        view = self.view
        if view.next_seat == (view.seat + 1) % view.seats:
            return ""
        return _("{who} plays after you.").format(who=seat_name(view.next_seat, subject=True))

    def known(self, seat: int) -> Sequence[Card]:
        """The cards that everybody has seen go into a seat's hand."""
        return ()

    def called_suit(self) -> int | None:
        """The suit to follow, if it was called instead of shown by the top card."""
        return None

    def question(self) -> str:
        return _("Your move.")

    def answer(self, move: int) -> Answer:
        return Answer(move, self._mechanics.describe_move(self.phase, move))

    def answers(self) -> list[Answer]:
        return [self.answer(move) for move in self.view.legal_moves()]

    def why_not(self, meant: Answer) -> str:
        """Why no legal move is what the person meant. It is empty if no cause stands out."""
        return ""


def not_held(named: Iterable[Card], held: Iterable[Card]) -> str:
    """A sentence about the first of the `named` cards that the player has too few of, if any."""
    own = list(held)
    for card, wanted in Counter(named).items():
        number = sum(card in (each, Card(each.rank)) for each in own)
        if number < wanted:
            words = _("You have only {number} of {card}.") if number else _("You have no {card}.")
            return words.format(number=number, card=card_label(*card))
    return ""


def dialogue_for(game: str, table: Any, rules: Any) -> Dialogue:
    """For the seat that is to move. `rules` are encoded."""
    mechanics, module = find_game(game).mechanics, part_of(game, "dialogue", needed_by="play")
    dialogue: Dialogue = module.Questions(mechanics, mechanics.view(table, rules), table.phase)
    return dialogue
