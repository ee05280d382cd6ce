"""Charts of named rows: estimates as dots on their intervals, and grids of shaded numbers.

Each name stands over its row, where it has the chart's whole width.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from vandsim.reports.charts import NEUTRAL, Phrase, style
from vandsim.reports.charts.cards import CARD_HEIGHT, draw_phrase, wrapped_phrase
from vandsim.reports.layout.wording import NOTHING, PERCENT, Unit
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.text.language import _

TRACK, GAP = 0.16, 0.08
"""The height of a row of dots, and the space over the next name, in inches."""
RISING = LinearSegmentedColormap.from_list("rising", ["#FFFFFF", "#9CC7E2", "#005A8C"])
PARTING = LinearSegmentedColormap.from_list("parting", ["#A84700", "#FFFFFF", "#005A8C"])
MOST_WRITTEN = 12
"""A grid with more columns has no room for its numbers."""


class Rows:
    """Where names and rows go, in inches from the top.

    Args:
        labels: Text, or words and cards.
        height: Of a row, without its name.
        values: Text for the right-hand end of each name's last line.
    """

    def __init__(
        self, labels: Sequence[str | Phrase], height: float, values: Sequence[str] = ()
    ) -> None:
        room = style.room() - 0.1 - max(map(style.text_width, values), default=0)
        self._lines: list[tuple[float, Phrase]] = []
        self._values: list[tuple[float, str]] = []
        self.centres: list[float] = []
        self.height = 0.0
        texts = iter(style.all_fitted([each for each in labels if isinstance(each, str)], room))
        for row, label in enumerate(labels):
            lines: list[Phrase]
            if isinstance(label, str):
                lines, step = [[line] for line in next(texts).split("\n")], style.LINE
            else:
                lines, step = wrapped_phrase(label, room), (CARD_HEIGHT + 3) / 72
            self.height += GAP
            for line in lines:
                self._lines.append((self.height + step / 2, line))
                self.height += step
            self._values += [(self.height - step / 2, value) for value in values[row : row + 1]]
            self.centres.append(self.height + height / 2)
            self.height += height

    def write_names(self, axes: Axes) -> None:
        for y, line in self._lines:
            draw_phrase(axes, line, y)
        for y, value in self._values:
            axes.text(1, y, value, transform=axes.get_yaxis_transform(), ha="right", va="center")
        axes.set(ylim=(self.height + GAP / 2, 0), yticks=[])
        axes.spines["left"].set_visible(False)


@dataclass(frozen=True)
class Panel:
    """One measure, with an estimate for every row."""

    axis_label: str
    unit: Unit
    estimates: Sequence[Estimate | None]
    reference: float | None = None
    """Where to draw a dashed line, from which bars grow: a fair share, or zero for differences."""
    reference_label: str = ""
    hollow: Sequence[bool] = ()
    """Rows to draw as open dots, such as those that cannot be told from the reference."""
    missing: str = NOTHING
    """What is written for a row without an estimate."""
    adds_up: bool = False
    """Whether the estimates are the parts of a whole, and so are rounded to keep their sum."""

    @property
    def values(self) -> list[str]:
        decimals = min(self.unit.decimals_for(self.estimates), 2)
        if self.adds_up:
            return self.unit.parts([each or 0 for each in self.estimates], decimals)
        return [
            self.unit.value(each, decimals) if each else self.missing for each in self.estimates
        ]


def forest_plot(
    labels: Sequence[str | Phrase],
    *panels: Panel,
    colours: Sequence[str] = (),
    same_scale: bool = False,
) -> Figure:
    """One panel under another, each with all the rows."""
    layouts = [Rows(labels, TRACK, panel.values) for panel in panels]
    titles = [style.fitted(panel.axis_label) for panel in panels]
    keys = sum(bool(panel.reference_label) for panel in panels)
    lines = sum(style.line_count([title]) for title in titles) + 1.5 * keys
    heights = [rows.height for rows in layouts]
    all_axes = style.new_axes(sum(heights) + 0.55 * len(panels) + style.LINE * lines, heights)
    for axes, panel, rows, title in zip(all_axes, panels, layouts, titles, strict=True):
        _draw_panel(axes, panel, rows.centres, colours or [NEUTRAL] * len(labels))
        rows.write_names(axes)
        axes.set_title(title)
    ends = [end for axes in all_axes for end in axes.get_xlim()]
    for axes in all_axes if same_scale else ():
        axes.set_xlim(min(ends), max(ends))
    return style.figure_of(all_axes[0])


def _draw_panel(axes: Axes, panel: Panel, centres: list[float], colours: Sequence[str]) -> None:
    for row, (y, estimate) in enumerate(zip(centres, panel.estimates, strict=True)):
        top, bottom = y - TRACK / 2, y + TRACK / 2
        axes.axhspan(top, bottom, color="#F0F3F7", linewidth=0, zorder=0)
        if estimate is None:
            continue
        if panel.reference is not None:
            gap = estimate.value - panel.reference
            axes.barh(y, gap, TRACK, panel.reference, color=colours[row], alpha=0.25)
            axes.vlines(panel.reference, top, bottom, style.INK, (0, (2, 1)), linewidth=1)
        if math.isfinite(estimate.margin):
            axes.plot([estimate.low, estimate.high], [y, y], color=colours[row], linewidth=2)
        face = "white" if panel.hollow and panel.hollow[row] else colours[row]
        axes.plot(estimate.value, y, "o", color=colours[row], markerfacecolor=face, markersize=7)
    if panel.reference_label:
        axes.set_xlabel(_("Dashed line: {meaning}").format(meaning=panel.reference_label))
    axes.use_sticky_edges = False
    axes.margins(x=0.1)
    style.number_ticks(axes.xaxis, panel.unit)


def heat_map(
    names: Sequence[str],
    columns: Sequence[str],
    shares: Sequence[Sequence[float | None]],
    column_label: str,
    centre: float | None = None,
    *,
    less_is_better: bool = False,
) -> Figure:
    """Shades rise from zero or, given a `centre`, part from it: blue is better and orange worse."""
    grid, rows, title = np.array(shares, dtype=float), Rows(names, 0.26), style.fitted(column_label)
    (axes,) = style.new_axes(rows.height + 0.55 + style.LINE * style.line_count([title]))
    distances = np.abs(grid - (centre or 0))
    reach = float(np.nanmax(distances)) or 1
    shades = Normalize(0, reach) if centre is None else Normalize(centre - reach, centre + reach)
    parting = PARTING.reversed() if less_is_better else PARTING
    colours = (RISING if centre is None else parting).with_extremes(bad=style.GRID)
    across = np.arange(len(columns) + 1) - 0.5
    for y, row in zip(rows.centres, grid, strict=True):
        axes.pcolormesh(across, [y - 0.13, y + 0.13], [row], cmap=colours, norm=shades, ec="white")
    unit = PERCENT if len(columns) <= 5 else Unit(100, decimals=0)
    for y, row, away in zip(rows.centres, grid, distances, strict=True):
        # Without a centre, a row has the parts of one whole.
        texts = (
            unit.parts(row.tolist())
            if centre is None
            else [unit(each) for each in np.nan_to_num(row)]
        )
        for column in np.flatnonzero(~np.isnan(row)) if len(columns) <= MOST_WRITTEN else ():
            ink = "white" if away[column] > 0.72 * reach else style.INK
            axes.text(float(column), y, texts[column], ha="center", va="center", color=ink)
    rows.write_names(axes)
    every = math.ceil(len(columns) / MOST_WRITTEN)
    axes.set_xticks(range(0, len(columns), every), columns[::every], color=style.INK)
    axes.tick_params(axis="x", length=0, labeltop=True, labelbottom=False)
    axes.spines["bottom"].set_visible(False)
    axes.set_title(title)
    return style.figure_of(axes)
