"""Histograms laid over each other or, when there are too many for that, one under another."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from vandsim.reports.charts import NEUTRAL, style
from vandsim.reports.statistics.intervals import quantile
from vandsim.reports.wording import COUNT, PERCENT, small_share

MOST_BINS, MOST_OVERLAID, PERCENT_SHOWN = 70, 4, 99
DASHES = ("-", "--", "-.", ":")


class Series(NamedTuple):
    label: str
    histogram: Mapping[int, int]
    colour: str = NEUTRAL


def distribution_plot(series: Sequence[Series], axis_label: str, things: str = "games") -> Figure:
    """Each series as shares of its own total. At least one must have something in it."""
    series = [each for each in series if any(each.histogram.values())]
    starts = _bin_starts(series)
    shares = [_binned(each.histogram, starts) for each in series]
    edges = [start - 0.5 for start in (*starts, starts[-1] + starts.step)]
    share_label = f"Share of {things}" + (f", in bins of {starts.step}" if starts.step > 1 else "")
    if len(series) <= MOST_OVERLAID:
        figure, axes = _overlaid(series, shares, edges)
        axes.set_ylabel(share_label)
    else:
        figure, axes = _stacked(series, shares, edges)
        axes.set_title(f"{share_label}; the tallest is {PERCENT(max(map(max, shares)))}")
    if (beyond := 1 - min(map(math.fsum, shares))) > 1e-12:
        most = "up to " if len(series) > 1 else ""
        axis_label += f"\n({most}{small_share(beyond)} lie further right)"
    axes.set_xlabel(axis_label)
    axes.set_xlim(edges[0], edges[-1])
    style.number_ticks(axes.xaxis, COUNT, most=7, whole=True)
    return figure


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


def _overlaid(
    series: Sequence[Series], shares: list[list[float]], edges: list[float]
) -> tuple[Figure, Axes]:
    # A legend drops labels that start with an underscore.
    names = [f" {style.fitted(each.label, 2.4)}" for each in series]
    legend_rows = math.ceil(len(series) / 2) if len(series) > 1 else 0
    figure = style.new_figure(3.1 + legend_rows * (style.LINE * style.line_count(names) + 0.1))
    axes = figure.subplots()
    outlines = []
    for each, heights, dashes in zip(series, shares, DASHES, strict=False):
        axes.stairs(heights, edges, fill=True, color=each.colour, alpha=0.3 / len(series))
        outlines.append(axes.stairs(heights, edges, color=each.colour, lw=1.6, linestyle=dashes))
    if legend_rows:
        figure.legend(outlines, names, loc="outside lower center", ncols=2)
    style.number_ticks(axes.yaxis, PERCENT)
    axes.grid(axis="y")
    return figure, axes


def _stacked(
    series: Sequence[Series], shares: list[list[float]], edges: list[float]
) -> tuple[Figure, Axes]:
    names = [style.fitted(each.label) for each in series]
    row_height = max(style.LINE * style.line_count(names) + 0.1, 0.42)
    figure = style.new_figure(1.2 + row_height * len(series))
    axes = figure.subplots()
    tallest = max(map(max, shares))
    for row, (each, heights) in enumerate(zip(series, shares, strict=True)):
        floor = row + 0.45
        tops = [floor - 0.9 * height / tallest for height in heights]
        axes.stairs(tops, edges, baseline=floor, fill=True, color=each.colour, alpha=0.85)
        axes.axhline(floor, color=style.GRID, linewidth=0.8, zorder=0)
    style.label_rows(axes, names)
    axes.grid(axis="x")
    return figure, axes
