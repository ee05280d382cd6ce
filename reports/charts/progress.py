"""The win rate of a search's centre, generation by generation."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from vandsim.reports.charts import style
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.wording import PERCENT
from vandsim.sim.text.language import _


def progress_plot(rates: Sequence[Estimate], start: float | None, colour: str) -> Figure:
    figure = style.new_figure(3.2)
    axes = figure.subplots()
    numbers = range(1, len(rates) + 1)
    lows, highs = [rate.low for rate in rates], [rate.high for rate in rates]
    axes.fill_between(numbers, lows, highs, color=colour, alpha=0.2, linewidth=0)
    values = [rate.value for rate in rates]
    axes.plot(numbers, values, ".-", color=colour, label=_("The search's centre"))
    if start is not None:
        label = _("Starting parameters")
        axes.axhline(start, color=style.MUTED, linestyle="--", linewidth=1, label=label)
    figure.legend(loc="outside lower left")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    style.number_ticks(axes.yaxis, PERCENT, most=6)
    axes.set(xlabel=_("Generation"), title=_("Games won"), xlim=(0.5, len(rates) + 0.5))
    axes.grid(axis="y")
    return figure
