"""The aim follows the rules, and the rule file's table, in every command that seats a line-up."""

import shlex

import pytest

import vandsim
from vandsim.sim.migrations.compare import stretch_from_1
from vandsim.sim.studies.compare.variants import single_changes

FAMILY = 'chance_card = "when_stuck"\ngoal = "last_left"\nno_finish = [2, 10]\nplayers = 4\n'
SLOPPY = "lowest:mistakes=0.6"
LINE_UP = ["lowest", "lowest", "lowest:mistakes=0.2", SLOPPY]
STUDIES = {
    "simulate": lambda **o: vandsim.simulate("vandtia", games=400, **o),
    "tournament": lambda **o: vandsim.tournament("vandtia", [SLOPPY, "lowest"], games=400, **o),
    "compare": lambda **o: vandsim.compare(
        "vandtia", "lowest", variants="swap=false", games=400, **o
    ),
    "tune": lambda **o: vandsim.tune("vandtia", SLOPPY, parameters="mistakes", games=2000, **o),
}


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    (file := tmp_path_factory.mktemp("rules") / "family.toml").write_text(FAMILY)
    return file


@pytest.mark.parametrize("study", STUDIES)
def test_the_file_sets_the_table_and_the_aim_and_a_flag_lasts(study, family, tmp_path, monkeypatch):
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})
    usual = STUDIES[study](rules=family, seed=1)
    assert (usual.record.players, usual.to_json()["aim"]) == (4, "not-last")
    assert "playing not to come last" in usual.setting
    asked = STUDIES[study](rules=family, seed=1, aim="win", out=tmp_path)
    assert "--aim win" in asked.command
    resumed = STUDIES[study](rules=family, out=tmp_path, resume=True)
    assert (resumed.aim, resumed.record.counts) == ("win", asked.record.counts)


@pytest.mark.parametrize(
    ("line", "seated"),
    [
        ("", ["lowest"] * 4),
        ('level = "beginner"', ["beginner"] * 4),
        ('level = "mixed"', ["casual", "skilled"] * 2),
    ],
)
def test_the_files_level_plays_where_nobody_is_named(line, seated, tmp_path, monkeypatch):
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})
    (rules := tmp_path / "ours.toml").write_text(FAMILY + line)
    (batch := tmp_path / "study.toml").write_text('game = "vandtia"\nrules = "ours.toml"')
    runs = [
        vandsim.simulate("vandtia", rules=rules, games=4).to_json(),
        vandsim.run(batch, games=4).to_json()["simulations"][0],
    ]
    assert [[each["strategy"] for each in run["players"]] for run in runs] == [seated, seated]
    replay = vandsim.replay("vandtia", rules=rules, seed=1, game=0, fixed_seats=True)
    assert list(replay.strategies) == seated
    tuned = STUDIES["tune"](rules=rules).record.strategies
    assert {each["label"] for each in tuned} == {SLOPPY, *seated}


def test_a_variants_file_says_how_many_play_if_nothing_else_does(family, tmp_path):
    def seats(*strategies, variants=(family,), **options):
        asked = {"variants": iter(variants), "games": 12} | options
        return vandsim.compare("vandtia", strategies, **asked).record.players

    (three := tmp_path / "three.toml").write_text("players = 3")
    assert seats("lowest") == 4
    assert seats("lowest", rules=three) == seats("lowest", players=3) == seats(*LINE_UP[:3]) == 3
    with pytest.raises(vandsim.InputError, match="different sizes"):
        seats("lowest", variants=[family, three])


def test_a_variant_that_drops_one_rank_is_named_after_that_rank(family):
    result = vandsim.compare("vandtia", "lowest", rules=family, variants="no_finish=10", games=12)
    assert "Dropping “No going out on a 2”\nThe rule “No going out on a 2” is dropped." in str(
        result
    )
    offered = [change for change, _ in single_changes(result.rules, dropping=True)]
    assert {"no_finish=2", "no_finish=10"} <= set(offered)


