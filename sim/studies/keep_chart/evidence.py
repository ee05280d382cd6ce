"""Whether fresh deals bear out the swaps that a chart has chosen.

A hand with few deals proves nothing alone. So hands are put into groups, by what was expected of
them before those deals were played, and each group is judged as one.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.studies.keep_chart.hands import Floats, Ints

ALONE = 5000
"""A hand with so many deals is a group by itself."""
GAP_SPREAD, POWER = 0.55, 4.0
"""A deal's gain has about this standard deviation. A group should expect `POWER` errors of gain."""
RATE_DEALS = 1000
"""For a group that shares a rate."""
CONVINCING, ADDED_DEALS = 2.0, 4
"""A gain must be so many errors above zero, with a few deals added that differ by a whole win."""


def gain_groups(expected: Floats, deals: Ints) -> Ints:
    """Each hand's group. `expected` are their gains, and 0 where the swap is the usual tip."""
    needed = (POWER * GAP_SPREAD / np.maximum(expected, 1e-6)) ** 2
    order = np.argsort(-expected, kind="stable")
    progress = np.where(deals >= ALONE, 1, deals / needed)
    return _grouped(order[expected[order] > 0].tolist(), progress)


def rate_groups(expected: Floats, deals: Ints) -> Ints:
    """Each hand's group, of hands whose `expected` rates are close."""
    return _grouped(np.argsort(expected, kind="stable").tolist(), deals / RATE_DEALS)


def _grouped(order: Iterable[int], progress: Floats) -> Ints:
    """Fill groups from 1 up, each until its `progress` adds up to 1. Other hands are in group 0."""
    groups, group, filled = np.zeros(len(progress), np.int64), 0, 1.0
    for hand in order:
        if filled >= 1:
            group, filled = group + 1, 0
        groups[hand], filled = group, filled + progress[hand]
    return groups


def beats_the_tip(groups: Ints, gains: Ints, squares: Ints) -> NDArray[np.bool_]:
    """For each hand, whether its group does. `gains` and `squares` are sums over its deals."""
    total, spread = np.bincount(groups, gains), np.bincount(groups, squares)
    convincing: NDArray[np.bool_] = total > CONVINCING * np.sqrt(spread + ADDED_DEALS * SHARE**2)
    return convincing[groups] & (groups > 0)
