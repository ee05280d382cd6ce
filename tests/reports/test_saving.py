import json
from dataclasses import replace

import pandas as pd
import pytest

import vandsim
from tests.reports.legibility import page_faults
from tests.reports.made_up import AWKWARD_NAMES, made_up_result
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.runs.record import checksum
from vandsim.reports.runs.result import Result
from vandsim.sim.text.errors import InputError

RESULT = made_up_result(AWKWARD_NAMES, deals=200, stuck=0.02, rule=["chance_card=when_stuck"])
DATA = RESULT.record.to_json()


class Tiny(Result, kind="tiny"):
    """All that a kind of run must have, and one file of its own."""

    def describe_headline(self):
        return "It is tiny."

    def describe_json(self):
        return {}

    def describe_tables(self):
        return [Table(self.record.findings["name"], "Table", [Column("a", "A")], [("b",)])]

    def describe_files(self):
        return {f"{self.record.findings['name']}.txt": "more"}


def tiny(name):
    return Tiny(replace(RESULT.record, kind="tiny", findings={"name": name}))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return RESULT.save(tmp_path_factory.mktemp("runs") / "one").parent


def refusal(folder, data):
    (folder / "run.json").write_bytes(
        data if isinstance(data, bytes) else json.dumps(data).encode()
    )
    with pytest.raises(InputError) as caught:
        vandsim.load(folder)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def signed(**changes):
    return DATA | changes | {"checksum": checksum(DATA | changes)}


def test_a_saved_run_reopens_as_it_was(saved):
    loaded = vandsim.load(saved)
    assert type(loaded) is type(RESULT)
    assert loaded.record == RESULT.record
    assert loaded.to_json() == RESULT.to_json()
    assert vandsim.load(saved / "run.json").record == RESULT.record


def test_every_table_and_chart_is_saved(saved):
    for name, frame in RESULT.tables.items():
        written = pd.read_csv(saved / "tables" / f"{name}.csv")
        pd.testing.assert_frame_equal(
            written.select_dtypes("number"), frame.select_dtypes("number")
        )
    pictures = {f"{name}.{ending}" for name in RESULT.charts for ending in ("png", "svg")}
    assert {path.name for path in (saved / "charts").iterdir()} == pictures


def test_the_report_in_a_browser(saved, open_page):
    page = open_page(saved / "report.html")
    assert page.inner_text("h1") == RESULT.headline
    assert page.locator("script").count() == 0
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page_faults(page) == []
    assert page.locator("img").count() == 5
    rows = page.locator("table").first.locator("tbody tr")
    assert rows.locator("td:first-child").all_inner_texts()[:4] == AWKWARD_NAMES[:4]
    shown = [
        float(text.split("%")[0]) for text in rows.locator("td:nth-child(2)").all_inner_texts()
    ]
    assert shown == pytest.approx(RESULT.players["win_rate"] * 100, abs=0.1)
    assert "take a chance" in page.locator("dd:has(mark)").first.inner_text()
    first_unfinished = RESULT.to_json()["first_unfinished_game"]
    assert f"vandsim replay {saved} --game {first_unfinished}" in page.inner_text("main")
    assert page.locator("pre").first.inner_text().endswith("--seed 7")


def test_a_notebook_gets_escaped_tables():
    html = RESULT._repr_html_()
    assert html.count("<table") == 3
    assert "&lt;script&gt;" in html
    assert "<script" not in html


def test_a_billion_times_the_games_take_no_more_room(tmp_path):
    sizes = []
    for doublings in (0, 30):
        result = made_up_result()
        for _ in range(doublings):
            result.tally.counts.add(result.tally.counts)
        sizes.append(result.save(tmp_path / str(doublings)).stat().st_size)
    assert result.games == 4000 * 2**30
    assert sizes[1] == pytest.approx(sizes[0], rel=0.1)


