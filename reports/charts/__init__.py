"""Charts in one style, made for a phone.

Only this file is free of matplotlib: import the others where they draw.
"""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"),
    *("#332288", "#999933", "#882255", "#444444"),
)
"""Six of Okabe and Ito's colours, then darker ones, which colour-blind readers can tell apart."""
NEUTRAL = "#52606D"
"""For what belongs to no one strategy."""

Face = tuple[int, int | None]
"""A card's rank, and its suit unless that does not matter."""
Phrase = Sequence[str | Face]
"""Words and cards in a row: `["lay", (8, HEARTS), "and call spades"]`."""


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


@dataclass(frozen=True)
class Chart:
    name: str
    """What `Result.plot` calls it, and the name of its files."""
    title: str
    draw: Callable[[], "Figure"]
    """Called with the shared style in force. The title is added afterwards."""
    caption: str = ""
    in_report: bool = True
    """If not, it is only saved as pictures."""

    def figure(self) -> "Figure":
        from vandsim.reports.charts.style import add_title, styled

        with styled():
            figure = self.draw()
            add_title(figure, self.title)
        return figure


def picture(figure: "Figure", file_format: str) -> bytes:
    """The figure as "png", "svg" or "pdf". The same figure always gives the same bytes."""
    from vandsim.reports.charts.style import styled

    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(file_format)
    content = io.BytesIO()
    with styled():
        figure.savefig(content, format=file_format, metadata=undated)
    return content.getvalue()
