"""`vandsim strategies`, and the reference for what strategies may use."""

import importlib
import re
import typing
from pathlib import Path

import pytest

from tests.sim.players.bots import games_of
from vandsim.sim.compiler.structs import Struct
from vandsim.sim.games.registry import all_games, game_names
from vandsim.strategies import built_in

REFERENCE = Path(__file__).parents[3] / "docs" / "reference" / "strategy-reference.md"
FOR_THE_ENGINE = {
    "vandtia": {"clockwise", "anticlockwise", "unshuffled"},
    "vandatta": {"clockwise", "unshuffled", "forget", "forgetful"}
    | {"low_points", "middle_points", "high_points"},
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_built_in_is_listed_with_its_description_and_parameters(cli):
    games, words = (
        cli("strategies", "--json").json["games"],
        " ".join(cli("strategies").out.split()),
    )
    assert [each["game"] for each in games] == list(game_names())
    for game in games:
        assert sorted(each["name"] for each in game["strategies"]) == list(built_in(game["game"]))
        for entry in game["strategies"]:
            assert entry["description"]
            assert f"{entry['name']} {entry['description']}" in words
            assert all(f"{n}={p['default']}" in words for n, p in entry["parameters"].items())
    assert "vandatta" not in cli("strategies", "Vändtia").out


def test_the_starter_files_play_as_they_say(cli):
    for game in game_names():
        assert cli("strategies", game, "--write", f"{game}.py").status == 0
    assert games_of("vandtia.py") == games_of("lowest") != games_of("vandtia.py:most_copies=1")
    assert games_of("vandatta.py", "vandatta") != games_of("vandatta.py:save_above=20", "vandatta")


def test_a_file_is_replaced_only_by_force(cli):
    Path("mine.py").write_text("hours of work")
    assert "exists already" in cli("strategies", "vandtia", "--write", "mine.py").refusal
    assert Path("mine.py").read_text() == "hours of work"
    assert cli("strategies", "vandtia", "--write", "mine.py", "--force").status == 0
    assert "def play(" in Path("mine.py").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--write bot.py", "--write needs a game"),
        ("vandtia --write bot", "must end in .py"),
        ("vandtia --write nowhere/bot.py", "there is no folder nowhere"),
        ("poker", "no game called 'poker'"),
    ],
)
def test_bad_input_is_refused(cli, arguments, complaint):
    assert complaint in cli("strategies", *arguments.split()).refusal


@pytest.mark.parametrize("game", all_games(), ids=game_names())
def test_the_reference_leaves_no_name_out(game):
    others = tuple(each.title for each in all_games() if each is not game)
    sections = REFERENCE.read_text("utf-8").split("\n## ")
    text = "".join(section for section in sections if not section.startswith(others))
    documented = set(re.findall(r"`(?:view\.)?(\w+)[`(]", text))
    mechanics = game.mechanics
    fields = typing.get_type_hints(mechanics.rules).keys() - Struct.__annotations__.keys()
    names = {
        *(name for name in dir(mechanics.view) if not name.startswith("_")),
        *importlib.import_module(f"vandsim.strategies.{game.name}").__all__,
        *(decision.name for decision in mechanics.decisions),
        *mechanics.error_rates,
        *(fields - FOR_THE_ENGINE[game.name]),
    }
    assert sorted(names - documented) == []
