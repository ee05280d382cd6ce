import json
import re
import signal
import statistics
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from matplotlib.figure import Figure

import vandsim
from scripts.check_chart import check_hands
from tests.reports.legibility import assert_legible, page_faults
from tests.sim.running.clusters import LoopbackCluster
from vandsim.cli._progress import TerminalProgress
from vandsim.reports.keep_chart import KeepChartResult
from vandsim.sim.games.vandtia import stored
from vandsim.sim.games.vandtia.swaps import set_of
from vandsim.sim.studies.keep_chart import study
from vandsim.sim.text.cards import read_cards

SAVED = Path(__file__).parent / "saved_runs"
SMALL_DEAL = ["hand_size=2", "table_cards=2"]
TABLE = {"level": "casual", "rule": SMALL_DEAL}
RULE_FLAGS = [word for rule in SMALL_DEAL for word in ("--rule", rule)]
CHART = ["keep-chart", *RULE_FLAGS, "--level", "casual", "--seed", "1"]


def as_set(cards):
    return set_of(card.rank for card in read_cards(cards))


def untimed(data):
    return {key: value for key, value in data.items() if key != "timing"}


@pytest.fixture(scope="module")
def chart(tmp_path_factory):
    return vandsim.keep_chart(games="900k", seed=1, out=tmp_path_factory.mktemp("chart"), **TABLE)


@pytest.fixture(scope="module")
def sizes(tmp_path_factory):
    out = tmp_path_factory.mktemp("sizes")
    return vandsim.keep_chart(players="2,4", games="400k", seed=1, out=out, **TABLE)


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
    assert chart.games == pytest.approx(9e5, rel=0.1)
    assert not chart.warnings
    assert vandsim.load(chart.folder).to_json() == chart.to_json()


def test_the_gain_is_the_same_by_hand_by_check_and_in_play(chart):
    gain, table = chart.gain_over_tip, chart.hands
    assert gain.low > 0
    assert (table["chance"] * table["gain"]).sum() == pytest.approx(
        gain.value, abs=1.5 * gain.margin
    )
    line_up = [f"casual:swap={chart.folder}", "casual"]
    played = vandsim.simulate("vandtia", line_up, rule=SMALL_DEAL, games="400k", seed=2)
    assert played.players["win_rate"][0] - 0.5 == pytest.approx(gain.value, abs=1.5 * gain.margin)


def test_it_loses_little_against_keep_and_its_margins_hold(chart):
    checked = list(check_hands(chart, 20, 0.7, seed=1))
    assert statistics.fmean(each.loss for each in checked) < 0.3
    assert sum(each.is_covered for each in checked) >= 17


def test_a_sure_gain_is_never_also_a_tie(chart):
    sure = chart.hands.query("gain_low > 0")
    assert len(sure) > 50
    assert not any(row.usual_tip in row.ties.split("; ") for row in sure.itertuples())


def test_a_chart_of_few_games_says_that_it_is_rough(no_pictures):
    rough = vandsim.keep_chart(games="5k", seed=3, **TABLE)
    assert "too few games" in rough.warnings[0]
    assert "too few games" in rough.page()


def test_by_default_the_rule_file_seats_a_casual_and_a_skilled_table(tmp_path, monkeypatch):
    def stop(runner, sizes, aim, games):
        seated = {n: [x.label for x in match.players] for n, match in sizes[4].items()}
        raise LookupError(list(sizes), seated, aim)

    monkeypatch.setattr(study, "run", stop)
    (tmp_path / "ours.toml").write_text('goal = "last_left"\nplayers = 4')
    with pytest.raises(LookupError) as stopped:
        vandsim.keep_chart(rules=tmp_path / "ours.toml")
    tables = {"casual": ["casual"] * 4, "skilled": ["skilled"] * 4}
    assert stopped.value.args == ([4], tables, "not-last")


def test_a_mixed_chart_gives_the_mean_of_its_two_tables():
    hands = vandsim.keep_chart(rule=SMALL_DEAL, games="60k", seed=1).hands
    mean = (hands["casual_rate"] + hands["skilled_rate"]) / 2
    assert hands["win_rate"].to_numpy() == pytest.approx(mean.to_numpy(), abs=2e-4)
    assert (hands["casual_rate"] != hands["skilled_rate"]).mean() > 0.9


