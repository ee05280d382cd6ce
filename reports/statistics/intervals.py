"""Estimates with 95% intervals. The unit of sampling is always the deal, never the game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Self

from vandsim.sim.engine.counts import Counts

ALPHA = 0.05
POWER = 0.8
ADDED_DEALS = 4
"""A variance is that of the deals played and of so many more that differ, as in Agresti and Coull's
interval. That keeps an interval honest where few deals differ, and is negligible where many do."""
AS_GOOD_AS_NORMAL = 1000
"""Beyond this many degrees of freedom, Student's interval is within 0.2% of the normal one."""
SERIES_FROM = 19
"""From this many, a series gives Student's t to four figures, and spares the import of scipy."""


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

    @classmethod
    def around(cls, value: float, margin: float) -> Self:
        return cls(value, value - margin, value + margin)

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


ZERO = Estimate(0.0, 0.0, 0.0)
"""The difference between a thing and itself."""


def critical_value(alpha: float, freedom: float = math.inf) -> float:
    """The value that Student's t exceeds, on either side, with the chance `alpha`."""
    z = -NormalDist().inv_cdf(alpha / 2)
    if freedom > AS_GOOD_AS_NORMAL:
        return z
    if freedom >= max(SERIES_FROM, 4 * z**2):  # Abramowitz and Stegun, 26.7.5
        terms = (
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        )
        return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    from scipy.special import stdtrit

    return -float(stdtrit(max(freedom, 1), alpha / 2))


def two_sided_tail(t: float, freedom: float) -> float:
    """The chance that Student's t is further from zero than `t`."""
    if freedom > AS_GOOD_AS_NORMAL:
        return math.erfc(abs(t) / math.sqrt(2))
    if freedom >= SERIES_FROM:  # Hill's transformation to a normal deviate
        middle = freedom - 0.5
        z, b = math.sqrt(middle * math.log1p(t**2 / freedom)), 48 * middle**2
        later = (4 * z**7 + 33 * z**5 + 240 * z**3 + 855 * z) / (10 * b * (b + 0.8 * z**4 + 100))
        return math.erfc((z + (z**3 + 3 * z) / b - later) / math.sqrt(2))
    from scipy.special import stdtr

    return 2 * float(stdtr(max(freedom, 1), -abs(t)))


def rate(sample: Sample, *, alpha: float = ALPHA) -> Estimate:
    """Wilson's interval, on as many independent games as would have the same variance.

    The added deals are each wholly won or lost, which changes nothing if all the deals are.
    """
    deals, total, share = sample.deals, sample.total, sample.mean
    if not 0 <= share <= 1:
        raise ValueError(f"{sample} is not a rate.")
    # The variance as a share of the largest that this rate allows.
    relative = sample.spread / (total * (deals * sample.scale - total)) if sample.spread else 1
    size = deals * (deals + ADDED_DEALS) / (deals * relative + ADDED_DEALS)
    slack = critical_value(alpha) ** 2 / size
    centre = (share + slack / 2) / (1 + slack)
    margin = math.sqrt(slack * share * (1 - share) + slack**2 / 4) / (1 + slack)
    low = 0.0 if share == 0 else max(centre - margin, 0.0)
    return Estimate(share, low, 1.0 if share == 1 else min(centre + margin, 1.0))


def mean(sample: Sample, *, alpha: float = ALPHA) -> Estimate:
    """Student's interval. One deal leaves it open at both ends."""
    return Estimate.around(sample.mean, critical_value(alpha, sample.deals - 1) * sample.error)


@dataclass(frozen=True)
class Difference:
    """The mean of per-deal differences, judged in a way that holds however few deals differ.

    Args:
        sample: The difference on each deal.
        step: By how much each of the added deals differs, half of them each way.
        largest: The most by which a deal can differ. Both defaults suit two rates.
    """

    sample: Sample
    step: float = 1
    largest: float = 1

    @property
    def error(self) -> float:
        return math.hypot(self.sample.error, added_error(self.step, self.sample.deals))

    @property
    def estimate(self) -> Estimate:
        """If every deal gave the same difference, say none, it allows for deals too rare to see."""
        value, deals = self.sample.mean, self.sample.deals
        most = max(self.largest, abs(value))
        if not self.sample.spread:
            unseen = -math.expm1(math.log(ALPHA / 2) / deals)
            return Estimate(value, value - unseen * (most + value), value + unseen * (most - value))
        margin = critical_value(ALPHA, deals - 1) * self.error
        return Estimate(value, max(value - margin, -most), min(value + margin, most))

    @property
    def p_value(self) -> float:
        """Student's, but no less than the sign test's if all the deals that differ agree."""
        sample = self.sample
        if sample.total == 0:
            return 1.0
        fewest_differing = max(
            sample.total**2 / sample.squares, sample.squares / (self.largest * sample.scale) ** 2, 1
        )
        student = two_sided_tail(sample.mean / self.error, sample.deals - 1)
        return max(student, 0.5 ** (fewest_differing - 1))

    def deals_to_settle(self, alpha: float = ALPHA) -> int | None:
        """How many deals would, four times in five, detect a difference of the size seen."""
        if self.sample.total == 0 or self.sample.spread == 0:
            return None
        errors = critical_value(alpha) + critical_value(2 * (1 - POWER))
        return math.ceil(self.sample.deals * (errors * self.error / self.sample.mean) ** 2)


def added_error(step: float, deals: int) -> float:
    """The standard error that the added deals give a mean, if each differs by `step`."""
    return math.sqrt(ADDED_DEALS) * step / deals


def average(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of several estimates, with an interval wide enough for any correlation."""
    columns = zip(*((each.value, each.low, each.high) for each in estimates), strict=True)
    return Estimate(*(math.fsum(column) / len(estimates) for column in columns))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that trusting all under `ALPHA` gives any false alarm at most that often."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(highest, 1.0)
    return adjusted


def quantile(histogram: Mapping[int, int], percent: float) -> int:
    """The least value that `percent` of the counted things do not exceed."""
    wanted, seen = round(percent * 1000) * sum(histogram.values()), 0
    for value in sorted(histogram):
        seen += histogram[value]
        if seen and seen * 100_000 >= wanted:
            return value
    raise ValueError("An empty histogram has no quantiles.")
