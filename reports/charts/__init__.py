"""Charts in one style, made for a phone, a notebook or axes of the user's own.

Only this file is free of matplotlib: import the others where they draw.
"""

import io
from typing import TYPE_CHECKING, Any, Protocol

from vandsim.reports.layout.report import Chart, Face, Phrase

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["NEUTRAL", "Chart", "Face", "Phrase", "colour", "drawn", "picture", "plot_method"]

PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"),
    *("#332288", "#999933", "#882255", "#444444"),
)
"""Six of Okabe and Ito's colours, then darker ones, which colour-blind readers can tell apart."""
NEUTRAL = "#52606D"
"""For what belongs to no one strategy."""
PHONE_WIDTH, NOTEBOOK_WIDTH = 3.8, 7.0
"""In inches. Across a phone 360 pixels wide, the first makes the lettering just over 12 pixels."""


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def drawn(chart: Chart, width: float = PHONE_WIDTH, ax: "Axes | None" = None) -> "Figure":
    """Draw `chart` on a new figure that is `width` inches wide, or else on `ax`."""
    from vandsim.reports.charts.style import add_title, drawing_on, styled

    with styled(), drawing_on(width, ax):
        figure = chart.draw()
        add_title(figure, chart.title)
    return figure


class PlotMethod(Protocol):
    def __call__(self, ax: "Axes | None" = None) -> "Figure": ...


def plot_method(name: str) -> PlotMethod:
    """The method `plot_NAME` of a result: `plot_lengths = plot_method("lengths")`."""

    def plot(self: Any, ax: "Axes | None" = None) -> Any:
        return self.plot(name, ax=ax)

    plot.__name__ = plot.__qualname__ = f"plot_{name}"
    plot.__doc__ = f"Draw the chart {name!r} on `ax` or on a new figure, and return the figure."
    return plot  # type: ignore[return-value]  # The protocol describes it once it is bound.


def picture(figure: "Figure", file_format: str) -> bytes:
    """The figure as "png", "svg" or "pdf". The same figure always gives the same bytes."""
    from vandsim.reports.charts.style import styled

    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(file_format)
    content = io.BytesIO()
    with styled():
        figure.savefig(content, format=file_format, metadata=undated)
    return content.getvalue()