@pytest.mark.parametrize("field", DATA)
def test_damage_to_any_field_is_reported(tmp_path, field):
    assert "is damaged" in refusal(tmp_path, {k: v for k, v in DATA.items() if k != field})
    for wrong in (None, "x", -1, [], {"x": 1}, 1.5):
        assert "is damaged" in refusal(tmp_path, DATA | {field: wrong})


def test_one_changed_digit_is_reported(tmp_path):
    text = json.dumps(DATA).replace('"deals": 200', '"deals": 201')
    assert "checksum" in refusal(tmp_path, text.encode())


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "ki', b"[]", b"\xff\xfe\0", b"[" * 10**5])
def test_a_file_that_is_no_record_is_reported(tmp_path, content):
    assert "is damaged" in refusal(tmp_path, content)


@pytest.mark.parametrize(
    "changes",
    [
        {"counts": {}},
        {"counts": {"games": 1}},
        {"strategies": [1]},
        {"settings": {}},
        {"timing": {}},
    ],
)
def test_a_record_with_parts_missing_is_reported_whatever_its_checksum(tmp_path, changes):
    assert "is damaged" in refusal(tmp_path, signed(**changes))


def test_runs_from_a_newer_vandsim_say_so(tmp_path):
    assert "Upgrade" in refusal(tmp_path, {"format": 99})
    for kind in ("league", "os.path", "..", "tables"):
        assert "Upgrade to version 9.0" in refusal(tmp_path, signed(kind=kind, version="9.0"))
    assert "by vandsim 9.0" in refusal(tmp_path, signed(rules={"novelty": 1}, version="9.0"))


def test_a_folder_without_a_run_says_what_to_do(tmp_path):
    with pytest.raises(InputError, match="There is no folder"):
        vandsim.load(tmp_path / "missing")
    with pytest.raises(InputError, match=r"holds no run\.json"):
        vandsim.load(tmp_path)
    (tmp_path / "checkpoint").mkdir()
    with pytest.raises(InputError, match="--resume"):
        vandsim.load(tmp_path)


def test_saving_over_something_else_needs_force_and_spares_the_users_files(tmp_path):
    tiny("old").save(tmp_path)
    (tmp_path / "tables" / "mine.csv").write_text("mine")
    with pytest.raises(InputError, match="--force"):
        tiny("new").save(tmp_path)
    assert vandsim.load(tmp_path).record.findings == {"name": "old"}
    tiny("new").save(tmp_path, force=True)
    assert {p.name for p in tmp_path.rglob("*.[ct][sx][vt]")} == {"mine.csv", "new.csv", "new.txt"}


@pytest.mark.parametrize("folder", [None, 5, "", "a\0b"])
def test_saving_needs_the_name_of_a_folder(folder):
    with pytest.raises(InputError, match="not the name of a folder"):
        tiny("one").save(folder)


@pytest.mark.parametrize(("force", "cause"), [("no", "--force"), ("perhaps", "True or False")])
def test_force_as_text_replaces_nothing(tmp_path, force, cause):
    tiny("old").save(tmp_path)
    with pytest.raises(InputError, match=cause):
        tiny("new").save(tmp_path, force=force)


def test_replacing_a_run_removes_nothing_outside_its_folder(tmp_path):
    (tmp_path / "precious.txt").write_text("keep")
    tiny("old").save(tmp_path / "run")
    (tmp_path / "run" / ".report-files").write_text(f"../precious.txt\n{tmp_path}/precious.txt")
    tiny("new").save(tmp_path / "run", force=True)
    assert (tmp_path / "precious.txt").exists()


def test_the_report_command_makes_it_all_again(tmp_path, cli):
    report = tiny("one").save(tmp_path / "run")
    page = report.read_bytes()
    report.unlink()
    assert cli("report", tmp_path / "run", "--json").json == tiny("one").to_json()
    assert report.read_bytes() == page
    assert "It is tiny." in cli("report", tmp_path / "run", "--out", tmp_path / "copy").out
    assert (tmp_path / "copy" / "one.txt").read_text() == "more"
    assert "no folder" in cli("report", tmp_path / "none").refusal
