"""Every figure of one variant, as a paired difference from the base."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from vandsim.reports.statistics import grouped, intervals
from vandsim.reports.statistics.intervals import Estimate, Sample
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.studies.compare import PAIRED, teams

ZERO = Estimate(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Change:
    """A figure under both sets of rules. Each is None if the games cannot give it."""

    before: float | None
    after: float | None
    difference: Estimate | None
    sample: Sample | None = None
    """The per-deal differences, for a figure that gets a verdict."""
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
        sums = self.variant.counts.sums
        alike = self.is_exact or not any(any(sums[f"change_in_{m}_squared"]) for m in PAIRED)
        return alike and self.base.mean_scores == self.variant.mean_scores

    @cached_property
    def teams(self) -> dict[str, list[int]]:
        return teams(self.base.strategies)

    @cached_property
    def mean_turns(self) -> Change:
        """An unfinished game is allowed for as if it might go on for as long again."""
        copies, tallies = self.base.games_per_deal, (self.base, self.variant)
        longest = max(tally.counts.peaks["longest"][0] for tally in tallies)
        change = self._mean("turns", 0, copies, self.base.mean("turns").value, longest)
        fall, rise = (each.counts.sums["unfinished_turns"][0] / each.games for each in tallies)
        return replace(change, could_fall=fall, could_rise=rise)

    @cached_property
    def relative_turns(self) -> Change:
        """The change in mean length as a share of the base's, by the delta method."""
        turns = self.mean_turns
        assert turns.difference
        assert turns.sample
        copies = self.base.games_per_deal
        old, new = (Sample.of(t.counts, "turns", scale=copies) for t in (self.base, self.variant))
        if not turns.sample.spread or old.deals == 1:
            return Change(None, None, turns.difference.scaled(1 / old.mean))
        times = new.mean / old.mean
        # The variance of new - times × old, from those of the two and of their difference.
        variance = (1 - times) * (
            new.error**2 - times * old.error**2
        ) + times * turns.sample.error**2
        margin = turns.difference.margin * math.sqrt(max(variance, 0)) / turns.sample.error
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
        return self._mean("unfinished", 0, self.base.games_per_deal, 1, 1)

    @cached_property
    def starter_edge(self) -> Change:
        return self._edge("starter_edge", 0)

    @cached_property
    def seat_edges(self) -> list[Change]:
        return [self._edge("seat_edges", seat) for seat in range(self._seats)]

    @cached_property
    def win_rates(self) -> list[Change]:
        """By player."""
        return [self._wins("wins", player, 1) for player in range(self._seats)]

    @cached_property
    def strategy_win_rates(self) -> dict[str, Change]:
        """By strategy, for one of its players."""
        return {
            name: self._wins("strategy_wins", index, len(team))
            for index, (name, team) in enumerate(self.teams.items())
        }

    @cached_property
    def stronger(self) -> str | None:
        """The strategy that wins most under the base rules, if there are two to choose from."""
        rates = {name: change.before or 0 for name, change in self.strategy_win_rates.items()}
        return max(rates, key=rates.__getitem__) if len(rates) > 1 else None

    @cached_property
    def skill(self) -> Change:
        """(p - 1/n) / (1 - 1/n), where p is the win rate of the stronger strategy."""
        if self.stronger is None:
            return Change(None, None, None)
        wins, fair = self.strategy_win_rates[self.stronger], self.base.fair_share
        assert wins.difference
        stretch = 1 / (1 - fair)
        before, after = (((rate or 0) - fair) * stretch for rate in (wins.before, wins.after))
        fall, rise = wins.could_fall * stretch, wins.could_rise * stretch
        return Change(before, after, wins.difference.scaled(stretch), wins.sample, fall, rise)

    @cached_property
    def events(self) -> list[Change]:
        most = max(tally.counts.peaks["most_events"][0] for tally in (self.base, self.variant))
        copies = self.base.games_per_deal
        return [
            self._mean("events", index, copies, self.base.mean("events", index).value, max(most, 1))
            for index in range(2)
        ]

    def mean_score(self, players: Sequence[int]) -> Change:
        """Of these players together, over the games that finished."""
        old, new = (_mean_score(tally, players) for tally in (self.base, self.variant))
        if old is None or new is None:
            return Change(old.value if old else None, new.value if new else None, None)
        if self.is_exact:
            return Change(old.value, new.value, ZERO)
        deals = self.base.counts.deals
        found = grouped.ratio_difference(old, new, deals)
        if not found.margin:
            highest = max(max(t.scores(p)) for t in (self.base, self.variant) for p in players)
            unseen = intervals.difference(Sample(deals, 0, 0), largest=max(highest, 1))
            found = unseen.scaled(1, plus=found.value)
        return Change(old.value, new.value, found)

    @property
    def _seats(self) -> int:
        return len(self.base.strategies)

    @property
    def _unfinished_shares(self) -> tuple[float, float]:
        return self.base.unfinished / self.base.games, self.variant.unfinished / self.base.games

    def _quantile(self, percent: int) -> Change:
        old, new = (grouped.LengthQuantile(tally, percent) for tally in (self.base, self.variant))
        found = ZERO if self.is_exact else grouped.quantile_difference(old, new)
        return Change(old.value, new.value, found)

    def _wins(self, measure: str, index: int, players: int) -> Change:
        change = self._mean(
            measure, index, SHARE * self.base.games_per_deal * players, 1 / players, 1
        )
        old, new = self._unfinished_shares
        return replace(change, could_fall=old / players, could_rise=new / players)

    def _edge(self, measure: str, index: int) -> Change:
        change = self._mean(measure, index, SHARE * self.base.games_per_deal * self._seats, 1, 1)
        (old, new), fair = self._unfinished_shares, self.base.fair_share
        fall, rise = old * (1 - fair) + new * fair, new * (1 - fair) + old * fair
        return replace(change, could_fall=fall, could_rise=rise)

    def _mean(self, measure: str, index: int, scale: int, step: float, largest: float) -> Change:
        """`step` is a typical change in one game, and `largest` the most that is allowed for."""
        before, after = (
            Sample.of(tally.counts, measure, index, scale=scale).mean
            for tally in (self.base, self.variant)
        )
        if self.is_exact:
            return Change(before, after, ZERO, Sample(self.base.counts.deals, 0, 0, scale))
        sample = Sample.of(self.variant.counts, f"change_in_{measure}", index, scale=scale)
        if sample.spread:
            sample = padded(sample, max(round(step * scale / self.base.games_per_deal), 1))
        return Change(before, after, intervals.difference(sample, largest=largest), sample)


def padded(sample: Sample, step: int) -> Sample:
    """With the variance of two more differences of `step` each way.

    Student's interval is too narrow where only a handful of deals differ. This mends that, as
    Agresti and Coull's added observations do for a rate, and is negligible where many differ.
    """
    return replace(sample, squares=sample.squares + 4 * step**2)


def _mean_score(tally: Tally, players: Sequence[int]) -> grouped.Ratio | None:
    if tally.unfinished == tally.games:
        return None
    sums = tally.counts.sums
    finished = (grouped.games_by_group(tally) - sums["unfinished_by_group"][0]) * len(players)
    return grouped.ratio(sums["scores_by_group"][list(players)].sum(axis=0), finished.tolist())
