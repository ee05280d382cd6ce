"""What reaches a Windows console or a Swedish Excel can be read there."""

import io
import sys
from pathlib import Path

import openpyxl
import pytest

import vandsim
from vandsim.cli._terminal import prepare_streams
from vandsim.reports.layout.tables import data_table
from vandsim.reports.runs.workbook import workbook

SAVED_RUN = Path(__file__).with_name("saved_runs") / "format_1"


@pytest.mark.parametrize(
    ("encoding", "printed"), [("cp1252", "Vändåtta: 4s 4d -0,7"), ("ascii", "Vandatta: 4s 4d -0,7")]
)
def test_a_console_without_suits_gets_their_letters(monkeypatch, encoding, printed):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    prepare_streams()
    print("Vändåtta: 4♠ 4♦ −0,7", end="", flush=True)
    assert console.buffer.getvalue().decode(encoding) == printed


def test_text_stays_text_in_a_spreadsheet():
    texts = ["=1+1", "{=A1}", "3-5", "10", "http://example.com"]
    tables = [
        data_table(f"{'long' * 9}_{n}", ["name", "rate"], [[text, 0.5] for text in texts])
        for n in range(2)
    ]
    sheet, _ = openpyxl.load_workbook(io.BytesIO(workbook(tables)))
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(t, "s") for t in texts]
    assert sheet["B2"].value == 0.5


def test_a_swedish_report_has_its_tables_in_one_spreadsheet(tmp_path, monkeypatch):
    result = vandsim.load(SAVED_RUN, lang="sv")
    monkeypatch.setattr(type(result), "describe_charts", lambda _: [])
    assert 'href="tables.xlsx"' in result.save(tmp_path).read_text("utf-8")
    book = openpyxl.load_workbook(tmp_path / "tables.xlsx")
    assert book.sheetnames == list(result.tables)
    columns, *rows = book["players"].values
    rates = [row[columns.index("win_rate")] for row in rows]
    assert rates == pytest.approx(result.players["win_rate"].tolist())
    result.lang = "en"
    result.save(tmp_path)
    assert not (tmp_path / "tables.xlsx").exists()
