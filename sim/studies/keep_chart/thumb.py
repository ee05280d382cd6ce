"""Rules of thumb: a few simple departures from the usual tip, picked for what they gain.

A rule allows some of a hand's swaps, and takes the strongest of those. Of several rules, the first
that leads away from the tip is followed.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.games.vandtia.cards import only
from vandsim.sim.games.vandtia.table import encode
from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints

Rule = dict[str, Any]
MOST_RULES = 4
WORTH_LEARNING = 0.0002
"""The least that a rule must be expected to add, over all deals."""


def rules_of_thumb(hands: Hands, rates: Floats) -> tuple[list[Rule], list[Ints]]:
    """The rules, and for each one every hand's swap under it and those before it."""
    candidates = [(rule, hands.best(allowed.astype(float))) for rule, allowed in _candidates(hands)]
    gains = np.array([hands.chances * (rates[c] - rates[hands.tips]) for _, c in candidates])
    rules: list[Rule] = []
    swaps = [hands.tips]
    while len(rules) < MOST_RULES:
        undecided = swaps[-1] == hands.tips
        added = gains[:, undecided].sum(axis=1)
        if added.max() < WORTH_LEARNING:
            break
        rule, choices = candidates[int(added.argmax())]
        share = hands.chances[undecided & (choices != hands.tips)].sum()
        rules.append(rule | {"share": float(share)})
        swaps.append(np.where(undecided, choices, swaps[-1]))
    return rules, swaps[1:]


def _candidates(hands: Hands) -> Iterator[tuple[Rule, NDArray[np.bool_]]]:
    """Each rule, with the swaps that it allows. Ranks are named as ranks, not as strengths."""
    up, tip = hands.tallies(hands.up).astype(np.int8), hands.tips[hands.hand_of]
    powers = encode(hands.rules, {}).special
    special = up[:, [bool(only(rank) & powers) for rank in hands.order]].sum(axis=1)
    repeats, strength = (np.diff(hands.up) == 0).sum(axis=1), hands.up.sum(axis=1)
    for spares, permitted in ((False, np.True_), (True, special == special[tip])):
        if spares and not powers:
            break
        for size in range(2, hands.up.shape[1] + 1):
            best_set = ((up >= size) * np.arange(1, up.shape[1] + 1, dtype=np.int8)).max(axis=1)
            for floor, rank in enumerate(hands.order):
                rule = {"kind": "set", "size": size, "floor": rank, "spares": spares}
                yield rule, permitted & (best_set > floor)
        for steps in range(1, len(hands.order)):
            near = (repeats > repeats[tip]) & (strength[tip] - strength <= steps)
            yield {"kind": "near", "steps": steps, "spares": spares}, permitted & near
    for place, rank in enumerate(hands.order):
        held_back = (up[:, place] < up[tip, place]) & (hands.held == place).any(axis=1)
        for floor, lowest in enumerate(hands.order[:place]):
            rule = {"kind": "hold", "rank": rank, "floor": lowest}
            yield rule, held_back & (hands.up[:, 0] >= floor)
