"""The toolkit for Pig."""

from vandsim.sim.games.pig.game import BANK, ROLL, View

__all__ = ["BANK", "ROLL", "View"]
