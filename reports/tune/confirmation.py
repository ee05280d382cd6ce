"""The starting and the tuned parameters on the same fresh deals, and what that shows."""

from dataclasses import dataclass

from vandsim.reports import intervals
from vandsim.reports.intervals import Estimate, Sample
from vandsim.reports.wording import PERCENT, POINTS, small_share
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE

START, TUNED = 0, 1


@dataclass(frozen=True)
class Confirmation:
    counts: Counts
    games_per_deal: int
    """Of one candidate."""

    @property
    def games(self) -> int:
        return 2 * self.counts.deals * self.games_per_deal

    @property
    def unfinished(self) -> int:
        return int(sum(self.counts.sums["unfinished"]))

    def win_rate(self, who: int) -> Estimate:
        return intervals.rate(self._sample("wins", who, SHARE))

    @property
    def gain(self) -> Estimate:
        return intervals.difference(self._sample("gain", TUNED, SHARE))

    @property
    def is_confirmed(self) -> bool:
        """Even if the start had won all of its unfinished games, and the tuned none."""
        return self.gain.low > self._windfall(START)

    def verdict(self, name: str) -> str:
        gain = self.gain
        figures = (
            f"on fresh deals {name} wins {PERCENT.value(self.win_rate(TUNED))} of games tuned and "
            f"{PERCENT.value(self.win_rate(START))} as it was, a change of {POINTS(gain)} points"
        )
        if self.is_confirmed:
            return f"Tuning helped: {figures}."
        if gain.high + self._windfall(TUNED) < 0:
            return f"Tuning made it worse: {figures}. Keep the starting parameters."
        if gain.covers(0):
            return f"No gain was confirmed: {figures}. Keep the start, or tune with more games."
        share = small_share(self.unfinished / self.games)
        return f"No verdict: {figures}, but the unfinished games ({share}) could overturn that."

    def _windfall(self, who: int) -> float:
        sample = self._sample("unfinished", who, 1)
        return intervals.rate(sample).high if sample.total else 0

    def _sample(self, measure: str, who: int, unit: int) -> Sample:
        return Sample.of(self.counts, measure, who, scale=unit * self.games_per_deal)
