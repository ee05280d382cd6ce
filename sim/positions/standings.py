"""What the games of a race say about its options: their means, and the gaps between them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.aims import AIMS

Floats = NDArray[np.float64]

ALPHA = 0.05
TOLERANCE = 0.005
"""A gap of no more than this, half a game in 100, does not matter."""
ADDED_VARIANCE = 2.0
"""Each mean is taken to vary as if two more deals had gone wholly the other way. That keeps an
interval honest where few deals differ, and is negligible where many do."""


class Mean(NamedTuple):
    """A chance or a difference between chances, with its standard error."""

    value: float = 0.0
    error: float = 0.0


class Heat(NamedTuple):
    """Some deals at one table, each of which was played with all of `options`."""

    table: str
    options: Sequence[int]
    counts: Counts


class Means(NamedTuple):
    """Each option's mean over the deals that it played, and the covariances of those means."""

    values: Floats
    covariance: Floats

    def weighted(self, weights: Mapping[int, float]) -> Mean:
        options, vector = list(weights), np.array(list(weights.values()), float)
        variance = vector @ self.covariance[np.ix_(options, options)] @ vector
        return Mean(float(vector @ self.values[options]), math.sqrt(max(variance, 0)))

    def of(self, option: int) -> Mean:
        return Mean(float(self.values[option]), math.sqrt(max(self.covariance[option, option], 0)))

    def gap(self, option: int, other: int) -> Mean:
        spread = self.covariance
        variance = spread[option, option] - 2 * spread[option, other] + spread[other, other]
        return Mean(float(self.values[option] - self.values[other]), math.sqrt(max(variance, 0)))


@dataclass(frozen=True)
class Standings:
    """A race as it stands. Options are known by their places among its first moves.

    Attributes:
        heats: The games that compare the options. Every option plays in a table's first heat.
        best: The option that is recommended.
        comparisons: How many gaps the choice of `best` may have been picked from.
        final: Games of the best option alone, on deals that had no part in choosing it.
        certain: By aim, the best option's chance where that is known without playing.
        stop: Why a race with a budget ended: "settled" or "budget".
    """

    aim: str
    heats: Sequence[Heat]
    best: int
    comparisons: int
    final: Sequence[Heat] = ()
    certain: Mapping[str, float] = field(default_factory=dict)
    stop: str | None = None

    @property
    def options(self) -> range:
        return range(len(self.heats[0].options))

    @property
    def tables(self) -> list[str]:
        return list(dict.fromkeys(heat.table for heat in self.heats))

    @cached_property
    def critical_value(self) -> float:
        """The standard errors within which all the gaps lie at once, 95 times in 100."""
        return -NormalDist().inv_cdf(ALPHA / 2 / max(self.comparisons, 1))

    def means(self, aim: str | None = None, table: str | None = None) -> Means:
        """By default for the race's own aim, and over all its tables with equal weight."""
        return self._means[aim or self.aim, table]

    def gap(self, option: int) -> Mean:
        """The option's chance less the best one's."""
        return self.means().gap(option, self.best)

    def could_gain(self, option: int) -> float:
        """The most by which the option may really be better than the best one."""
        gap = self.gap(option)
        return gap.value + self.critical_value * gap.error

    def chance(self, option: int, aim: str | None = None, table: str | None = None) -> Mean:
        """The best option's chance on the final's deals, plus this option's gap to it."""
        if table is None:
            each = [self.chance(option, aim, name) for name in self.tables]
            values, errors = zip(*each, strict=True)
            return Mean(sum(values) / len(each), math.hypot(*errors) / len(each))
        means = self.means(aim, table)
        value, error = means.of(option)
        if (final := self._final_means.get((aim or self.aim, table))) is not None:
            best, gap = final.of(self.best), means.gap(option, self.best)
            value, error = best.value + gap.value, math.hypot(best.error, gap.error)
        return Mean(min(max(value, 0), 1), error)  # with luck taken off, it may stray outside

    @cached_property
    def order(self) -> list[int]:
        """All the options, the best first."""
        values = self.means().values
        return sorted(self.options, key=lambda option: (option != self.best, -values[option]))

    @property
    def rival(self) -> int | None:
        """What the best is explained by: the next option that did not do about as well, if any."""
        others = self.order[1:]
        return next(
            iter([each for each in others if self.gap(each).value < -TOLERANCE] or others), None
        )

    def games(self, option: int, table: str | None = None) -> int:
        heats = (heat for heat in (*self.heats, *self.final) if table in (None, heat.table))
        return sum(heat.counts.deals for heat in heats if option in heat.options)

    def to_record(self, findings: Mapping[str, Any]) -> tuple[dict[str, Counts], dict[str, Any]]:
        """The counts, named by their places, and `findings` with the rest of the race added."""
        race = {
            "aim": self.aim,
            "heats": [[heat.table, list(heat.options)] for heat in self.heats],
            "final": [[heat.table, list(heat.options)] for heat in self.final],
            "best": self.best,
            "comparisons": self.comparisons,
            "certain": dict(self.certain),
            "stop": self.stop,
        }
        counts = {str(place): heat.counts for place, heat in enumerate((*self.heats, *self.final))}
        return counts, {"race": race, **findings}

    @classmethod
    def from_record(cls, counts: Mapping[str, Counts], findings: Mapping[str, Any]) -> Self:
        race = findings["race"]
        heats = [
            Heat(table, options, counts[str(place)])
            for place, (table, options) in enumerate(race["heats"] + race["final"])
        ]
        first_final = len(race["heats"])
        return cls(**race | {"heats": heats[:first_final], "final": heats[first_final:]})

    @cached_property
    def _means(self) -> dict[tuple[str, str | None], Means]:
        found: dict[tuple[str, str | None], Means] = {}
        for aim in AIMS:
            each = {table: self._means_in(self.heats, aim, table) for table in self.tables}
            values, covariances = zip(*each.values(), strict=True)
            found[aim, None] = Means(np.mean(values, 0), np.sum(covariances, 0) / len(each) ** 2)
            found |= {(aim, table): means for table, means in each.items()}
        return found

    @cached_property
    def _final_means(self) -> dict[tuple[str, str], Means]:
        tables = [heat.table for heat in self.final]
        return {(aim, t): self._means_in(self.final, aim, t) for aim in AIMS for t in tables}

    def _means_in(self, heats: Sequence[Heat], aim: str, table: str) -> Means:
        """Options are paired within a heat, and the heats are independent of each other."""
        size = len(self.options)
        deals, totals, scatter = np.zeros(size), np.zeros(size), np.zeros((size, size))
        for _table, options, counts in (heat for heat in heats if heat.table == table):
            sums = counts.sums[aim].astype(float) / SHARE
            products = counts.sums[f"{aim}_products"].astype(float) / SHARE**2
            spread = counts.deals * products - np.outer(sums, sums)
            deals[options] += counts.deals
            totals[options] += sums
            scatter[np.ix_(options, options)] += spread / max(counts.deals - 1, 1)
        deals = np.maximum(deals, 1)
        values = totals / deals
        covariance = (scatter + ADDED_VARIANCE * np.eye(size)) / np.outer(deals, deals)
        if aim in self.certain:
            values[self.best] = self.certain[aim]
            covariance[self.best] = covariance[:, self.best] = 0
        return Means(values, covariance)
