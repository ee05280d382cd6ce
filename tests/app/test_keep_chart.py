import json
import re
import signal
import statistics
from pathlib import Path

import pandas as pd
import pytest

import vandsim
from scripts.check_chart import check_hands
from tests.reports.legibility import assert_legible
from tests.sim.running.clusters import LoopbackCluster
from vandsim.api.lineup import line_up
from vandsim.cli._progress import TerminalProgress
from vandsim.reports.keep_chart import KeepChartResult
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import set_of
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies.keep_chart.tasks import RowByRow
from vandsim.sim.text.cards import read_cards

GAME = find_game("vandtia")
SMALL_DEAL = ["hand_size=2", "table_cards=2"]
RULE_FLAGS = [word for rule in SMALL_DEAL for word in ("--rule", rule)]
CHART = ["keep-chart", *RULE_FLAGS, "--as", "lowest", "--against", "lowest", "--seed", "1"]


def untimed(data):
    return {key: value for key, value in data.items() if key != "timing"}


@pytest.fixture(scope="module")
def chart(tmp_path_factory):
    table = {"play_as": "lowest", "against": "lowest", "rule": SMALL_DEAL}
    return vandsim.keep_chart(games="2M", seed=1, out=tmp_path_factory.mktemp("chart"), **table)


@pytest.fixture
def no_pictures(monkeypatch):
    monkeypatch.setattr(KeepChartResult, "describe_charts", lambda _: [])
    monkeypatch.setattr(KeepChartResult, "describe_files", lambda _: {})


def test_the_table_has_every_hand_in_both_formats(chart):
    table = pd.read_parquet(chart.folder / "tables" / "hands.parquet")
    as_csv = pd.read_csv(chart.folder / "tables" / "hands.csv", keep_default_na=False)
    pd.testing.assert_frame_equal(table, as_csv, check_dtype=False)
    assert table["cards"].nunique() == chart.to_json()["hands"] == 1820
    assert table["chance"].sum() == pytest.approx(1)
    for row in table.itertuples():
        assert sorted(f"{row.face_up} {row.hand}".split()) == sorted(row.cards.split())
        assert row.face_up not in row.ties.split("; ")
    assert chart.games == pytest.approx(2e6, rel=0.02)
    assert vandsim.load(chart.folder).to_json() == chart.to_json()


def test_the_gain_is_the_same_by_hand_by_trial_and_in_play(chart):
    gain, table = chart.gain_over_tip, chart.hands
    assert gain.low > 0
    assert (table["chance"] * table["gain"]).sum() == pytest.approx(gain.value, abs=2 * gain.margin)
    line_up = [f"lowest:swap={chart.folder}", "lowest"]
    played = vandsim.simulate("vandtia", line_up, rule=SMALL_DEAL, games="400k", seed=2)
    assert played.players["win_rate"][0] - 0.5 == pytest.approx(gain.value, abs=2 * gain.margin)


def test_it_loses_little_against_longer_runs(chart):
    checked = list(check_hands(chart, 25, 1.2, evenly=False, seed=1))
    assert statistics.fmean(each.loss for each in checked) < 0.3


def test_the_gains_in_the_table_are_unbiased_and_their_intervals_true(chart):
    table = chart.hands.query("face_up != usual_tip")
    cards = table[["cards", "face_up", "usual_tip"]]
    rows = cards.map(lambda text: set_of(card.rank for card in read_cards(text))).to_numpy()
    deals, match = int(table["deals"].min()), Match(chart.rules, line_up(GAME, "lowest", 2), 99)
    task = RowByRow(match, "win", rows, deals)
    with Runner(RunSettings()) as runner:
        counts = runner.sweep(task, range(deals * len(rows)))
    again = -task.table_of(counts, "sums")[:, 1] / (SHARE * deals)
    error = 2**0.5 * (table["gain_high"] - table["gain_low"]) / (2 * 1.96)
    surprises = (table["gain"] - again) / error
    assert abs(surprises.mean()) < 3.5 / len(table) ** 0.5
    assert 0.9 < surprises.std() < 1.1


def test_a_cluster_gives_the_same_answers_and_is_sent_a_stored_chart(chart, tmp_path):
    pytest.importorskip("distributed")
    table = {"play_as": "lowest", "against": f"lowest:swap={chart.folder}", "rule": SMALL_DEAL}

    def answers(**where):
        hand = vandsim.keep("3 7 7 2", precision=5, seed=1, **table, **where)
        return hand.record.counts, vandsim.keep_chart(
            games=1, seed=1, **table, **where
        ).record.counts

    with LoopbackCluster(tmp_path) as cluster:
        cluster.staff(1)
        assert answers(scheduler=cluster.address) == answers()


