"""Vändåtta, as the rest of vandsim sees it."""

from vandsim.sim.game import Game
from vandsim.sim.games.vandatta.options import RULEBOOK

GAME = Game("vandatta", "Vändåtta", RULEBOOK, "greedy", ("draws", "reshuffles"), "points")
