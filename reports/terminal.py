"""A result as text, at any width. Words wrap and tables split, but a number is never cut."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import rich.table
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from vandsim.reports.report import Report
from vandsim.reports.tables import ShownColumn, Table
from vandsim.reports.wording import printable
from vandsim.sim.text.commands import command_line

GAP = 3
"""Between columns."""
NAME_WIDTH = 14
"""Text is not folded to less than this."""


def as_text(report: Report) -> str:
    text = io.StringIO()
    print_report(Console(file=text, width=100, color_system=None, force_jupyter=False), report)
    return text.getvalue().rstrip()


def print_report(console: Console, report: Report) -> None:
    say(console, report.setting, "dim")
    say(console, report.headline, "bold")
    for warning in report.warnings:
        console.print()
        say(console, f"Warning: {warning}", "bold yellow")
    for table in report.tables:
        if table.in_terminal:
            console.print()
            print_table(console, table)
    console.print()
    for note in report.notes:
        say(console, note)
    purposes: dict[str, list[str]] = {}
    for purpose, words in report.commands.items():
        purposes.setdefault(command_line(words), []).append(purpose)
    for command, (first, *others) in purposes.items():
        also = "".join(f", which is also {each[:1].lower()}{each[1:]}" for each in others)
        say(console, f"{first}{also}:", "dim")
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
    if table.footnote:
        say(console, table.footnote, "dim")


class _Sized(NamedTuple):
    column: ShownColumn
    least: int
    """Its width with text folded, and intervals under their values."""
    cells: int
    """With every cell on one line."""
    whole: int
    """With the heading on one line too."""


def _sized(column: ShownColumn) -> _Sized:
    texts = max((cell_len(cell.text) for cell in column.cells), default=0)
    intervals = max((len(cell.interval) for cell in column.cells), default=0)
    word = min(max(map(cell_len, column.heading.split()), default=1), NAME_WIDTH)
    least = max(word, intervals, texts if column.numeric else min(texts, NAME_WIDTH))
    cells = max(least, texts + intervals + bool(intervals))
    return _Sized(column, least, cells, max(cells, cell_len(column.heading)))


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


def _widths(part: Sequence[_Sized], room: int) -> list[int]:
    """Spare room goes to names, then to putting intervals beside their values, then to headings."""
    widths = [each.least for each in part]

    def widen(index: int, wanted: int) -> None:
        widths[index] += max(min(wanted - widths[index], room - _span(widths)), 0)

    for index, each in enumerate(part):
        if not each.column.numeric:
            widen(index, each.cells)
    if _span([each.cells for each in part]) <= room:
        widths = [each.cells for each in part]
        for index, each in enumerate(part):
            widen(index, each.whole)
    return widths


def _rich_table(part: Sequence[_Sized], room: int) -> rich.table.Table:
    widths = _widths(part, room)
    table = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="", width=_span(widths)
    )
    columns = []
    for each, width in zip(part, widths, strict=True):
        heading, numeric = Text(each.column.heading), each.column.numeric
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
        table.columns[-1].width = width
        columns.append(_cell_texts(each.column, beside=width >= each.cells))
    for row in zip(*columns, strict=True):
        table.add_row(*row)
    return table


def _cell_texts(column: ShownColumn, *, beside: bool) -> list[Text]:
    longest = max((len(cell.interval) for cell in column.cells), default=0)
    texts = []
    for text, interval in column.cells:
        if beside and longest:
            # Rich strips trailing spaces when it aligns, but leaves the no-break kind alone.
            interval = (
                f" {interval:>{longest}}" if interval else "\N{NO-BREAK SPACE}" * (longest + 1)
            )
        elif interval:
            interval = f"\n{interval}"
        texts.append(Text.assemble(text, (interval, "dim")))
    return texts
