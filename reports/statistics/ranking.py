"""The options of a race, best first, with their paired gaps and the ties among them."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import ALPHA, ZERO, Difference, Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE


@dataclass(frozen=True)
class RankedOption:
    index: int
    """Its place among the race's first moves."""
    games: int
    rate: Estimate
    """Of reaching the aim."""
    gap: Estimate | None
    """Its rate less that of the best, over the deals that both played. None for the best."""
    tied: bool
    """Whether it is the best, or was not shown to be worse."""


@dataclass(frozen=True)
class Ranking:
    """Reads what `vandsim.sim.studies.race.run` gave."""

    counts: Mapping[str, Counts]
    findings: Mapping[str, Any]
    aim: str = "win"

    @property
    def is_fresh(self) -> bool:
        """Whether the best was chosen on other deals than those it is measured on."""
        return self.findings["chosen"] is not None

    @cached_property
    def options(self) -> list[RankedOption]:
        indices = range(len(self.counts["all"].sums["unfinished"]))
        rates = [self.rate(index) for index in indices]
        chosen = self.findings["chosen"]
        best, *rest = sorted(indices, key=lambda index: (index != chosen, -rates[index].value))
        gaps = [self._sample({index: 1, best: -1}) for index in rest]
        chances = intervals.holm([Difference(gap).p_value for gap in gaps])
        others = [
            RankedOption(
                i, gap.deals, rates[i], Difference(gap).estimate, p >= ALPHA or gap.total >= 0
            )
            for i, gap, p in zip(rest, gaps, chances, strict=True)
        ]
        return [RankedOption(best, self._sample({best: 1}).deals, rates[best], None, True), *others]

    @property
    def best(self) -> RankedOption:
        return self.options[0]

    @property
    def ties(self) -> list[RankedOption]:
        """The other options that tie with the best."""
        return [option for option in self.options[1:] if option.tied]

    @property
    def games(self) -> int:
        """All that the figures rest on, which leaves out the heats."""
        return sum(option.games for option in self.options)

    @property
    def unfinished(self) -> int:
        return sum(sum(counts.sums["unfinished"]) for counts, _ in self._stages)

    def rate(self, index: int, aim: str | None = None) -> Estimate:
        sample = self._sample({index: 1}, aim=aim)
        is_judged = any("luck_judged" in counts.sums for counts, _ in self._stages)
        if not is_judged and 0 <= sample.mean <= 1:
            return intervals.rate(sample)
        # With luck taken off a game may count for less than none or more than one, so Wilson's
        # interval does not apply.
        found = Difference(sample).estimate
        value, low, high = (min(max(each, 0.0), 1.0) for each in astuple(found))
        return Estimate(value, min(low, max(1 - found.margin, 0)), max(high, min(found.margin, 1)))

    def difference(self, index: int, other: int) -> Estimate:
        return Difference(self._sample({index: 1, other: -1})).estimate

    def gain_over(self, weights: Mapping[int, int]) -> Estimate:
        """What the best gains over picking among some options, by index, with these odds."""
        total = sum(weights.values())
        mixed = {index: -weight for index, weight in weights.items()}
        mixed[self.best.index] = mixed.get(self.best.index, 0) + total
        if not any(mixed.values()):
            return ZERO
        return Difference(self._sample(mixed, total)).estimate

    @property
    def _stages(self) -> list[tuple[Counts, list[int]]]:
        everybody = self.counts["all"]
        stages = [(everybody, list(range(len(everybody.sums["unfinished"]))))]
        later = {"final": self.findings["finalists"]} | self.findings.get("stages", {})
        played = [name for name, counts in self.counts.items() if name in later and counts.deals]
        return stages + [(self.counts[name], later[name]) for name in played]

    def _sample(self, weights: Mapping[int, int], scale: int = 1, aim: str | None = None) -> Sample:
        """A weighted sum of options' results, on every deal that all of them played."""
        aim = aim or self.aim
        deals = total = squares = 0
        for counts, present in self._stages:
            if weights.keys() <= set(present):
                terms = [(present.index(index), weight) for index, weight in weights.items()]
                sums, products = counts.sums[aim], counts.sums[f"{aim}_products"]
                deals += counts.deals
                total += sum(weight * sums[at] for at, weight in terms)
                squares += sum(v * w * products[i, j] for i, v in terms for j, w in terms)
        return Sample(deals, total, squares, SHARE * scale)
