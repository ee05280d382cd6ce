"""Estimates as dots on their intervals, one to a row."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from vandsim.reports.charts import NEUTRAL, style
from vandsim.reports.charts.cards import CARD_HEIGHT, Phrase, draw_phrase, phrase_width
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.wording import NOTHING, Unit

PLOT_WIDTH = 2.3
"""The least room for the dots of one panel, in inches."""


@dataclass(frozen=True)
class Panel:
    """One measure, with an estimate for every row."""

    axis_label: str
    unit: Unit
    estimates: Sequence[Estimate | None]
    reference: float | None = None
    """Where to draw a dashed line: a fair share, or zero for differences."""
    reference_label: str = ""
    hollow: Sequence[bool] = ()
    """Rows to draw as open dots, such as those that cannot be told from the reference."""


def forest_plot(
    labels: Sequence[str | Phrase], *panels: Panel, colours: Sequence[str] = ()
) -> Figure:
    """Panels side by side. A single one also has its numbers written out beside it."""
    names = [style.fitted(label) if isinstance(label, str) else "" for label in labels]
    phrases = {row: label for row, label in enumerate(labels) if not isinstance(label, str)}
    numbers = _written_out(panels[0]) if len(panels) == 1 else []
    left = max([*map(style.text_width, names), *map(phrase_width, phrases.values())])
    right = max(map(style.text_width, numbers), default=0)
    width = max(style.WIDTH, left + right + PLOT_WIDTH * len(panels) + 0.5)
    room = (width - left - right - 0.6) / len(panels) - 0.2
    axis_labels = [style.fitted(panel.axis_label, room) for panel in panels]
    row = max(style.LINE * style.line_count(names), CARD_HEIGHT / 72 * bool(phrases)) + 0.13
    margins = 0.75 + style.LINE * style.line_count(axis_labels)
    figure = style.new_figure(max(row * len(labels), 0.9) + margins, width)

    all_axes = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, panel, axis_label in zip(all_axes, panels, axis_labels, strict=True):
        _draw_panel(axes, panel, colours or [NEUTRAL] * len(labels))
        style.label_rows(axes, names if axes is all_axes[0] else [""] * len(labels))
        style.number_ticks(axes.xaxis, panel.unit, most=max(int(room / 0.75), 3))
        axes.set_xlabel(axis_label)
    for index, phrase in phrases.items():
        draw_phrase(all_axes[0], phrase, -0.02, index, align=1)
    for index, number in enumerate(numbers):
        place = ("axes fraction", "data")
        all_axes[0].annotate(number, (1, index), (8, 0), place, "offset points", va="center")
    return figure


def _written_out(panel: Panel) -> list[str]:
    decimals = panel.unit.decimals_for(panel.estimates)
    return [panel.unit(each, decimals) if each else NOTHING for each in panel.estimates]


def _draw_panel(axes: Axes, panel: Panel, colours: Sequence[str]) -> None:
    for row, estimate in enumerate(panel.estimates):
        if row % 2 == 0:
            axes.axhspan(row - 0.5, row + 0.5, color="#F5F7FA", linewidth=0, zorder=0)
        if estimate is None:
            continue
        if panel.reference is not None:
            gap = estimate.value - panel.reference
            axes.barh(row, gap, 0.5, panel.reference, color=colours[row], alpha=0.2)
        if math.isfinite(estimate.margin):
            axes.plot([estimate.low, estimate.high], [row, row], color=colours[row], linewidth=2)
        face = "white" if panel.hollow and panel.hollow[row] else colours[row]
        axes.plot(estimate.value, row, "o", color=colours[row], markerfacecolor=face, markersize=7)
    if panel.reference is not None:
        axes.axvline(panel.reference, color=style.MUTED, linestyle="--", linewidth=1, zorder=1)
    if panel.reference is not None and panel.reference_label:
        at, place = (panel.reference, 1), ("data", "axes fraction")
        note = axes.annotate(panel.reference_label, at, (0, 4), place, "offset points", ha="center")
        note.set(color=style.MUTED, size=style.FONT_SIZE - 1)
    axes.grid(axis="x")
    axes.use_sticky_edges = False
    axes.margins(x=0.08)
