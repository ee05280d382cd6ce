"""The win rate of a search's centre, generation by generation."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from vandsim.reports.charts import style
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.wording import PERCENT


def progress_plot(rates: Sequence[Estimate], start: float | None, colour: str) -> Figure:
    figure = style.new_figure(3.2, style.WIDTH)
    axes = figure.subplots()
    numbers = range(1, len(rates) + 1)
    lows, highs = [rate.low for rate in rates], [rate.high for rate in rates]
    axes.fill_between(numbers, lows, highs, color=colour, alpha=0.2, linewidth=0)
    values = [rate.value for rate in rates]
    axes.plot(numbers, values, ".-", color=colour, label="The search's centre")
    if start is not None:
        label = "Starting parameters, on fresh deals"
        axes.axhline(start, color=style.MUTED, linestyle="--", linewidth=1, label=label)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, borderaxespad=0.2)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    style.number_ticks(axes.yaxis, PERCENT, most=6)
    axes.set(xlabel="Generation", ylabel="Games won (% of all)", xlim=(0.5, len(rates) + 0.5))
    axes.grid(axis="y")
    return figure
