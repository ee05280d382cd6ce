"""`vandsim play`, as a person types at it."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import repeat
from pathlib import Path

import pytest

from tests.sim.players.bots import STRONGEST, WEAKEST, write_bot
from vandsim.api.play import HumanGame
from vandsim.api.saved_game import FORMAT, GameFile
from vandsim.sim.migrations.saved_games import current_saved_game
from vandsim.sim.studies import review

SAMPLES = Path(__file__).parent / "saved_games"
GAME = ("vandtia", "lowest", "--seed", 3)
"""The person is dealt 2 4 4 8 8 10."""


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    """Runs the command, and types the lines. An exception among them is raised at its turn."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(review, "EFFORT", 100_000)
    monkeypatch.setattr(review, "MOST_DECISIONS", 4)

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
    return re.findall(r"^ +\d+  (?:You|Fox).*", text, re.MULTILINE)


def players_in(text):
    return re.findall(r"^(You|\w+ \(.*?\)): ", text, re.MULTILINE)


def saved_moves(file):
    return len(json.loads(Path(file).read_text("utf-8"))["moves"])


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_a_whole_game_ends_with_every_place_and_a_review_that_can_be_seen_again(play, game):
    ended = play([game, "--players", 4, "--seat", 2, "--seed", 1], repeat("#1"))
    assert ended.status == 0, ended.err
    places = re.findall(r"^ +\d(?:st|nd|rd|th)  (\w+)(.*) \(", ended.out, re.MULTILINE)
    others = [(name, ", casual player") for name in ("Elk", "Fox", "Owl")]
    assert sorted(places) == [*others, ("You", "")]
    assert re.search(rf"{places[0][0]} (wins?|shares? the win) after \d+ turns", ended.out)
    assert re.search(rf"{places[-1][0]} (comes? last|shares? the last place)", ended.out)
    told = re.sub(r"\s+", " ", ended.out)
    draws = re.findall(r"(You|Elk|Fox|Owl) [^.\n]*draws? (\S+ ?\w*)", told)
    assert {name for name, drawn in draws if " card" not in drawn and drawn[0] != "#"} == {"You"}
    assert not re.search(r"[Ss]eat \d", told)
    review = ended.out.split("Review of your play")[1]
    assert "luck" not in review
    assert "In all" not in review
    assert play([f"{game}-1.json"]).out.endswith(review)


def test_the_rule_file_seats_the_table_and_sets_the_aim_unless_flags_do(play):
    Path("ours.toml").write_text('goal = "last_left"\nplayers = 4\nlevel = "beginner"\n')
    table = ("vandtia", "--rules", "ours.toml", "--seed", 3)
    out = play(table, ["hint"]).out
    assert players_in(out) == ["Fox (beginner)", "Owl (beginner)", "Elk (beginner)", "You"]
    assert "Your chance of not coming last" in out
    assert "Your chance of winning" in play([*table, "--aim", "win"], ["hint"]).out
    out = play([*table, "--players", 2, "--level", "casual"]).out
    assert players_in(out) == ["Fox (casual player)", "You"]


def test_the_coach_judges_against_those_who_are_seated(play):
    def chance(opponent):
        out = play(["vandtia", opponent, "--seed", 3], ["hint"]).out
        return float(re.search(r"(\d+\.\d)%", out)[1])

    assert chance("random") > chance("skilled") + 20


def test_a_hint_in_a_game_of_999_rounds_is_for_the_round(play):
    out = play(["vandatta", "--rule", "rounds=999", "--seed", 1], ["hint"]).out
    assert re.search(r"chance of winning this round.*\n +\d+\.\d%", out)


def test_head_starts_are_dealt_stated_and_saved(play):
    out = play(
        ["vandtia", "casual:head_start=-1", "--head-start", 2, "--out", "g.json"], ["#1"]
    ).out
    assert "you are dealt only 1 card face down" in out
    assert "Fox is dealt 4 cards face down" in out
    for shown in (out, play(["g.json"]).out):
        assert re.findall(r"(\d) hidden", shown)[:2] == ["4", "1"]


def test_a_move_that_cannot_be_made_is_explained(play):
    out = " ".join(play(GAME, ["2 8 K", "8 8 10", "9", "4 4 4", "8", "2 4", "pick up"]).out.split())
    assert re.findall(r"make now\. (.*?\.)", out) == [
        "You have no K.",
        "You have no 9.",
        "You have only 2 of 4.",
        "Your face-up cards must wait until your hand is empty.",
        "Cards that are laid together must be of one rank.",
        "You must lay a card when you can.",
    ]


def test_slips_and_commands_leave_the_game_as_it_was(play):
    clean = play(GAME, ["2 8 10", "#1"]).out
    slips = ["", "2 8", "2 8 11", "hnit", "\x1b[2J", "help", "moves", "bord", "rules", "tips"]
    noisy = play(GAME, [*slips, "tvåa, åtta, T", "#1"]).out
    assert turns_in(noisy) == turns_in(clean) != []
    assert "\x1b" not in noisy
    assert re.search(
        r"Your chance of winning.*\n +\d+\.\d% ±\d+\.\d +put \S+ \S+ 10 face up", noisy
    )


def test_why_explains_each_move_of_the_last_hint(play):
    nothing, hint, why = re.split("> (?:why|hint)", play(GAME, ["why", "hint", "why"]).out)[1:]
    assert "nothing to explain yet" in nothing
    hinted = re.findall(r"±\S+ +put (.*?) face up", hint)
    assert re.findall(r"^Put (.*?) face up: ", why, re.MULTILINE) == hinted != []


