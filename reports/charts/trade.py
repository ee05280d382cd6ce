"""Two figures against each other, with a dot for each of many choices."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from vandsim.reports.charts import NEUTRAL, colour, style
from vandsim.reports.layout.wording import COUNT, PERCENT
from vandsim.sim.text.language import _

Point = tuple[float, float]
MARKERS = "sD^v"


def trade_plot(points: Sequence[Point], named: Mapping[str, Point]) -> Figure:
    """Skill against turns. The first of the `named` points is the one to compare the rest with."""
    names = [f" {each}" for each in style.all_fitted(list(named), style.room() - 0.6)]
    (axes,) = style.new_axes(3.3 + sum(style.LINE * style.line_count([n]) + 0.06 for n in names))
    axes.scatter([x for x, _y in points], [y for _x, y in points], 18, NEUTRAL, alpha=0.4, lw=0)
    colours = [style.INK, *map(colour, range(len(named)))]
    marks = [
        axes.scatter(x, y, 55, ink, marker=marker, edgecolors="white", zorder=3)
        for (x, y), ink, marker in zip(named.values(), colours, MARKERS, strict=False)
    ]
    turns_now, skill_now = next(iter(named.values()))
    axes.axvline(turns_now, color=style.GRID, zorder=0)
    axes.axhline(skill_now, color=style.GRID, zorder=0)
    style.add_legend(axes, marks, names)
    style.number_ticks(axes.xaxis, COUNT)
    style.number_ticks(axes.yaxis, PERCENT)
    axes.set(title=_("Skill"), xlabel=_("Turns on average"))
    return style.figure_of(axes)
