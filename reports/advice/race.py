"""What `keep` and `advise` share: options that were played on the same deals, and ranked."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import NEUTRAL, Chart, Phrase, colour
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import IN_100, LINES, MARGINS, PERCENT, chance_doubt, sentences
from vandsim.reports.runs.result import Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics.intervals import ZERO
from vandsim.reports.statistics.ranking import RankedOption, Ranking
from vandsim.sim.text.language import N_, _, listed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

KEYS = {"win": "win_rate", "not-last": "not_last_rate"}
HEADINGS = {"win": N_("Games won"), "not-last": N_("Games not last")}
MOST_DRAWN = 8


def bots_doubt(labels: Sequence[str]) -> str:
    """`labels` are those of the strategy that plays for the reader, and then of the opponents."""
    text = _("Bots played the games out ({own} against {others}); people may play differently.")
    return text.format(own=labels[0], others=listed(dict.fromkeys(labels[1:])))


class RaceResult(Result):
    """Options are known by their index, which is their place among the race's first moves."""

    @abstractmethod
    def option_phrase(self, index: int) -> Phrase:
        """An option's name in a chart."""

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.record.counts, self.record.findings, self.record.settings["aim"])

    @property
    def options(self) -> "pd.DataFrame":
        """Each option's rate and its gap to the best, with their intervals."""
        return self.tables["options"]

    def plot_options(self) -> "Figure":
        return self.plot("options")

    def describe_doubt(self) -> str:
        return sentences(chance_doubt(self.ranking.best.rate), bots_doubt(self.labels))

    def describe_warnings(self) -> list[str]:
        return unfinished_warnings(self.ranking.unfinished / self.ranking.games, self.rules)

    def describe_notes(self) -> list[str]:
        if not self.ranking.ties:
            return []
        if self.ranking.is_fresh:
            return [_("A smaller --precision may part the options that tie.")]
        return [_("More games may part the options that tie.")]

    def race_json(self, names: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """`names` has, for each index, the keys that say which option it is."""
        ranking = self.ranking
        return {
            "players": self.record.players,
            "strategies": self.labels,
            "aim": ranking.aim,
            "options": [dict(names[each.index]) | self._figures(each) for each in ranking.options],
            "games": ranking.games,
            "unfinished": ranking.unfinished,
        }

    def options_table(self, columns: Sequence[Column], names: Sequence[Sequence[Any]]) -> Table:
        """`names` has, for each index, the cells of the `columns` that say which option it is."""
        ranking = self.ranking
        figures = [
            Column(KEYS[ranking.aim], _(HEADINGS[ranking.aim]), PERCENT),
            Column("gap_to_best", _("Gap in 100 games"), IN_100),
            Column("tied_with_best"),
            Column("verdict", ""),
            Column("games"),
        ]
        rows = [
            [*names[each.index], each.rate, each.gap, each.tied, self._mark(each), each.games]
            for each in ranking.options
        ]
        return Table("options", _("Every option"), [*columns, *figures], rows, self._caption())

    def options_chart(self, title: str, marked: int | None = None) -> Chart:
        """The best options, and the one with the index `marked` wherever it ranks."""
        options = self.ranking.options
        drawn = [o for place, o in enumerate(options) if place < MOST_DRAWN or o.index == marked]

        def draw() -> "Figure":
            from vandsim.reports.charts.rows import Panel, forest_plot

            panel = Panel(_(HEADINGS[self.ranking.aim]), PERCENT, [each.rate for each in drawn])
            colours = [
                colour(1) if each.index == marked else colour(0) if each.tied else NEUTRAL
                for each in drawn
            ]
            return forest_plot([self.option_phrase(o.index) for o in drawn], panel, colours=colours)

        caption = _("Further right is better. The best, and any that tie with it, are blue.")
        cut = _("{shown} of {all} options are shown.").format(shown=len(drawn), all=len(options))
        lines = _(LINES) if self.ranking.games else ""
        caption = sentences(caption, lines, cut * (len(drawn) < len(options)))
        return Chart("options", title, draw, caption)

    def _figures(self, option: RankedOption) -> dict[str, Any]:
        wins = self.ranking.rate(option.index, "win")
        lasts = self.ranking.rate(option.index, "not-last").scaled(-1, plus=1)
        return {
            "win_rate": wins.value,
            "win_rate_ci": wins.ci,
            "last_rate": lasts.value,
            "last_rate_ci": lasts.ci,
            "gap_to_best": (option.gap or ZERO).to_json(),
            "tied_with_best": option.tied,
            "games": option.games,
        }

    def _mark(self, option: RankedOption) -> str:
        return _("best") if option is self.ranking.best else _("tie") * option.tied

    def _caption(self) -> str:
        ranking = self.ranking
        parts = [_(MARGINS), _("A gap compares an option with the best on the same deals.")]
        if len({option.games for option in ranking.options}) > 1:
            parts.append(_("Options far behind played fewer, so it need not match their rates."))
        if any(option.gap and option.gap.high < 0 for option in ranking.ties):
            parts.append(_("A narrow gap can still be a tie, since there are so many options."))
        if not ranking.is_fresh:
            parts.append(_("These deals also chose the best, which flatters it in a close race."))
        elif any(option.rate.value > ranking.best.rate.value for option in ranking.options):
            parts.append(_("The best was chosen on other deals, so a close rival can lead here."))
        return sentences(*parts)