def test_the_coach_speaks_before_anything_happens_and_takes_a_move_back(play):
    out = play([*GAME, "--coach"], ["2 4 4", "maybe", "why", "yes", "8 8 10"]).out
    before, after = out.split("> 8 8 10")
    assert re.search(
        r"Coach: that costs about \d\d games in 100.*Better: put .* 10 face up", before
    )
    assert "Put 2 4 4 face up: It leaves 4 face up" in before
    assert "You put" not in before
    assert "You put 8 8 10 face up" in after
    assert "Coach" not in after
    assert "You put 2 4 4" in play([*GAME, "--coach"], ["2 4 4", "nej"]).out


@pytest.mark.parametrize(
    ("leaving", "status"), [("quit", 0), (EOFError(), 0), (KeyboardInterrupt(), 130)]
)
def test_a_game_that_is_left_goes_on_as_it_would_have(play, leaving, status):
    game = ("vandtia", "lowest", "--seat", 1, "--seed", 5)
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


def test_two_games_with_one_file_both_keep_their_moves(play):
    play([*GAME, "--out", "game.json"], ["#1"])

    def while_another_goes_on():
        other = HumanGame.load(Path("game.json"))
        for _move in range(3):
            other.apply(other.dialogue().answers()[0].move)
        GameFile(Path("game.json"), replacing=True).write(other.saved())
        yield "#2"

    assert "saved in game-2.json" in play(["game.json"], while_another_goes_on()).out
    assert (saved_moves("game.json"), saved_moves("game-2.json")) == (4, 2)


def test_every_move_is_on_disk_before_the_next_is_asked_for(play):
    """So no signal can lose it."""

    def moves():
        for made in range(4):
            assert saved_moves("game.json") == made
            yield "#1"

    assert play([*GAME, "--out", "game.json"], moves()).status == 0
    assert saved_moves("game.json") == 4


def test_a_game_goes_on_once_a_failing_opponent_is_mended(play):
    bot = write_bot(f"assert view.turns < 6\n{WEAKEST}")
    failed = play(["vandtia", bot, "--seed", 3, "--debug"], repeat("#1"))
    assert failed.status == 1
    assert "vandsim play vandtia-3.json" in failed.out
    made = saved_moves("vandtia-3.json")
    write_bot(STRONGEST)
    assert "does not fit the game" in play(["vandtia-3.json", "--debug"]).refusal
    write_bot(WEAKEST)
    assert play(["vandtia-3.json", "--debug"], ["#1"] * 3).status == 0
    assert saved_moves("vandtia-3.json") == made + 3


def test_a_console_without_suits_can_tell_the_moves_apart():
    command = [sys.executable, "-m", "vandsim", "replay", "vandatta", "--seed", "1", "--game", "0"]
    settings = os.environ | {"PYTHONIOENCODING": "cp1252"}
    out = subprocess.run(command, env=settings, capture_output=True, check=True).stdout.decode(
        "cp1252"
    )
    assert {*re.findall(r"lays (?:\d+|[JQKA])(.)", out)} == {*"cdhs"}
    assert "?" not in out


def test_a_game_that_cannot_be_saved_is_not_left(play):
    out = play(GAME, ["quit nowhere/game.json", "quit 'my game.json'", "#1"]).out
    assert "there is no folder nowhere" in out
    assert out.endswith("vandsim play 'my game.json'\n")
    assert [file.name for file in Path().iterdir()] == ["my game.json"]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@pytest.mark.parametrize(
    ("game", "hand"), [("vandtia", "3 4 4 4 5 6 7 8 8 J;"), ("vandatta", "6♦ 10♣ K♣ A♥\n")]
)
def test_a_game_saved_in_each_format_goes_on(play, game, hand, version):
    sample = shutil.copy(SAMPLES / f"{game}-format-{version}.json", ".")
    assert f"You: hand {hand}" in play([sample]).out


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_a_game_against_the_released_master_goes_on_from_the_same_position(play, game):
    """The text file has what that release showed when the game was left."""
    sample = shutil.copy(SAMPLES / f"{game}-master-format-1.json", ".")
    left = (SAMPLES / f"{game}-master-format-1.txt").read_text("utf-8")
    by_name = left.replace("Seat 0 (you)", "You").replace("Seat 1", "Fox")
    by_name = by_name.replace(
        "2 is on top of the pile (2 2 5", "The pile has 2 on top and also 2 5"
    )
    by_name = by_name.replace("Q K), and", "Q K, and")
    assert by_name in re.sub(r" \(master player.*?\)", "", play([sample]).out)


@pytest.mark.parametrize(
    ("released", "now"),
    [
        ("grandmaster", "grandmaster:revision=1"),
        ("master:mistakes=0.1", "master:revision=1,mistakes=0.1"),
        ("lowest:swap=master,mistakes=0.1", "lowest:swap=master:revision=1,mistakes=0.1"),
        ("/bots/master.py", "/bots/master.py"),
    ],
)
def test_the_released_networks_keep_their_revision(released, now):
    assert current_saved_game({"format": 1, "opponents": [released]})["opponents"] == [now]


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
        ("vandtia lowest --level casual", "not both"),
        ("vandtia --head-start 4", "would leave -1 hidden cards"),
        ("vandtia --players 11", "2 to 10 players"),
        ("vandtia lowest lowest --players 2", "You and 2 strategies"),
    ],
)
def test_refusals(play, line, cause):
    assert cause in play(line.split()).refusal


def test_replay_reviews_one_seat_or_all(play, cli, monkeypatch):
    monkeypatch.setattr(review, "EFFORT", 400_000)
    monkeypatch.setattr(review, "MOST_DECISIONS", 12)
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
