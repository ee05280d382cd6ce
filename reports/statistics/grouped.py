"""Paired differences in quantiles and ratios, whose errors are found from groups of deals."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vandsim.reports.statistics.intervals import ALPHA, Estimate, critical_value, quantile
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.studies.compare.comparison import GROUPS

SURE = 3.7
"""Standard errors. The truth lies further off twice in ten thousand times."""


class Ratio(NamedTuple):
    value: float
    errors: NDArray[np.float64]
    """How far each group of deals pulls the value. They add up to zero."""


def ratio(tops: Sequence[int], bottoms: Sequence[int]) -> Ratio:
    """Of two totals, each given group by group."""
    top, bottom = sum(tops), sum(bottoms)
    pulls = [(a * bottom - top * b) / bottom**2 for a, b in zip(tops, bottoms, strict=True)]
    return Ratio(top / bottom, np.array(pulls))


def ratio_error(base: Ratio, variant: Ratio, deals: int) -> float:
    """The standard error of their difference."""
    errors, groups = variant.errors - base.errors, min(deals, GROUPS)
    return math.sqrt(errors @ errors * groups / (groups - 1)) if groups > 1 else math.inf


def games_by_group(tally: Tally) -> list[int]:
    deals = range(tally.counts.deals)
    return [len(deals[group::GROUPS]) * tally.games_per_deal for group in range(GROUPS)]


def margin(error: float, deals: int) -> float:
    """Of a 95% interval, from a standard error that was found from the groups."""
    return critical_value(ALPHA, min(deals, GROUPS) - 1) * error


class LengthQuantile:
    """The length that `percent` of a table's games do not exceed.

    Lengths are whole numbers, so a quantile jumps. Its error is therefore worked out for a smooth
    stand-in, in which the games of length L are spread evenly from L - 1 to L. Rounding that up
    gives the quantile again.
    """

    def __init__(self, tally: Tally, percent: int) -> None:
        self.value, self.deals = quantile(tally.lengths, percent), tally.counts.deals
        self._tally, self._share = tally, percent / 100
        self._lengths = sorted(tally.lengths)
        self._reached = [0, *accumulate(tally.lengths[length] for length in self._lengths)]

    def smooth(self, shift: float = 0) -> float:
        """The stand-in, at a share of the games that is off by `shift`."""
        wanted = (self._share + shift) * self._tally.games
        if not 0 < wanted < self._tally.games:
            return math.copysign(math.inf, shift)
        index = bisect_left(self._reached, wanted)
        before, after = self._reached[index - 1], self._reached[index]
        return self._lengths[index - 1] - (after - wanted) / (after - before)

    @cached_property
    def within(self) -> Ratio:
        """The share of games up to the nearest length for which the groups have counts."""
        by_length: dict[int, list[int]] = {}
        histogram: Mapping[int, int] = self._tally.counts.histograms["turns_by_group"]
        for key, games in sorted(histogram.items()):
            by_length.setdefault(key // GROUPS, [0] * GROUPS)[key % GROUPS] = games
        reached = np.array(list(by_length.values()), object).cumsum(axis=0)
        nearest = min(reached, key=lambda row: abs(sum(row) / self._tally.games - self._share))
        return ratio(nearest.tolist(), games_by_group(self._tally))

    def reach(self) -> tuple[float, float]:
        """How far the stand-in's 95% interval goes below it and above it (Woodruff's method)."""
        share, errors = self.within
        spread = float(errors @ errors) * GROUPS / (GROUPS - 1)
        size = share * (1 - share) / spread if spread else self.deals
        size = min(max(size, self.deals), self._tally.games)
        shift = margin(self._error(size), self.deals)
        return self.smooth() - self.smooth(-shift), self.smooth(shift) - self.smooth()

    def sure_range(self) -> tuple[float, float]:
        """Whole numbers that all but surely hold the quantile, however alike a deal's games are."""
        shift = SURE * self._error(self.deals)
        return float(np.ceil(self.smooth(-shift))), float(np.ceil(self.smooth(shift)))

    def _error(self, size: float) -> float:
        return math.sqrt(self._share * (1 - self._share) / size)


def quantile_difference(base: LengthQuantile, variant: LengthQuantile) -> Estimate:
    """Joins the two intervals by Zou and Donner's method, and rounds outwards to whole turns."""
    value = variant.value - base.value
    (base_down, base_up), (down, up) = base.reach(), variant.reach()
    if math.inf in (base_down, base_up, down, up):
        return Estimate(value, -math.inf, math.inf)
    correlation = _correlation(base.within.errors, variant.within.errors)

    def joined(one: float, other: float) -> float:
        return math.sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    centre = variant.smooth() - base.smooth()
    low, high = (
        math.floor(centre - joined(down, base_up)),
        math.ceil(centre + joined(up, base_down)),
    )
    # In a long run each quantile is known to the turn, and then so is their difference.
    (base_least, base_most), (least, most) = base.sure_range(), variant.sure_range()
    return Estimate(
        value, min(max(low, least - base_most), value), max(min(high, most - base_least), value)
    )


def _correlation(one: NDArray[np.float64], other: NDArray[np.float64]) -> float:
    size = math.sqrt((one @ one) * (other @ other))
    return float(one @ other) / size if size else 0.0
