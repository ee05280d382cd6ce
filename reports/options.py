"""The options of a race, best first, with their paired gaps and the ties among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import NEUTRAL, Chart, colour
from vandsim.reports.record import Record
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import ALPHA, ZERO, Difference, Estimate, Sample
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import COUNT, PERCENT, POINTS, small_share
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.text.spelling import listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from vandsim.reports.charts.cards import Phrase

KEYS = {"win": "win_rate", "not-last": "not_last_rate"}
HEADINGS = {"win": "Wins", "not-last": "Not last"}
VERBS = {"win": "win", "not-last": "avoid last place in"}
"""To come before a share of the games."""
MOST_DRAWN = 20


def who_plays(record: Record) -> str:
    own, *others = (strategy["label"] for strategy in record.strategies)
    return f"playing as {own} against {listed(dict.fromkeys(others))}"


@dataclass(frozen=True)
class Option:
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

    @classmethod
    def of(cls, record: Record) -> "Ranking":
        return cls(record.counts, record.findings, record.settings["aim"])

    @property
    def is_fresh(self) -> bool:
        """Whether the best was chosen on other deals than those it is measured on."""
        return self.findings["chosen"] is not None

    @cached_property
    def options(self) -> list[Option]:
        indices = range(len(self.counts["all"].sums["unfinished"]))
        rates = [self.rate(index) for index in indices]
        chosen = self.findings["chosen"]
        best, *rest = sorted(indices, key=lambda index: (index != chosen, -rates[index].value))
        gaps = [self._sample({index: 1, best: -1}) for index in rest]
        chances = intervals.holm([Difference(gap).p_value for gap in gaps])
        others = [
            Option(i, gap.deals, rates[i], Difference(gap).estimate, p >= ALPHA or gap.total >= 0)
            for i, gap, p in zip(rest, gaps, chances, strict=True)
        ]
        return [Option(best, self._sample({best: 1}).deals, rates[best], None, True), *others]

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def ties(self) -> list[Option]:
        """The other options that tie with the best."""
        return [option for option in self.options[1:] if option.tied]

    @property
    def tie_breaker(self) -> str:
        """What the user can do about ties."""
        return f"{'A smaller --precision' if self.is_fresh else 'More games'} may part them."

    @property
    def games(self) -> int:
        """All that the figures rest on, which leaves out the heats."""
        return sum(option.games for option in self.options)

    @property
    def unfinished(self) -> int:
        return sum(sum(counts.sums["unfinished"]) for counts, _ in self._stages)

    def rate(self, index: int, aim: str | None = None) -> Estimate:
        return intervals.rate(self._sample({index: 1}, aim=aim))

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
        final = self.counts.get("final")
        return stages + ([(final, self.findings["finalists"])] if final and final.deals else [])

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

    def to_json(self, names: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """`names` has, for each index, the keys that say which option it is."""
        return [dict(names[option.index]) | self._figures(option) for option in self.options]

    def _figures(self, option: Option) -> dict[str, Any]:
        wins = self.rate(option.index, "win")
        lasts = self.rate(option.index, "not-last").scaled(-1, plus=1)
        return {
            "win_rate": wins.value,
            "win_rate_ci": wins.ci,
            "last_rate": lasts.value,
            "last_rate_ci": lasts.ci,
            "gap_to_best": (option.gap or ZERO).to_json(),
            "tied_with_best": option.tied,
            "games": option.games,
        }

    def table(self, columns: Sequence[Column], names: Sequence[Sequence[Any]]) -> Table:
        """`names` has, for each index, the cells of the `columns` that say which option it is."""
        figures = [
            Column(KEYS[self.aim], HEADINGS[self.aim], PERCENT),
            Column("gap_to_best", "Gap (points)", POINTS),
            Column("tied_with_best", None),
            Column("verdict", ""),
            Column("games", None, COUNT),
        ]
        rows = [
            [*names[o.index], o.rate, o.gap, o.tied, self._mark(o), o.games] for o in self.options
        ]
        return Table("options", "Every option", [*columns, *figures], rows, self._caption)

    def _mark(self, option: Option) -> str:
        return "best" if option is self.best else "tie" * option.tied

    @property
    def _caption(self) -> str:
        gaps = "A gap compares an option with the best over the deals that both played."
        if len({option.games for option in self.options}) > 1:
            gaps += " Options far behind played fewer, so it need not be the difference in rates."
        if any(option.gap and option.gap.high < 0 for option in self.ties):
            gaps += " A narrow one can still be a tie, after allowing for the number of options."
        if not self.is_fresh:
            return (
                f"{gaps} These deals also chose the best, which flatters it a little in a close "
                "race."
            )
        ahead = any(option.rate.value > self.best.rate.value for option in self.options)
        return f"{gaps} The best was chosen on other deals than these" + (
            ", so a close rival can come out ahead here." if ahead else "."
        )

    def chart(self, labels: Sequence["str | Phrase"], title: str) -> Chart:
        """`labels` has one for each index."""
        drawn = self.options[:MOST_DRAWN]

        def draw() -> "Figure":
            from vandsim.reports.charts.forest import Panel, forest_plot

            rates, label = [option.rate for option in drawn], f"{HEADINGS[self.aim]} (% of games)"
            panel = Panel(label, PERCENT, rates, rates[0].value, "best")
            colours = [colour(0) if option.tied else NEUTRAL for option in drawn]
            return forest_plot([labels[option.index] for option in drawn], panel, colours=colours)

        caption = "Lines are 95% intervals. The best, and any that tie with it, are blue."
        if len(drawn) < len(self.options):
            caption += f" These are the best {len(drawn)} of {len(self.options)}."
        return Chart("options", title, draw, caption)

    def warnings(self) -> list[str]:
        share = self.unfinished / self.games
        if share <= TOO_MANY_UNFINISHED:
            return []
        return [
            f"{small_share(share)} of the games were stopped unfinished, as happens when bots "
            "repeat themselves. Nobody wins those or comes last, and they could change the order."
        ]
