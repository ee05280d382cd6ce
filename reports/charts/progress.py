"""A win rate as a search or a training goes on."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from vandsim.reports.charts import style
from vandsim.reports.layout.wording import COUNT, PERCENT
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.text.language import _


def progress_plot(rates: Sequence[Estimate], start: float | None, colour: str) -> Figure:
    figure = style.new_figure(3.2)
    axes = figure.subplots()
    _draw_rates(axes, dict(enumerate(rates, 1)), colour, _("The search's centre"))
    if start is not None:
        label = _("Starting parameters")
        axes.axhline(start, color=style.MUTED, linestyle="--", linewidth=1, label=label)
    figure.legend(loc="outside lower left")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.set(xlabel=_("Generation"), xlim=(0.5, len(rates) + 0.5))
    return figure


def learning_curve(rates: Mapping[int, Estimate], colour: str) -> Figure:
    """`rates` go by the number of games trained on."""
    figure = style.new_figure(3.0)
    axes = figure.subplots()
    _draw_rates(axes, rates, colour)
    style.number_ticks(axes.xaxis, COUNT, most=3)
    axes.set(xlabel=_("Games trained on"))
    return figure


def _draw_rates(axes: Axes, rates: Mapping[int, Estimate], colour: str, label: str = "") -> None:
    lows, highs = [rate.low for rate in rates.values()], [rate.high for rate in rates.values()]
    axes.fill_between(list(rates), lows, highs, color=colour, alpha=0.2, linewidth=0)
    axes.plot(list(rates), [rate.value for rate in rates.values()], ".-", color=colour, label=label)
    style.number_ticks(axes.yaxis, PERCENT, most=6)
    axes.set(title=_("Games won"))
    axes.grid(axis="y")
