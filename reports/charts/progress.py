"""A rate as a search or a training goes on."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from vandsim.reports.charts import style
from vandsim.reports.layout.wording import COUNT, PERCENT
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.text.language import _


def learning_curve(
    rates: Mapping[int, Estimate],
    colour: str,
    *,
    across: str = "",
    figure_name: str = "",
    start: float | None = None,
) -> Figure:
    """A line through `rates`, in a band that shows their intervals.

    Args:
        across: What the keys of `rates` count. By default it is the games trained on.
        figure_name: What the rates are. By default it is the games won.
        start: The rate before anything was learnt, which is marked by a dashed line.
    """
    (axes,) = style.new_axes(3.0 if start is None else 3.3)
    lows, highs = [rate.low for rate in rates.values()], [rate.high for rate in rates.values()]
    axes.fill_between(list(rates), lows, highs, color=colour, alpha=0.2, linewidth=0)
    axes.plot(list(rates), [rate.value for rate in rates.values()], ".-", color=colour)
    if start is not None:
        line = axes.axhline(start, color=style.MUTED, linestyle="--", linewidth=1)
        style.add_legend(axes, [line], [_("As it was at the start")])
    style.number_ticks(axes.xaxis, COUNT, most=3, whole=True)
    style.number_ticks(axes.yaxis, PERCENT, most=6)
    axes.set(title=figure_name or _("Games won"), xlabel=across or _("Games trained on"))
    axes.grid(axis="y")
    return style.figure_of(axes)
