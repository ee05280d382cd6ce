"""A run's tables as one spreadsheet, since a Swedish Excel does not split a CSV file at commas."""

import io
from collections.abc import Sequence
from numbers import Real

from vandsim.reports.layout.tables import Table

WORKBOOK = "tables.xlsx"
LONGEST_NAME = 31
"""Of a sheet, in Excel."""


def workbook(tables: Sequence[Table]) -> bytes:
    """A sheet for each table, with the columns of its CSV file. Text never becomes a formula."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True})
        for number, table in enumerate(tables, 1):
            is_long = len(table.name) > LONGEST_NAME
            sheet = book.add_worksheet(
                f"{number} {table.name}"[:LONGEST_NAME] if is_long else table.name
            )
            for column, (key, values) in enumerate(table.data().items()):
                for row, value in enumerate([key, *values]):
                    is_text = not isinstance(value, Real | None)
                    write = sheet.write_string if is_text else sheet.write
                    write(row, column, str(value) if is_text else value, None if row else bold)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return content.getvalue()
