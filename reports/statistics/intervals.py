"""Estimates with 95% intervals. The unit of sampling is always the deal, never the game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from vandsim.reports.statistics import student
from vandsim.sim.engine.counts import Counts

ALPHA = 0.05
POWER = 0.8


@dataclass(frozen=True)
class Sample:
    """One whole number from each of some deals, known by its sum and its sum of squares."""

    deals: int
    total: int
    squares: int
    scale: int = 1
    """What a deal's number is divided by: its games, times the size of one win if it is wins."""

    def __post_init__(self) -> None:
        # Python's own integers, since numpy's overflow in `spread`.
        for name in ("deals", "total", "squares", "scale"):
            object.__setattr__(self, name, int(getattr(self, name)))
        if self.deals < 1 or self.spread < 0:
            raise ValueError(f"No deals could give {self}.")

    @classmethod
    def of(cls, counts: Counts, measure: str, index: Any = 0, *, scale: int = 1) -> Self:
        """From `counts.sums[measure]` and its companion, `measure + "_squared"`."""
        total, squares = counts.sums[measure][index], counts.sums[f"{measure}_squared"][index]
        return cls(counts.deals, total, squares, scale)

    @property
    def mean(self) -> float:
        return self.total / (self.deals * self.scale)

    @property
    def spread(self) -> int:
        """The variance times the square of `deals` and of `scale`: exact, however large the run."""
        return self.deals * self.squares - self.total**2

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        if self.deals == 1:
            return math.inf
        return math.sqrt(self.spread / (self.deals**2 * (self.deals - 1) * self.scale**2))


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def ci(self) -> list[float | None]:
        """As JSON has it: a bound that too few deals leave open is None."""
        return [bound if math.isfinite(bound) else None for bound in (self.low, self.high)]

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    def scaled(self, factor: float, *, plus: float = 0) -> "Estimate":
        low, high = sorted((self.low * factor + plus, self.high * factor + plus))
        return Estimate(self.value * factor + plus, low, high)

    def to_json(self) -> dict[str, Any]:
        return {"value": self.value, "ci": self.ci}


def rate(sample: Sample, *, alpha: float = ALPHA) -> Estimate:
    """Wilson's interval, on as many independent games as would have the same variance."""
    deals, total, share = sample.deals, sample.total, sample.mean
    if not 0 <= share <= 1:
        raise ValueError(f"{sample} is not a rate.")
    size = (
        deals * total * (deals * sample.scale - total) / sample.spread if sample.spread else deals
    )
    slack = student.normal_value(alpha) ** 2 / size
    centre = (share + slack / 2) / (1 + slack)
    margin = math.sqrt(slack * share * (1 - share) + slack**2 / 4) / (1 + slack)
    low = 0.0 if share == 0 else max(centre - margin, 0.0)
    return Estimate(share, low, 1.0 if share == 1 else min(centre + margin, 1.0))


def mean(sample: Sample, *, alpha: float = ALPHA) -> Estimate:
    """Student's interval. One deal leaves it open at both ends."""
    margin = student.critical_value(alpha, max(sample.deals - 1, 1)) * sample.error
    return Estimate(sample.mean, sample.mean - margin, sample.mean + margin)


def difference(sample: Sample, *, largest: float = 1, alpha: float = ALPHA) -> Estimate:
    """The mean of per-deal differences, none of which can exceed `largest` (1 for two rates).

    If every deal gave the same difference, say none, the interval still allows for the deals
    that are too rare to have turned up, and for their differing by the most that they can.
    """
    value, largest = sample.mean, max(largest, abs(sample.mean))
    if sample.spread:
        found = mean(sample, alpha=alpha)
        return replace(found, low=max(found.low, -largest), high=min(found.high, largest))
    unseen = -math.expm1(math.log(alpha / 2) / sample.deals)
    return Estimate(value, value - unseen * (largest + value), value + unseen * (largest - value))


def average(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of several estimates, with an interval wide enough for any correlation."""
    columns = zip(*((each.value, each.low, each.high) for each in estimates), strict=True)
    return Estimate(*(math.fsum(column) / len(estimates) for column in columns))


def p_value(sample: Sample) -> float:
    """The chance of a mean difference this far from zero, either way, if the truth is zero."""
    if sample.total == 0:
        return 1.0
    if sample.spread == 0:
        return math.ldexp(2, -min(sample.deals, 2000))
    return student.tail(sample.mean / sample.error, sample.deals - 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that trusting all under `ALPHA` gives any false alarm at most that often."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(highest, 1.0)
    return adjusted


def games_to_settle(sample: Sample, games_per_deal: int, *, alpha: float = ALPHA) -> int | None:
    """How many games would, four times in five, detect a difference of the size seen, if any."""
    if sample.total == 0 or sample.spread == 0:
        return None
    errors = student.normal_value(alpha) + student.normal_value(2 * (1 - POWER))
    return math.ceil(sample.deals * (errors * sample.error / sample.mean) ** 2) * games_per_deal


def quantile(histogram: Mapping[int, int], percent: float) -> int:
    """The least value that `percent` of the counted things do not exceed."""
    wanted, seen = round(percent * 1000) * sum(histogram.values()), 0
    for value in sorted(histogram):
        seen += histogram[value]
        if seen and seen * 100_000 >= wanted:
            return value
    raise ValueError("An empty histogram has no quantiles.")
