"""The estimates that a tournament's counts give, and which differences they bear out."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import ALPHA, Difference, Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.aims import WIN
from vandsim.sim.studies.measures import MEASURES
from vandsim.sim.studies.tournament import BY_PAIR, Schedule

Verdict = Literal["ahead", "tied", "withheld"]


class Lead(NamedTuple):
    """Of one strategy over another that ranks below it."""

    size: Estimate
    p_value: float
    verdict: Verdict


@dataclass(frozen=True)
class Standings:
    counts: Counts
    names: list[str]
    schedule: Schedule
    aim: str = WIN

    @cached_property
    def order(self) -> list[int]:
        """The strategies' numbers, best first."""
        measure, sign = MEASURES[self.aim]
        return sorted(
            range(len(self.names)), key=lambda one: -sign * self.counts.sums[measure][one]
        )

    @property
    def neighbours(self) -> list[tuple[int, int]]:
        return list(itertools.pairwise(self.order))

    @property
    def games(self) -> int:
        return self.counts.deals * self.schedule.games_per_deal

    @property
    def pair_games(self) -> int:
        return self.counts.deals * self.schedule.pair_games

    @property
    def unfinished(self) -> int:
        return int(sum(self.counts.sums["unfinished"])) // 2

    def unfinished_between(self, one: int, other: int) -> int:
        return int(self.counts.sums["unfinished"][one * len(self.names) + other])

    def unfinished_of(self, one: int) -> int:
        return sum(self.unfinished_between(one, other) for other in self.order)

    def rate(self, one: int, measure: str = "") -> Estimate:
        """Of "wins" or "lasts", and by default of the one that the aim is judged by."""
        measure, scale = measure or MEASURES[self.aim].name, SHARE * self.schedule.hands
        return intervals.rate(Sample.of(self.counts, measure, one, scale=scale))

    def matchup(self, one: int, other: int, measure: str = "") -> Estimate:
        """The same, against one other strategy."""
        by_pair = BY_PAIR[measure or MEASURES[self.aim].name]
        return intervals.rate(self._of_pair(by_pair, one, other, self.schedule.pair_hands))

    @cached_property
    def leads(self) -> dict[tuple[int, int], Lead]:
        """Holm's correction covers all pairs, since the games decided which became neighbours."""
        pairs = list(itertools.combinations(self.order, 2))
        seen = [self._lead("leads", *pair) for pair in pairs]
        p_values = intervals.holm([each.p_value for each in seen])
        return {
            pair: Lead(lead.estimate, p, _verdict(p, self._lead("safe_leads", *pair).sample.mean))
            for pair, lead, p in zip(pairs, seen, p_values, strict=True)
        }

    def _lead(self, measure: str, one: int, other: int) -> Difference:
        """An added deal differs by as much as one matchup can."""
        sample = self._of_pair(measure, one, other, self.schedule.hands)
        return Difference(sample, step=1 / (len(self.names) - 1))

    def rivals(self, verdict: Verdict) -> list[int]:
        """The strategies over which the best has a lead with this verdict."""
        best, *others = self.order
        return [other for other in others if self.leads[best, other].verdict == verdict]

    def _of_pair(self, measure: str, one: int, other: int, hands: int) -> Sample:
        return Sample.of(self.counts, measure, one * len(self.names) + other, scale=SHARE * hands)


def _verdict(p_value: float, safe_lead: float) -> Verdict:
    if p_value >= ALPHA:
        return "tied"
    return "ahead" if safe_lead > 0 else "withheld"
