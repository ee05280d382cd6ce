"""The toolkit: all that a strategy for Pig needs to import."""

from vandsim.sim.games.pig.table import BANK, ROLL
from vandsim.sim.games.pig.view import View

__all__ = ["BANK", "ROLL", "View"]
