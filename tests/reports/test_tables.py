import csv
import io

import pandas as pd
import pytest
from rich.cells import cell_len
from rich.console import Console

from tests.reports.made_up import AWKWARD_NAMES, made_up_result
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.terminal import print_table
from vandsim.reports.layout.wording import COUNT, IN_100, PERCENT, ordinal, printable, roughly
from vandsim.reports.statistics.intervals import Estimate

COLUMNS = [Column("name", "Name"), Column("gain", "Gain", IN_100), Column("games", "Games", COUNT)]
TABLE = Table(
    "gains",
    "Gains",
    COLUMNS,
    [("=1+1", Estimate(-0.0123, -0.015, -0.01), 2**40 + 1), ('Åsa, "♥"', None, 3)],
)


def printed(table, width):
    text = io.StringIO()
    print_table(Console(file=text, width=width, force_terminal=True, color_system=None), table)
    return text.getvalue()


def test_numbers_get_the_decimals_that_their_intervals_need():
    assert PERCENT(Estimate(0.5214, 0.49, 0.55)) == "52.1% ±3.1"
    assert PERCENT(Estimate(0.52143, 0.52141, 0.52145)) == "52.143% ±0.002"
    assert IN_100(Estimate(-0.00001, -0.004, 0.004)) == "0.0 ±0.4"
    assert PERCENT(Estimate(0, 0, 0.037)) == "0.0% (0.0 to 3.7)"
    assert PERCENT.apart(0.50012, 0.49988) == ("50.01%", "49.99%")


def test_small_words():
    assert [roughly(n) for n in (7, 4460, 999_999, 12_345_678)] == ["7", "4.5k", "1M", "12M"]
    assert [ordinal(n) for n in (1, 2, 3, 10, 12)] == ["1st", "2nd", "3rd", "10th", "12th"]
    assert [PERCENT.size(n) for n in (2e-5, -0.008, 0.64)] == ["0.002%", "0.8%", "64.0%"]


def test_a_frame_has_exact_values_and_both_ends_of_each_interval():
    frame = TABLE.frame()
    assert list(frame) == ["name", "gain", "gain_low", "gain_high", "games"]
    assert frame.iloc[0].tolist() == ["=1+1", -0.0123, -0.015, -0.01, 2**40 + 1]
    assert frame.iloc[1, 1:4].isna().all()


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    frame = pd.read_csv(io.BytesIO(TABLE.csv()))
    assert frame["name"].tolist() == ["'=1+1", 'Åsa, "♥"']
    pd.testing.assert_frame_equal(frame.iloc[:, 1:], TABLE.frame().iloc[:, 1:])


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@SUM(1)", "\t=1", "\r=1", " =1"])
def test_no_cell_or_heading_can_start_a_formula(text):
    content = Table("t", "T", [Column(text, "A")], [(text,)]).csv().decode("utf-8-sig")
    assert [row[0][0] for row in csv.reader(io.StringIO(content))] == ["'", "'"]


def test_a_table_without_rows_keeps_its_columns():
    empty = Table("t", "T", COLUMNS, [])
    assert list(empty.frame()) == ["name", "gain", "games"]
    assert "Gain" in printed(empty, 80)


@pytest.mark.parametrize(
    "name",
    [
        "👨\u200d👩\u200d👧",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "♥\ufe0f and an emoji newer than this Python: \U0001fae9",
        "mor\u00admor\u00a0Åsa",
        "\u0645\u06cc\u200c\u062e\u200f",
        "\uf8ff",
    ],
    ids=ascii,
)
def test_a_name_reaches_the_csv_and_the_reader_as_typed(name):
    table = Table("t", "T", [Column("name", "Name")], [(name,)])
    assert table.csv().decode("utf-8-sig").splitlines()[1] == name
    assert table.shown()[0].cells[0].text == name


def test_only_what_would_steer_or_break_the_output_is_replaced():
    assert printable("a\x1b\x9b\u202e\ud800\0b\r\n\u2028c") == "a?????b   c"


@pytest.mark.parametrize("width", [10, 25, 40, 60, 80, 200])
def test_no_number_is_cut_at_any_width(width):
    for table in made_up_result(AWKWARD_NAMES, deals=50).describe_tables()[:3]:
        text = printed(table, width)
        for column in table.shown():
            for cell in column.cells if column.numeric else ():
                assert cell.text in text
                assert cell.interval in text
        assert max(map(cell_len, text.splitlines())) <= max(width, 51)


def test_names_cannot_steer_the_terminal():
    text = str(made_up_result(AWKWARD_NAMES[:5], deals=50))
    assert "[bold red]x[/] :smile:" in text
    assert "\x1b" not in text
