"""`tune` from end to end, on the real engine."""

import shlex
import shutil
import signal
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

import vandsim
from tests.reports.legibility import assert_legible
from vandsim.cli._progress import TerminalProgress
from vandsim.reports.tune import Confirmation, TuningResult
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.tally import add_moments

BOT = Path(__file__).parents[1] / "sim" / "players" / "tuned_files" / "thrifty.py"
SMALL = ["tune", "vandtia", "thrifty.py", "--games", "200", "--seed", "1"]


def untimed(data):
    return data | {"timing": None}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    shutil.copy(BOT, tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def no_charts(monkeypatch):
    monkeypatch.setattr(TuningResult, "describe_charts", lambda _: [])


def test_the_gain_is_what_simulating_the_file_gives(cli, folder, monkeypatch):
    data = cli(*SMALL, "--games", "100k", "--out", "new/tuned.toml", "--json").json
    assert data["confirmed"]
    assert 0 < data["gain"]["ci"][0] < data["gain"]["value"] < data["gain"]["ci"][1]
    assert 99_990 < data["games"] <= 100_000
    assert [path.name for path in (folder / "new").iterdir()] == ["tuned.toml"]
    monkeypatch.chdir(folder.parent)
    games = data["confirmation"]["games"] // 2
    start, tuned = (
        vandsim.simulate("vandtia", [name, "lowest"], games=games, seed=1).tally.rate("wins").value
        for name in ("work/thrifty.py", "work/new/tuned.toml")
    )
    assert data["gain"]["value"] == pytest.approx(tuned - start)


def test_a_parameter_that_does_nothing_gains_nothing():
    result = vandsim.tune("vandtia", "thrifty.py", parameters="patience", games=200, seed=1)
    assert (result.gain.value, result.confirmed) == (0, False)
    assert result.headline.startswith("No gain was confirmed")
    assert result.parameters["single_from"] == 15


@pytest.mark.parametrize(
    ("start", "tuned", "unfinished", "opening"),
    [
        ([0, 0, 1], [1, 0, 1], [0, 0, 0], "Tuning helped"),
        ([1, 0, 1], [0, 0, 1], [0, 0, 0], "Tuning made it worse"),
        (
            [0, 0, 1],
            [1, 0, 1],
            [1, 0, 0],
            "The unfinished games could overturn this, so tune again",
        ),
        ([0, 1, 1], [1, 0, 1], [0, 0, 0], "No gain"),
    ],
)
def test_verdicts(start, tuned, unfinished, opening):
    counts, wins = Counts(300), SHARE * np.tile([start, tuned], 100)
    add_moments(counts, "wins", wins)
    add_moments(counts, "gain", wins - wins[0])
    add_moments(counts, "unfinished", np.tile([unfinished, [0, 0, 0]], 100))
    assert Confirmation(counts, 1).verdict("bot").startswith(opening)


@pytest.mark.parametrize(("aim", "stalling"), [("win", 0), ("not-last", 1)])
def test_a_few_unfinished_games_do_not_withhold_a_larger_gain(aim, stalling):
    """+1.4 ±0.8 with 0.5% unfinished stands. With 1.5% unfinished it could be reversed."""
    deals, better, worse = 10_000, 900, 760
    gain = np.zeros((2, deals), np.int64)
    gain[1, :better], gain[1, -worse:] = SHARE, -SHARE
    for stopped, is_confirmed in ((50, True), (150, False)):
        counts, unfinished = Counts(deals), np.zeros_like(gain)
        unfinished[stalling, :stopped] = 1
        add_moments(counts, "gain", gain)
        add_moments(counts, "unfinished", unfinished)
        check = Confirmation(counts, 1, aim)
        assert (check.gain.value, check.gain.margin) == pytest.approx((0.014, 0.008), abs=1e-4)
        assert check.is_confirmed is is_confirmed


def test_a_saved_run_reopens_reproduces_and_replays(cli, folder, no_charts):
    field = ["--against", "lowest", "--against", "random"]
    data = cli(*SMALL, *field, "--out", "run", "--threads", "2", "--json").json
    assert vandsim.load("run").to_json() == data
    _, *words = shlex.split(vandsim.load("run").command)
    named = {"strategy": None, "headline": None}  # the command gives the file's whole path
    assert untimed(cli(*words, "--threads", "1", "--json").json) | named == untimed(data) | named
    assert cli("replay", "run", "--table", "tuned vs random", "--game", "1").status == 0
    shutil.copytree(folder, moved := folder.with_name("moved"))
    (folder / "thrifty.py").unlink()
    assert cli("report", moved / "run").status == 0
    assert 'strategy = "../thrifty.py"' in (moved / "run" / "tuned.toml").read_text("utf-8")


def test_ctrl_c_then_resume_then_extend(cli, monkeypatch, no_charts):
    started = TerminalProgress.started

    def press_ctrl_c(self, label, games):
        started(self, label, games)
        if label.startswith("Generation 3"):
            signal.raise_signal(signal.SIGINT)

    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "started", press_ctrl_c)
        ended, to_file = cli(*SMALL, "--out", "run"), cli(*SMALL, "--out", "t.toml")
    assert (ended.status, vandsim.load("run").gain) == (130, None)
    assert "Stopped after 2 generations" in ended.out
    assert "--resume" not in to_file.err
    assert not Path("t.toml").exists()
    for games in ("200", "400"):
        resumed = cli(*SMALL, "--games", games, "--out", "run", "--resume", "--json").json
        assert untimed(resumed) == untimed(cli(*SMALL, "--games", games, "--json").json)


