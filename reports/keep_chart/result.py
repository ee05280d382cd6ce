"""What `vandsim.keep_chart` returns."""

import io
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.advice.race import bots_doubt
from vandsim.reports.charts import Chart, picture
from vandsim.reports.keep_chart.entries import SizeChart
from vandsim.reports.keep_chart.summary import hands_table, headline, notes, pictures, tables
from vandsim.reports.layout.tables import Table
from vandsim.reports.layout.wording import chance_doubt, players_text, round_number, sentences
from vandsim.reports.runs.result import Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.games.vandtia import stored
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.saved import portable_label
from vandsim.sim.studies.keep_chart.hands import how_many
from vandsim.sim.text.cards import card_name
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _, listed
from vandsim.sim.text.spelling import shown

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

PAGE = "chart.html"
ROUGH, ROUGH_POOLED = 100, 500_000
"""A chart comes with a warning below so many games for each swap, or for a pooled table."""


class KeepChartResult(Result, kind="keep-chart"):
    """The best swap for every starting hand. An interrupted run has only its first parts.

    With several table sizes, `rules` and `labels` are those of the smallest.
    """

    @property
    def hands(self) -> "pd.DataFrame":
        """Each hand's best swap, its gain over the usual tip, and the swaps that tie with it.

        With several table sizes it has a row for each hand at each, and a column `players`.
        """
        return hands_table(self._require("hands"), self._has_sizes).frame()

    @property
    def gain_over_tip(self) -> Estimate:
        """What playing the chart gains, over all deals, at the smallest table."""
        return self._require("trial")[0].advice.chart_gain

    @property
    def games(self) -> int:
        return sum(chart.games for chart in self._charts)

    def plot_cheat_sheet(self, players: int | None = None) -> "Figure":
        """The sheet for one table size, by default the smallest."""
        from vandsim.reports.keep_chart.cheat_sheet import cheat_sheet

        for chart in self._require("trial"):
            if players in (None, chart.players):
                with self.in_its_language():
                    setting = " · ".join(self._setting(players_text(chart.players)))
                    return cheat_sheet(chart.advice, setting, self._warnings(), self._source())
        raise InputError(f"This chart has no table of {shown(players)} players.")

    @cached_property
    def _charts(self) -> list[SizeChart]:
        """One for each table size that was begun."""
        record, aim = self.record, self.record.settings["aim"]
        if not self._has_sizes:
            return [SizeChart(record.counts, record.findings, self.rules, aim)]
        charts = []
        for size in record.settings["players"]:
            if (findings := record.findings.get(str(size))) is not None:
                own = [name for name in record.counts if name.startswith(f"{size}/")]
                counts = {name.partition("/")[2]: record.counts[name] for name in own}
                rules = self.game.rulebook.resolve(findings["rules"], players=size)
                charts.append(SizeChart(counts, findings, rules, aim))
        return charts

    @property
    def _has_sizes(self) -> bool:
        return "players" in self.record.settings

    def _having(self, part: str) -> list[SizeChart]:
        return [chart for chart in self._charts if part in chart.counts]

    def _require(self, part: str) -> list[SizeChart]:
        if not (charts := self._having(part)):
            raise InputError("This chart was interrupted before it had that. Resume it first.")
        return charts

    def _source(self) -> str:
        text = _("Made by vandsim {version} from {games} games, with seed {seed}.")
        games = round_number(self.games)
        return text.format(version=self.record.version, games=games, seed=self.seed)

    def describe_headline(self) -> str:
        if charts := self._having("trial"):
            return headline(charts, self._has_sizes)
        text = _("No swaps are chosen yet, after {games} games.")
        return text.format(games=round_number(self.games))

    def describe_doubt(self) -> str:
        gains = [chart.advice.chart_gain for chart in self._having("trial")]
        gains = [gain for gain in gains if gain.margin]
        return sentences(chance_doubt(*gains) if gains else "", bots_doubt(self.labels))

    def describe_setting(self) -> list[str]:
        sizes = self.record.settings.get("players", [self.record.players])
        return self._setting(_("{players} players").format(players=listed(map(str, sizes), "or")))

    def _setting(self, players: str) -> list[str]:
        game, _smallest, rules = super().describe_setting()
        others = listed(dict.fromkeys(self.labels[1:]))
        bots = _("{own} against {others}").format(own=self.labels[0], others=others)
        aim = [] if self.record.settings["aim"] == WIN else [_("aiming not to come last")]
        return [game, players, rules, bots, *aim]

    def describe_json(self) -> dict[str, Any]:
        hands, swaps = how_many(self.rules)
        sizes = [_advice_json(chart) for chart in self._having("trial")]
        start = {
            "players": self.record.players,
            "strategies": self.labels,
            "aim": self.record.settings["aim"],
            "hands": hands,
            "swaps": swaps,
            "games": self.games,
        }
        smallest = sizes[0] if sizes else {"gain_over_tip": None}
        return start | smallest | ({"tables": sizes} if self._has_sizes else {})

    def describe_warnings(self) -> list[str]:
        if not (charts := self._having("trial")):
            return []
        enough = ROUGH_POOLED if charts[0].is_pooled else ROUGH * how_many(self.rules)[1]
        fewest = min(chart.games for chart in charts)
        rough = _(
            "This chart is rough. With only {games} games for a table size, it will often miss a "
            "hand's best swap."
        ).format(games=round_number(fewest))
        unfinished = unfinished_warnings(max(c.advice.unfinished for c in charts), self.rules)
        return [rough] * (fewest < enough and not self.partial) + unfinished

    def describe_tables(self) -> list[Table]:
        return tables(self._having("trial"), self._has_sizes)

    def describe_notes(self) -> list[str]:
        lines = notes(self._having("hands"))
        if self.folder and not self.partial:
            text = _("To look up a hand on a phone, open {page} in the run's folder.")
            lines.append(text.format(page=PAGE))
        return lines

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        own, *others = map(portable_label, self.record.strategies)
        if self.partial or "swap=" in own:
            return {}
        charted = f"{own}{',' if '=' in own else ':'}swap={folder}"
        words = [self.record.game, charted, *others, *rule_flags(self.rules)]
        return {_("To play the chart"): ["vandsim", "simulate", *words]}

    def describe_charts(self) -> list[Chart]:
        charts = self._having("trial")
        return pictures(charts, self._has_sizes) if charts else []

    def describe_files(self) -> Mapping[str, bytes | str]:
        if self.partial:
            return {}
        from vandsim.reports.keep_chart.cheat_sheet import as_pdf
        from vandsim.reports.keep_chart.page import look_up_page

        sheets = {chart.players: self.plot_cheat_sheet(chart.players) for chart in self._charts}
        name = "cheat-sheet-{}.png" if self._has_sizes else "cheat-sheet.png"
        parquet = io.BytesIO()
        self.hands.to_parquet(parquet, index=False)
        swaps = {c.players: [(e.cards, e.face_up) for e in c.entries] for c in self._charts}
        return {
            PAGE: look_up_page(self._charts, self.report(), self._source()),
            "cheat-sheet.pdf": as_pdf(list(sheets.values())),
            **{name.format(size): picture(sheet, "png") for size, sheet in sheets.items()},
            "tables/hands.parquet": parquet.getvalue(),
            stored.FILE_NAME: stored.file_text(self._charts[-1].rules, swaps),
        }


def _advice_json(chart: SizeChart) -> dict[str, Any]:
    advice = chart.advice
    return {
        "players": chart.players,
        "gain_over_tip": advice.chart_gain.to_json(),
        "rules_of_thumb": [
            {"rule": rule.text, "share": rule.share, "gain": rule.gain.to_json()}
            for rule in advice.rules_of_thumb
        ],
        "points": {
            "ranks": {card_name(rank): value for rank, value in advice.rank_values.items()},
            "sets": advice.set_values,
            "gain": advice.values_gain.to_json(),
        },
    }
