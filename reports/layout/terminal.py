"""A report as text, at any width. Words wrap and tables split, but a number is never cut."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import rich.table
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from vandsim.reports.layout.report import Report
from vandsim.reports.layout.tables import ShownColumn, Table
from vandsim.reports.layout.wording import printable
from vandsim.sim.text.language import _

GAP = 3
"""Between columns."""
LONGEST_WORD = 24
"""Only a longer word than this is ever folded."""


def as_text(report: Report) -> str:
    text = io.StringIO()
    print_report(Console(file=text, width=100, color_system=None, force_jupyter=False), report)
    return text.getvalue().rstrip()


def print_report(console: Console, report: Report) -> None:
    say(console, report.setting, "dim")
    say(console, report.headline, "bold")
    if report.doubt:
        say(console, report.doubt)
    for warning in report.warnings:
        console.print()
        say(console, _("Warning: {warning}").format(warning=warning), "bold yellow")
    for section in report.sections:
        console.print()
        say(console, section.subject, "bold")
        for paragraph in section.paragraphs:
            say(console, paragraph)
    for table in report.tables:
        if table.in_terminal:
            console.print()
            print_table(console, table)
    console.print()
    for note in report.notes:
        say(console, note)
    for sentence in report.method:
        say(console, sentence, "dim")
    for purpose, command in report.commands.items():
        say(console, f"{purpose}:", "dim")
        console.print(Text(f"  {printable(command)}", "dim"), soft_wrap=True)
    say(console, report.provenance, "dim")


def say(console: Console, sentence: str, style: str = "") -> None:
    """A pipe gets the sentence on one line, so that it can be searched for."""
    text = Text(printable(sentence), style, overflow="fold")
    console.print(text, soft_wrap=not console.is_terminal)


def print_table(console: Console, table: Table) -> None:
    say(console, table.title, "bold")
    for index, part in enumerate(_parts(table.shown(), console.width)):
        if index:
            console.print()
        console.print(_rich_table(part, console.width), crop=False)
    if table.caption:
        say(console, table.caption, "dim")


class _Sized(NamedTuple):
    column: ShownColumn
    texts: list[Text]
    least: int
    """Its width with the words wrapped."""
    whole: int
    """With the heading and every cell on one line."""


def _sized(column: ShownColumn) -> _Sized:
    longest = max((len(cell.interval) for cell in column.cells), default=0)
    # Rich strips trailing spaces when it aligns, but leaves the no-break kind alone.
    intervals = [f" {cell.interval}".rstrip().ljust(longest + 1, "\xa0") for cell in column.cells]
    texts = [
        Text.assemble(cell.text, (interval if longest else "", "dim"))
        for cell, interval in zip(column.cells, intervals, strict=True)
    ]
    widest = max((text.cell_len for text in texts), default=0)
    words = " ".join([column.heading, *(cell.text for cell in column.cells)]).split()
    least = min(max(map(cell_len, words), default=1), LONGEST_WORD)
    least = max(least, widest if column.numeric else min(widest, LONGEST_WORD // 2))
    return _Sized(column, texts, least, max(widest, cell_len(column.heading), 1))


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + GAP * (len(widths) - 1)


def _parts(columns: Sequence[ShownColumn], room: int) -> Iterator[list[_Sized]]:
    """As many columns at a time as fit, each lot led by the first column."""
    first, *others = map(_sized, columns)
    part = [first]
    for column in others:
        if len(part) > 1 and _span([each.least for each in (*part, column)]) > room:
            yield part
            part = [first]
        part.append(column)
    yield part


def _rich_table(part: Sequence[_Sized], room: int) -> rich.table.Table:
    """Spare room goes to the names first, and then to the headings of the numbers."""
    widths = [each.least for each in part]
    for index in sorted(range(len(part)), key=lambda index: part[index].column.numeric):
        widths[index] += max(min(part[index].whole - widths[index], room - _span(widths)), 0)
    table = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="", width=_span(widths)
    )
    for each, width in zip(part, widths, strict=True):
        heading, numeric = Text(each.column.heading), each.column.numeric
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
        table.columns[-1].width = width
    for row in zip(*(each.texts for each in part), strict=True):
        table.add_row(*row)
    return table
