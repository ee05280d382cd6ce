import html
import json
import re
import signal
import statistics
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

import vandsim
from scripts.check_chart import check_hands
from tests.reports.legibility import assert_legible, drawn_texts, page_faults
from tests.sim.running.clusters import LoopbackCluster
from vandsim.api.lineup import line_up
from vandsim.cli._progress import TerminalProgress
from vandsim.reports.keep_chart import KeepChartResult
from vandsim.reports.keep_chart.page import look_up_page
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia import stored
from vandsim.sim.games.vandtia.swaps import set_of
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies.keep_chart.pooled import PooledStudy
from vandsim.sim.studies.keep_chart.study import ChartStudy
from vandsim.sim.studies.keep_chart.tasks import RowByRow
from vandsim.sim.text.cards import read_cards

GAME = find_game("vandtia")
SMALL_DEAL = ["hand_size=2", "table_cards=2"]
TABLE = {"play_as": "lowest", "against": "lowest", "rule": SMALL_DEAL}
RULE_FLAGS = [word for rule in SMALL_DEAL for word in ("--rule", rule)]
CHART = ["keep-chart", *RULE_FLAGS, "--as", "lowest", "--against", "lowest", "--seed", "1"]


def as_set(cards):
    return set_of(card.rank for card in read_cards(cards))


def untimed(data):
    return {key: value for key, value in data.items() if key != "timing"}


@pytest.fixture(scope="module")
def chart(tmp_path_factory):
    return vandsim.keep_chart(games="2M", seed=1, out=tmp_path_factory.mktemp("chart"), **TABLE)


