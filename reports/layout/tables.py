"""A table is described once, and shown as text, as a DataFrame or as CSV."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.reports.layout.wording import NOTHING, Unit, printable
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.text.language import _

if TYPE_CHECKING:
    import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@")


class Column(NamedTuple):
    key: str | None
    """Its name in data, or None if only readers see it. Estimates add `key_low` and `key_high`."""
    heading: str | None = None
    """Its name for a reader, or None to have it in the data only."""
    unit: Unit | None = None
    """None for text, and for True and False."""
    adds_up: bool = False
    """Whether its values are the parts of a whole, and so are rounded to keep their sum."""
    is_code: bool = False
    """Whether it holds labels or options as they are typed. A page shows those only as method."""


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
    """Text, booleans, numbers, `Estimate`s, ready `Cell`s, or None for nothing to say."""
    caption: str = ""
    in_terminal: bool = True
    in_report: bool = True
    in_method: bool = False
    """Whether a page folds it away with the method, as suits a table of parameters."""

    @property
    def file(self) -> str:
        """Its path in a run's folder."""
        return f"tables/{self.name}.csv"

    def shown(self, *, with_codes: bool = True) -> list[ShownColumn]:
        return [
            ShownColumn(printable(column.heading), bool(column.unit), _cells(column, values))
            for column, values in self._by_column()
            if column.heading is not None and (with_codes or not column.is_code)
        ]

    def data(self) -> dict[str, list[Any]]:
        """The exact values, column by column."""
        data: dict[str, list[Any]] = {}
        for column, values in self._by_column():
            if column.key is None:
                continue
            data[column.key] = [v.value if isinstance(v, Estimate) else v for v in values]
            if any(isinstance(value, Estimate) for value in values):
                bounds = [v.ci if isinstance(v, Estimate) else (None, None) for v in values]
                data[f"{column.key}_low"] = [ends[0] for ends in bounds]
                data[f"{column.key}_high"] = [ends[1] for ends in bounds]
        return data

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        data = self.data()
        for key, values in data.items():
            if not any(isinstance(value, str) for value in values):
                data[key] = [math.nan if value is None else value for value in values]
        return pd.DataFrame(data)

    def csv(self) -> bytes:
        """In UTF-8 with a byte order mark, without which Excel garbles å, ä and ö."""
        data, text = self.data(), io.StringIO()
        rows = [data.keys(), *zip(*data.values(), strict=True)]
        csv.writer(text).writerows(map(_inert, row) for row in rows)
        return text.getvalue().encode("utf-8-sig")

    def _by_column(self) -> list[tuple[Column, Sequence[Any]]]:
        values = list(zip(*self.rows, strict=True)) or [()] * len(self.columns)
        return list(zip(self.columns, values, strict=True))


def data_table(name: str, keys: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
    """A table that is only a DataFrame and a CSV file, as suits a long distribution."""
    columns = [Column(key) for key in keys]
    return Table(name, name, columns, rows, in_terminal=False, in_report=False)


def cell(unit: Unit | None, value: Any, decimals: int | None = None) -> Cell:
    if isinstance(value, Cell):
        return value
    if value is None:
        return Cell(NOTHING)
    if isinstance(value, bool):
        return Cell(_("yes") if value else _("no"))
    if unit is None or isinstance(value, str):
        return Cell(printable(value))
    interval = unit.interval(value, decimals) if isinstance(value, Estimate) else ""
    return Cell(unit.value(value, decimals), interval)


def _cells(column: Column, values: Sequence[Any]) -> list[Cell]:
    unit = column.unit
    decimals = unit.decimals_for(values) if unit else 0
    cells = [cell(unit, value, decimals) for value in values]
    if unit and column.adds_up:
        texts = unit.parts(values, decimals)
        return [each._replace(text=text) for each, text in zip(cells, texts, strict=True)]
    return cells


def _inert(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
