"""A skilled player: `master` with a few slips, who weighs fewer moves in full.

Two `master`s may hand the same high cards back and forth for hundreds of turns, since whoever
gives way does worse. No person would, so in a long game it plays more and more turns as `casual`.
"""

from vandsim.sim.engine.consulting import HASTILY, consult
from vandsim.strategies.vandtia import View, casual, master

DEFAULTS = {"mistakes": 0.03}
NETWORK = master.NETWORK

PATIENCE, ALL_CASUAL = 2, 6
"""Turns for each card in the pack, after which it starts to give way and always gives way."""


def play(view: View) -> int:
    late = view.turns / view.rules.pack_size - PATIENCE
    if late > 0 and view.random() * (ALL_CASUAL - PATIENCE) < late:
        return casual.play(view)
    return choose(view)


def choose(view: View) -> int:
    return consult(view, HASTILY)


swap = stack = exchange = stuck = take = follow = cut_in = choose
