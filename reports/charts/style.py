"""The look of every chart, and the care that keeps users' text literal and inside the picture."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from vandsim.reports.charts import picture
from vandsim.reports.wording import Unit, printable

INK, MUTED, GRID = "#1F2933", "#52606D", "#E4E7EB"
WIDTH = 6.8
"""In inches. Narrow, so that the lettering can still be read when a phone scales it down."""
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
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.frameon": False,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "savefig.dpi": 160,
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
        text = fitted(title, (width - 0.3) * 0.72, lines=3)
        figure.set_size_inches(width, height + 0.15 + 0.22 * line_count([text]))
        figure.suptitle(text, x=0.1 / width, ha="left", size=TITLE_SIZE, weight="bold")


def text_width(text: str) -> float:
    """Of the widest line, in inches."""
    font = FontProperties(size=FONT_SIZE)
    measure = text_to_path.get_text_width_height_descent
    return max(float(measure(line, font, ismath=False)[0]) for line in text.split("\n")) / 72


def fitted(text: str, inches: float = 2.0, lines: int = 3) -> str:
    """`text` wrapped to a width. If too long it loses its middle: names differ at the ends."""
    text = printable(text)[:2000]
    letters = max(len(text), 1)
    wrapped = text
    while letters > 4 and (width := text_width(wrapped)) > inches:
        letters = max(min(letters - 1, round(letters * inches / width)), 4)
        wrapped = _wrapped(text, letters, lines)
    return wrapped


def _wrapped(text: str, letters: int, lines: int) -> str:
    rows = textwrap.wrap(text, letters)
    if len(rows) > lines:
        rows = [*rows[: lines - 1], f"…{text[1 - letters :]}"]
    return "\n".join(rows)


def line_count(texts: Sequence[str]) -> int:
    return max((text.count("\n") + 1 for text in texts), default=1)


def label_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Name rows 0, 1, 2 and so on, from the top down."""
    axes.set_yticks(range(len(labels)), labels, color=INK)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def number_ticks(axis: Axis, unit: Unit, most: int = 5, *, whole: bool = False) -> None:
    """Round numbers in `unit`, never in scientific notation or as offsets."""

    def tick(value: float, _: int) -> str:
        sign = "+" if unit.signed and value > 1e-12 else ""
        return f"{round(value * unit.factor, 8):{sign}z,.10g}{unit.suffix}"

    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=2))
    axis.set_major_formatter(FuncFormatter(tick))
