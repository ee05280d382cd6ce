"""`simulate` from end to end, on the real engine."""

import os
import shlex
import signal
import subprocess
import sys
from math import ceil, floor
from pathlib import Path

import pandas as pd
import pytest

import vandsim
from vandsim.api import _run
from vandsim.cli._progress import TerminalProgress
from vandsim.sim.running.settings import ProgressListener

PAIR = ["lowest", "random"]
SMALL = ["simulate", "vandtia", *PAIR, "--games", "2000", "--seed", "1"]


def untimed(data):
    return {key: value for key, value in data.items() if key != "timing"}


def in_a_process(*options, **environment):
    command = [sys.executable, *options, "-m", "vandsim", *SMALL]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


@pytest.fixture
def no_charts(monkeypatch):
    """For tests of the folder, which need not wait for matplotlib."""
    monkeypatch.setattr(
        "vandsim.reports.simulate.result.SimulationResult.describe_charts", lambda _: []
    )


def test_json_has_the_promised_keys(cli):
    data = cli("simulate", "Vändtia", *PAIR, "--games", "2001", "--json").json
    assert (data["game"], data["games"], data["rules"]["turn_limit"]) == ("vandtia", 2002, 1000)
    assert [player["strategy"] for player in data["players"]] == PAIR
    for entry in data["players"] + data["seats"]:
        assert entry["win_rate_ci"][0] < entry["win_rate"] < entry["win_rate_ci"][1]
    for key in ("win_rate", "last_rate"):
        total = sum(player[key] for player in data["players"])
        assert total + data["unfinished"] / 2002 == pytest.approx(1)
    assert data["players"][0]["mean_score"] < data["players"][1]["mean_score"]
    assert data["timing"]["games_per_second"] > 0 <= data["timing"]["compile_seconds"]
    again = vandsim.simulate("vandtia", PAIR, games=2001, seed=data["seed"], threads=1)
    assert untimed(again.to_json()) == untimed(data)


def test_the_text_shows_what_the_json_has(cli):
    data, text = cli(*SMALL, "--json").json, cli(*SMALL).out
    assert data["headline"] in text
    for entry in data["players"] + data["seats"]:
        rate, (low, high) = entry["win_rate"], entry["win_rate_ci"]
        margin = f"{100 * max(rate - low, high - rate):.1f}"
        assert any(
            f"{rounded(1000 * rate) / 10:.1f}% ±{margin}" in text for rounded in (floor, ceil)
        )
    for words in ("2,000 games", "Seed 1.", "games a second", f"{data['mean_turns']:.1f}"):
        assert words in text


def test_without_strategies_the_reference_takes_every_seat():
    result = vandsim.simulate("vandatta", players=3, games=30)
    assert result.players["strategy"].tolist() == ["greedy"] * 3
    assert len(vandsim.simulate("vandtia", games=2).players) == 2


def test_fresh_seeds_differ():
    assert len({vandsim.simulate("vandtia", games=2).seed for _ in range(3)}) == 3


@pytest.mark.parametrize("seed", range(10))
def test_precision_is_reached_by_every_rate(seed):
    data = vandsim.simulate("vandtia", PAIR, precision=0.5, seed=seed).to_json()
    rates = [*data["players"], *data["seats"], data["starter"]]
    intervals = [ci for each in rates for key, ci in each.items() if key.endswith("_ci")]
    assert 0.004 < max(high - low for low, high in intervals) / 2 <= 0.005


def test_a_game_that_is_notable_twice_is_named_once(cli):
    out = cli(*SMALL, "--rule", "turn_limit=20").out
    assert "The longest game (20 turns), which is also the first unfinished one:" in out
    assert out.count("vandsim replay") == 1


def test_strategies_are_said_to_affect_who_starts_only_where_they_can(cli):
    assert "affect who starts" in cli(*SMALL).out
    assert "affect who" not in cli("simulate", "vandatta", "greedy", "random", "--games", 100).out


def test_the_writer_of_rows_is_loaded_before_the_clock_starts(tmp_path, monkeypatch, no_charts):
    order = []
    monkeypatch.setattr("vandsim.api.simulate.load_writer", lambda: order.append("writer"))
    monkeypatch.setattr(ProgressListener, "started", lambda *_: order.append("games"))
    vandsim.simulate("vandtia", PAIR, games=10, out=tmp_path, save_games=True)
    assert order == ["writer", "games"]


@pytest.mark.parametrize("rules", [["--rules", "swedish"], ["--rule", "no_finish=2,10,A"]])
def test_the_reproducing_command_does(cli, tmp_path, no_charts, rules):
    first = cli(*SMALL, *rules, "--players", "3", "--fixed-seats", "--out", tmp_path, "--json").json
    _, *words = shlex.split(vandsim.load(tmp_path).command)
    assert untimed(cli(*words, "--json").json) == untimed(first)