def test_last_places_by_seat_are_those_of_the_saved_games(family, tmp_path, monkeypatch):
    import pandas as pd

    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})
    options = {"games": 800, "seed": 1, "out": tmp_path, "save_games": True}
    result = vandsim.simulate("vandtia", LINE_UP, rules=family, **options)
    is_last = pd.read_parquet(tmp_path / "games").filter(like="place_").to_numpy() == 4
    starters = pd.read_parquet(tmp_path / "games")["starter"]
    assert result.seats["last_rate"].tolist() == pytest.approx(is_last.mean(axis=0))
    assert result.to_json()["starter"]["last_rate"] == is_last[range(800), starters].mean()
    assert result.charts[0] == "last_rates"
    assert "least often last" in result.headline or "comes last" in result.headline


def test_a_rule_that_hurts_the_weakest_player_says_so(family, cli):
    result = vandsim.compare(
        "vandtia", LINE_UP, rules=family, variants="no_finish=none", games=8000, seed=1
    )
    base, changed = result.to_json()["variants"]
    before, after = (each["players"][3]["last_rate"] for each in (base, changed))
    assert changed["differences"]["last_rate_3"]["value"] == pytest.approx(after - before)
    assert after > before + 0.02
    assert changed["skill"] == pytest.approx((after - 0.25) / 0.75)
    told = f"with 60% slips comes last in {after:.1%} of games instead of {before:.1%}."
    assert f"Skill counts for more: the lowest-card player {told}" in result.headline
    edges = [(1 - e["unfinished"] / 8000) / 4 - e["starter"]["last_rate"] for e in (base, changed)]
    assert changed["differences"]["starter_edge"]["value"] == pytest.approx(edges[1] - edges[0])
    assert cli(*shlex.split(result.command)[1:], "--json").json["variants"] == [base, changed]


@pytest.mark.parametrize("seats", [2, 4])
def test_an_older_comparison_gets_its_changes_in_last_places_with_safe_margins(seats):
    result = vandsim.compare("vandtia", LINE_UP[-seats:], variants="swap=false", games=400, seed=1)
    true, older = (result.record.counts["games"].to_json() for _ in range(2))
    older["sums"] = {k: v for k, v in older["sums"].items() if "change_in_lasts" not in k}
    stretch_from_1({"counts": older})
    assert older["sums"]["1/change_in_lasts"] == true["sums"]["1/change_in_lasts"]
    squares = (each["sums"]["1/change_in_lasts_squared"] for each in (older, true))
    for bound, exact in zip(*squares, strict=True):
        assert exact <= bound <= (exact if seats == 2 else 3 * exact)


def test_a_tournament_ranks_by_last_places(family):
    result = vandsim.tournament("vandtia", LINE_UP[:0:-1], rules=family, games=6000, seed=1)
    ranking = result.to_json()["ranking"]
    assert [each["last_rate"] for each in ranking] == sorted(each["last_rate"] for each in ranking)
    assert ranking[-1]["strategy"] == SLOPPY
    lead = result.to_json()["neighbours"][-1]["lead"]["value"]
    assert lead == pytest.approx(ranking[-1]["last_rate"] - ranking[-2]["last_rate"])


def test_tuning_cuts_last_places(family):
    result = vandsim.tune(
        "vandtia", SLOPPY, parameters="mistakes", rules=family, games=60_000, seed=1
    )
    check = result.to_json()["confirmation"]
    fewer = check["start_last_rate"]["value"] - check["tuned_last_rate"]["value"]
    assert result.gain.value == pytest.approx(fewer)
    assert result.confirmed
    assert result.parameters["mistakes"] < 0.6


def test_each_simulation_of_a_batch_has_its_own_aim(family, tmp_path, monkeypatch):
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})
    file = tmp_path / "study.toml"
    file.write_text(f'game = "vandtia"\ngames = 40\nrules = ["standard", {str(family)!r}]\n')
    found = vandsim.run(file).to_json()["simulations"]
    assert [(each["aim"], len(each["players"])) for each in found] == [("win", 2), ("not-last", 4)]
    asked = vandsim.run(file, aim="not-last", force=True).to_json()["simulations"]
    assert {each["aim"] for each in asked} == {"not-last"}