def test_each_table_size_is_charted_as_if_alone_and_played_at_its_size(sizes):
    alone = vandsim.keep_chart(players=4, games="200k", seed=1, **TABLE)
    assert sizes.to_json()["tables"][1].items() <= alone.to_json().items()
    assert "--players 2,4" in sizes.command
    swaps = sizes.hands.pivot(index="cards", columns="players", values="face_up")
    assert (swaps[2] != swaps[4]).any()
    swap = stored.read(sizes.folder).namespace()["swap"]
    rules = SimpleNamespace(hand_size=2, table_cards=2, pack=0)
    for cards, row in swaps[swaps[2] != swaps[4]].iterrows():
        for seats, size in ((2, 2), (3, 4), (4, 4)):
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
    table = {"play_as": "casual", "against": f"casual:swap={chart.folder}", "rule": SMALL_DEAL}

    def answers(**where):
        return vandsim.keep_chart(games=1, seed=1, **table, **where).record.findings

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
    rows = [table[departs][::300], table.query("gain_low > 0")[::100], table[~departs][::1500]]
    for row in pd.concat(rows).itertuples():
        page.check(f"[name=players][value='{row.players}']")
        tap(page, row.cards)
        assert page.locator("#face-up .card").all_inner_texts() == row.face_up.split()
        assert page.locator("#hand .card").all_inner_texts() == row.hand.split()
        assert page.inner_text("#table").startswith(f"{row.players} players · 2 cards")
        if shown := re.search(r"(\d+)% ±(\d+)", page.inner_text("#rate")):
            rate, margin = (int(each) / 100 for each in shown.groups())
            assert (
                rate - margin - 1e-9 <= row.win_rate_low < row.win_rate_high <= rate + margin + 1e-9
            )
        verdict = page.inner_text("#gain")
        assert bool(re.search("more games|better", verdict)) == (row.gain_low > 0)
        assert ("This is the usual tip" in verdict) == (row.face_up == row.usual_tip)
        assert row.usual_tip not in page.inner_text("#ties").partition(": ")[2][:-1].split("; ")
        assert page.locator(".on-swap:visible").count() == 0
    assert page_faults(page) == []


def test_the_page_remembers_its_size_and_answers_on_the_first_screen(sizes, open_page):
    page = open_page(sizes.folder / "chart.html")
    page.set_viewport_size({"width": 390, "height": 664})
    page.check("[name=players][value='2']")
    page.reload()
    page.evaluate("document.querySelector(\"[value='4']\").checked = true")  # as Back may leave it
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    assert page.is_checked("[name=players][value='2']")
    assert page.locator("[data-players]:visible").get_attribute("data-players") == "2"
    tap(page, "3 4 K 10")
    assert (
        page.evaluate("document.getElementById('swap').getBoundingClientRect().bottom + scrollY")
        < 664
    )


def test_a_double_tap_takes_back_one_card(chart, open_page):
    page = open_page(chart.folder / "chart.html")
    assert "take one back" in page.inner_text("#look-up")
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
        assert sizes.to_json()["tips"]
        for table in sizes.to_json()["tables"]:
            shown = page.inner_text(f"[data-players='{table['players']}']")
            assert all(tip["text"] in shown for tip in table["tips"])


def test_the_report_and_the_cheat_sheet_can_be_read(chart, open_page):
    page = open_page(chart.folder / "report.html")
    assert page.inner_text("h1") == chart.headline
    links = [link.get_attribute("href") for link in page.locator("a").all()]
    assert "cheat-sheet.pdf" in links
    assert all((chart.folder / link).is_file() for link in links if not link.startswith("#"))


def test_the_pictures_are_legible_and_a_sheet_is_one_page(chart, sizes):
    for figure in (
        chart.plot_cheat_sheet(),
        sizes.plot_cheat_sheet(4),
        *map(chart.plot, chart.charts),
    ):
        assert_legible(figure)
    axes = Figure().subplots()
    assert chart.plot_cheat_sheet(ax=axes) is axes.figure
    assert axes.images
    for result, pages in ((chart, 1), (sizes, 2)):
        pdf = (result.folder / "cheat-sheet.pdf").read_bytes()
        assert len(re.findall(rb"/Type /Page\b", pdf)) == pages


