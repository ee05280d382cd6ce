"""`vandsim replay`, from a seed and from a saved run."""

import json
import re
import shlex
import shutil
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import vandsim
from tests.sim.players.bots import STRONGEST, WEAKEST, write_bot
from vandsim.api.lineup import line_up
from vandsim.reports.simulate.result import SimulationResult
from vandsim.sim.games.registry import find_game
from vandsim.strategies.vandtia import lay

SEEDED = ("replay", "vandtia", "lowest", "random", "--seed", 1, "--game", 1233)
MARKS = "import pathlib\npathlib.Path('was_run').touch()"


@pytest.fixture(autouse=True)
def _quickly_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(SimulationResult, "describe_charts", lambda _: [])


def saved(*strategies, game="vandtia", **options):
    size = {"games": 60, "seed": 3, "out": "run", "save_games": True}
    return vandsim.simulate(game, strategies, **size, **options), pd.read_parquet("run/games")


def saved_with_bot():
    """The row of game 7. The file says when it is run."""
    _, rows = saved(write_bot(WEAKEST, rest=MARKS) + ":mistakes=0.1,swap=random", "lowest")
    Path("was_run").unlink()
    return rows.iloc[7].to_dict()


@pytest.mark.parametrize(
    ("game", "strategies", "options"),
    [
        ("vandtia", ["lowest", "random", "lowest:mistakes=0.3"], {"rules": "swedish"}),
        ("vandatta", ["greedy:forget=0.3", "random"], {"fixed_seats": True}),
    ],
)
def test_replays_are_the_saved_rows_which_add_up_to_the_tables(cli, game, strategies, options):
    result, rows = saved(*strategies, game=game, **options)
    for number in (0, 31, 59):
        row = rows.iloc[number].to_dict()
        assert cli("replay", "run", "--game", number, "--json").json["row"] == row
        assert vandsim.replay(game, strategies, seed=3, game=number, **options).row == row
    seats = range(len(strategies))
    first = rows[[f"place_{seat}" for seat in seats]] == 1
    wins = first.div(first.sum(axis=1), axis=0).fillna(0).to_numpy()
    who = rows[[f"player_{seat}" for seat in seats]].to_numpy()
    assert result.seats["seat"].tolist() == result.players["player"].tolist() == list(seats)
    assert result.seats["win_rate"].tolist() == pytest.approx(wins.mean(axis=0))
    assert result.players["win_rate"].tolist() == pytest.approx(
        [wins[who == player].mean() for player in seats]
    )
    assert result.mean_turns == pytest.approx(rows["turns"].mean())


@pytest.mark.parametrize("out", [None, "run"])
def test_the_commands_of_a_report_show_the_games_that_it_names(cli, out):
    result = vandsim.simulate("vandtia", ["random"] * 2, games=20, seed=1, out=out, rule=["skip=8"])
    for command in map(shlex.split, result.report().commands.values()):
        assert "Unfinished after 1,000 turns: nobody wins." in cli(*command[1:]).out
    assert len(result.report().commands) == 1  # the longest game is the first unfinished one


def test_a_game_reads_turn_by_turn(cli):
    lines = [" ".join(line.split()) for line in cli(*SEEDED).out.splitlines()]
    assert lines[1:3] == ["Seat 0: random", "Seat 1: lowest"]
    assert "1 Seat 0 lays 3 and draws 9. hand 6 9 K; face up 7 7 9; hidden 5 3 2" in lines
    assert lines[-3:-1] == [
        "Seat 1 wins after 110 turns. Seat 0 comes last.",
        "1st Seat 1, lowest (cards left: 0)",
    ]


