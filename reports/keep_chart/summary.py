"""The sentences, tables and pictures of a chart's report.

Each function takes the table sizes that were finished. `by_size` says whether the run has several.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.keep_chart.advice import HOW_TO_ADD, NO_RULES, NO_VALUES
from vandsim.reports.keep_chart.entries import SizeChart, columns
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import COUNT, IN_100, LINES, PERCENT, players_text, sentences
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.language import _, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rows = Callable[[SizeChart], Iterable[Sequence[Any]]]


def headline(charts: Sequence[SizeChart], by_size: bool) -> str:
    gains = {chart.players: chart.advice.chart_gain for chart in charts}
    ahead = {size: IN_100.size(gain.value) for size, gain in gains.items() if gain.low > 0}
    if not ahead:
        return _("This chart was not shown to beat the usual tip: put your best cards face up.")
    if not by_size:
        return _(
            "Following this chart gives a gain of {gain} games in 100 over the usual tip of "
            "putting your best cards face up."
        ).format(gain=ahead[charts[0].players])
    least, most = (pick(ahead, key=lambda size: gains[size].value) for pick in (min, max))
    text = _(
        "With {players} players this chart gains {gain} games in 100 over the usual tip of putting "
        "your best cards face up."
    ).format(players=most, gain=ahead[most])
    rest = _("It gains least with {players} players: {gain} games in 100.")
    rest = rest.format(players=least, gain=ahead[least])
    tied = listed((str(size) for size in gains if size not in ahead), "or")
    tie = _("With {players} players it was not shown to beat the tip.").format(players=tied)
    return sentences(text, tie if tied else rest if least != most else "")


def notes(charts: Sequence[SizeChart]) -> list[str]:
    if not charts:
        return []
    entries = [entry for chart in charts for entry in chart.entries]
    share = sum(entry.chance for entry in entries if entry.beats_the_tip) / len(charts)
    departs = _(
        "The chart leaves the usual tip in {share} of deals, and only where its swap did better on "
        "other deals than those that chose it."
    ).format(share=PERCENT(share, 0))
    alike = _("Similar hands share their games, so the gain shown for a hand is their average.")
    return [sentences(departs, alike if any(entry.alike > 1 for entry in entries) else "")]


def tables(charts: Sequence[SizeChart], by_size: bool) -> list[Table]:
    if not charts:
        return []
    joined, gain = partial(_joined, charts, by_size), Column("gain", _("Gain in 100 games"), IN_100)
    rules = [Column("rule", _("Rule")), Column("share", _("Deals changed"), PERCENT), gain]
    adding = _("Each gain is over all deals, and adds to those above it.")
    lacking = any(not chart.advice.rules_of_thumb for chart in charts)
    found = [
        Table(
            "rules_of_thumb",
            _("Rules of thumb"),
            *joined(rules, lambda chart: chart.advice.rules_of_thumb),
            sentences(charts[0].advice.how_to_follow, adding),
        ),
        Table(
            "gains",
            _("Over the usual tip"),
            *joined([Column("way", _("Way")), gain], lambda chart: chart.advice.gains.items()),
            _(NO_RULES) if lacking and not by_size else "",
        ),
        Table(
            "points",
            _("Values to add up"),
            *joined([Column("cards", _("Cards")), Column("worth", _("Value"), IN_100)], _values),
            _how_to_add(charts[0]),
            in_terminal=False,
            in_report=not by_size,
        ),
    ]
    if measured := [chart for chart in charts if "hands" in chart.counts]:
        examples = Table(
            "tip_worst",
            _("Common hands that the usual tip gets wrong"),
            *_joined(measured, by_size, columns(charts[0].aim), partial(_examples, len(charts))),
            _("The keep command measures one hand more closely."),
        )
        found += [examples, hands_table(measured, by_size)]
    return [table for table in found if table.rows]


def hands_table(charts: Sequence[SizeChart], by_size: bool) -> Table:
    """It is data alone, and so in English."""
    every = _joined(charts, by_size, columns(charts[0].aim), lambda chart: chart.rows)
    return Table("hands", _("Every hand"), *every, in_terminal=False, in_report=False)


def _joined(
    charts: Sequence[SizeChart], by_size: bool, own: Sequence[Column], rows: Rows
) -> tuple[list[Column], list[Sequence[Any]]]:
    """The columns and rows of a table, led by the table size if there are several."""
    if not by_size:
        return list(own), list(rows(charts[0]))
    sized = [Column("players", _("Players"), COUNT), *own]
    return sized, [[chart.players, *row] for chart in charts for row in rows(chart)]


def _values(chart: SizeChart) -> list[tuple[str, float]]:
    text, advice = _("{card} face up"), chart.advice
    ranks = [(text.format(card=card_label(rank)), x) for rank, x in advice.rank_values.items()]
    return [*ranks, *advice.set_values.items()]


def _how_to_add(chart: SizeChart) -> str:
    return _(HOW_TO_ADD if chart.advice.values_hold else NO_VALUES)


def _examples(sizes: int, chart: SizeChart) -> list[list[object]]:
    worst = [chart.entries[hand] for hand in chart.findings["tip_worst"]]
    rows = [entry.row(card_label) for entry in worst if entry.beats_the_tip]
    return rows[: max(len(worst) // sizes, 2)]


def pictures(charts: Sequence[SizeChart], by_size: bool) -> list[Chart]:
    def draw_values(chart: SizeChart) -> "Figure":
        from vandsim.reports.keep_chart.cheat_sheet import values_chart

        return values_chart(chart.advice)

    def draw_gains() -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        sizes = {players_text(chart.players): chart.advice.chart_gain for chart in charts}
        gains = sizes if by_size else charts[0].advice.gains
        panel = Panel(_("Gain in 100 games"), IN_100, list(gains.values()), 0, _("usual tip"))
        return forest_plot(list(gains), panel)

    title = _("Card values with {players} players")
    values = [
        Chart(
            f"points_{chart.players}" if by_size else "points",
            title.format(players=chart.players),
            partial(draw_values, chart),
            _how_to_add(chart),
        )
        for chart in charts
    ]
    return [*values, Chart("gains", _("What there is to gain"), draw_gains, _(LINES))]
