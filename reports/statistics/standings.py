"""The estimates that a tournament's counts give, and which differences they bear out."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import ALPHA, Difference, Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.studies.tournament import Schedule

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

    @cached_property
    def order(self) -> list[int]:
        """The strategies' numbers, best first."""
        return sorted(range(len(self.names)), key=lambda one: -self.counts.sums["wins"][one])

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

    def win_rate(self, one: int) -> Estimate:
        scale = SHARE * self.schedule.hands
        return intervals.rate(Sample.of(self.counts, "wins", one, scale=scale))

    def matchup(self, one: int, other: int) -> Estimate:
        return intervals.rate(self._of_pair("matchups", one, other, self.schedule.pair_hands))

    @cached_property
    def leads(self) -> dict[tuple[int, int], Lead]:
        """Holm's correction covers all pairs, since the games decided which became neighbours."""
        pairs = list(itertools.combinations(self.order, 2))
        seen = [self._lead("leads", *pair) for pair in pairs]
        safe = [self._lead("safe_leads", *pair) for pair in pairs]
        p_seen = intervals.holm([each.p_value for each in seen])
        p_safe = intervals.holm([each.p_value if each.sample.total > 0 else 1 for each in safe])
        return {
            pair: Lead(lead.estimate, p, _verdict(p, p_if_overturned))
            for pair, lead, p, p_if_overturned in zip(pairs, seen, p_seen, p_safe, strict=True)
        }

    def _lead(self, measure: str, one: int, other: int) -> Difference:
        """An added deal differs by as much as one matchup can."""
        sample = self._of_pair(measure, one, other, self.schedule.hands)
        return Difference(sample, step=1 / (len(self.names) - 1))

    def rivals(self, verdict: Verdict) -> list[str]:
        """The strategies over which the best has a lead with this verdict."""
        best, *others = self.order
        return [self.names[other] for other in others if self.leads[best, other].verdict == verdict]

    def _of_pair(self, measure: str, one: int, other: int, hands: int) -> Sample:
        return Sample.of(self.counts, measure, one * len(self.names) + other, scale=SHARE * hands)


def _verdict(p_value: float, p_if_overturned: float) -> Verdict:
    if p_value >= ALPHA:
        return "tied"
    return "ahead" if p_if_overturned < ALPHA else "withheld"
