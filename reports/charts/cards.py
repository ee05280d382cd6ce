"""Playing cards, drawn small enough to stand in a line of text."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.offsetbox import AnnotationBbox, DrawingArea, HPacker, TextArea
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text

from vandsim.reports.charts.style import INK, MUTED, fitted, text_width
from vandsim.sim.text.cards import DIAMONDS, HEARTS, JOKER, RANK_NAMES, SUIT_SYMBOLS

Face = tuple[int, int | None]
"""A rank, and a suit unless it does not matter."""
Phrase = Sequence[str | Face]
"""Words and cards in a row: `["lay", (8, HEARTS), "and call spades"]`."""

CARD_WIDTH, CARD_HEIGHT, GAP = 18, 25, 3
"""In points."""
RED = "#B3261E"


def card_face(rank: int, suit: int | None = None) -> DrawingArea:
    card = DrawingArea(CARD_WIDTH, CARD_HEIGHT)
    outline = FancyBboxPatch((2, 2), CARD_WIDTH - 4, CARD_HEIGHT - 4, boxstyle="round,pad=2")
    outline.set(facecolor="white", edgecolor=MUTED, linewidth=0.8)
    card.add_artist(outline)
    name = "★" if rank == JOKER else RANK_NAMES[rank]
    marks = [(name, 0.48)] if suit is None else [(name, 0.7), (SUIT_SYMBOLS[suit], 0.28)]
    for mark, height in marks:
        text = Text(CARD_WIDTH / 2, CARD_HEIGHT * height, mark, ha="center", va="center")
        text.set(size=9.5, weight="bold", color=RED if suit in (DIAMONDS, HEARTS) else INK)
        card.add_artist(text)
    return card


def phrase_width(phrase: Phrase) -> float:
    """In inches."""
    widths = (text_width(fitted(p)) if isinstance(p, str) else CARD_WIDTH / 72 for p in phrase)
    return sum(width + GAP / 72 for width in widths)


def draw_phrase(axes: Axes, phrase: Phrase, x: float, y: float, *, align: float = 0) -> None:
    """At `x` of the way across the axes and `y` in its data. `align` is 0 for left, 1 for right."""
    parts: list[Artist] = [
        TextArea(fitted(part)) if isinstance(part, str) else card_face(*part) for part in phrase
    ]
    box = AnnotationBbox(
        HPacker(children=parts, sep=GAP, pad=0, align="center"),
        (x, y),
        xycoords=("axes fraction", "data"),
        box_alignment=(align, 0.5),
        frameon=False,
        pad=0,
        annotation_clip=False,
    )
    axes.add_artist(box)
