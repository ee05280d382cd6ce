"""`vandsim play`, as a person types at it."""

import json
import re
import shlex
import shutil
from itertools import repeat
from pathlib import Path

import pytest

from tests.sim.players.bots import STRONGEST, WEAKEST, write_bot
from vandsim.api.play import FORMAT
from vandsim.sim.studies import review

SAMPLES = Path(__file__).parent / "saved_games"
GAME = ("vandtia", "lowest", "--seed", 3)
"""Seat 0 is dealt 2 4 4 8 8 10."""


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    """Runs the command, and types the lines. An exception among them is raised at its turn."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("vandsim.api.play.default_strategy", lambda game: "expert")  # for speed
    monkeypatch.setattr(review, "EFFORT", 40_000)
    monkeypatch.setattr(review, "REVIEW_EFFORT", 40_000)

    def run(arguments, typed=()):
        lines = iter(typed)

        def read(prompt):
            print(prompt, end="")
            if isinstance(line := next(lines, EOFError()), BaseException):
                raise line
            return line

        monkeypatch.setattr("builtins.input", read)
        return cli("play", *arguments)

    return run


def turns_in(text):
    return re.findall(r"^ +\d+  Seat.*", text, re.MULTILINE)


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_a_whole_game_ends_with_a_review_and_shows_no_other_hand(play, game):
    ended = play([game, "random", "--players", 3, "--seat", 2, "--seed", 1], repeat("#1"))
    assert ended.status == 0, ended.err
    assert re.search(r"wins? after \d+ turns\.\n\nReview of your play\n", ended.out)
    assert "in 100 to luck" in " ".join(ended.out.split())
    draws = re.findall(r"Seat ([012]) [^.\n]*draws (\S+ ?\w*)", ended.out)
    assert {seat for seat, drawn in draws if " card" not in drawn} == {"2"}
    assert not list(Path().iterdir())


def test_slips_and_commands_leave_the_game_as_it_was(play):
    clean = play(GAME, ["2 8 10", "#1"]).out
    slips = ["", "2 8", "2 8 11", "hnit", "\x1b[2J", "help", "moves", "bord", "rules", "tips"]
    noisy = play(GAME, [*slips, "tvåa, åtta, T", "#1"]).out
    assert turns_in(noisy) == turns_in(clean) != []
    assert "\x1b" not in noisy
    assert re.search(
        r"Your chance of winning.*\n +\d+\.\d% ±\d+\.\d  put \S+ \S+ 10 face up", noisy
    )


def test_the_coach_speaks_before_anything_happens_and_takes_a_move_back(play):
    out = play([*GAME, "--coach"], ["2 4 4", "maybe", "yes", "8 8 10"]).out
    before, after = out.split("> 8 8 10")
    assert re.search(
        r"Coach: that costs about \d\d games in 100.*Better: put .* 10 face up", before
    )
    assert "puts" not in before
    assert "Seat 0 puts 8 8 10 face up" in after
    assert "Coach" not in after
    assert "Seat 0 puts 2 4 4" in play([*GAME, "--coach"], ["2 4 4", "nej"]).out


@pytest.mark.parametrize(
    ("leaving", "status"), [("quit", 0), (EOFError(), 0), (KeyboardInterrupt(), 130)]
)
def test_a_game_that_is_left_goes_on_as_it_would_have(play, leaving, status):
    game = ("vandtia", "random", "lowest", "--seat", 1, "--seed", 5)
    whole = turns_in(play(game, repeat("#1")).out)
    left = play(game, [*["#1"] * 5, leaving])
    assert left.status == status
    _, _, *resume = shlex.split(left.out.split("To go on with it: ")[1])
    rest = turns_in(play(resume, repeat("#1")).out)
    assert rest == whole[-len(rest) :]
    assert set(whole) == {*turns_in(left.out), *rest}


def test_no_other_file_is_overwritten(play):
    Path("vandtia-3.json").write_text("mine")
    assert "exists already" in play([*GAME, "--out", "vandtia-3.json"]).refusal
    play(GAME, ["save", "#1", "save"])
    assert Path("vandtia-3.json").read_text() == "mine"
    assert sorted(file.name for file in Path().iterdir()) == ["vandtia-3-2.json", "vandtia-3.json"]


def test_a_game_that_cannot_be_saved_is_not_left(play):
    out = play(GAME, ["#1", "quit nowhere/game.json", "quit 'my game.json'", "#1"]).out
    assert "there is no folder nowhere" in out
    assert out.endswith("vandsim play 'my game.json'\n")
    assert [file.name for file in Path().iterdir()] == ["my game.json"]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@pytest.mark.parametrize(
    ("game", "hand"), [("vandtia", "3 4 4 4 5 6 7 8 8 J;"), ("vandatta", "6♦ 10♣ K♣ A♥\n")]
)
def test_a_game_saved_in_each_format_goes_on(play, game, hand, version):
    sample = shutil.copy(SAMPLES / f"{game}-format-{version}.json", ".")
    assert f"(you): hand {hand}" in play([sample]).out


def test_a_changed_opponent_is_noticed(play):
    play(["vandtia", write_bot(WEAKEST), "--debug", "--out", "game.json"], ["#1"])
    assert play(["game.json", "--debug"]).status == 0
    write_bot(STRONGEST)
    assert "has changed since game.json was saved" in play(["game.json", "--debug"]).refusal


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": FORMAT + 1}, "newer vandsim"),
        ({"seed": "3"}, "is damaged"),
        ({"opponents": [1]}, "is damaged"),
        ({"moves": [[1, 2]]}, "is damaged"),
        ({"moves": [{"turn": 1, "move": 7}]}, "does not fit the game"),
        ({"seat": 2}, "from 0 to 1"),
    ],
)
def test_a_damaged_file_is_refused(play, change, cause):
    saved = json.loads((SAMPLES / "vandtia-format-1.json").read_text("utf-8"))
    Path("game.json").write_text(json.dumps(saved | change))
    assert cause in play(["game.json"]).refusal


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("vandtai", "Did you mean vandtia?"),
        ("lost.json", "There is no file lost.json"),
        ("lost.json --seed 1", "--seed cannot be given"),
        ("vandtia --seat -1", "from 0 to 1, not -1"),
        ("vandtia --players 11", "2 to 10 players"),
        ("vandtia lowest lowest --players 2", "You and 2 strategies"),
    ],
)
def test_refusals(play, line, cause):
    assert cause in play(line.split()).refusal


def test_replay_reviews_one_seat_or_all(play, cli, monkeypatch):
    monkeypatch.setattr(review, "EFFORT", 400_000)
    monkeypatch.setattr(review, "REVIEW_EFFORT", 4_000_000)
    replay = ("replay", "vandtia", "lowest", "random", "--seed", 1, "--game", 1)
    assert cli(*replay, "--json").json["review"] == []
    data = cli(*replay, "--review", "--json").json
    assert data["strategies"] == ["random", "lowest"]
    for seat, found in enumerate(data["review"]):
        assert found["result"] == (data["row"][f"place_{seat}"] == 1)
    careless, careful = data["review"]
    assert careless["cost"]["value"] > careful["cost"]["value"]
    worst = careless["mistakes"][0]
    out = cli(*replay, "--review", "--seat", 0).out
    assert re.findall("Review of .*", out) == ["Review of seat 0, random"]
    assert re.search(rf"{worst['move']}\. Better, by .* in 100: {worst['better']}\.", out)
