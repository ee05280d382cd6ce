import math
import re
import shlex
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import vandsim
from tests.reports.legibility import assert_legible
from tests.sim.engine.matches import rules_of
from vandsim.api._advice import seat_tables
from vandsim.cli._progress import TerminalProgress
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE

HAND = "3 5 9 K A 10"
LOWEST = {"play_as": "lowest", "against": "lowest"}
KEEP = ["keep", HAND, "--as", "lowest", "--against", "lowest"]
INDEPENDENT = {
    "10 A K": (0.60796, 0.00218),
    "10 9 K": (0.60138, 0.00219),
    "10 9 A": (0.59746, 0.00219),
    "9 A K": (0.5879, 0.0022),
    "10 5 A": (0.5701, 0.00221),
    "10 5 K": (0.55652, 0.00222),
    "10 3 A": (0.55204, 0.00222),
    "5 A K": (0.54694, 0.00223),
    "10 3 K": (0.53816, 0.00223),
    "3 A K": (0.52206, 0.00223),
    "10 5 9": (0.51368, 0.00224),
    "10 3 9": (0.49012, 0.00224),
    "5 9 A": (0.45374, 0.00223),
    "3 9 A": (0.42428, 0.00221),
    "5 9 K": (0.42082, 0.00221),
    "3 9 K": (0.39782, 0.00219),
    "10 3 5": (0.38922, 0.00218),
    "3 5 A": (0.3218, 0.00209),
    "3 5 K": (0.28706, 0.00202),
    "3 5 9": (0.20638, 0.00181),
}
"""Win rates and their standard errors, from another implementation of the rules."""


def untimed(data):
    return {key: value for key, value in data.items() if key != "timing"}


def rates(result):
    return {" ".join(o["face_up"]): o["win_rate"] for o in result.to_json()["options"]}


def test_every_option_agrees_with_an_independent_implementation(cli):
    data = cli(*KEEP, "--games", "50k", "--seed", "11", "--json").json
    found = {frozenset(option["face_up"]): option for option in data["options"]}
    assert len(found) == len(INDEPENDENT)
    for cards, (rate, error) in INDEPENDENT.items():
        option = found[frozenset(cards.split())]
        assert option["win_rate"] == pytest.approx(rate, abs=4 * math.sqrt(2) * error)
        assert sorted(option["face_up"] + option["hand"]) == sorted(HAND.split())
        assert option["games"] == 50_000
    listed = [option["win_rate"] for option in data["options"]]
    assert listed == sorted(listed, reverse=True)
    assert [option["tied_with_best"] for option in data["options"]][::19] == [True, False]


def test_the_gains_are_over_the_tip_and_over_the_ways_of_being_dealt():
    result = vandsim.keep("2 2 2 K K A", games=4000, seed=1, **LOWEST)
    rate = rates(result)
    ways = {"2 2 2": 1, "K 2 2": 6, "A 2 2": 3, "K K 2": 3, "K A 2": 6, "K K A": 1}
    assert rate.keys() == ways.keys()
    assert (result.face_up, result.hand) == (["K", "K", "A"], ["2", "2", "2"])
    assert result.gain_over_tip.value == pytest.approx(rate["K K A"] - rate["2 2 2"])
    as_dealt = sum(ways[swap] * rate[swap] for swap in ways) / 20
    assert result.gain_over_no_swap.value == pytest.approx(rate["K K A"] - as_dealt)
    assert result.headline.startswith("Put K K A face up and hold 2 2 2: you win ")
    assert "the usual tip (2 2 2 face up)" in result.headline


def test_the_default_is_the_mean_of_a_casual_and_a_skilled_table(cli):
    run = ["keep", "4,4", "5", "6♥", "7", "ess", "--seed", "1"]
    answer, text = cli(*run, "--json").json, cli(*run).out
    best, *others = answer["options"]
    assert (answer["aim"], answer["level"], best["face_up"]) == ("win", "mixed", ["4", "4", "A"])
    assert "4 4 face up, where equal cards go in one turn" in best["reason"]
    for option in others:
        levels = option["levels"]
        mean = (levels["casual"]["win_rate"] + levels["skilled"]["win_rate"]) / 2
        assert option["win_rate"] == pytest.approx(mean)
        assert option["gap_to_best"]["value"] == pytest.approx(mean - best["win_rate"])
    shown = re.findall(r"(\d+\.\d)% +(-\d+\.\d) ±", text)
    assert len(shown) == len(others)
    assert {round(float(rate) - float(gap), 1) for rate, gap in shown} == {
        round(100 * best["win_rate"], 1)
    }
    assert answer["stop"] == "settled"
    assert "The games settled that" in text
    low, high = answer["gain_over_tip"]["ci"]
    assert high - low < 0.06, "The headline's gain must be measured, however soon it is settled."
    assert f"and the gain by up to {50 * (high - low):.1f}." in " ".join(text.split())
    assert "among casual players" in text