def test_master_goes_out_whenever_it_can_at_a_table_that_plays_to_one_loser():
    """The released master, holding only A A on a queen, picked up in turn 61 of this game."""

    def declined(master):
        game = vandsim.replay(
            "vandtia", [master] * 4, rules="shithead", seed=1, fixed_seats=True, game=5
        )
        for before, step in pairwise(game.steps):
            move, table = step["events"][0], before["table"]
            held = table["seats"][move["seat"] or 0]
            cards = held["hand"] or held["face_up"]
            is_last = not (
                table["stock_size"] or held["hidden"] or (held["hand"] and held["face_up"])
            )
            is_out = "out" in (event["action"] for event in step["events"])
            if (
                step["turn"]
                and is_last
                and set(cards) == {"A"}
                and table["top"] != "7"
                and not is_out
            ):
                yield step["turn"]

    assert 61 in declined("master:revision=1")
    assert not list(declined("master"))


def test_a_replay_states_head_starts_by_seat_and_names_the_loser(cli):
    out = cli("replay", "vandtia", "lowest:head_start=2", "lowest", "--seed", 1, "--game", 1).out
    assert "Seat 1: lowest:head_start=2" in out
    assert "seat 1 is dealt only 1 card face down" in out
    assert re.search(r"Seat 1: hand .*; hidden \w+\n", out)
    assert re.search(r"Seat (\d) comes last\.\n.*\n +2nd  Seat \1", out)


def test_a_seat_sees_neither_other_hands_nor_hidden_cards(cli):
    lines = [" ".join(line.split()) for line in cli(*SEEDED, "--seat", 1).out.splitlines()]
    assert "1 Seat 0 lays 3 and draws 1 card. 3 in hand; face up 7 7 9; 3 hidden" in lines
    for step in cli(*SEEDED, "--seat", 1, "--json").json["steps"]:
        theirs, own = step["table"]["seats"]
        assert theirs["hand"] is theirs["hidden"] is own["hidden"] is None
        assert len(own["hand"]) == own["hand_size"]


def test_a_fault_comes_after_the_turns_before_it_and_gives_no_hand_away(cli):
    bot = write_bot(f"assert view.turns < 6, 'a secret'\n{WEAKEST}")
    arguments = ("replay", "vandtia", bot, "lowest", "--seed", 1, "--game", 1)
    shown = cli(*arguments)
    assert shown.status == 1
    assert "a secret.\nPosition: game 1 of seed 1, turn 7, seat 1: hand " in shown.err
    assert shown.out.splitlines()[-1].split()[0] == "6"
    masked = cli(*arguments, "--seat", 0, "--json")
    assert json.loads(masked.out)["fault"] == "The play function of bot.py failed in seat 1."
    assert "secret" not in masked.out + masked.err


def test_a_strategy_is_found_again_after_a_new_comment_or_a_move(cli):
    row = saved_with_bot()
    write_bot(f"{WEAKEST}  # the usual", rest=MARKS)
    assert cli("replay", "run", "--game", 7, "--json", "--debug").json["row"] == row
    Path("bot.py").rename("moved.py")
    assert "There is no file bot.py" in cli("replay", "run", "--game", 7).refusal
    assert cli("replay", "run", "moved.py", "--game", 7, "--json").json["row"] == row


def test_a_changed_strategy_is_reported_and_stored_source_runs_only_when_asked(cli):
    row = saved_with_bot()
    write_bot(STRONGEST)
    for offered in ([], ["bot.py"]):
        assert "'bot.py' has changed" in cli("replay", "run", *offered, "--game", 7).refusal
    assert not Path("was_run").exists()
    assert cli("replay", "run", "--game", 7, "--stored-source", "--json").json["row"] == row
    assert Path("was_run").exists()


def test_a_file_that_came_in_the_folder_is_not_run(cli, monkeypatch):
    saved_with_bot()
    shutil.move("bot.py", "run")
    monkeypatch.chdir("run")
    assert "so it was not run" in cli("replay", ".", "--game", 7).refusal
    assert not Path("was_run").exists()


def timid(view):
    return lay(view.weakest(view.playable))


def test_a_function_must_be_handed_over_again():
    result, rows = saved(timid, "lowest")
    with pytest.raises(vandsim.InputError, match="'timid' was a function in Python"):
        vandsim.replay("run", game=4, stored_source=True)
    assert vandsim.replay(result, [timid], game=4).row == rows.iloc[4].to_dict()


