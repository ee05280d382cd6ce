"""A swap's worth as points that a player can add up at the table."""

from typing import Any

import numpy as np

from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints

NEAR = 0.05
"""A swap this far behind its hand's best counts about a third as much in the fit."""
SETS = (2, 3)
"""Pairs, and three or more of a rank."""


def points(hands: Hands, rates: Floats) -> tuple[dict[str, Any], Ints]:
    """The points that best explain `rates`, and the swap that they choose for each hand.

    A rank's points are for lying face up rather than in hand, counted from the weakest rank's.
    """
    up, held = hands.tallies(hands.up), hands.tallies(hands.held)
    sets = {
        (place, size): (np.minimum(tally, SETS[-1]) == size).sum(axis=1)
        for place, tally in (("face_up", up), ("hand", held))
        for size in SETS
        if size <= tally[0].sum()
    }
    features = np.array([*up.T[1:], *sets.values()], float)
    behind = rates[hands.best(rates)][hands.hand_of] - rates
    weights = hands.chances[hands.hand_of] * np.exp(-behind / NEAR)
    centred = np.array([hands.centred(feature, weights) for feature in features])
    products = np.einsum("is,js->ij", centred * weights, centred)
    worth = np.linalg.lstsq(products, np.einsum("is,s->i", centred, weights * rates))[0]
    tenths = np.round(1000 * worth)
    shown = [0.0, *(tenths / 1000 + 0.0).tolist()]
    ranks = len(hands.order)
    found = {
        "ranks": [list(pair) for pair in zip(hands.order, shown, strict=False)],
        "sets": [[*key, value] for key, value in zip(sets, shown[ranks:], strict=True)],
    }
    return found, hands.best(np.einsum("i,is->s", tenths, features))
