"""Numbers and names as a reader should meet them, the same in sentences, tables and charts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.text.spelling import counted

NOTHING = "–"


@dataclass(frozen=True)
class Unit:
    """How to show a number. Data, in DataFrames, CSV and JSON, is never scaled or rounded."""

    factor: int = 1
    suffix: str = ""
    signed: bool = False
    decimals: int = 1
    """The fewest to show. An estimate gets more if its interval needs them."""

    def decimals_for(self, values: Iterable[Any]) -> int:
        """Enough decimals to tell the ends of each interval from its middle."""
        margins = [each.margin * self.factor for each in values if isinstance(each, Estimate)]
        needed = [-math.floor(math.log10(each)) for each in margins if 0 < each < math.inf]
        return max(self.decimals, min(max(needed, default=0), 4))

    def bare(self, value: float, decimals: int) -> str:
        if not math.isfinite(value):
            return "?"
        sign = "+" if self.signed and round(value * self.factor, decimals) else ""
        return f"{value * self.factor:{sign}z,.{decimals}f}"

    def value(self, value: float | Estimate, decimals: int | None = None) -> str:
        """Without any interval: 52.1%"""
        decimals = self.decimals_for([value]) if decimals is None else decimals
        number = value.value if isinstance(value, Estimate) else value
        return self.bare(number, decimals) + self.suffix

    def interval(self, estimate: Estimate, decimals: int | None = None) -> str:
        """(52.0 to 52.2)"""
        decimals = self.decimals_for([estimate]) if decimals is None else decimals
        if not math.isfinite(estimate.margin):
            return "(too few deals)"
        return f"({self.bare(estimate.low, decimals)} to {self.bare(estimate.high, decimals)})"

    def __call__(self, value: float | Estimate, decimals: int | None = None) -> str:
        """With its interval, if it has one: 52.1% (52.0 to 52.2)"""
        text = self.value(value, decimals)
        return f"{text} {self.interval(value, decimals)}" if isinstance(value, Estimate) else text


COUNT = Unit(decimals=0)
NUMBER = Unit()
PERCENT = Unit(100, "%")
CHANGE = Unit(signed=True)
POINTS = Unit(100, signed=True)
"""A difference between two rates, in percentage points."""


def printable(text: object) -> str:
    """A user's text without the characters that would steer a terminal or break a file."""
    letters = (" " if letter.isspace() else letter for letter in str(text))
    return "".join(letter if letter.isprintable() else "?" for letter in letters)


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def roughly(number: float) -> str:
    """To two figures, as `--games` reads it: 12M, 4.5k"""
    rounded = float(f"{number:.2g}")
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if rounded >= size:
            return f"{rounded / size:,.10g}{letter}"
    return f"{rounded:g}"


def small_share(share: float) -> str:
    """A percentage that never rounds something to nothing."""
    return "under 0.01%" if 0 < share < 0.0001 else PERCENT(share, 2 if share < 0.01 else 1)


def duration(seconds: float) -> str:
    for size, name in ((86_400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= 2 * size:
            return counted(round(seconds / size), name)
    return counted(max(round(seconds), 1), "second")