def test_a_table_is_chosen_by_name_or_number(cli, monkeypatch):
    (played,) = saved("lowest", "random")[0].describe_matches().values()
    tables = {"games": played, "second": played._replace(seed=4)}
    monkeypatch.setattr(SimulationResult, "describe_matches", lambda _: tables)
    assert "0 for 'games', 1 for 'second'" in cli("replay", "run", "--game", 0).refusal
    for name in ("second", "1"):
        assert cli("replay", "run", "--game", 0, "--table", name, "--json").json["seed"] == 4


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("vandtia --game 1", "Give the run's --seed"),
        ("vandtia --seed 1", "Missing option '--game'"),
        ("vandtia --seed 1 --game -1", "The game's number must be from 0 to"),
        ("vandtia --seed x --game 1", "The seed must be a whole number"),
        ("vandtia --seed 1 --game 1 --seat 2", "The seat must be from 0 to 1, not '2'"),
        ("vandtia --seed 1 --game 1 --table 0", "--table goes with a saved run's folder"),
        ("vandtai --seed 1 --game 1", "no game or folder called 'vandtai'. Did you mean vandtia?"),
        ("run --game 60", "In this run, the game's number must be from 0 to 59"),
        ("run --game 1 --seed 0", "--seed cannot be given"),
        ("run --game 1 --table x", "has no table called 'x'"),
        ("run/games --game 1", "holds no run.json"),
    ],
)
def test_bad_input_is_refused(cli, arguments, complaint):
    saved("lowest", "random")
    assert complaint in cli("replay", *shlex.split(arguments)).refusal


def test_files_are_found_from_another_folder(cli, monkeypatch):
    row, run = saved_with_bot(), Path("run").absolute()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    write_bot(STRONGEST)  # another of that name
    assert cli("replay", run, "--game", 7, "--json").json["row"] == row


def test_a_changed_data_file_is_named_as_the_cause(cli):
    rest = "import numpy, pathlib\nMOST = numpy.loadtxt(pathlib.Path(__file__).with_name('most'))"
    Path("most").write_text("1 1")
    _, rows = saved(write_bot(f"assert MOST[0]\n{WEAKEST}", rest=rest), "lowest")
    stored = ("replay", "run", "--game", 7, "--stored-source")
    assert cli(*stored, "--json").json["row"] == rows.iloc[7].to_dict()
    Path("most").write_text("2 1")
    for refusal in (cli(*stored).refusal, cli(*stored[:-1]).refusal):
        assert "the value of MOST. A run keeps code, but not the data files" in refusal
        assert "--stored-source" not in refusal


def test_a_strategy_that_uses_an_installed_module_replays_and_resumes(tmp_path, monkeypatch):
    library = tmp_path / "site" / "cardlib.py"
    library.parent.mkdir()
    library.write_text("def pick(view):\n    return view.weakest(view.playable)\n")
    monkeypatch.syspath_prepend(library.parent)
    bot = write_bot("return lay(pick(view))", rest="from cardlib import pick")
    _, rows = saved(bot, "lowest")
    monkeypatch.delitem(sys.modules, "cardlib")  # as in a new process
    assert vandsim.replay("run", game=7).row == rows.iloc[7].to_dict()
    assert not saved(bot, "lowest", resume=True)[0].record.timing["games_per_second"]
    del sys.modules["cardlib"]
    library.write_text(library.read_text().replace("weakest", "strongest"))
    with pytest.raises(vandsim.InputError, match="a change in the code of pick"):
        vandsim.replay("run", game=7)


@pytest.mark.parametrize("container", [np.array, pd.Series])
def test_strategies_may_come_in_an_array_or_a_series(container):
    given, listed = container(["lowest", "random"]), ["lowest", "random"]
    assert vandsim.replay("vandtia", given, seed=1, game=0).strategies == listed
    assert [each.label for each in line_up(find_game("vandtia"), given)] == listed
