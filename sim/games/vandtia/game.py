"""Vändtia, as the rest of vandsim sees it."""

from vandsim.sim.game import Game
from vandsim.sim.games.vandtia.options import RULEBOOK

GAME = Game("vandtia", "Vändtia", RULEBOOK, "lowest", ("pick_ups", "burns"), "cards left")
