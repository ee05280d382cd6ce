"""A table's rules on one page, to print: as HTML and as PDF."""

import functools
import io
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from vandsim.reports.charts.style import INK, MUTED, styled
from vandsim.reports.layout.pages import render
from vandsim.sim.options.naming import rules_title
from vandsim.sim.options.rulebook import RuleSet, SheetLine
from vandsim.sim.text.language import _

# Lengths are in points, on A4. What is drawn also fits on US Letter, which is shorter.
PAGE_WIDTH, PAGE_HEIGHT = 595, 842
MARGIN, GUTTER, COLUMNS_TOP, COLUMNS_HEIGHT = 42, 22, 108, 660
COLUMN_WIDTH = (PAGE_WIDTH - 2 * MARGIN - GUTTER) / 2
LARGEST_FONT, FONT_STEP = 12.0, 0.25
# These are in font sizes.
LINE_HEIGHT, INDENT, RULE_GAP, HEADING_HEIGHT = 1.3, 1.2, 0.4, 2.5
GREEN, YELLOW = "#14473A", "#FFF1C9"
HOUSE_MARK, PLAIN_MARK = "★", "•"


class Paragraph(NamedTuple):
    """One rule, wrapped to a column, with the heading that stands over it, if any."""

    heading: str
    lines: list[str]
    differs: bool

    @property
    def height(self) -> float:
        """In font sizes."""
        return HEADING_HEIGHT * bool(self.heading) + LINE_HEIGHT * len(self.lines) + RULE_GAP


class RuleSheet:
    """`rules` in the reader's language, in the largest lettering that keeps them on one page."""

    def __init__(self, rules: RuleSet) -> None:
        lines = rules.sheet()
        self.title = f"{rules.rulebook.title}: {rules_title(rules)}"
        self.subtitle = _("For {players} players.").format(players=rules.players)
        if any(line.differs for line in lines):
            key = _("{mark} marks what differs from the standard rules.")
            self.subtitle += " " + key.format(mark=HOUSE_MARK)
        self.sections = {
            _(heading): list(group) for heading, group in groupby(lines, lambda line: line.heading)
        }
        self.font_size = LARGEST_FONT
        with styled():
            while max(map(_height, self._columns())) * self.font_size > COLUMNS_HEIGHT:
                self.font_size -= FONT_STEP

    def html(self) -> str:
        return render("rule_sheet.html", sheet=self, marks=(PLAIN_MARK, HOUSE_MARK))

    def pdf(self) -> bytes:
        content = io.BytesIO()
        with styled():
            self.figure().savefig(
                content, format="pdf", metadata={"Title": self.title, "CreationDate": None}
            )
        return content.getvalue()

    def figure(self) -> Figure:
        figure = Figure(figsize=(PAGE_WIDTH / 72, PAGE_HEIGHT / 72))
        _write(figure, MARGIN, 68, self.title, 22, GREEN, bold=True)
        _write(figure, MARGIN, 88, self.subtitle, 10, MUTED)
        _fill(figure, MARGIN, 98, PAGE_WIDTH - 2 * MARGIN, 1.5, GREEN)
        for number, column in enumerate(self._columns()):
            left, top = MARGIN + number * (COLUMN_WIDTH + GUTTER), float(COLUMNS_TOP)
            for paragraph in column:
                self._draw(figure, paragraph, left, top)
                top += paragraph.height * self.font_size
        return figure

    def _draw(self, figure: Figure, paragraph: Paragraph, left: float, top: float) -> None:
        size = self.font_size
        if paragraph.heading:
            top += HEADING_HEIGHT * size
            _write(figure, left, top - 0.6 * size, paragraph.heading, 1.15 * size, GREEN, bold=True)
        if paragraph.differs:
            height = (LINE_HEIGHT * len(paragraph.lines) + RULE_GAP / 2) * size
            _fill(figure, left - 3, top - RULE_GAP / 4 * size, COLUMN_WIDTH + 6, height, YELLOW)
        _write(figure, left, top + size, HOUSE_MARK if paragraph.differs else PLAIN_MARK, size)
        for number, line in enumerate(paragraph.lines):
            _write(
                figure, left + INDENT * size, top + (1 + number * LINE_HEIGHT) * size, line, size
            )

    def _columns(self) -> tuple[list[Paragraph], list[Paragraph]]:
        """The two columns, as even as they can be."""
        paragraphs = [
            self._paragraph("" if number else heading, line)
            for heading, lines in self.sections.items()
            for number, line in enumerate(lines)
        ]
        splits = ((paragraphs[:n], paragraphs[n:]) for n in range(len(paragraphs), -1, -1))
        return min(splits, key=lambda columns: max(map(_height, columns)))

    def _paragraph(self, heading: str, line: SheetLine) -> Paragraph:
        lines = _wrapped(line.text, COLUMN_WIDTH / self.font_size - INDENT)
        return Paragraph(heading, list(lines), line.differs)


def _height(column: list[Paragraph]) -> float:
    return sum(paragraph.height for paragraph in column)


def _wrapped(text: str, width: float) -> Iterator[str]:
    """The lines of `text`, each at most `width` font sizes wide unless it is one word."""
    line: list[str] = []
    for word in text.split(" "):
        if line and sum(map(_width, [*line, word])) > width:
            yield " ".join(line)
            line = []
        line.append(word)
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
