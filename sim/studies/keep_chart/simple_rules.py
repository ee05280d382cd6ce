"""Two summaries of a chart that a player can use at the table: rules of thumb, and points.

A rule of thumb is a simple departure from the usual tip. It takes the strongest of the swaps that
obey it best. Of several rules, the first that leads away from the tip is followed.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.games.vandtia.cards import only
from vandsim.sim.games.vandtia.table import encode
from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints
from vandsim.sim.studies.keep_chart.model import CheckInterrupt

Rule = dict[str, Any]
MOST_RULES = 4
LEAST_GAIN = 0.0002
"""The least that a rule must be expected to add, over all deals."""


def rules_of_thumb(
    hands: Hands, rates: Floats, check_interrupt: CheckInterrupt
) -> tuple[list[Rule], list[Ints]]:
    """The rules, and for each one every hand's swap under it and those before it."""
    candidates = []
    for rule, obedience in _candidates(hands):
        check_interrupt()
        candidates.append((rule, hands.best(obedience)))
    gains = np.array([hands.chances * (rates[c] - rates[hands.tips]) for _, c in candidates])
    rules: list[Rule] = []
    swaps = [hands.tips]
    while len(rules) < MOST_RULES:
        undecided = swaps[-1] == hands.tips
        added = gains[:, undecided].sum(axis=1)
        if added.max() < LEAST_GAIN:
            break
        rule, choices = candidates[int(added.argmax())]
        share = hands.chances[undecided & (choices != hands.tips)].sum()
        rules.append(rule | {"share": float(share)})
        swaps.append(np.where(undecided, choices, swaps[-1]))
    return rules, swaps[1:]


def _candidates(hands: Hands) -> Iterator[tuple[Rule, NDArray[Any]]]:
    """Each rule, with how well each swap obeys it: 0 if it is not allowed."""
    up = hands.tallies(hands.up).astype(np.int8)
    yield from _making_sets(hands, up)
    yield from _holding_back(hands, up)


def _making_sets(hands: Hands, up: NDArray[np.int8]) -> Iterator[tuple[Rule, NDArray[Any]]]:
    """A rule that `spares` the special ranks leaves as many of them face up."""
    tip, powers = hands.tips[hands.hand_of], encode(hands.rules, {}).special
    special = up[:, [bool(only(rank) & powers) for rank in hands.order]].sum(axis=1)
    repeats, strength = (np.diff(hands.up) == 0).sum(axis=1), hands.up.sum(axis=1)
    more_alike, cost = repeats > repeats[tip], strength[tip] - strength
    for spares in (False, True) if powers else (False,):
        permitted = (special == special[tip]) | (not spares)
        for size in range(2, hands.up.shape[1] + 1):
            best_set = ((up >= size) * np.arange(1, up.shape[1] + 1, dtype=np.int8)).max(axis=1)
            for floor, rank in enumerate(hands.order):
                rule = {"kind": "set", "size": size, "floor": rank, "spares": spares}
                yield rule, permitted & (best_set > floor)
        for steps in range(1, len(hands.order)):
            rule = {"kind": "near", "steps": steps, "spares": spares}
            yield rule, permitted & more_alike & (cost <= steps)


def _holding_back(hands: Hands, up: NDArray[np.int8]) -> Iterator[tuple[Rule, NDArray[Any]]]:
    """As few of a rank face up as can be, down to `most`, with nothing up below the `floor`."""
    tip, weakest = hands.tips[hands.hand_of], hands.up[:, 0].astype(np.int8)
    for place, rank in enumerate(hands.order):
        for most in (0, 1):
            held_back = np.maximum(up[tip, place] - np.maximum(up[:, place], most), 0)
            for floor, lowest in enumerate(hands.order[:place]):
                rule = {"kind": "hold", "rank": rank, "most": most, "floor": lowest}
                yield rule, held_back * (weakest >= floor)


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
    coefficients = np.linalg.lstsq(products, np.einsum("is,s->i", centred, weights * rates))[0]
    tenths = np.round(1000 * coefficients)
    shown = [0.0, *(tenths / 1000 + 0.0).tolist()]
    ranks = len(hands.order)
    found = {
        "ranks": [list(pair) for pair in zip(hands.order, shown, strict=False)],
        "sets": [[*key, value] for key, value in zip(sets, shown[ranks:], strict=True)],
    }
    return found, hands.best(np.einsum("i,is->s", tenths, features))
