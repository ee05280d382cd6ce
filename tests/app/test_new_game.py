"""A game is new folders only. The template lacks every file that a game can do without."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parents[2] / "examples" / "new_game" / "run.py"


def with_pig(line, status=0):
    command = [sys.executable, "-P", LAUNCHER, *line.split()]
    ended = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert ended.returncode == status, ended.stderr
    return ended.stderr if status else ended.stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [("--help", "advise"), ("rules pig", "Reach 50 points"), ("strategies", "Banks a pot of 20")],
)
def test_it_is_described(line, words):
    assert words in with_pig(line)


def test_it_is_simulated_and_compared():
    data = json.loads(with_pig("simulate pig careful random --games 2000 --seed 1 --json"))
    assert data["players"][0]["win_rate"] > 0.9
    assert data["events"].keys() == {"ones", "banks"}
    _, lower_goal, _ = json.loads(with_pig("compare pig --each-rule --games 2000 --json"))[
        "variants"
    ]
    assert lower_goal["differences"]["mean_turns"]["ci"][1] < 0


@pytest.mark.parametrize(
    ("line", "lack"),
    [
        ("advise pig", "position/fields.py"),
        ("replay pig careful random --seed 1 --game 1", "narration.py"),
        ("strategies pig --write bot.py", "starter file"),
    ],
)
def test_what_it_lacks_is_named(line, lack):
    assert f"has no {lack}" in with_pig(line, status=2)
