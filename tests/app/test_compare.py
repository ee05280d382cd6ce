"""`vandsim compare`, from Python and from the command line."""

import shlex
from pathlib import Path

import pytest

import vandsim
from tests.reports.legibility import assert_legible
from vandsim.api.compare import variant_text
from vandsim.reports.compare.telling import on_starting
from vandsim.reports.statistics.pairing import Change
from vandsim.sim.games.registry import find_game
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies.compare.variants import single_changes

CHANCE = "chance_card=when_stuck"
HOSTILE = ["<script>alert(1)</script>", "=1+1", "$x_1$", "[bold]Mormors långa regler " * 6]


def compare(*strategies, game="vandtia", **options):
    options = {"variants": [CHANCE], "games": 2000, "seed": 1} | options
    casual = [reference := find_game(game).reference, f"{reference}:mistakes=0.2"]
    return vandsim.compare(game, strategies or casual, **options)


def figures(result):
    return result.to_json()["variants"]


@pytest.mark.parametrize(
    ("game", "strategies", "variant"),
    [("vandtia", ["lowest", "random"], CHANCE), ("vandatta", ["greedy"] * 3, "stacking=off")],
)
def test_each_table_equals_a_simulation_with_the_same_seed(game, strategies, variant):
    base, changed = figures(compare(*strategies, game=game, variants=[variant]))
    for entry, rule in ((base, ()), (changed, variant)):
        alone = vandsim.simulate(game, strategies, games=2000, seed=1, rule=rule).to_json()
        shared = alone.keys() - {"aim", "headline", "warnings", "partial", "timing"}
        assert {key: entry[key] for key in shared} == {key: alone[key] for key in shared}
    found = {key: each["value"] for key, each in changed["differences"].items()}
    for key in ("mean_turns", "median_turns", "p95_turns"):
        assert found[key] == pytest.approx(changed[key] - base[key])
    for key in ("win_rate", "mean_score"):
        expected = changed["players"][1][key] - base["players"][1][key]
        assert found[f"{key}_1"] == pytest.approx(expected)


def test_edges_and_skill_follow_their_definitions():
    base, changed = figures(compare(players=3))
    assert [each["strategy"] for each in base["players"]][:2] == ["lowest", "lowest:mistakes=0.2"]
    lowest = (base["players"][0]["win_rate"] + base["players"][2]["win_rate"]) / 2
    assert base["skill"] == pytest.approx((lowest - 1 / 3) / (1 - 1 / 3))
    assert changed["differences"]["skill"]["value"] == pytest.approx(
        changed["skill"] - base["skill"]
    )
    edges = [
        e["starter"]["win_rate"] - (1 - e["unfinished"] / e["games"]) / 3 for e in (base, changed)
    ]
    assert changed["differences"]["starter_edge"]["value"] == pytest.approx(edges[1] - edges[0])


def test_the_base_rules_as_a_variant_differ_by_exactly_zero():
    result = compare(variants=["standard", "decks=1", "voluntary_pickup=false"])
    for entry in figures(result):
        assert all(each == {"value": 0, "ci": [0, 0]} for each in entry["differences"].values())
    assert result.verdicts["standard"] == "These are the base rules, so nothing changes."


def test_a_rule_that_never_comes_up_is_not_called_harmless():
    result = compare("lowest", "lowest", variants="voluntary_pickup=true")
    assert "never met or used this rule: all 2,000 games" in result.headline
    assert "change" not in result.headline
    low, high = figures(result)[1]["differences"]["mean_turns"]["ci"]
    assert low < 0 < high


def test_verdicts_tell_the_size_or_what_would_settle_it():
    assert "% shorter (" in compare().headline
    unsettled = compare(games=10)
    assert "no detectable change" in unsettled.headline
    assert "games would settle it" in unsettled.headline


