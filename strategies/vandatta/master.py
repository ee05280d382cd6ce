"""Taught itself by playing: a small network scores every choice, under any rules.

Two stubborn players can hoard cards for ever. So in a long round it varies its play more and more,
and in the end it plays as `greedy` does.
"""

from vandsim.sim.engine.consulting import consult
from vandsim.strategies._weights import shipped_network
from vandsim.strategies.vandatta import View, greedy

NETWORK = shipped_network("vandatta")

PATIENCE = 75
"""Turns of a round, for each seat, before it starts to vary its play."""
MOST_NOISE = 48
LAST_RESORT = 250
"""Turns of a round, for each seat."""


def play(view: View) -> int:
    return play_in_manner(view, 0)


def play_in_manner(view: View, manner: int) -> int:
    if view.round_turns > LAST_RESORT * view.seats:
        return greedy.play(view)
    noise = min(max(view.round_turns - PATIENCE * view.seats, 0) // 6, MOST_NOISE)
    return consult(view, noise + manner)


def choose(view: View) -> int:
    return consult(view, 0)


call = call_rank = play_ace_stack = choose


def earlier(revision: int) -> dict[str, object]:
    return {"NETWORK": shipped_network("vandatta", revision)}
