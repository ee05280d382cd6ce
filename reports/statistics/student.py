"""Student's t distribution, so that small runs get honest intervals without loading scipy."""

import math
from functools import cache
from statistics import NormalDist

AS_GOOD_AS_NORMAL = 1000
"""Beyond this many degrees of freedom a 95% interval differs by about a thousandth of its width."""


def tail(t: float, freedom: int) -> float:
    """The chance of a value further from zero than `t`, on either side."""
    if freedom > AS_GOOD_AS_NORMAL:
        return math.erfc(abs(t) / math.sqrt(2))
    # For whole degrees of freedom the distribution is a finite series in this angle.
    angle = math.atan(abs(t) / math.sqrt(freedom))
    odd = freedom % 2
    term, series = math.cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    inside = math.sin(angle) * series
    return max(0.0, 1 - (2 / math.pi * (angle + inside) if odd else inside))


def critical_value(alpha: float, freedom: int) -> float:
    """The `t` whose `tail` is `alpha`."""
    return normal_value(alpha) if freedom > AS_GOOD_AS_NORMAL else _bisect(alpha, freedom)


def normal_value(alpha: float) -> float:
    return -NormalDist().inv_cdf(alpha / 2)


@cache
def _bisect(alpha: float, freedom: int) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if tail(math.tan(angle), freedom) > alpha else (low, angle)
    return math.tan(high)
