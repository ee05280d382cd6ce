"""The look of every chart, and the care that keeps users' text literal and inside the picture."""

import functools
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, cast

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from vandsim.reports.charts import PHONE_WIDTH, picture
from vandsim.reports.layout.wording import Unit, pieces, printable
from vandsim.sim.text.language import current_language, in_language

INK, MUTED, GRID = "#1F2933", "#52606D", "#E4E7EB"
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

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return picture(self, "png"), {"width": round(self.get_figwidth() * self.dpi)}


class Canvas(NamedTuple):
    """Where the chart in hand is drawn."""

    width: float
    """In inches."""
    axes: Axes | None = None
    """The user's own, to use in place of a new figure."""


_PHONE = Canvas(PHONE_WIDTH)
_canvas = ContextVar("canvas", default=_PHONE)


@contextmanager
def styled() -> Iterator[None]:
    """Sets the user's own matplotlib settings aside, and puts them back afterwards."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box; the tables still have it.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@contextmanager
def drawing_on(width: float, axes: Axes | None) -> Iterator[None]:
    """Within the block, charts are `width` inches wide, or else are drawn on `axes`."""
    token = _canvas.set(Canvas(axes.bbox.width / figure_of(axes).dpi if axes else width, axes))
    try:
        yield
    finally:
        _canvas.reset(token)


def room() -> float:
    """The inches that a line of text may take."""
    return _canvas.get().width - 0.4


def new_figure(height: float, width: float | None = None) -> Figure:
    figure = NotebookFigure(figsize=(width or _canvas.get().width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def new_axes(height: float, shares: Sequence[float] = (1,)) -> list[Axes]:
    """Axes one under another, which divide `height` inches, or the user's axes, by `shares`."""
    own = _canvas.get().axes
    if own is None:
        grid = new_figure(height).subplots(len(shares), squeeze=False, height_ratios=shares)
        return list(grid[:, 0])
    if len(shares) == 1:
        return [own]
    own.set_axis_off()
    parts, top = [], 1.0
    for share in (each / sum(shares) for each in shares):
        top -= share
        parts.append(own.inset_axes((0, top + 0.1 * share, 1, 0.65 * share)))
    return parts


def figure_of(axes: Axes) -> Figure:
    return cast(Figure, axes.get_figure(root=True))


def add_legend(axes: Axes, handles: Sequence[Artist], names: Sequence[str]) -> None:
    """Under the chart, unless the figure is the user's."""
    if _canvas.get().axes:
        axes.legend(handles, names)
    else:
        figure_of(axes).legend(handles, names, loc="outside lower left")


def add_title(figure: Figure, title: str) -> None:
    """Make the figure taller by the room that the title takes."""
    if own := _canvas.get().axes:
        own.set_title(f"{fitted(title)}\n{own.get_title('left')}".strip(), loc="left")
    elif title:
        width, height = figure.get_size_inches()
        text = fitted(title, (width - 0.2) * 0.72, lines=3)
        figure.set_size_inches(width, height + 0.15 + 0.22 * line_count([text]))
        figure.suptitle(text, x=0.1 / width, ha="left", size=TITLE_SIZE, weight="bold")


@functools.lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    """Of the widest line, in inches."""
    font = FontProperties(size=FONT_SIZE)
    measure = text_to_path.get_text_width_height_descent
    return max(float(measure(line, font, ismath=False)[0]) for line in text.split("\n")) / 72


def fitted(text: str, inches: float | None = None, lines: int = 4) -> str:
    """`text` wrapped to a width. If too long it loses its middle: names differ at the ends."""
    rows, inches = [""], inches or room()
    for piece in pieces(printable(text)[:1000]):
        for part in piece if text_width(piece) > inches else [piece]:
            if rows[-1] and text_width((rows[-1] + part).rstrip()) > inches:
                rows.append("")
            rows[-1] += part
    if len(rows) > lines:
        rows = [*rows[: lines - 2], "…", rows[-1]]
    return "\n".join(row.rstrip() for row in rows)


def all_fitted(texts: Sequence[str], inches: float) -> list[str]:
    """Each of `texts` as `fitted` gives it, but whole where two that are cut begin alike."""
    short = [fitted(text, inches) for text in texts]
    openings = Counter(each.partition("\n")[0] for each in short if "\n…\n" in each)
    return [
        fitted(text, inches, lines=len(text)) if openings[each.partition("\n")[0]] > 1 else each
        for text, each in zip(texts, short, strict=True)
    ]


def line_count(texts: Sequence[str]) -> int:
    return max((text.count("\n") + 1 for text in texts), default=1)


def number_ticks(axis: Axis, unit: Unit, most: int = 4, *, whole: bool = False) -> None:
    """Round numbers in `unit`, never in scientific notation or as offsets."""
    language = current_language()  # Ticks are worded later, whenever the figure is shown.

    def tick(value: float, _: int) -> str:
        decimals = len(f"{value * unit.factor:.8f}".rstrip("0").partition(".")[2])
        with in_language(language):
            return unit.value(value, decimals)

    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=2))
    axis.set_major_formatter(FuncFormatter(tick))
