"""The designs of a run, with the figures that fresh deals gave them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.options.rulebook import RuleSet


@dataclass(frozen=True)
class Measured:
    """Some changes to the rules, and their games."""

    changes: list[str]
    """As NAME=VALUE pairs."""
    rules: RuleSet
    """With any head starts."""
    tally: Tally
    skill: Estimate
    """As in `compare`, without head starts."""

    @property
    def turns(self) -> Estimate:
        return self.tally.mean("turns")

    @property
    def shares(self) -> list[Estimate]:
        """Each player's, by the aim."""
        return self.tally.rates(self.tally.measure)


@dataclass(frozen=True)
class Proposal(Measured):
    line_up: Sequence[Mapping[str, Any]]
    """As a saved run describes strategies."""
    unmet: list[str]
    """Those of the wishes "even", "turns" and "skill" that it does not meet."""

    @property
    def strategies(self) -> list[str]:
        """With their head starts, as `simulate` takes them."""
        return self.tally.strategies

    @property
    def meets_wishes(self) -> bool:
        return not self.unmet


def skill_of(tally: Tally, yardstick: Sequence[int]) -> Estimate:
    """How far the players `yardstick` are from a fair share of the aim's places, towards all."""
    rate = intervals.average([tally.rate(tally.measure, player) for player in yardstick])
    stretch = 1 / (1 - tally.fair_share)
    return rate.scaled(stretch, plus=-tally.fair_share * stretch)