def test_a_file_is_replaced_only_by_force(cli):
    Path("t.toml").write_text("mine")
    assert "--force" in cli(*SMALL, "--out", "t.toml").refusal
    assert Path("t.toml").read_text() == "mine"
    first = cli(*SMALL, "--out", "t.toml", "--force", "--json").json
    again = vandsim.tune("vandtia", "t.toml", games=200, out="t.toml", force=True)
    assert again.to_json()["start"] == first["parameters"]
    assert 'strategy = "thrifty.py"' in Path("t.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("lowest", "nothing to tune"),
        ("thrifty.py:play=lowest", "nothing to tune"),
        ("thrifty.py --parameter patiense", "Did you mean patience?"),
        ("thrifty.py --against lowst", "Did you mean lowest?"),
        ("thrifty.py --games 10", "at least"),
        ("thrifty.py --players 11", "2 to 10"),
        ("thrifty.py --out thrifty.py/t.toml", "Cannot write"),
        ("thrifty.py --out t.toml --resume", "folder"),
    ],
)
def test_bad_input_is_one_line_and_touches_nothing(cli, folder, arguments, words):
    assert words in cli("tune", "vandtia", *arguments.split()).refusal
    assert [path.name for path in folder.iterdir()] == ["thrifty.py"]


def test_a_run_saved_by_the_first_release_still_makes_a_report(tmp_path, open_page):
    result = vandsim.load(Path(__file__).parent / "saved_runs" / "tune_format_1")
    assert (round(result.gain.value, 3), result.confirmed) == (0.083, False)
    assert result.parameters["mistakes"] < 0.5
    assert result.headline in open_page(result.save(tmp_path / "run")).inner_text("body")
    assert_legible(result.plot_progress())


def test_resuming_under_another_cma_is_said(cli, monkeypatch, no_charts):
    first = cli(*SMALL, "--out", "run", "--json").json
    assert vandsim.load("run").record.findings["cma_version"] == (old := version("cma"))
    assert "cma" not in cli(*SMALL, "--out", "run", "--resume").err
    monkeypatch.setattr("importlib.metadata.version", lambda n: "99" if n == "cma" else version(n))
    resumed = cli(*SMALL, "--out", "run", "--resume", "--json")
    assert f"began with cma {old}, and this is cma 99." in resumed.err
    assert untimed(resumed.json) == untimed(first)
