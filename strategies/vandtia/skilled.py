"""A skilled player: `master` with a few slips, who weighs fewer moves in full."""

from vandsim.sim.engine.consulting import HASTILY, consult
from vandsim.strategies.vandtia import View, master

DEFAULTS = {"mistakes": 0.03}
NETWORK = master.NETWORK


def play(view: View) -> int:
    return master.play_in_manner(view, HASTILY)


def choose(view: View) -> int:
    return consult(view, HASTILY)


swap = stack = exchange = stuck = take = follow = cut_in = choose
