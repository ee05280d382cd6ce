"""A table is described once, and shown as text, as a DataFrame or as CSV."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.wording import NOTHING, Unit, printable

if TYPE_CHECKING:
    import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Column:
    key: str
    """Its name in data. One that holds estimates is followed by `key_low` and `key_high`."""
    heading: str | None
    """Its name for a reader, or None to have it in the data only."""
    unit: Unit | None = None
    """None for text, and for True and False."""


class Cell(NamedTuple):
    text: str
    interval: str = ""


class ShownColumn(NamedTuple):
    heading: str
    numeric: bool
    cells: list[Cell]


@dataclass(frozen=True)
class Table:
    name: str
    """Its key in `Result.tables`, and the name of its CSV file."""
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    """Cells are text, booleans, numbers, `Estimate`s, or None where there is nothing to say."""
    caption: str = ""
    in_terminal: bool = True
    in_report: bool = True
    """With both False the table is data only, as suits a long distribution."""
    most_rows: int | None = None
    """A reader is shown only this many. The data has them all."""

    def shown(self) -> list[ShownColumn]:
        rows = self.rows[: self.most_rows]
        return [
            ShownColumn(printable(column.heading), bool(column.unit), _cells(column.unit, values))
            for column, values in self._by_column(rows)
            if column.heading is not None
        ]

    @property
    def footnote(self) -> str:
        if self.most_rows is None or len(self.rows) <= self.most_rows:
            return self.caption
        return f"{self.caption} The first {self.most_rows} of {len(self.rows):,} are shown.".strip()

    def data(self) -> dict[str, list[Any]]:
        """The exact values, column by column."""
        data: dict[str, list[Any]] = {}
        for column, values in self._by_column(self.rows):
            data[column.key] = [v.value if isinstance(v, Estimate) else v for v in values]
            if any(isinstance(value, Estimate) for value in values):
                bounds = [v.ci if isinstance(v, Estimate) else (None, None) for v in values]
                data[f"{column.key}_low"] = [low for low, _ in bounds]
                data[f"{column.key}_high"] = [high for _, high in bounds]
        return data

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        data = self.data()
        for key in data.keys() - {column.key for column in self.columns if not column.unit}:
            data[key] = [math.nan if value is None else value for value in data[key]]
        return pd.DataFrame(data)

    def csv(self) -> bytes:
        """In UTF-8 with a byte order mark, without which Excel garbles å, ä and ö."""
        data, text = self.data(), io.StringIO()
        rows = [data.keys(), *zip(*data.values(), strict=True)]
        csv.writer(text).writerows(map(_inert, row) for row in rows)
        return text.getvalue().encode("utf-8-sig")

    def _by_column(self, rows: Sequence[Sequence[Any]]) -> list[tuple[Column, Sequence[Any]]]:
        values = list(zip(*rows, strict=True)) or [() for _ in self.columns]
        return list(zip(self.columns, values, strict=True))


def _cells(unit: Unit | None, values: Sequence[Any]) -> list[Cell]:
    decimals = unit.decimals_for(values) if unit else 0
    return [_cell(unit, value, decimals) for value in values]


def _cell(unit: Unit | None, value: Any, decimals: int) -> Cell:
    if value is None:
        return Cell(NOTHING)
    if isinstance(value, bool):
        return Cell("yes" if value else "no")
    if unit is None or isinstance(value, str):
        return Cell(printable(value))
    interval = unit.interval(value, decimals) if isinstance(value, Estimate) else ""
    return Cell(unit.value(value, decimals), interval)


def _inert(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
