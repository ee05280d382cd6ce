"""The skilled table of `vandsim compare`."""

import re
import shlex
from dataclasses import replace

import pytest

import vandsim
from vandsim.reports.compare.skilled import disagreements
from vandsim.reports.compare.verdicts import Finding, Status, Topic, Verdict
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.engine.counts import Counts

CHANCE = "chance_card=when_stuck"
SKILLED = ["skilled", "skilled:mistakes=0.15"]


@pytest.fixture(autouse=True)
def _without_reports(monkeypatch):
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})


def compare(*strategies, **options):
    options = {"variants": [CHANCE], "games": 100, "seed": 1} | options
    return vandsim.compare("vandtia", strategies, **options)


def assert_the_skilled_games_replay(result, cli):
    commands = [c for why, c in result.report().commands.items() if "skilled" in why]
    longest = max(e["longest_game"]["turns"] for e in result.to_json()["skilled"]["variants"])
    assert cli(*shlex.split(commands[0])[1:], "--json").json["row"]["turns"] == longest


def test_each_table_is_what_its_line_up_gives_alone(cli):
    data = cli(*shlex.split(compare().command)[1:], "--json").json
    casual = compare("casual", "casual:mistakes=0.25").to_json()
    assert "skilled" not in casual
    for both, alone in ((data, casual), (data["skilled"], compare(*SKILLED).to_json())):
        for key in ("players", "differences"):
            assert [each[key] for each in both["variants"]] == [e[key] for e in alone["variants"]]


def test_the_skilled_table_keeps_to_its_budget_of_turns(monkeypatch):
    monkeypatch.setattr("vandsim.sim.studies.compare.levels.TURN_BUDGET", 80_000)
    data = compare(games=2000).to_json()
    skilled = data["skilled"]["variants"]
    assert data["variants"][0]["games"] == 2000
    assert 25_000 < sum(each["games"] * each["mean_turns"] for each in skilled) < 120_000


def test_skilled_games_replay_with_and_without_a_folder(cli, tmp_path):
    for result in (compare(), compare(out=tmp_path)):
        assert_the_skilled_games_replay(result, cli)


def test_a_choice_that_only_skilled_players_use_is_not_called_no_change():
    result = compare(variants="voluntary_pickup=true")
    assert "never met or used" in result.verdicts["voluntary_pickup=true"]
    assert "skilled players" in result.headline


def verdict(value, margin, status=Status.DETECTED):
    return Verdict(None, [Finding(Topic.SKILL, None, Estimate.around(value, margin), 0, status)], 0)


@pytest.mark.parametrize(
    ("other", "disagrees"),
    [
        (verdict(0.06, 0.01), True),
        (verdict(0.0, 0.01, Status.UNDETECTED), True),
        (verdict(0.0, 0.05, Status.UNDETECTED), False),
        (verdict(0.0, 0.01, Status.WITHHELD), False),
        (verdict(-0.04, 0.005), False),
        (verdict(-0.30, 0.01), True),
    ],
)
def test_tables_disagree_only_where_their_intervals_tell_different_stories(other, disagrees):
    falls = verdict(-0.06, 0.005)
    assert any(disagreements(falls, other)) == any(disagreements(other, falls)) == disagrees


def test_the_headline_says_that_the_tables_disagree():
    shorter, unchanged = compare("lowest", "lowest:mistakes=0.2", games=2000), Counts()
    for table in "01":
        unchanged.include(table, shorter.record.counts["games"].part("1"))
    for name, sums in unchanged.sums.items():
        unchanged.sums[name] = sums * ("change_in" not in name)
    record = replace(
        shorter.record,
        counts={"games": unchanged, "skilled": shorter.record.counts["games"]},
        findings={"skilled": {"line_ups": [shorter.record.strategies], "training_games": 0}},
    )
    result = type(shorter)(record)
    assert result.headline.startswith("Casual and skilled players disagree about ")
    assert "Among casual players: they never met or used this rule." in result.headline
    assert result.to_json()["skilled"]["disagrees_on"] == [CHANCE]


def test_a_variants_line_speaks_for_both_levels_and_its_lengths_give_its_percentages():
    result = compare(variants=[CHANCE, "swap=false", "transparent=3"], games=4000)
    apart = 0
    for section in result.report().sections:
        told = re.findall(
            r"(\d+)% \w+ \(([\d.]+) turns instead of ([\d.]+)", str(section.paragraphs)
        )
        for size, after, before in told:
            assert round(100 * abs(float(after) / float(before) - 1)) == int(size)
        sizes = {size for size, *_lengths in told}
        assert set(re.findall(r"(\d+)%", section.brief)) == sizes
        apart += len(sizes) == 2 and " to " in section.brief
    assert apart


def test_learning_is_repeatable_resumable_and_replayable(cli, tmp_path, monkeypatch):
    saved = compare(learn=True, out=tmp_path, threads=2)
    skilled = saved.to_json()["skilled"]
    assert skilled["training_games"] > 0
    assert len({file.read_bytes() for file in tmp_path.glob("learner-*.npz")}) == 2
    assert compare(learn=True, threads=1).to_json()["skilled"] == skilled
    assert_the_skilled_games_replay(saved, cli)
    monkeypatch.delattr("vandsim.sim.studies.train.trainer.Trainer.step")
    assert compare(learn=True, out=tmp_path, resume=True).to_json()["skilled"] == skilled


def test_learning_is_refused_with_strategies_of_ones_own(cli):
    ended = cli("compare", "vandtia", "lowest", "random", "--variant", CHANCE, "--learn")
    assert "name no strategies" in ended.refusal
