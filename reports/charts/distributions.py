"""Histograms laid over each other or, when there are too many for that, one under another."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from vandsim.reports.charts import NEUTRAL, style
from vandsim.reports.charts.rows import Rows
from vandsim.reports.layout.wording import COUNT, PERCENT
from vandsim.reports.statistics.intervals import quantile
from vandsim.sim.text.language import _

MOST_BINS, MOST_OVERLAID, PERCENT_SHOWN = 50, 4, 99
ROW_HEIGHT = 0.35
DASHES = ("-", "--", "-.", ":")


class Series(NamedTuple):
    label: str
    histogram: Mapping[int, int]
    colour: str = NEUTRAL


def distribution_plot(series: Sequence[Series], axis_label: str) -> Figure:
    """Each series as shares of its own total. At least one must have something in it."""
    series = [each for each in series if any(each.histogram.values())]
    starts = _bin_starts(series)
    shares = [_binned(each.histogram, starts) for each in series]
    edges = [start - 0.5 for start in (*starts, starts[-1] + starts.step)]
    axes = (_overlaid if len(series) <= MOST_OVERLAID else _stacked)(series, shares, edges)
    title = _("How often, in steps of {step}") if starts.step > 1 else _("How often")
    axes.set_title(title.format(step=COUNT(starts.step)))
    lines = [axis_label]
    if (beyond := 1 - min(map(math.fsum, shares))) > 1e-6:
        lines.append(_("Up to {share} lie further right").format(share=PERCENT.size(beyond)))
    axes.set_xlabel("\n".join(style.fitted(line, style.room() - 0.5) for line in lines))
    axes.set_xlim(edges[0], edges[-1])
    style.number_ticks(axes.xaxis, COUNT, whole=True)
    return style.figure_of(axes)


def scores_plot(series: Sequence[Series], score_name: str) -> Figure:
    """Leaves out the zeros of those who went out, which would dwarf all the rest."""
    above = [
        each._replace(histogram={score: n for score, n in each.histogram.items() if score})
        for each in series
    ]
    if any(each.histogram for each in above):
        return distribution_plot(above, _("{score}, if more than 0").format(score=score_name))
    return distribution_plot(series, score_name)


def _bin_starts(series: Sequence[Series]) -> range:
    """Whole-numbered bins that leave out the thin tail, which would squeeze all the rest."""
    least = min(min(each.histogram) for each in series)
    most = max(quantile(each.histogram, PERCENT_SHOWN) for each in series)
    return range(least, most + 1, math.ceil((most - least + 1) / MOST_BINS))


def _binned(histogram: Mapping[int, int], starts: range) -> list[float]:
    bins = [0] * len(starts)
    for value, times in histogram.items():
        if (index := (value - starts.start) // starts.step) < len(bins):
            bins[index] += times
    total = sum(histogram.values())
    return [times / total for times in bins]


def _overlaid(series: Sequence[Series], shares: list[list[float]], edges: list[float]) -> Axes:
    # A legend drops labels that start with an underscore.
    names = [f" {each}" for each in style.all_fitted([s.label for s in series], style.room() - 0.6)]
    legend = sum(style.LINE * style.line_count([name]) + 0.06 for name in names)
    (axes,) = style.new_axes(2.6 + (legend if len(series) > 1 else 0))
    outlines = []
    for each, heights, dashes in zip(series, shares, DASHES, strict=False):
        axes.stairs(heights, edges, fill=True, color=each.colour, alpha=0.3 / len(series))
        outlines.append(axes.stairs(heights, edges, color=each.colour, lw=1.6, linestyle=dashes))
    if len(series) > 1:
        style.add_legend(axes, outlines, names)
    style.number_ticks(axes.yaxis, PERCENT)
    axes.grid(axis="y")
    return axes


def _stacked(series: Sequence[Series], shares: list[list[float]], edges: list[float]) -> Axes:
    rows = Rows([each.label for each in series], ROW_HEIGHT)
    (axes,) = style.new_axes(1.1 + rows.height)
    tallest = max(map(max, shares))
    for centre, each, heights in zip(rows.centres, series, shares, strict=True):
        floor = centre + ROW_HEIGHT / 2
        tops = [floor - ROW_HEIGHT * height / tallest for height in heights]
        axes.stairs(tops, edges, baseline=floor, fill=True, color=each.colour, alpha=0.85)
        axes.axhline(floor, color=style.GRID, linewidth=0.8, zorder=0)
    rows.write_names(axes)
    return axes
