"""Plays a seat as it has been played so far: `grandmaster`'s idea of its opponents.

Most people lay their lowest card, and a plan that counts on that gains much against them. A seat
that has twice been seen to do otherwise is played by `skilled`.
"""

from vandsim.sim.engine.seating import entry
from vandsim.strategies.vandtia import View, casual, skilled

NETWORK = skilled.NETWORK
FEWEST_TRICKS = 2


def play(view: View) -> int:
    is_tricky = entry(view._game.tricks, view.seat) >= FEWEST_TRICKS
    return skilled.play(view) if is_tricky else casual.play(view)