def test_the_page_answers_as_the_table_does(chart, open_page):
    page, table = open_page(chart.folder / "chart.html"), chart.hands
    departs = table["face_up"] != table["usual_tip"]
    rows = [table[departs].iloc[::200], table[~departs].iloc[::500], table[table.ties != ""][:1]]
    for row in pd.concat(rows).itertuples():
        page.click("#clear")
        for card in reversed(row.cards.split()):
            assert page.is_hidden("#answer")
            page.locator("#keys").get_by_text(card, exact=True).click()
        assert page.locator("#face-up .card").all_inner_texts() == row.face_up.split()
        assert page.locator("#hand .card").all_inner_texts() == row.hand.split()
        assert page.inner_text("#rate").startswith(f"{100 * row.win_rate:.0f}%")
        figures = [float(text) for text in re.findall(r"-?\d+\.\d", page.inner_text("#gain"))]
        gains = [row.gain, row.gain_low, row.gain_high] * (row.face_up != row.usual_tip)
        assert figures == pytest.approx([100 * gain for gain in gains], abs=0.051)
        assert page.inner_text("#ties").partition(": ")[2].rstrip(".") == row.ties
    page.locator("#chosen .card").first.click()
    assert page.is_hidden("#answer")
    assert page.locator("#chosen .card:enabled").count() == 3


def test_the_report_and_the_cheat_sheet_can_be_read(chart, open_page):
    page = open_page(chart.folder / "report.html")
    assert page.inner_text("h1") == chart.headline
    links = [link.get_attribute("href") for link in page.locator("a").all()]
    assert "cheat-sheet.pdf" in links
    assert all((chart.folder / link).is_file() for link in links)


def test_the_pictures_are_legible_and_the_sheet_is_one_page(chart):
    for figure in (chart.plot_cheat_sheet(), *map(chart.plot, chart.charts)):
        assert_legible(figure)
    assert len(re.findall(rb"/Type /Page\b", (chart.folder / "cheat-sheet.pdf").read_bytes())) == 1


@pytest.mark.parametrize("stage", ["Heat 2", "Measuring the gains"])
def test_resuming_on_other_threads_gives_the_same_chart(
    cli, tmp_path, monkeypatch, no_pictures, stage
):
    def started(watcher, label, games, show=TerminalProgress.started):
        show(watcher, label, games)
        if label.startswith(stage):
            signal.raise_signal(signal.SIGINT)

    run, stopped, whole = [*CHART, "--games", "200k", "--out"], tmp_path / "a", tmp_path / "b"
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "started", started)
        ended = cli(*run, stopped, "--threads", "1")
    assert ended.status == 130
    assert "Partial result" in ended.out
    assert ("a gain of" in ended.out) == (stage != "Heat 2")
    with pytest.raises(vandsim.InputError, match="interrupted"):
        _ = vandsim.load(stopped).hands
    assert cli(*run, stopped, "--resume", "--threads", "3").status == 0
    assert "will take about" in cli(*run, whole).err
    resumed, unbroken = vandsim.load(stopped).record, vandsim.load(whole).record
    assert (resumed.counts, resumed.findings) == (unbroken.counts, unbroken.findings)


def test_more_games_extend_a_chart_and_fewer_are_refused(cli, tmp_path, no_pictures):
    run = [*CHART, "--json", "--out", tmp_path, "--resume", "--games"]
    assert "rough" in cli(*run, "1").json["warnings"][0]
    assert untimed(cli(*run, "100k").json) == untimed(cli(*CHART, "--games", "100k", "--json").json)
    assert "already played" in cli(*run, "50k").refusal


def test_too_large_a_chart_points_to_keep(cli, tmp_path, monkeypatch):
    assert "vandsim keep" in cli("keep-chart", "--rule", "hand_size=5", "--out", tmp_path).refusal
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr("vandsim.api.keep_chart.LONGEST_UNASKED", 0)
    assert "vandsim keep" in cli(*CHART).refusal
    assert cli(*CHART, "--games", "20k").status == 0


@pytest.mark.parametrize("rule", ["hand_size=3", "table_cards=3", "decks=2", "jokers=1"])
def test_a_chart_refuses_hands_that_it_lacks(cli, chart, rule):
    others = [each for each in SMALL_DEAL if each[:5] != rule[:5]]
    rules = [word for each in (*others, rule) for word in ("--rule", each)]
    ended = cli("simulate", "vandtia", f"lowest:swap={chart.folder}", "lowest", *rules)
    assert ended.status == 2
    assert "was made for hand_size=2 table_cards=2 decks=1 jokers=0" in ended.err


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (None, "no swaps.json"),
        ({"format": 2}, "newer vandsim"),
        ({"swaps": {"3 4 5 6": "3 K"}}, "cannot be made"),
        ({"swaps": {"3 4 5 Z": "3 4"}}, "damaged"),
        ({"swaps": {}}, "damaged"),
        ({"deal": []}, "damaged"),
    ],
)
def test_a_folder_that_is_not_a_whole_chart_is_refused(cli, chart, tmp_path, change, words):
    if change:
        content = json.loads((chart.folder / "swaps.json").read_text()) | change
        (tmp_path / "swaps.json").write_text(json.dumps(content))
    assert words in cli("simulate", "vandtia", f"lowest:swap={tmp_path}", "lowest").refusal


def test_a_chart_saved_in_the_first_format_opens():
    saved = vandsim.load(Path(__file__).parent / "saved_runs" / "keep_chart_format_1")
    row = saved.hands.set_index("cards").loc["3 4 A 10"]
    assert (row["face_up"], row["hand"]) == ("A 10", "3 4")
    assert saved.gain_over_tip.value > 0
