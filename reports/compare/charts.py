"""The charts of a comparison. Importing this loads matplotlib."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, NullLocator

from vandsim.reports.charts import NEUTRAL, colour, style
from vandsim.reports.charts.distributions import Series, distribution_plot
from vandsim.reports.charts.forest import Panel, forest_plot
from vandsim.reports.compare.tables import RELATIVE, Variant
from vandsim.reports.compare.verdicts import LENGTH, SKILL, STARTER
from vandsim.reports.wording import POINTS, Unit

LONGEST_ON_A_PLAIN_AXIS = 1.5
"""One variant that makes games several times as long would squeeze the rest into a line."""


def differences(variants: Sequence[Variant]) -> Figure:
    def panel(label: str, unit: Unit, figure: str, topic: str) -> Panel:
        estimates = [getattr(each.pairing, figure).difference for each in variants]
        hollow = [not each.verdict.detects(topic) for each in variants]
        return Panel(label, unit, estimates, 0, "base", hollow)

    panels = [
        panel("Change in mean length (%)", RELATIVE, "relative_turns", LENGTH),
        panel("Change in the starter's edge (points)", POINTS, "starter_edge", STARTER),
    ]
    if variants[0].pairing.stronger:
        panels.append(panel("Change in skill (points)", POINTS, "skill", SKILL))
    colours = [colour(0)] * len(variants)
    figure = forest_plot([each.name for each in variants], *panels, colours=colours)
    ends = [
        end for each in panels[0].estimates if each for end in (each.low, each.value, each.high)
    ]
    ends = [end for end in (0, *ends) if math.isfinite(end)]
    if max(ends) > LONGEST_ON_A_PLAIN_AXIS and len(variants) > 1:
        _show_as_multiples(figure.axes[0], max(min(ends), -0.99), max(ends))
    return figure


def _show_as_multiples(axes: Axes, low: float, high: float) -> None:
    """A logarithmic axis, on which twice as long is as far from the base as half as long."""
    axes.set_xlim((1 + low) / 1.2 - 1, (1 + high) * 1.2 - 1)
    axes.set_xscale("function", functions=(lambda x: np.log1p(np.maximum(x, -0.999)), np.expm1))
    step = math.ceil(math.log2((1 + high) / (1 + low)) / 4)
    axes.xaxis.set_major_locator(FixedLocator([2.0 ** (step * n) - 1 for n in range(-8, 20)]))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(
        lambda x, _: f"×{1 + x:,.0f}" if x >= 0 else f"÷{1 / (1 + x):,.0f}"
    )
    axes.set_xlabel(style.fitted("Mean length (times the base's)"))


def distributions(
    histograms: Mapping[str, Mapping[int, int]], axis_label: str, things: str
) -> Figure:
    """The base comes first. A variant has the same colour in every such chart."""
    series = [
        Series(name, histogram, colour(index - 1) if index else NEUTRAL)
        for index, (name, histogram) in enumerate(histograms.items())
    ]
    return distribution_plot(series, axis_label, things)
