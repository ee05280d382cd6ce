"""The look of every chart, and the care that keeps users' text literal and inside the picture."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from vandsim.reports.charts import picture
from vandsim.reports.layout.wording import Unit, pieces, printable

INK, MUTED, GRID = "#1F2933", "#52606D", "#E4E7EB"
WIDTH = 3.8
"""In inches. Across a phone 360 pixels wide, that makes `FONT_SIZE` just over 12 pixels."""
ROOM = WIDTH - 0.4
"""For a line of text."""
FONT_SIZE, TITLE_SIZE = 10, 12
LINE = 0.18
"""The height of a line of text, in inches."""

STYLE: dict[str, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": "#9AA5B1",
    "axes.labelcolor": MUTED,
    "axes.labelpad": 6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": FONT_SIZE,
    "axes.titlecolor": MUTED,
    "axes.titlelocation": "left",
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.frameon": False,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "savefig.dpi": 240,
    "svg.hashsalt": "vandsim",
}


class NotebookFigure(Figure):
    """Shows itself in a notebook, as a figure otherwise does only once pyplot is loaded."""

    def _repr_png_(self) -> bytes:
        return picture(self, "png")


@contextmanager
def styled() -> Iterator[None]:
    """Sets the user's own matplotlib settings aside, and puts them back afterwards."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box; the tables still have it.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def new_figure(height: float, width: float = WIDTH) -> Figure:
    figure = NotebookFigure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def add_title(figure: Figure, title: str) -> None:
    """Make the figure taller by the room that the title takes."""
    if title:
        width, height = figure.get_size_inches()
        text = fitted(title, (width - 0.2) * 0.72, lines=3)
        figure.set_size_inches(width, height + 0.15 + 0.22 * line_count([text]))
        figure.suptitle(text, x=0.1 / width, ha="left", size=TITLE_SIZE, weight="bold")


def text_width(text: str) -> float:
    """Of the widest line, in inches."""
    font = FontProperties(size=FONT_SIZE)
    measure = text_to_path.get_text_width_height_descent
    return max(float(measure(line, font, ismath=False)[0]) for line in text.split("\n")) / 72


def fitted(text: str, inches: float = ROOM, lines: int = 4) -> str:
    """`text` wrapped to a width. If too long it loses its middle: names differ at the ends."""
    rows = [""]
    for piece in pieces(printable(text)[:1000]):
        for part in piece if text_width(piece) > inches else [piece]:
            if rows[-1] and text_width((rows[-1] + part).rstrip()) > inches:
                rows.append("")
            rows[-1] += part
    if len(rows) > lines:
        rows = [*rows[: lines - 2], "…", rows[-1]]
    return "\n".join(row.rstrip() for row in rows)


def line_count(texts: Sequence[str]) -> int:
    return max((text.count("\n") + 1 for text in texts), default=1)


def number_ticks(axis: Axis, unit: Unit, most: int = 4, *, whole: bool = False) -> None:
    """Round numbers in `unit`, never in scientific notation or as offsets."""

    def tick(value: float, _: int) -> str:
        decimals = len(f"{value * unit.factor:.8f}".rstrip("0").partition(".")[2])
        return unit.value(value, decimals)

    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=2))
    axis.set_major_formatter(FuncFormatter(tick))
