"""One page to print, such as a rule sheet or a card of tips: as HTML and as PDF."""

import functools
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from vandsim.reports.charts import Phrase
from vandsim.reports.charts.style import INK, MUTED, new_figure, styled
from vandsim.reports.layout.pages import render
from vandsim.reports.layout.wording import printable
from vandsim.sim.text.cards import card_label

# Lengths are in points, on A4. What is drawn also fits on US Letter, which is shorter.
PAGE_WIDTH, PAGE_HEIGHT = 595, 842
MARGIN, GUTTER, COLUMNS_BOTTOM = 42, 22, 768
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN
TITLE_SIZE, SUBTITLE_SIZE, LARGEST_FONT, FONT_STEP = 22, 10, 12.0, 0.25
# These are in font sizes.
LINE_HEIGHT, INDENT, ITEM_GAP, HEADING_HEIGHT = 1.3, 1.2, 0.4, 2.5
BOLD_STRETCH = 1.15
"""How much wider bold lettering is."""
GREEN, YELLOW = "#14473A", "#FFF1C9"
STAR, BULLET = "★", "•"


class Item(NamedTuple):
    text: str
    marked: bool = False
    """Whether it gets a star and a yellow ground."""
    remark: str = ""
    """Follows the text in grey."""
    cards: Phrase = ()
    """An example, on a line of its own."""


class _Paragraph(NamedTuple):
    """An item wrapped to a column, with the heading that stands over it, if any."""

    heading: str
    lines: list[tuple[str, str]]
    """Each one's text and colour."""
    marked: bool

    @property
    def height(self) -> float:
        """In font sizes."""
        return HEADING_HEIGHT * bool(self.heading) + LINE_HEIGHT * len(self.lines) + ITEM_GAP


class Paper:
    """Lists under headings, in the largest lettering that keeps them on one page."""

    def __init__(
        self, title: str, subtitle: str, sections: Mapping[str, Sequence[Item]], columns: int = 2
    ) -> None:
        """`columns` is 1 or 2."""
        self.title, self.subtitle, self.sections, self.columns = title, subtitle, sections, columns
        self.font_size = LARGEST_FONT
        self._column_width = (TEXT_WIDTH + GUTTER) / columns - GUTTER
        with styled():
            self._title_lines = list(_wrapped(title, TEXT_WIDTH / TITLE_SIZE / BOLD_STRETCH))
            self._subtitle_lines = list(_wrapped(subtitle, TEXT_WIDTH / SUBTITLE_SIZE))
            room = COLUMNS_BOTTOM - self._columns_top
            while max(map(_height, self._filled_columns())) * self.font_size > room:
                self.font_size -= FONT_STEP

    def html(self) -> str:
        return render("paper.html", paper=self, marks=(BULLET, STAR))

    def pdf(self) -> bytes:
        content, metadata = io.BytesIO(), {"Title": self.title, "CreationDate": None}
        with styled():
            self.figure().savefig(content, format="pdf", metadata=metadata)
        return content.getvalue()

    def figure(self) -> Figure:
        with styled():
            figure = new_figure(PAGE_HEIGHT / 72, PAGE_WIDTH / 72)
            figure.set_layout_engine("none")
            self._draw_head(figure)
            for number, column in enumerate(self._filled_columns()):
                left, top = MARGIN + number * (self._column_width + GUTTER), self._columns_top
                for paragraph in column:
                    self._draw(figure, paragraph, left, top)
                    top += paragraph.height * self.font_size
        return figure

    @property
    def _columns_top(self) -> float:
        sizes = TITLE_SIZE * len(self._title_lines) + SUBTITLE_SIZE * len(self._subtitle_lines)
        return MARGIN + LINE_HEIGHT * sizes + 24

    def _draw_head(self, figure: Figure) -> None:
        baseline = float(MARGIN)
        for line in self._title_lines:
            baseline += LINE_HEIGHT * TITLE_SIZE
            _write(figure, MARGIN, baseline - 4, line, TITLE_SIZE, GREEN, bold=True)
        for line in self._subtitle_lines:
            baseline += LINE_HEIGHT * SUBTITLE_SIZE
            _write(figure, MARGIN, baseline + 4, line, SUBTITLE_SIZE, MUTED)
        _fill(figure, MARGIN, self._columns_top - 10, TEXT_WIDTH, 1.5, GREEN)

    def _draw(self, figure: Figure, paragraph: _Paragraph, left: float, top: float) -> None:
        size = self.font_size
        if paragraph.heading:
            top += HEADING_HEIGHT * size
            _write(figure, left, top - 0.6 * size, paragraph.heading, 1.15 * size, GREEN, bold=True)
        if paragraph.marked:
            height = (LINE_HEIGHT * len(paragraph.lines) + ITEM_GAP / 2) * size
            corner = left - 3, top - ITEM_GAP / 4 * size
            _fill(figure, *corner, self._column_width + 6, height, YELLOW)
        _write(figure, left, top + size, STAR if paragraph.marked else BULLET, size)
        for number, (line, colour) in enumerate(paragraph.lines):
            baseline = top + (1 + number * LINE_HEIGHT) * size
            _write(figure, left + INDENT * size, baseline, line, size, colour)

    def _filled_columns(self) -> Sequence[list[_Paragraph]]:
        """The paragraphs in columns that are as even as they can be."""
        paragraphs = [
            self._paragraph("" if number else heading, item)
            for heading, items in self.sections.items()
            for number, item in enumerate(items)
        ]
        if self.columns == 1:
            return [paragraphs]
        splits = ((paragraphs[:n], paragraphs[n:]) for n in range(len(paragraphs), -1, -1))
        return min(splits, key=lambda columns: max(map(_height, columns)))

    def _paragraph(self, heading: str, item: Item) -> _Paragraph:
        width = self._column_width / self.font_size - INDENT
        cards = (part if isinstance(part, str) else f"[{card_label(*part)}]" for part in item.cards)
        parts = (item.text, INK), (item.remark, MUTED), (" ".join(cards), GREEN)
        lines = [(line, colour) for text, colour in parts for line in _wrapped(text, width)]
        return _Paragraph(heading, lines, item.marked)


def _height(column: list[_Paragraph]) -> float:
    return sum(paragraph.height for paragraph in column)


def _wrapped(text: str, width: float) -> Iterator[str]:
    """The lines of `text`, each at most `width` font sizes wide unless it is one word."""
    line: list[str] = []
    for word in filter(None, printable(text).split(" ")):
        if line and sum(map(_width, [*line, word])) > width:
            yield " ".join(line)
            line = []
        line.append(word)
    if line:
        yield " ".join(line)


@functools.cache
def _width(word: str) -> float:
    """In font sizes, with a space. A full stop stands in for that, since it is as wide."""
    font = FontProperties(size=100)
    return float(text_to_path.get_text_width_height_descent(f"{word}.", font, False)[0]) / 100


def _write(
    figure: Figure,
    left: float,
    baseline: float,
    text: str,
    size: float,
    colour: str = INK,
    *,
    bold: bool = False,
) -> None:
    place = left / PAGE_WIDTH, 1 - baseline / PAGE_HEIGHT
    figure.text(*place, text, size=size, color=colour, weight="bold" if bold else "normal")


def _fill(
    figure: Figure, left: float, top: float, width: float, height: float, colour: str
) -> None:
    corner = left / PAGE_WIDTH, 1 - top / PAGE_HEIGHT
    box = Rectangle(corner, width / PAGE_WIDTH, -height / PAGE_HEIGHT, color=colour, linewidth=0)
    figure.add_artist(box)
