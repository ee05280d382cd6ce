"""The options of a race, best first, with their chances, their gaps and the ties among them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from vandsim.reports.statistics.intervals import ALPHA, ZERO, Estimate, critical_value
from vandsim.sim.positions.standings import Mean, Standings


@dataclass(frozen=True)
class RankedOption:
    index: int
    """Its place among the race's first moves."""
    games: int
    rate: Estimate
    """Of reaching the aim."""
    gap: Estimate | None
    """Its rate less that of the best. None for the best."""
    tied: bool
    """Whether it is the best, or was not shown to be worse."""


class Ranking(ABC):
    """Options in order, whether they were played out or solved."""

    aim: str

    @cached_property
    def options(self) -> list[RankedOption]:
        return self._ranked()

    @property
    def best(self) -> RankedOption:
        return self.options[0]

    @property
    def ties(self) -> list[RankedOption]:
        """The other options that tie with the best."""
        return [option for option in self.options[1:] if option.tied]

    def option(self, index: int) -> RankedOption:
        return next(option for option in self.options if option.index == index)

    @abstractmethod
    def rate(self, index: int, aim: str | None = None) -> Estimate:
        """The chance of reaching `aim`, which by default is the ranking's own."""

    @abstractmethod
    def _ranked(self) -> list[RankedOption]: ...


class PlayedRanking(Ranking):
    """Every rate is the best one's plus a gap, so figures that stand together subtract.

    The intervals of the gaps hold all at once, which allows for the best having been picked on the
    same games. An option ties with the best unless its whole interval lies below zero.
    """

    def __init__(self, standings: Standings) -> None:
        self.standings, self.aim = standings, standings.aim

    @property
    def games(self) -> int:
        return sum(option.games for option in self.options)

    @property
    def unfinished(self) -> int:
        heats = (*self.standings.heats, *self.standings.final)
        return sum(sum(heat.counts.sums["unfinished"]) for heat in heats)

    def rate(self, index: int, aim: str | None = None, table: str | None = None) -> Estimate:
        """By default it is the mean over the tables."""
        return as_chance(self.standings.chance(index, aim, table))

    def gain_over(self, weights: Mapping[int, int]) -> Estimate:
        """What the best gains over picking among some options, by index, with these odds."""
        standings, total = self.standings, sum(weights.values())
        mixed = {index: -weight / total for index, weight in weights.items()}
        mixed[standings.best] = mixed.get(standings.best, 0) + 1
        if not any(mixed.values()):
            return ZERO
        gain = sum(weight * standings.chance(index).value for index, weight in mixed.items())
        margin = standings.critical_value * standings.means().weighted(mixed).error
        return Estimate(gain, max(gain - margin, -1), min(gain + margin, 1))

    def _ranked(self) -> list[RankedOption]:
        standings = self.standings
        return [
            RankedOption(
                index,
                standings.games(index),
                self.rate(index),
                None if index == standings.best else self.gain_over({index: 1}).scaled(-1),
                standings.could_gain(index) >= 0,
            )
            for index in standings.order
        ]


def with_interval(mean: Mean) -> Estimate:
    return Estimate.around(mean.value, critical_value(ALPHA) * mean.error)


def as_chance(mean: Mean) -> Estimate:
    """With its interval cut off at 0 and 1."""
    found = with_interval(mean)
    return Estimate(found.value, max(found.low, 0.0), min(found.high, 1.0))