@pytest.fixture(scope="module")
def sizes(tmp_path_factory):
    """Two table sizes under the pooled plan, though with a quicker player than it is meant for."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Player, "has_network", True)
        out = tmp_path_factory.mktemp("sizes")
        return vandsim.keep_chart(players="2-3", games="400k", seed=1, out=out, **TABLE)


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


def test_every_swap_beats_the_tip_and_gains_as_much_on_other_deals(chart):
    table = chart.hands.query("face_up != usual_tip")
    assert (table["gain_low"] > 0).all()
    cards = table[["cards", "face_up", "usual_tip"]]
    rows = cards.map(as_set).to_numpy()
    deals, match = int(table["deals"].min()), Match(chart.rules, line_up(GAME, "lowest", 2), 99)
    task = RowByRow(match, "win", rows, deals)
    with Runner(RunSettings()) as runner:
        counts = runner.sweep(task, range(deals * len(rows)))
    table = table.assign(again=-task.table_of(counts, "sums")[:, 1] / (SHARE * deals))
    groups = table.groupby(["gain", "gain_low"], as_index=False)["again"].mean()
    errors = 2**0.5 * (groups["gain"] - groups["gain_low"]) / 1.96
    surprises = (groups["gain"] - groups["again"]) / errors
    assert len(groups) > 50
    assert abs(surprises.mean()) < 0.5
    assert 0.8 < surprises.std() < 1.25


def test_a_rough_chart_gives_the_tip_unless_it_is_beaten_and_says_that_it_is_rough(tmp_path):
    rough = vandsim.keep_chart(games="30k", seed=3, out=tmp_path, **TABLE)
    table, (warning,) = rough.hands, rough.warnings
    departs = table["face_up"] != table["usual_tip"]
    assert (table["gain_low"][departs] > 0).all()
    assert (table["gain"][~departs] == 0).all()
    assert sum(group > 0 for group in rough.record.findings["gain_groups"]) > departs.sum()
    tried, printed = rough.record.findings["rules_of_thumb"], rough.to_json()["rules_of_thumb"]
    assert len(printed) < len(tried)
    assert all(rule["gain"]["ci"][0] > 0 for rule in printed)
    assert "rough" in warning
    assert warning in html.unescape((tmp_path / "chart.html").read_text("utf-8"))
    assert any("rough" in text for text, _ in drawn_texts(rough.plot_cheat_sheet()))
    assert "chart.html" in str(rough)


def test_by_default_master_plays_under_the_pooled_plan(monkeypatch):
    def stop(study, games):
        raise LookupError(type(study), {each.label for each in study.match.players}, games)

    monkeypatch.setattr(ChartStudy, "run", stop)
    with pytest.raises(LookupError) as stopped:
        vandsim.keep_chart(rule=SMALL_DEAL)
    assert stopped.value.args == (PooledStudy, {"master"}, 3_000_000)


def test_the_pooled_plan_finds_most_of_the_gain_with_a_tenth_of_the_games(chart, sizes):
    gain, best = sizes.gain_over_tip, chart.gain_over_tip
    assert 0.75 * best.value < gain.value < best.value + 2 * best.margin
    assert (sizes.hands.query("face_up != usual_tip")["gain_low"] > 0).all()
    both = sizes.hands.query("players == 2").merge(chart.hands, on="cards")
    assert both["win_rate_x"].corr(both["win_rate_y"]) > 0.6
    assert both["win_rate_x"].mean() == pytest.approx(both["win_rate_y"].mean(), abs=0.015)


def test_each_table_size_is_charted_as_if_alone_and_played_at_its_size(sizes, monkeypatch):
    monkeypatch.setattr(Player, "has_network", True)
    alone = vandsim.keep_chart(players=3, games="200k", seed=1, **TABLE)
    monkeypatch.undo()
    assert sizes.to_json()["tables"][1].items() <= alone.to_json().items()
    assert "--players 2,3" in sizes.command
    swaps = sizes.hands.pivot(index="cards", columns="players", values="face_up")
    assert (swaps[2] != swaps[3]).any()
    swap = stored.read(sizes.folder).namespace()["swap"]
    rules = SimpleNamespace(hand_size=2, table_cards=2, pack=0)
    for cards, row in swaps[swaps[2] != swaps[3]].iterrows():
        for seats, size in ((2, 2), (3, 3), (4, 3)):
            view = SimpleNamespace(rules=rules, hand=as_set(cards), face_up=0, seats=seats)
            assert swap(view) == as_set(row[size])


@pytest.mark.parametrize(
    ("players", "words"),
    [("5-2", "such as 2-5"), ("two", "such as 2-5"), ("1-3", "not 1"), ("9-11", "not 11")],
)
def test_table_sizes_that_cannot_be_are_refused(cli, players, words):
    assert words in cli("keep-chart", "--players", players).refusal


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


def tap(page, cards):
    page.click("#clear")
    for card in reversed(cards.split()):
        assert page.is_hidden("#answer")
        page.locator("#keys").get_by_text(card, exact=True).dispatch_event("click")


def test_the_page_answers_as_the_table_does_at_each_size(sizes, open_page):
    page, table = open_page(sizes.folder / "chart.html"), sizes.hands
    departs = table["face_up"] != table["usual_tip"]
    rows = [table[departs][::400], table[~departs][::2000], table[-1:]]
    for row in pd.concat(rows).itertuples():
        page.check(f"[name=players][value='{row.players}']")
        tap(page, row.cards)
        assert page.locator("#face-up .card").all_inner_texts() == row.face_up.split()
        assert page.locator("#hand .card").all_inner_texts() == row.hand.split()
        assert f" {100 * row.win_rate:.0f}%" in page.inner_text("#rate")
        figures = [float(text) for text in re.findall(r"-?\d+\.\d", page.inner_text("#gain"))]
        gains = [row.gain, row.gain - row.gain_low] * (row.face_up != row.usual_tip)
        assert figures == pytest.approx([100 * gain for gain in gains], abs=0.051)
        ties = page.inner_text("#ties").partition(": ")[2].rstrip(".")
        assert ties == (row.ties if row.ties.count(";") < 3 else "")
        assert page.locator("[data-players]:visible").get_attribute("data-players") == str(
            row.players
        )
    assert page_faults(page) == []


def test_each_table_size_has_the_pack_that_it_needs(monkeypatch):
    monkeypatch.setattr(ChartStudy, "run", lambda study, _: study.counts.update(played=Counts(1)))
    charts = vandsim.keep_chart(players="8-9", **TABLE)._charts
    assert [(each.players, each.rules["decks"]) for each in charts] == [(8, 1), (9, 2)]


def test_a_double_tap_takes_back_one_card(chart, open_page):
    page = open_page(chart.folder / "chart.html")
    assert "take it back" in page.inner_text("#look-up")
    assert page.is_hidden("#sizes")
    tap(page, "3 4 5 6")
    page.locator("#chosen .card").first.dblclick()
    assert page.is_hidden("#answer")
    assert page.locator("#chosen .card").all_inner_texts() == ["", "5", "4", "3"]


def test_the_page_gives_its_advice_with_scripts_off(sizes, browser):
    phone = {"width": 360, "height": 640}
    with browser.new_context(viewport=phone, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((sizes.folder / "chart.html").as_uri())
        assert page_faults(page) == []
        assert page.locator("button:visible").count() == 0
        for table in sizes.to_json()["tables"]:
            shown = page.inner_text(f"[data-players='{table['players']}']")
            assert table["rules_of_thumb"][0]["rule"] in shown


def test_the_page_of_a_released_chart_gives_the_tip_where_its_swap_lost(tmp_path, open_page):
    saved = vandsim.load(Path(__file__).parent / "released" / "runs" / "chart")
    row = saved.hands.nsmallest(1, "gain").iloc[0]
    assert row["gain"] < 0
    (tmp_path / "chart.html").write_text(look_up_page(saved._charts, saved.report(), ""), "utf-8")
    page = open_page(tmp_path / "chart.html")
    tap(page, row["cards"])
    assert page.locator("#face-up .card").all_inner_texts() == row["usual_tip"].split()


def test_the_report_and_the_cheat_sheet_can_be_read(chart, open_page):
    page = open_page(chart.folder / "report.html")
    assert page.inner_text("h1") == chart.headline
    links = [link.get_attribute("href") for link in page.locator("a").all()]
    assert "cheat-sheet.pdf" in links
    assert all((chart.folder / link).is_file() for link in links)


def test_the_pictures_are_legible_and_a_sheet_is_one_page(chart, sizes):
    for figure in (
        chart.plot_cheat_sheet(),
        sizes.plot_cheat_sheet(3),
        *map(chart.plot, chart.charts),
    ):
        assert_legible(figure)
    for result, pages in ((chart, 1), (sizes, 2)):
        pdf = (result.folder / "cheat-sheet.pdf").read_bytes()
        assert len(re.findall(rb"/Type /Page\b", pdf)) == pages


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
    assert ("No swaps are chosen yet" in ended.out) == (stage == "Heat 2")
    with pytest.raises(vandsim.InputError, match="interrupted"):
        _ = vandsim.load(stopped).hands
    assert cli(*run, stopped, "--resume", "--threads", "3").status == 0
    assert "will take about" in cli(*run, whole).err
    resumed, unbroken = vandsim.load(stopped).record, vandsim.load(whole).record
    assert (resumed.counts, resumed.findings) == (unbroken.counts, unbroken.findings)


def test_a_run_of_several_sizes_resumes_in_the_second(cli, tmp_path, monkeypatch, no_pictures):
    def note(watcher, text):
        if "3 players" in text:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Player, "has_network", True)
    run = [*CHART, "--players", "2-3", "--games", "40k", "--json"]
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "note", note)
        ended = cli(*run, "--out", tmp_path)
    assert ended.status == 130
    assert [table["players"] for table in json.loads(ended.out)["tables"]] == [2]
    assert untimed(cli(*run, "--out", tmp_path, "--resume").json) == untimed(cli(*run).json)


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
        ({"by_players": {"99": {}}}, "damaged"),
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


def test_the_ready_made_pages_are_small_and_have_each_table_size():
    pages = list((Path(__file__).parents[2] / "docs" / "charts").glob("*.html"))
    assert {"standard", "swedish"} <= {page.stem for page in pages}
    for page in pages:
        assert page.stat().st_size < 1_000_000
        assert re.findall(r'<section data-players="(\d+)"', page.read_text("utf-8")) == list("2345")
        assert page.with_suffix(".pdf").is_file()