def test_unfinished_games_are_warned_of_and_withhold_what_they_could_overturn():
    result = compare(variants=["turn_limit=60"])
    assert "the limit of 60 turns" in result.warnings[0]
    assert ": unfinished games go from 0.0% to " in result.headline
    assert "no verdict on length" in result.headline
    assert "shorter" not in result.headline


def test_a_variant_that_makes_bots_cycle_spoils_neither_table_nor_chart():
    variants = ["ace_draws=4", "rounds=1", "stacking=off", "hand_size=5"]
    result = compare(game="vandatta", players=4, variants=variants, games=200)
    assert result.verdicts["ace_draws=4"].startswith("Games get at least ")
    summary = result.describe_tables()[0].shown()
    assert [column.cells[0].text for column in summary].count("no verdict") == 2
    assert_legible(result.plot_differences())
    alone = compare(game="vandatta", players=4, variants="rounds=1", games=200)
    assert figures(alone)[1]["differences"] == figures(result)[2]["differences"]


@pytest.mark.parametrize("options", [{"games": 1}, {"games": 4}, {"rule": "turn_limit=1"}])
def test_too_little_to_go_on_still_gives_a_report(options, tmp_path):
    result = compare(**options, out=tmp_path)
    assert "shorter" not in result.headline
    assert vandsim.load(tmp_path).to_json() == result.to_json()


def test_precision_is_met_by_every_figure_in_points():
    differences = figures(compare(games=None, precision=2))[1]["differences"]
    keys = ("skill", "starter_edge", "seat_edge_0", "win_rate_0", "unfinished_rate")
    margins = [(differences[key]["ci"][1] - differences[key]["ci"][0]) / 2 for key in keys]
    assert 0.015 < max(margins) <= 0.02


def test_the_default_size_shrinks_when_games_are_long(monkeypatch):
    monkeypatch.setattr("vandsim.sim.studies.compare.comparison.TURN_BUDGET", 1_000_000)
    assert compare("lowest", "lowest", games=None).games == 5000
    assert compare("random", "random", games=None).games == 500


def test_each_rule_skips_what_is_equal_refused_or_idle():
    base = find_game("vandtia").rulebook.resolve(None, "transparent=7", players=2)
    names = dict(single_changes(base))
    assert {"transparent=none", "swap=false"} <= names.keys()
    assert not {"swap=true", "decks=auto", "lower=7", "lower_blocks_burn=true"} & names.keys()


def test_each_rule_ranks_by_effect_and_stays_legible():
    result = compare(variants=dict.fromkeys(HOSTILE, "swedish"), each_rule=True, games=120)
    effects = [entry["effect"] for entry in figures(result)[1:]]
    assert len(effects) >= 30
    assert effects == sorted(effects, reverse=True)
    assert effects[0] > effects[-1]
    for chart in result.charts:
        assert_legible(result.plot(chart))


@pytest.fixture(scope="module")
def hostile_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    compare(variants=dict.fromkeys(HOSTILE, CHANCE), out=folder)
    return folder


def test_hostile_names_stay_text(hostile_run, open_page):
    text = open_page(hostile_run / "report.html").inner_text("body")
    assert all(name.strip() in text for name in HOSTILE)
    assert "\n'=1+1," in (hostile_run / "tables" / "summary.csv").read_text("utf-8-sig")


def test_the_printed_command_repeats_the_run_without_its_files(cli, tmp_path):
    (file := tmp_path / "grandma.toml").write_text('no_finish = "2,10"\nhand_size = 4\n')
    first = compare(variants=[file, {"swap": False}], rule="jokers=2")
    file.unlink()
    again = cli(*shlex.split(first.command)[1:], "--json").json["variants"]
    assert [e["differences"] for e in again] == [e["differences"] for e in figures(first)]


@pytest.mark.parametrize(
    "variant", ["hand_size=5", "hand_size=5 decks=2", "standard", "swap=false"]
)
def test_a_variant_is_spelt_so_that_it_reads_back(variant):
    base = find_game("vandtia").rulebook.resolve("swedish", players=5)
    rules = base.variant(variant)
    assert base.variant(variant_text(base, rules)) == rules