def test_the_tables_add_up_from_the_saved_rows(tmp_path):
    result = vandsim.simulate("vandtia", PAIR, games=3000, seed=2, out=tmp_path, save_games=True)
    rows = pd.read_parquet(tmp_path / "games")
    assert result.lengths.set_index("turns")["games"].to_dict() == dict(rows.turns.value_counts())
    assert result.mean_turns == pytest.approx(rows.turns.mean())
    assert result.unfinished == (rows.finished == 0).sum()
    assert result.seats["win_rate"].tolist() == [(rows[f"place_{k}"] == 1).mean() for k in (0, 1)]
    finished = rows[rows.finished == 1]
    scores = finished.score_0.where(finished.player_0 == 0, finished.score_1)
    table = result.scores.query("player == 0").set_index("score")["games"]
    assert table.to_dict() == dict(scores.value_counts())
    assert result.players["mean_score"][0] == pytest.approx(scores.mean())
    assert result.to_json()["longest_game"]["game"] == rows.game[rows.turns.idxmax()]
    assert vandsim.load(tmp_path).to_json() == result.to_json()
    assert (tmp_path / "charts" / "win_rates.png").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("vantia", "Did you mean vandtia?"),
        ("vandtia lowst random", "Did you mean lowest?"),
        ("vandtia --players 1", "2 to 10"),
        ("vandtia --players 0", "2 to 10"),
        ("vandtia --players 11", "2 to 10"),
        ("vandtia --games 0", "at least 1"),
        ("vandtia --games 1e30", "limit"),
        ("vandtia --games 1k --precision 1", "not both"),
        ("vandtia --threads 10000", "limit"),
        ("vandtia --seed -1", "seed"),
        ("vandtia --rules swedsh", "swedish"),
        ("vandtia --rule deks=2", "decks"),
    ],
)
def test_bad_input_is_one_line_and_touches_nothing(cli, tmp_path, arguments, words):
    assert words in cli("simulate", *arguments.split(), "--out", tmp_path / "run").refusal
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("flag", ["--resume", "--save-games"])
def test_flags_that_need_a_folder(cli, flag):
    assert "needs --out" in cli(*SMALL, flag).refusal


def test_an_idle_rule_is_a_warning(cli):
    with pytest.warns(vandsim.RuleWarning, match="no effect") as caught:
        vandsim.simulate("vandtia", games=2, rule={"goal": "last_left"})
    assert caught[0].filename == __file__
    assert "Warning: goal=last_left has no effect" in cli(*SMALL, "--rule", "goal=last_left").err


def test_resuming_finds_the_seed_and_extends_the_run(cli, tmp_path, no_charts):
    run = ["simulate", "vandtia", *PAIR, "--json", "--out", tmp_path]
    seed = cli(*run, "--games", "1k").json["seed"]
    assert "--force" in cli(*run).refusal
    assert "seed" in cli(*run, "--resume", "--seed", seed + 1).refusal
    whole = vandsim.simulate("vandtia", PAIR, games="3k", seed=seed).to_json()
    assert untimed(cli(*run, "--games", "3k", "--resume").json) == untimed(whole)


def press_ctrl_c(self, games_done):
    signal.raise_signal(signal.SIGINT)


def test_ctrl_c_prints_and_saves_what_was_finished(cli, tmp_path, monkeypatch, no_charts):
    run = ["simulate", "vandtia", *PAIR, "--games", "400k", "--seed", "3", "--threads", "1"]
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "advanced", press_ctrl_c)
        ended = cli(*run, "--out", tmp_path)
    assert ended.status == 130
    assert "Partial result" in ended.out
    assert "--resume" in ended.err
    assert vandsim.load(tmp_path).partial
    assert 0 < vandsim.load(tmp_path).games < 400_000
    resumed = cli(*run, "--out", tmp_path, "--resume", "--json").json
    assert untimed(resumed) == untimed(cli(*run, "--json").json)


def test_ctrl_c_in_python_carries_the_result(monkeypatch):
    monkeypatch.setattr(ProgressListener, "advanced", press_ctrl_c)
    with _run.reporting_to(ProgressListener()), pytest.raises(KeyboardInterrupt) as caught:
        vandsim.simulate("vandtia", PAIR, games="1e9", seed=4)
    partial = caught.value.result
    monkeypatch.undo()
    assert partial.partial
    shorter = vandsim.simulate("vandtia", PAIR, games=partial.games, seed=4)
    assert partial.record.counts == shorter.record.counts


def test_ctrl_c_before_any_game_has_no_result(monkeypatch):
    monkeypatch.setattr(ProgressListener, "started", lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(vandsim.Interrupted) as caught:
        vandsim.simulate("vandtia", games="1e9")
    assert caught.value.result is None


def test_a_result_that_cannot_be_saved_is_still_printed(cli, tmp_path, no_charts):
    (tmp_path / "tables").write_text("in the way")
    ended = cli(*SMALL, "--out", tmp_path, "--force")
    assert ended.status == 1
    assert "lowest-card player wins" in ended.out
    assert "Could not save" in ended.err
    assert vandsim.load(tmp_path).games == 2000


def test_a_plain_run_loads_only_what_it_needs():
    lines = in_a_process("-X", "importtime").stderr.decode().splitlines()
    loaded = {line.split("|")[-1].strip() for line in lines}
    assert "rich" in loaded
    assert not loaded & {"pandas", "matplotlib", "pyarrow", "jinja2", "dask"}


@pytest.mark.parametrize(("encoding", "title"), [("ascii", "Vandtia"), ("cp1252", "Vändtia")])
def test_a_terminal_that_is_not_utf8(encoding, title):
    text = in_a_process(PYTHONIOENCODING=encoding).stdout.decode(encoding)
    assert text.startswith(title)
    assert "\x1b" not in text


def test_a_run_saved_by_the_first_release_still_opens():
    result = vandsim.load(Path(__file__).parent / "saved_runs" / "format_1")
    wins = result.record.counts["games"].sums["wins"]
    assert result.players["win_rate"].tolist() == [each / 2520 / 600 for each in wins]
    assert (result.seed, result.rules["chance_card"]) == (1, "when_stuck")
    assert result.plot().axes
