"""What `vandsim.keep_chart` returns."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, picture
from vandsim.reports.keep_chart.entries import Entry, SizeChart
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import level_name, strategy_names
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    LINES,
    PERCENT,
    chance_doubt,
    players_text,
    round_number,
    rules_in_words,
    sentences,
)
from vandsim.reports.runs.result import Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.games.vandtia import stored
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.parameters import join_label, split_label
from vandsim.sim.studies.keep_chart.hands import how_many
from vandsim.sim.text.cards import Card, card_label, card_name
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import ENGLISH, _, current_language, listed
from vandsim.sim.text.spelling import shown

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from vandsim.reports.charts.paper import Paper

PAGE, SHEET = "chart.html", "cheat-sheet.pdf"


class KeepChartResult(Result, kind="keep-chart"):
    """The best swap for every starting hand. An interrupted run has the sizes that it finished.

    With several table sizes, `rules` and `labels` are those of the smallest.
    """

    @property
    def hands(self) -> "pd.DataFrame":
        """Each hand's best swap, its gain over the usual tip, and the swaps that tie with it.

        With several table sizes it has a row for each hand at each, and a column `players`.
        """
        return self._hands_table(self._require(self._whole)).frame()

    @property
    def gain_over_tip(self) -> Estimate:
        """What playing the chart gains, over all deals, at the smallest table."""
        return self._require(self._charts)[0].gain

    @property
    def games(self) -> int:
        counts = self.record.counts
        return sum(counts[name].deals for name in counts if name.endswith("/played"))

    def page(self) -> str:
        """The phone page, as HTML that needs no other file."""
        from vandsim.reports.keep_chart.page import look_up_page

        with self.in_its_language():
            table = " · ".join(self._table_in_words())
            return look_up_page(self._require(self._whole), self.report(to_send=True), table)

    def sheets(self) -> bytes:
        """The sheets to print, as a PDF with a page for each table size."""
        from matplotlib.backends.backend_pdf import PdfPages

        from vandsim.reports.charts.style import styled

        pdf = io.BytesIO()
        with (
            self.in_its_language(),
            styled(),
            PdfPages(pdf, metadata={"CreationDate": None}) as out,
        ):
            for chart in self._require(self._whole):
                out.savefig(self._sheet(chart).figure())
        return pdf.getvalue()

    def plot_cheat_sheet(self, players: int | None = None, ax: "Axes | None" = None) -> "Figure":
        """The sheet for one table size, by default the smallest: on `ax`, or as an A4 figure."""
        from matplotlib.image import imread

        from vandsim.reports.charts.style import figure_of

        charts = [each for each in self._require(self._whole) if players in (None, each.players)]
        if not charts:
            raise InputError(f"This chart has no table of {shown(players)} players.")
        with self.in_its_language():
            sheet = self._sheet(charts[0]).figure()
        if ax is None:
            return sheet
        ax.imshow(imread(io.BytesIO(picture(sheet, "png"))))
        ax.set_axis_off()
        return figure_of(ax)

    @cached_property
    def _charts(self) -> list[SizeChart]:
        charts = []
        for size, findings in sorted(self.record.findings.items(), key=lambda item: int(item[0])):
            own = [name for name in self.record.counts if name.startswith(f"{size}/")]
            counts = {name.partition("/")[2]: self.record.counts[name] for name in own}
            rules = self.game.rulebook.resolve(findings["rules"], players=int(size))
            charts.append(SizeChart(counts, findings, rules, self.record.settings["aim"]))
        if not self.partial and len(charts) != len(self.record.settings["players"]):
            raise ValueError("A finished chart lacks one of its table sizes.")
        return charts

    @property
    def _whole(self) -> list[SizeChart]:
        return [chart for chart in self._charts if chart.has_hands]

    @property
    def _has_sizes(self) -> bool:
        return len(self.record.settings["players"]) > 1

    def _require(self, charts: list[SizeChart]) -> list[SizeChart]:
        if not charts:
            raise InputError("This chart was interrupted before it had that. Resume it first.")
        return charts

    def _table_in_words(self) -> list[str]:
        """The rules, the opponents and the aim."""
        if level := self.record.settings["level"]:
            others = level_name(level)
        else:
            others = listed(name.phrase for name in strategy_names(self.labels[1:]).values())
        purposes = dict.fromkeys(_(FIGURES[chart.aim].purpose) for chart in self._charts[-1:])
        return [rules_in_words(self.rules), _("against {others}").format(others=others), *purposes]

    def _sheet(self, chart: SizeChart) -> "Paper":
        from vandsim.reports.charts.paper import Item, Paper

        def example(entry: Entry) -> Item:
            cards, tip = (" ".join(map(card_label, each)) for each in (entry.cards, entry.tip))
            text = _("With {cards}, do not put {tip} face up, but").format(cards=cards, tip=tip)
            return Item(text, cards=[Card(rank) for rank in entry.face_up])

        order = " ".join(map(card_label, strength_order(chart.rules)))
        usual = _("Put your best cards face up. From worst to best they are {order}.")
        look_up = _("The phone page that goes with this sheet has the answer for every hand.")
        sections = {
            _("The usual tip"): [Item(usual.format(order=order), remark=look_up)],
            _("Common hands that the usual tip gets wrong"): list(map(example, chart.examples[:5])),
            _("Tips for this table"): [tip.item() for tip in chart.tips],
            _("Warning"): list(map(Item, self._warnings())),
        }
        setting = " · ".join(
            [self.game.title, players_text(chart.players), *self._table_in_words()]
        )
        filled = {heading: items for heading, items in sections.items() if items}
        return Paper(_("Which cards go face up?"), setting, filled, columns=1)

    def _table(
        self,
        charts: Sequence[SizeChart],
        columns: Sequence[Column],
        rows: Callable[[SizeChart], Iterable[Sequence[Any]]],
    ) -> tuple[list[Column], list[Sequence[Any]]]:
        """The columns and rows of a table, led by the table size if the run has several."""
        lead = [Column("players", _("Players"), COUNT)] * self._has_sizes
        joined = [[*[each.players] * len(lead), *row] for each in charts for row in rows(each)]
        return [*lead, *columns], list(joined)

    def _hands_table(self, charts: Sequence[SizeChart]) -> Table:
        """It is data alone, and so in English."""
        every = self._table(
            charts, charts[0].columns, lambda chart: (x.row(card_name) for x in chart.entries)
        )
        return Table("hands", _("Every hand"), *every, in_terminal=False, in_report=False)

    def describe_setting(self) -> list[str]:
        sizes = listed(map(str, self.record.settings["players"]), "or")
        return [
            self.game.title,
            _("{players} players").format(players=sizes),
            *self._table_in_words(),
        ]

    def describe_headline(self) -> str:
        if not self._charts:
            text = _("No swaps are chosen yet, after {games} games.")
            return text.format(games=round_number(self.games))
        best = max(self._charts, key=lambda chart: chart.gain.value)
        if best.gain.low <= 0:
            return _("This chart was not shown to beat the usual tip: put your best cards face up.")
        return _(
            "With {players} players this chart gains {gain} games in 100 over the usual tip of "
            "putting your best cards face up."
        ).format(players=best.players, gain=IN_100.size(best.gain.value))

    def describe_doubt(self) -> str:
        gains = [chart.gain for chart in self._charts if chart.gain.margin]
        models = _("The players are models of people, so yours may gain more or less.")
        return sentences(chance_doubt(*gains), models) if gains else ""

    def describe_links(self) -> Mapping[str, str]:
        return {} if self.partial else {_("Look up a hand"): PAGE, _("Sheet to print"): SHEET}

    def describe_warnings(self) -> list[str]:
        rough = _("This chart had too few games, so it will often miss a hand's best swap.")
        is_rough = not self.partial and any(chart.findings["is_rough"] for chart in self._charts)
        unfinished = max((chart.findings["unfinished"] for chart in self._charts), default=0)
        return [rough] * is_rough + unfinished_warnings(unfinished, self.rules)

    def describe_tables(self) -> list[Table]:
        charts, gain = self._charts, Column("gain", _("Gain in 100 games"), IN_100)
        sizes = [(chart.players, chart.gain) for chart in charts]
        by_size = [Column("players", _("Players"), COUNT), gain]
        tips = self._table(
            charts, [Column("text", _("Tip")), gain], lambda c: [(x.text, x.gain) for x in c.tips]
        )
        tables = [
            Table("gains", _("Over the usual tip"), by_size, sizes, in_terminal=self._has_sizes),
            Table("tips", _("Tips for this table"), *tips),
            *self._earlier_tables(gain),
        ]
        if whole := self._whole:
            most = 2 if self._has_sizes else None
            examples = self._table(
                whole, whole[0].columns, lambda c: [x.row(card_label) for x in c.examples[:most]]
            )
            title = _("Common hands that the usual tip gets wrong")
            tables += [Table("tip_worst", title, *examples), self._hands_table(whole)]
        return [table for table in tables if table.rows]

    def _earlier_tables(self, gain: Column) -> list[Table]:
        """The rules of thumb and the card values of a chart that was saved with such."""

        def rules(chart: SizeChart) -> Iterable[Sequence[Any]]:
            for each in chart.findings["earlier"]["rules_of_thumb"]:
                yield (
                    each["rule"],
                    each["share"],
                    Estimate(each["gain"]["value"], *each["gain"]["ci"]),
                )

        def values(chart: SizeChart) -> Iterable[Sequence[Any]]:
            points = chart.findings["earlier"]["points"]
            ranks = {f"{card} face up": worth for card, worth in points["ranks"].items()}
            return list((ranks | points["sets"]).items())

        charts = [chart for chart in self._charts if "earlier" in chart.findings]
        of_rules = [Column("rule", _("Tip")), Column("share", None, PERCENT), gain]
        is_read = current_language() == ENGLISH  # they were saved as English sentences
        of_values = [Column("cards"), Column("worth")]
        columns, rows = self._table(charts, of_values, values)
        return [
            Table(
                "rules_of_thumb",
                _("Tips"),
                *self._table(charts, of_rules, rules),
                in_terminal=is_read,
                in_report=is_read,
            ),
            Table("points", "points", columns, rows, in_terminal=False, in_report=False),
        ]

    def describe_notes(self) -> list[str]:
        text = _("To look up a hand on a phone, open {page} in the run's folder.")
        return [text.format(page=PAGE)] if self.folder and not self.partial else []

    def describe_method(self) -> list[str]:
        text = _(
            "A model of all swaps was fitted to {games} games, and its gain and margins were "
            "checked on fresh deals."
        )
        return [text.format(games=round_number(self.games))] * bool(self._charts)

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        seated = self.record.strategies[: self.record.players]
        own, *others = (each["portable_label"] for each in seated)
        if self.partial or "swap=" in own:
            return {}
        name, settings = split_label(own)
        words = [join_label(name, settings | {"swap": folder}), *others, *rule_flags(self.rules)]
        return {_("To play the chart"): ["vandsim", "simulate", self.record.game, *words]}

    def describe_charts(self) -> list[Chart]:
        def draw() -> "Figure":
            from vandsim.reports.charts.rows import Panel, forest_plot

            gains = [chart.gain for chart in self._charts]
            panel = Panel(_("Gain in 100 games"), IN_100, gains, 0, _("usual tip"))
            return forest_plot([players_text(chart.players) for chart in self._charts], panel)

        return [Chart("gains", _("What there is to gain"), draw, _(LINES))] * bool(self._charts)

    def describe_files(self) -> Mapping[str, bytes | str]:
        if self.partial:
            return {}
        sheets = {chart.players: self._sheet(chart).figure() for chart in self._charts}
        parquet = io.BytesIO()
        self.hands.to_parquet(parquet, index=False)
        swaps = {c.players: [(e.cards, e.face_up) for e in c.entries] for c in self._charts}
        name = "cheat-sheet-{}.png" if self._has_sizes else "cheat-sheet.png"
        return {
            PAGE: self.page(),
            SHEET: self.sheets(),
            **{name.format(size): picture(sheet, "png") for size, sheet in sheets.items()},
            "tables/hands.parquet": parquet.getvalue(),
            stored.FILE_NAME: stored.file_text(self._charts[-1].rules, swaps),
        }

    def describe_json(self) -> dict[str, Any]:
        hands, swaps = how_many(self.rules)
        sizes = [
            {
                "players": chart.players,
                "gain_over_tip": chart.gain.to_json(),
                "tips": [{"text": tip.text, "gain": tip.gain.to_json()} for tip in chart.tips],
                **chart.findings.get("earlier", {}),
            }
            for chart in self._charts
        ]
        start = {
            "players": self.record.players,
            "strategies": self.labels[: self.record.players],
            "aim": self.record.settings["aim"],
            "level": self.record.settings["level"],
            "hands": hands,
            "swaps": swaps,
            "games": self.games,
        }
        smallest = sizes[0] if sizes else {"gain_over_tip": None}
        return start | smallest | ({"tables": sizes} if self._has_sizes else {})
