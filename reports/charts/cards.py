"""Playing cards, drawn small enough to stand in a line of text."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.offsetbox import AnnotationBbox, DrawingArea, HPacker, TextArea
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text

from vandsim.reports.charts import Face, Phrase
from vandsim.reports.charts.style import INK, MUTED, text_width
from vandsim.sim.text.cards import DIAMONDS, HEARTS, JOKER, card_label

CARD_WIDTH, CARD_HEIGHT, GAP = 17, 20, 3
"""In points. A card is wider if its name needs that."""
RED = "#B3261E"


def card_face(rank: int, suit: int | None = None) -> DrawingArea:
    name = "★" if rank == JOKER else card_label(rank, suit)
    width = max(CARD_WIDTH, 72 * 1.15 * text_width(name) + 4)
    card = DrawingArea(width, CARD_HEIGHT)
    outline = FancyBboxPatch((2, 2), width - 4, CARD_HEIGHT - 4, boxstyle="round,pad=2")
    outline.set(facecolor="white", edgecolor=MUTED, linewidth=0.8)
    card.add_artist(outline)
    text = Text(width / 2, CARD_HEIGHT * 0.46, name, ha="center", va="center", weight="bold")
    text.set_color(RED if suit in (DIAMONDS, HEARTS) else INK)
    card.add_artist(text)
    return card


def wrapped_phrase(phrase: Phrase, inches: float) -> list[Phrase]:
    lines: list[list[str | Face]] = [[]]
    used = 0.0
    for part in phrase:
        width = text_width(part) if isinstance(part, str) else card_face(*part).width / 72
        if lines[-1] and used + width > inches:
            lines.append([])
            used = 0
        lines[-1].append(part)
        used += width + GAP / 72
    return list(lines)


def draw_phrase(axes: Axes, phrase: Phrase, y: float) -> None:
    """From the left edge of the axes, centred on `y` in its data."""
    parts: list[Artist] = [
        TextArea(part) if isinstance(part, str) else card_face(*part) for part in phrase
    ]
    box = AnnotationBbox(
        HPacker(children=parts, sep=GAP, pad=0, align="center"),
        (0, y),
        xycoords=("axes fraction", "data"),
        box_alignment=(0, 0.5),
        frameon=False,
        pad=0,
    )
    axes.add_artist(box)
