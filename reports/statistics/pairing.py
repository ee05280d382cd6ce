"""Every figure of one variant, as a paired difference from the base."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from vandsim.reports.statistics import grouped
from vandsim.reports.statistics.intervals import (
    ZERO,
    Difference,
    Estimate,
    Sample,
    added_error,
    average,
)
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.aims import WIN


@dataclass(frozen=True)
class Change:
    """A figure under both sets of rules. Each is None if the games cannot give it."""

    before: float | None
    after: float | None
    difference: Estimate | None
    paired: Difference | None = None
    """The per-deal differences, for a figure that is a mean over deals."""
    could_fall: float = 0
    could_rise: float = 0
    """How far finishing the unfinished games could move the difference."""

    def to_json(self) -> dict[str, Any]:
        return self.difference.to_json() if self.difference else {"value": None, "ci": [None, None]}


@dataclass(frozen=True)
class Pairing:
    """A variant with the rules of the base is not played again: it has the base's own tally."""

    base: Tally
    variant: Tally

    @property
    def is_exact(self) -> bool:
        return self.variant is self.base

    @cached_property
    def no_deal_differed(self) -> bool:
        changes = (
            v for name, v in self.variant.counts.sums.items() if name.startswith("change_in_")
        )
        alike = self.is_exact or not any(map(any, changes))
        return alike and self.base.mean_scores == self.variant.mean_scores

    @cached_property
    def mean_turns(self) -> Change:
        """An unfinished game is allowed for as if it might go on for as long again."""
        tallies = self.base, self.variant
        longest = max(tally.counts.peaks["longest"][0] for tally in tallies)
        change = self._mean("turns", 0, self.base.games_per_deal, longest)
        fall, rise = (each.counts.sums["unfinished_turns"][0] / each.games for each in tallies)
        return replace(change, could_fall=fall, could_rise=rise)

    @cached_property
    def relative_turns(self) -> Change:
        """The change in mean length as a share of the base's, by the delta method."""
        turns = self.mean_turns
        assert turns.difference
        assert turns.paired
        copies, error = self.base.games_per_deal, turns.paired.error
        old, new = (Sample.of(t.counts, "turns", scale=copies) for t in (self.base, self.variant))
        if not turns.paired.sample.spread:
            return Change(None, None, turns.difference.scaled(1 / old.mean))
        times = new.mean / old.mean
        # The variance of new - times × old, from those of the two and of their difference.
        variance = (1 - times) * (new.error**2 - times * old.error**2) + times * error**2
        margin = turns.difference.margin * math.sqrt(max(variance, 0)) / error
        low, high = (times - 1 + side * margin / old.mean for side in (-1, 1))
        return Change(None, None, Estimate(times - 1, max(low, -1), high))

    @cached_property
    def median_turns(self) -> Change:
        return self._quantile(50)

    @cached_property
    def p95_turns(self) -> Change:
        return self._quantile(95)

    @cached_property
    def unfinished(self) -> Change:
        return self._mean("unfinished", 0, self.base.games_per_deal)

    @cached_property
    def starter_edge(self) -> Change:
        return self._edge("starter_edge", 0)

    @cached_property
    def seat_edges(self) -> list[Change]:
        return [self._edge("seat_edges", seat) for seat in range(self._seats)]

    def player_rates(self, measure: str) -> list[Change]:
        """Of "wins" or "lasts"."""
        return [self._rate(measure, player, 1) for player in range(self._seats)]

    @cached_property
    def strategy_rates(self) -> dict[str, Change]:
        """By the aim and by strategy, for one of its players."""
        return {
            name: self._rate(f"strategy_{self.base.measure}", index, len(team))
            for index, (name, team) in enumerate(self.base.teams.items())
        }

    def team_rates(self, measure: str) -> dict[str, Change]:
        """The same for either measure. The other one's intervals allow for any correlation."""
        if measure == self.base.measure:
            return self.strategy_rates
        changes = [each.difference or ZERO for each in self.player_rates(measure)]
        old, new = self.base.team_rates(measure), self.variant.team_rates(measure)
        return {
            name: Change(old[name].value, new[name].value, average([changes[i] for i in team]))
            for name, team in self.base.teams.items()
        }

    @cached_property
    def stronger(self) -> str | None:
        """The strategy that does best under the base rules, if there are two to choose from."""
        return self.base.ranked[0] if len(self.base.teams) > 1 else None

    @cached_property
    def yardstick(self) -> str | None:
        """The strategy that skill is measured by: the one with most wins, or most last places."""
        return self.stronger and self.base.ranked[0 if self.base.aim == WIN else -1]

    @cached_property
    def skill(self) -> Change:
        """(p - 1/n) / (1 - 1/n), where p is the rate of the yardstick."""
        if self.yardstick is None:
            return Change(None, None, None)
        rate, fair = self.strategy_rates[self.yardstick], self.base.fair_share
        assert rate.difference
        stretch = 1 / (1 - fair)
        before, after = (((each or 0) - fair) * stretch for each in (rate.before, rate.after))
        return Change(before, after, rate.difference.scaled(stretch))

    @cached_property
    def events(self) -> list[Change]:
        most = max(tally.counts.peaks["most_events"][0] for tally in (self.base, self.variant))
        copies = self.base.games_per_deal
        indices = range(len(self.base.counts.sums["events"]))
        return [self._mean("events", index, copies, max(most, 1)) for index in indices]

    def mean_score(self, players: Sequence[int]) -> Change:
        """Of these players together, over the games that finished."""
        old, new = (_mean_score(tally, players) for tally in (self.base, self.variant))
        if old is None or new is None:
            return Change(old.value if old else None, new.value if new else None, None)
        if self.is_exact:
            return Change(old.value, new.value, ZERO)
        deals, value = self.base.counts.deals, new.value - old.value
        scores = self.base.scores(*players), self.variant.scores(*players)
        if error := grouped.ratio_error(old, new, deals):
            differing = _fewest_differing(*scores, self.base.games_per_deal * len(players))
            step = max(old.value, error * deals) / math.sqrt(differing)
            margin = grouped.margin(math.hypot(error, added_error(step, deals)), deals)
            return Change(old.value, new.value, Estimate.around(value, margin))
        unseen = Difference(Sample(deals, 0, 0), largest=max(*scores[0], *scores[1], 1))
        return Change(old.value, new.value, unseen.estimate.scaled(1, plus=value))

    @property
    def _seats(self) -> int:
        return len(self.base.strategies)

    def _quantile(self, percent: int) -> Change:
        old, new = (grouped.LengthQuantile(tally, percent) for tally in (self.base, self.variant))
        found = ZERO if self.is_exact else grouped.quantile_difference(old, new)
        return Change(old.value, new.value, found)

    def _rate(self, measure: str, index: int, players: int) -> Change:
        change = self._mean(measure, index, SHARE * self.base.games_per_deal * players)
        old, new = self.base.unfinished_share, self.variant.unfinished_share
        return replace(change, could_fall=old / players, could_rise=new / players)

    def _edge(self, measure: str, index: int) -> Change:
        change = self._mean(measure, index, SHARE * self.base.games_per_deal * self._seats)
        old, new = self.base.unfinished_share, self.variant.unfinished_share
        fair = self.base.fair_share
        if self.base.aim != WIN:  # Then an unfinished game could cost the seat, and not gain it.
            old, new = new, old
        fall, rise = old * (1 - fair) + new * fair, new * (1 - fair) + old * fair
        return replace(change, could_fall=fall, could_rise=rise)

    def _mean(self, measure: str, index: int, scale: int, largest: float | None = None) -> Change:
        """`largest` is the most that a deal is taken to differ by, or None for a rate."""
        before, after = (
            Sample.of(tally.counts, measure, index, scale=scale).mean
            for tally in (self.base, self.variant)
        )
        if self.is_exact:
            return Change(before, after, ZERO, Difference(Sample(self.base.counts.deals, 0, 0)))
        sample = Sample.of(self.variant.counts, f"change_in_{measure}", index, scale=scale)
        paired = Difference(sample)
        if largest is not None:
            copies = self.base.games_per_deal
            differing = _fewest_differing(self.base.lengths, self.variant.lengths, copies)
            step = max(before, math.sqrt(sample.squares) / scale) / math.sqrt(differing)
            paired = Difference(sample, step, largest)
        return Change(before, after, paired.estimate, paired)


def _fewest_differing(one: Mapping[int, int], other: Mapping[int, int], per_deal: int) -> float:
    """How many deals must differ to give two histograms, if a deal has `per_deal` entries."""
    moved = sum(max(times - other.get(value, 0), 0) for value, times in one.items())
    return max(moved / per_deal, 1)


def _mean_score(tally: Tally, players: Sequence[int]) -> grouped.Ratio | None:
    if tally.unfinished == tally.games:
        return None
    sums = tally.counts.sums
    finished = (grouped.games_by_group(tally) - sums["unfinished_by_group"][0]) * len(players)
    return grouped.ratio(sums["scores_by_group"][list(players)].sum(axis=0), finished.tolist())