def with_chances(result, *tables):
    """The same run, as if 10,000 games at each table had given the options these chances."""
    counts = {}
    for place, chances in enumerate(map(np.array, tables)):
        products = np.outer(chances, chances) + np.diag(chances * (1 - chances))
        counts[str(place)] = Counts(10_000)
        for aim in ("win", "not-last"):
            counts[str(place)].add_sum(aim, np.rint(10_000 * SHARE * chances))
            counts[str(place)].add_sum(f"{aim}_products", np.rint(10_000 * SHARE**2 * products))
        counts[str(place)].add_sum("unfinished", [0] * len(chances))
    findings = result.record.findings | {"race": result.record.findings["race"] | {"best": 1}}
    return type(result)(replace(result.record, counts=counts, findings=findings))


def test_the_answer_says_when_the_levels_disagree_and_when_a_gap_may_be_chance():
    result = vandsim.keep("3 3 3 3 K K", games=1)
    disagreeing = with_chances(result, [0.5, 0.6, 0.2], [0.55, 0.5, 0.2])
    assert "is 2.5 games in 100 better than the usual tip" in disagreeing.headline
    assert "skilled players alone, “put 3 K K face up” is 5.0 games in 100" in str(disagreeing)
    close = with_chances(result, [0.5, 0.51, 0.2], [0.5, 0.506, 0.2])
    assert close.headline.endswith("did 0.8 games in 100 worse, which may be chance.")
    assert "alone" not in str(close)
    assert with_chances(result, *[[0.5, 0.502, 0.2]] * 2).headline.endswith("did about as well.")


def test_the_rule_file_gives_the_players_the_level_and_the_aim_and_flags_override_it(tmp_path):
    file = tmp_path / "family.toml"
    file.write_text('goal = "last_left"\nplayers = 4\nlevel = "casual"\n')

    def asked(**flags):
        answer = vandsim.keep(HAND, rules=file, games=10, **flags).to_json()
        return answer["players"], answer["aim"], set(answer["strategies"])

    assert asked() == (4, "not-last", {"casual"})
    assert asked(aim="win", level="beginner") == (4, "win", {"beginner"})
    assert asked(players=2) == (2, "win", {"casual"})
    assert asked(opponents=["2 3 4"]) == (4, "not-last", {"casual"})
    assert asked(against="lowest") == (4, "not-last", {"casual", "lowest"})
    assert asked(against="lowest", level="mixed") == (4, "not-last", {"skilled", "lowest"})


def test_the_aim_is_passed_on_to_the_players():
    rules = rules_of("vandtia", "shithead", 4)
    for aim in ("win", "not-last"):
        assert {each.aim_under(rules) for each in seat_tables(rules, aim=aim)["skilled"]} == {aim}


def test_resuming_takes_the_table_from_the_run_and_a_longer_one_extends_it(tmp_path, monkeypatch):
    monkeypatch.setattr("vandsim.reports.advice.keep.KeepResult.describe_charts", lambda _: [])
    first = vandsim.keep(HAND, games=10, level="casual", out=tmp_path)
    longer = vandsim.keep(HAND, games=30, out=tmp_path, resume=True)
    fresh = vandsim.keep(HAND, games=30, level="casual", seed=first.seed)
    assert untimed(longer.to_json()) == untimed(fresh.to_json())


def test_known_face_up_cards_stay_there():
    def tip_wins(cards):
        result = vandsim.keep(HAND, opponents=[cards], games=2000, seed=1, **LOWEST)
        return rates(result)["K A 10"]

    # If the opponent could swap its low cards away, it would do about as well as usual.
    assert tip_wins("3 4 5") > tip_wins(None) + 0.15
    assert tip_wins("A 10 10") < tip_wins(None) - 0.05