def test_the_named_game_replays(cli, tmp_path):
    for result in (compare(variants="decks=2"), compare(variants="decks=2", out=tmp_path)):
        (words,) = map(shlex.split, result.report().commands.values())
        replayed = cli(*words[1:], "--json").json
        assert replayed["row"]["turns"] == figures(result)[1]["longest_game"]["turns"]


def test_an_interrupted_run_is_partial_and_resumes_to_the_same_result(tmp_path, monkeypatch):
    sweep = Runner.sweep

    def cut_short(runner, task, deals, *label):
        counts = sweep(runner, task, deals[:333], *label)
        runner.interrupt()
        return counts

    with monkeypatch.context() as patch:
        patch.setattr(Runner, "sweep", cut_short)
        with pytest.raises(vandsim.Interrupted) as stop:
            compare(out=tmp_path, threads=2)
    assert (stop.value.result.partial, stop.value.result.games) == (True, 666)
    assert figures(compare(out=tmp_path, resume=True)) == figures(compare(threads=1))
    with pytest.raises(vandsim.InputError, match="Cannot resume"):
        compare(out=tmp_path, resume=True, variants=["swedish"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Add --variant"),
        (["--variant", " "], "A variant is empty"),
        (["--variant", "swedsh"], "Did you mean swedish?"),
        (["--variant", "reset=10"], "In the variant 'reset=10'"),
    ],
)
def test_bad_variants_are_refused_by_name(cli, arguments, cause):
    assert cause in cli("compare", "vandtia", *arguments).refusal


def test_a_run_saved_by_the_first_release_opens():
    result = vandsim.load(Path(__file__).parent / "saved_runs" / "compare_1")
    assert (result.games, list(result.verdicts)) == (200, [CHANCE])
    assert "shorter" in result.headline


def test_rules_that_never_came_up_are_called_untested():
    result = compare(variants=["turn_limit=5000", "turn_limit=6000"], games=100)
    assert "never met or used any of these rules" in result.headline
    mixed = compare(variants=[CHANCE, "turn_limit=5000"])
    assert "One variant is untested" in mixed.headline


def test_a_variant_that_plays_just_like_another_says_so():
    result = compare("lowest", "lowest", variants=[CHANCE, "chance_card=any_time"])
    assert "never used what sets it apart" in result.verdicts["chance_card=any_time"]
    assert "never used" not in result.verdicts[CHANCE]


def test_a_variant_that_the_other_rules_override_is_not_said_to_matter():
    with pytest.warns(vandsim.RuleWarning, match="has no effect"):
        result = compare(game="vandatta", rules="swedish", variants="rounds=3", games=20)
    assert "changes nothing for anybody" in result.headline
    assert "may matter" not in str(result)


def test_variants_with_many_changes_in_common_are_told_apart():
    common = "hand_size=4 swap=false opening=dealer_left"
    result = compare(variants=[f"{common} no_finish=2,10", f"{common} no_finish=2"], games=20)
    _base, first, second = result.variants.titles().values()
    assert ("2 or 10" in first, "10" in second, "=" in first + second) == (True, False, False)


def test_a_change_that_nobody_would_notice_is_about_the_same():
    result = compare(variants="opening_tie=random", games=400_000)
    (verdict,) = (each.verdict for each in result.variants.listing)
    seat = max(verdict.findings, key=lambda each: each.size)
    assert 0 < seat.size < 0.01
    assert "stay about the same" in result.headline


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (-0.016, 0.0, "no longer a disadvantage"),
        (0.03, 0.005, "no longer an advantage"),
        (0.0, 0.016, "becomes an advantage"),
        (0.02, -0.02, "becomes a disadvantage"),
        (-0.04, -0.02, "disadvantage of starting shrinks"),
    ],
)
def test_a_change_for_the_starter_says_what_starting_is_then_worth(before, after, words):
    assert words in on_starting(Change(before, after, None))
