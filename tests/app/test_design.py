"""`vandsim design`."""

import itertools
import shlex
from pathlib import Path

import numpy as np
import pytest

import vandsim
from vandsim.sim.games.registry import find_game
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies.design.search import different
from vandsim.sim.studies.design.space import Design
from vandsim.sim.studies.design.wishes import Figures, Wishes

FAMILY = {"chance_card": "when_stuck", "goal": "last_left", "no_finish": "2,10"}
LINE_UP = ["casual", "casual", "casual", "beginner"]


def all_but(*free):
    return [name for name in find_game("vandtia").rulebook.options if name not in free]


def design(*free, **options):
    options = {"rule": FAMILY, "keep": all_but(*free), "games": 8000, "seed": 1} | options
    return vandsim.design("vandtia", LINE_UP, **options)


@pytest.fixture(scope="module")
def evened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("design")
    return design("hand_size", "table_cards", even=True, turns=85, out=folder)


def test_a_design_that_meets_the_wishes_does_so_on_other_deals_too(evened):
    data = evened.to_json()
    assert data["aim"] == "not-last"
    assert max(each["last_rate"] for each in data["now"]["players"]) > 0.29
    assert data["now"]["mean_turns"] > 85
    sizes = [len(each["changes"]) for each in data["designs"]]
    assert sizes == sorted(sizes)
    for each in data["designs"]:
        assert each["meets_wishes"]
        rule = FAMILY | dict(change.split("=") for change in each["changes"])
        again = vandsim.simulate("vandtia", each["strategies"], rule=rule, games=20_000, seed=2)
        assert again.players["last_rate"].between(0.205, 0.295).all()
        assert again.mean_turns < 86


def test_the_printed_command_and_the_rule_file_give_the_figures_shown(evened, cli):
    shown = evened.to_json()["designs"][0]
    assert shown["command"] in str(evened)
    printed = cli(*shlex.split(shown["command"])[1:], "--json").json
    assert (printed["players"], printed["mean_turns"]) == (shown["players"], shown["mean_turns"])
    file = evened.folder / "design-1.toml"
    from_file = vandsim.simulate("vandtia", shown["strategies"], rules=file, games=8000, seed=1)
    assert from_file.to_json()["players"] == shown["players"]
    assert (evened.folder / "design-1.pdf").read_bytes().startswith(b"%PDF")
    assert vandsim.load(evened.folder).to_json() == evened.to_json()


def test_in_a_small_space_it_finds_the_best_that_there_is():
    hands, swaps = (2, 3, 4, 5), (True, False)
    lengths = {
        (hand, swap): vandsim.simulate(
            "vandtia",
            LINE_UP,
            rule=FAMILY | {"hand_size": hand, "swap": swap},
            games=4000,
            seed=3,
        )
        for hand, swap in itertools.product(hands, swaps)
    }
    result = design("hand_size", "swap", turns=5, games=4000)
    nearest = result.designs[0]
    assert nearest.unmet == ["turns"]
    assert "no design was found that gives at most 5 turns" in result.headline
    assert nearest.turns.value < 1.03 * min(each.mean_turns for each in lengths.values())


def test_rules_that_already_do_are_left_alone():
    result = design("hand_size", turns=500, games=800)
    assert result.headline.startswith("Your rules already meet your wishes.")
    assert [each.changes for each in result.designs] == [[]]


def test_with_no_wish_it_charts_each_change_that_has_an_effect():
    result = design("swap", "hand_size", "voluntary_pickup", "goal", "turn_limit", games=1600)
    changes = set(result.tables["trade"]["change"])
    assert {"", "hand_size=5"} <= changes <= {"", "swap=false", *(f"hand_size={n}" for n in "245")}
    assert len(result.plot_trade().axes[0].collections[0].get_offsets()) == len(changes)
    freed = design("goal", vary="goal", games=400)
    assert [each.changes for each in freed.designs] == [["goal=first_out"]]


def test_an_interrupted_search_resumes_to_the_same_designs(tmp_path, monkeypatch):
    sweep, calls = Runner.sweep, itertools.count()
    options = {"turns": 90, "games": 800}
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})

    def cut_short(runner, *arguments):
        if next(calls) == 3:
            runner.interrupt()
        return sweep(runner, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Runner, "sweep", cut_short)
        with pytest.raises(vandsim.Interrupted):
            design("hand_size", out=tmp_path, **options)
    resumed = design("hand_size", out=tmp_path, resume=True, **options)
    assert resumed.record.counts == design("hand_size", threads=1, **options).record.counts


def test_designs_really_differ():
    ranked = [
        Design(tuple(f"{name}=1" for name in names), ()) for names in ("ab", "abc", "b", "cd")
    ]
    assert different(ranked, 3) == [ranked[0], ranked[3]]


@pytest.mark.parametrize(
    ("wishes", "skill", "dragging", "is_met"),
    [
        (Wishes(turns=80), 0.15, 0, True),
        (Wishes(turns=80), 0.13, 0, False),
        (Wishes(turns=80), 0.2, 0.1, False),
        (Wishes(skill="more"), 0.25, 0, True),
        (Wishes(skill="more"), 0.22, 0, False),
        (Wishes(skill="same"), 0.25, 0, False),
        (Wishes(skill="less"), 0.05, 0, True),
    ],
)
def test_what_meets_a_wish(wishes, skill, dragging, is_met):
    figures = Figures(*map(np.array, (70.0, dragging, skill, [0.25, 0.25])))
    assert (wishes.miss(figures, 0.2, 4) <= 0) == is_met


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--turns 0", "--turns takes a whole number"),
        ("--changes 99", "from 0 to 6"),
        ("--skill lots", "more, same or less"),
        ("--keep hand_sise", "Did you mean hand_size?"),
        ("--keep swap=true", "its name alone"),
        ("--keep goal --vary goal", "both"),
    ],
)
def test_bad_wishes_are_refused_by_name(cli, arguments, cause, tmp_path):
    assert cause in cli("design", "vandtia", *arguments.split(), "--out", tmp_path / "x").refusal
    assert not Path(tmp_path / "x").exists()
