"""A grid of numbers, each written on a shade that shows its size."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from vandsim.reports.charts import style
from vandsim.reports.wording import Unit

RISING = LinearSegmentedColormap.from_list("rising", ["#FFFFFF", "#9CC7E2", "#005A8C"])
PARTING = LinearSegmentedColormap.from_list("parting", ["#A84700", "#FFFFFF", "#005A8C"])


def heat_map(
    rows: Sequence[str],
    columns: Sequence[str],
    values: Sequence[Sequence[float | None]],
    unit: Unit,
    *,
    row_label: str = "",
    column_label: str = "",
    centre: float | None = None,
) -> Figure:
    """Shades rise from zero or, given a `centre`, part from it: blue above and orange below."""
    grid = np.array(values, dtype=float)
    cells = {place: unit.value(value) for place, value in np.ndenumerate(grid) if value == value}
    row_names = [style.fitted(name) for name in rows]
    column_names = [style.fitted(name, 1.6, lines=2) for name in columns]
    left = max(map(style.text_width, row_names)) + 0.6
    least_cell = max(map(style.text_width, cells.values()), default=0.4) + 0.08
    width = max(style.WIDTH, left + least_cell * len(columns))
    longest = max(map(style.text_width, column_names))
    upright = longest > (width - left) / len(columns) - 0.1
    below = longest if upright else style.LINE * style.line_count(column_names)
    row_height = max(style.LINE * style.line_count(row_names) + 0.1, 0.4)
    figure = style.new_figure(max(row_height * len(rows), 1.1) + below + 0.55, width)

    axes = figure.subplots()
    known = [abs(grid[place] - (centre or 0)) for place in cells]
    reach = max(known, default=0) or 1
    shades = Normalize(0, reach) if centre is None else Normalize(centre - reach, centre + reach)
    edges = [np.arange(size + 1) - 0.5 for size in (len(columns), len(rows))]
    colours = (RISING if centre is None else PARTING).with_extremes(bad=style.GRID)
    axes.pcolormesh(*edges, grid, cmap=colours, norm=shades, edgecolors="white", linewidth=1.5)
    for ((row, column), text), distance in zip(cells.items(), known, strict=True):
        ink = "white" if distance > 0.72 * reach else style.INK
        axes.text(column, row, text, ha="center", va="center", color=ink, size=style.FONT_SIZE - 1)
    style.label_rows(axes, row_names)
    axes.set_xticks(range(len(columns)), column_names, color=style.INK, rotation=90 * upright)
    axes.tick_params(axis="x", length=0)
    axes.spines["bottom"].set_visible(False)
    axes.set(xlabel=column_label, ylabel=row_label)
    return figure
