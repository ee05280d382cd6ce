"""What a player may see. Strategies are given nothing else."""

from dataclasses import dataclass

from vandsim.sim.engine.view import BaseView
from vandsim.sim.games.pig.table import BANK, ROLL, Rules, Table
from vandsim.sim.games.pig.turns import is_legal


@dataclass(frozen=True, slots=True, repr=False)
class View(BaseView[Table, Rules]):
    @property
    def pot(self) -> int:
        """What you have rolled in this turn."""
        return self._game.pot

    def total(self, seat: int) -> int:
        """What a seat has banked."""
        return self._game.score[self._at(seat)]

    def legal_moves(self) -> list[int]:
        """Every legal answer to the decision at hand."""
        return [move for move in (ROLL, BANK) if is_legal(self._game, self._rules, move)]
