"""A skilled player: `master` with a few slips, who never draws on purpose to hoard cards."""

from vandsim.sim.engine.consulting import HASTILY, PLAINLY
from vandsim.strategies.vandatta import View, master

DEFAULTS = {"mistakes": 0.03}
NETWORK = master.NETWORK


def play(view: View) -> int:
    return master.play_in_manner(view, PLAINLY + HASTILY)


call = call_rank = play_ace_stack = master.choose