def test_not_coming_last_is_another_aim():
    table = {"players": 4, "rules": "shithead", "games": 1000, "seed": 1, **LOWEST}
    options = vandsim.keep(HAND, aim="not last", **table).to_json()["options"]
    lasts = [option["last_rate"] for option in options]
    assert lasts == sorted(lasts)
    assert options[0]["win_rate"] < 0.9 * (1 - lasts[0])


@pytest.mark.parametrize(
    ("cards", "rule", "options", "words"),
    [
        ("X X 3 4", "jokers=2 hand_size=2 table_cards=2", 4, "face up"),
        ("7 7 7 7 7 7", "decks=2", 1, "no other way"),
        ("2 3 4 5 6 7 8 9 10", "hand_size=5 table_cards=4", 126, "face up"),
    ],
)
def test_other_deals(cards, rule, options, words):
    result = vandsim.keep(cards, rule=rule.split(), precision=5, seed=1, **LOWEST)
    assert len(result.options) == options
    assert words in result.headline


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "Too few cards"),
        ("3 5 9 K A", "not 5 (3 5 9 K A)"),
        ("3 5 9 K A 10 2", "Too many cards"),
        ("3 3 3 3 3 4", "5 cards of rank 3"),
        ("3 5 9 K A 11", "write J"),
        ("3 5 9 K A X", "joker"),
        (f"{HAND} --rule swap=false", "nothing to choose"),
        (f"{HAND} --opponent K,K", "3 face-up cards, not 2"),
        ("3 5 9 K K 10 --opponent K,K,K", "5 cards of rank K"),
        (f"{HAND} --opponent ? --opponent 2,3,4 --players 2", "--players 3"),
        (f"{HAND} --aim last", "not-last"),
        (f"{HAND} --level good", "casual"),
        (f"{HAND} --players 11", "2 to 10"),
        (f"{HAND} --as lowst", "Did you mean lowest?"),
        (f"{HAND} --games 1e13", "limit"),
    ],
)
def test_bad_input_is_one_line_and_touches_nothing(cli, tmp_path, arguments, words):
    assert words in cli("keep", *arguments.split(), "--out", tmp_path / "run").refusal
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    table = {"players": 4, "opponents": [None, "2 Q Q"], "aim": "not-last", "rules": "swedish"}
    return vandsim.keep(HAND, precision=3, out=tmp_path_factory.mktemp("keep"), **table, **LOWEST)


def test_a_saved_run_reopens_and_its_command_repeats_it(cli, saved):
    assert vandsim.load(saved.folder).to_json() == saved.to_json()
    again = cli(*shlex.split(saved.command)[1:], "--threads", "1", "--json").json
    assert untimed(again) == untimed(saved.to_json())
    assert_legible(saved.plot_options())


def test_the_report_leads_with_the_answer(saved, open_page):
    page = open_page(saved.folder / "report.html")
    assert page.inner_text("h1") == saved.headline
    assert page.locator("tbody tr").count() == 20
    assert page.locator("header .face").all_inner_texts()[:6] == saved.face_up + saved.hand


@pytest.mark.parametrize("stage", ["Racing", "Measuring the best"])
def test_ctrl_c_shows_what_there_is_and_resuming_loses_nothing(cli, tmp_path, monkeypatch, stage):
    run, seen = [*KEEP, "--precision", "1", "--seed", "3", "--json"], []

    def started(watcher, label, games, show=TerminalProgress.started):
        show(watcher, label, games)
        seen.append(label)
        if len(seen) > 2 and label.startswith(stage):
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("vandsim.reports.advice.keep.KeepResult.describe_charts", lambda _: [])
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "started", started)
        assert cli(*run, "--out", tmp_path).status == 130
    partial = vandsim.load(tmp_path)
    assert partial.partial
    assert len(partial.options) == 20
    assert untimed(cli(*run, "--out", tmp_path, "--resume").json) == untimed(cli(*run).json)


def test_a_run_saved_in_the_first_format_opens():
    result = vandsim.load(Path(__file__).parent / "saved_runs" / "keep_format_1")
    assert result.face_up == ["K", "K", "A"]
    assert result.gain_over_tip.low > 0.2


def test_what_speaks_for_the_best_swap_is_said_once():
    result = vandsim.keep("4 4 5 6 7 A", games=300, seed=1)
    assert str(result).count("where equal cards go in one turn") == 1
    assert all("where equal cards go in one turn" in each.reason for each in result.choices()[:3])
