"""Taught itself by playing: a small network scores every choice, under any rules.

Two stubborn players can circle for ever. So in a long game it varies its play more and more, and
in the end it plays as `lowest` does.
"""

from vandsim.sim.engine.consulting import consult
from vandsim.strategies._weights import shipped_network
from vandsim.strategies.vandtia import View, lowest

NETWORK = shipped_network("vandtia")

PATIENCE = 75
"""Turns for each seat before it starts to vary its play."""
MOST_NOISE = 48
LAST_RESORT = 600


def play(view: View) -> int:
    if view.turns > LAST_RESORT:
        return lowest.play(view)
    noise = min(max(view.turns - PATIENCE * view.seats, 0) // 6, MOST_NOISE)
    return consult(view, noise)


def choose(view: View) -> int:
    return consult(view, 0)


swap = stack = exchange = stuck = take = follow = cut_in = choose


def earlier(revision: int) -> dict[str, object]:
    return {"NETWORK": shipped_network("vandtia", revision)}
