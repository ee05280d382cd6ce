"""What each game's `dialogue.py` fills in: a decision as it is put to a person."""

from abc import ABC, abstractmethod
from typing import Any

from vandsim.sim.engine.mechanics import Mechanics
from vandsim.sim.games.registry import find_game, part_of
from vandsim.sim.text.answers import Answer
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

    def question(self) -> str:
        return _("Your move.")

    def answer(self, move: int) -> Answer:
        return Answer(move, self._mechanics.describe_move(self.phase, move))

    def answers(self) -> list[Answer]:
        return [self.answer(move) for move in self.view.legal_moves()]


def dialogue_for(game: str, table: Any, rules: Any) -> Dialogue:
    """For the seat that is to move. `rules` are encoded."""
    mechanics, module = find_game(game).mechanics, part_of(game, "dialogue", needed_by="play")
    dialogue: Dialogue = module.Questions(mechanics, mechanics.view(table, rules), table.phase)
    return dialogue
