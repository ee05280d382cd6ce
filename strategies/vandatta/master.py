"""Taught itself by playing: a small network scores every choice, under any rules.

Two stubborn players can hoard cards for ever. So in a long round it varies its play more and more,
and in the end it plays as `greedy` does.
"""

from pathlib import Path

from vandsim.sim.engine.consulting import consult
from vandsim.sim.games.vandatta.features import FEATURES
from vandsim.sim.learning.network import Network
from vandsim.strategies.vandatta import View, greedy

NETWORK = Network.read(Path(__file__).with_suffix(".npz"), "vandatta", FEATURES.size)

PATIENCE = 75
"""Turns of a round, for each seat, before it starts to vary its play."""
MOST_NOISE = 48
LAST_RESORT = 250
"""Turns of a round, for each seat."""


def play(view: View) -> int:
    if view.round_turns > LAST_RESORT * view.seats:
        return greedy.play(view)
    return consult(view, min(max(view.round_turns - PATIENCE * view.seats, 0) // 6, MOST_NOISE))


def choose(view: View) -> int:
    return consult(view, 0)


call = call_rank = play_ace_stack = choose