@pytest.mark.parametrize("stage", ["Survey 2", "Confirming"])
def test_resuming_on_other_threads_gives_the_same_chart(
    cli, tmp_path, monkeypatch, no_pictures, stage
):
    def started(watcher, label, games, show=TerminalProgress.started):
        show(watcher, label, games)
        if label.startswith(stage):
            signal.raise_signal(signal.SIGINT)

    run, stopped, whole = [*CHART, "--games", "40k", "--out"], tmp_path / "a", tmp_path / "b"
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "started", started)
        ended = cli(*run, stopped, "--threads", "1")
    assert ended.status == 130
    assert "Partial result" in ended.out
    assert "No swaps are chosen yet" in ended.out
    with pytest.raises(vandsim.InputError, match="interrupted"):
        _ = vandsim.load(stopped).hands
    assert cli(*run, stopped, "--resume", "--threads", "3").status == 0
    assert cli(*run, whole).status == 0
    resumed, unbroken = vandsim.load(stopped).record, vandsim.load(whole).record
    assert (resumed.counts, resumed.findings) == (unbroken.counts, unbroken.findings)


def test_a_run_of_several_sizes_resumes_in_the_second(cli, tmp_path, monkeypatch, no_pictures):
    def note(watcher, text):
        if "4 players" in text:
            signal.raise_signal(signal.SIGINT)

    run = [*CHART, "--players", "2,4", "--games", "40k", "--json"]
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "note", note)
        ended = cli(*run, "--out", tmp_path)
    assert ended.status == 130
    assert [table["players"] for table in json.loads(ended.out)["tables"]] == [2]
    whole = cli(*run, "--out", tmp_path / "whole").json
    assert untimed(cli(*run, "--out", tmp_path, "--resume").json) == untimed(whole)


def test_more_games_extend_a_chart_and_fewer_are_refused(cli, tmp_path, monkeypatch, no_pictures):
    monkeypatch.chdir(tmp_path)
    assert "too few" in cli(*CHART, "--json", "--games", "1").json["warnings"][0]
    run = [*CHART, "--json", "--out", "chart", "--resume", "--games"]
    assert untimed(cli(*run, "40k").json) == untimed(cli(*CHART, "--games", "40k", "--json").json)
    assert "already played" in cli(*run, "20k").err
    assert sorted(each.name for each in tmp_path.iterdir()) == ["chart", "chart-2"]


def test_too_large_a_chart_points_to_keep(cli, tmp_path):
    assert "vandsim keep" in cli("keep-chart", "--rule", "hand_size=5", "--out", tmp_path).refusal
    assert not list(tmp_path.iterdir())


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


@pytest.mark.parametrize("name", ["keep_chart_format_1", "keep_chart_pooled_format_1"])
def test_a_chart_of_the_first_format_gives_the_figures_that_it_gave(name):
    saved, then = (
        vandsim.load(SAVED / name),
        json.loads((SAVED / name / "reported.json").read_text()),
    )
    now = saved.to_json()
    assert now["games"] == then["games"]
    for key in ("gain_over_tip", "points", "rules_of_thumb"):
        assert rounded(now[key]) == rounded(then[key])
    rows = saved.hands.iloc[::97].to_dict("records")
    assert rounded(rows) == rounded(then["every_97th_hand"])
    assert saved.tables["rules_of_thumb"]["rule"][0] == then["rules_of_thumb"][0]["rule"]


def rounded(data):
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 8))


def test_the_page_of_a_chart_whose_figures_are_averages_uses_words(tmp_path, open_page):
    saved = vandsim.load(SAVED / "keep_chart_pooled_format_1")
    row = saved.hands.query("players == 3").nlargest(1, "gain_low").iloc[0]
    (tmp_path / "chart.html").write_text(saved.page(), "utf-8")
    page = open_page(tmp_path / "chart.html")
    tap(page, row["cards"])
    assert "better than the usual tip" in page.inner_text("#gain")
    assert not page.inner_text("#rate")


@pytest.mark.parametrize("name", ["standard", "standard-sv", "last-left", "last-left-sv"])
def test_the_ready_made_pages_are_small_have_each_table_size_and_need_no_warning(name):
    page = Path(__file__).parents[2] / "docs" / "charts" / f"{name}.html"
    text = page.read_text("utf-8")
    assert len(text) < 1_000_000
    assert re.findall(r'<section data-players="(\d+)"', text) == list("23456")
    assert 'class="warning"' not in text
    assert page.with_suffix(".pdf").is_file()
