"""`tournament` from end to end, on the real engine."""

import shlex
import signal
from collections import Counter
from pathlib import Path

import pytest

import vandsim
from tests.reports.legibility import assert_legible
from vandsim.api import tournament as api
from vandsim.cli._progress import TerminalProgress
from vandsim.reports.tournament import TournamentResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.studies.tournament import Schedule
from vandsim.strategies import built_in

FIELD = ["random", "lowest", "lowest:mistakes=0.3"]
SMALL = ["tournament", "vandtia", *FIELD, "--games", "6k", "--seed", "1"]


def untimed(data):
    return data | {"timing": None}


@pytest.fixture
def no_charts(monkeypatch):
    monkeypatch.setattr(TournamentResult, "describe_charts", lambda _: [])


@pytest.mark.parametrize("seats", range(2, 11))
def test_every_pair_shares_its_tables_equally(seats):
    schedule, hands = Schedule(4, seats), Counter()
    for table in schedule.tables:
        for strategy in table:
            hands[strategy, sum(set(table)) - strategy] += seats
    assert list(hands.values()) == [schedule.pair_hands] * 12


@pytest.mark.parametrize("seats", [2, 3])
def test_the_matchups_are_what_simulate_gives(cli, seats):
    data = cli(*SMALL, "--players", seats, "--json").json
    assert [each["strategy"] for each in data["ranking"]] == [FIELD[1], FIELD[2], FIELD[0]]
    assert [each["verdict"] for each in data["neighbours"]] == ["ahead", "ahead"]
    rates = []
    for pair in [FIELD[:2], FIELD[1::-1]][: 1 + seats % 2]:
        run = vandsim.simulate("vandtia", pair, players=seats, games=data["deals"] * seats, seed=1)
        rates += run.players.query("strategy == 'lowest'")["win_rate"].tolist()
    met = {each["opponent"]: each["win_rate"] for each in data["matchups"][:2]}
    assert met["random"] == pytest.approx(sum(rates) / len(rates))
    assert data["ranking"][0]["win_rate"] == pytest.approx(sum(met.values()) / 2)
    average = sum(each["win_rate"] for each in data["ranking"]) / 3
    assert average == pytest.approx((1 - data["unfinished"] / data["games"]) / seats)


def test_equals_are_rarely_told_apart_and_intervals_cover():
    equals = [f"lowest:mistakes={chance}" for chance in (0.3, 0.301, 0.302)]
    runs = [vandsim.tournament("vandtia", equals, games=600, seed=s).standings for s in range(100)]
    assert sum(any(x.verdict != "tied" for x in run.leads.values()) for run in runs) <= 10
    assert sum(run.rate(0).covers(0.5) for run in runs) >= 88


def test_a_twin_is_tied_by_the_shared_deals(cli):
    text = cli(
        "tournament", "vandtia", "lowest", "lowest:mistakes=0", "random", "--games", "3k"
    ).out
    assert "No clear winner" in text
    assert "cannot be told apart: lowest-card player 1 and lowest-card player 2." in text


def test_unfinished_games_withhold_the_verdict():
    result = vandsim.tournament("vandtia", FIELD[:2], games=2000, seed=1, rule={"turn_limit": 60})
    assert result.headline.startswith("No verdict")
    assert result.to_json()["neighbours"][0]["verdict"] == "withheld"
    assert result.ranking["unfinished"].tolist() == [result.unfinished] * 2
    assert "unfinished" in result.warnings[0]


def test_a_single_strategy_joins_the_built_in_ones():
    game = find_game("vandtia")
    for given in ([], ["lowest"], FIELD[2:]):
        labels = [each.label for each in api._entrants(game, given, {}, debug=False)]
        assert sorted(labels) == sorted({*given, *built_in("vandtia")} - {"grandmaster"})


def test_slow_strategies_get_a_small_default_and_an_estimate(cli, monkeypatch):
    monkeypatch.setattr("vandsim.sim.studies.tournament.is_slow", lambda p: p.label == "random")
    ended = cli("tournament", "vandtia", *FIELD[:2], "--json")
    assert ended.json["games"] == 10_000
    assert ended.err.count("Estimated time") == 1


def test_precision_is_reached():
    ranking = vandsim.tournament("vandtia", FIELD, precision=1, seed=1).ranking
    assert 0.007 < (ranking["win_rate_high"] - ranking["win_rate_low"]).max() / 2 <= 0.01


def test_a_saved_run_reopens_reproduces_and_replays(cli, tmp_path, no_charts):
    data = cli(*SMALL, "--players", "3", "--threads", "2", "--out", tmp_path, "--json").json
    result = vandsim.load(tmp_path)
    assert result.to_json() == data
    again = cli(*shlex.split(result.command)[1:], "--threads", "1", "--json").json
    assert untimed(again) == untimed(data)
    longest = next(iter(map(shlex.split, result.report().commands.values())))
    row = cli(*longest[1:], "--json").json["row"]
    assert row["turns"] == result.standings.counts.peaks["longest"][0]


def test_ctrl_c_then_resume_then_extend(cli, tmp_path, monkeypatch, no_charts):
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "advanced", lambda *_: signal.raise_signal(signal.SIGINT))
        ended = cli(*SMALL, "--out", tmp_path)
    assert (ended.status, "Partial result" in ended.out) == (130, True)
    assert 0 < vandsim.load(tmp_path).games < 6000
    for games in ("6k", "10k"):
        resumed = cli(*SMALL, "--games", games, "--out", tmp_path, "--resume", "--json").json
        assert untimed(resumed) == untimed(cli(*SMALL, "--games", games, "--json").json)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["lowest", "lowest"], "Name each once"),
        (["--players", "1"], "2 to 10"),
        ([f"lowest:mistakes=0.{n}1" for n in range(31)], "limit"),
    ],
)
def test_bad_input_is_one_line(cli, arguments, words):
    assert words in cli("tournament", "vandtia", *arguments).refusal


def test_a_run_saved_by_the_first_release_still_makes_a_report(tmp_path, open_page):
    result = vandsim.load(Path(__file__).parent / "saved_runs" / "tournament_format_1")
    assert result.ranking["strategy"].tolist() == [FIELD[1], FIELD[2], FIELD[0]]
    assert result.headline in open_page(result.save(tmp_path / "run")).inner_text("body")
    assert_legible(result.plot_matchups())


def test_a_resumed_run_of_all_the_built_ins_is_not_joined_by_newer_ones(tmp_path, monkeypatch):
    monkeypatch.setattr("vandsim.api._run.write_report", lambda *_: None)
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})
    begun = vandsim.tournament("vandtia", ["lowest", "random"], games=100, out=tmp_path)
    assert (
        vandsim.tournament("vandtia", games=200, out=tmp_path, resume=True).labels == begun.labels
    )
