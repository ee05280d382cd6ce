import pickle
import shlex
import signal
from pathlib import Path

import pytest

import vandsim
from tests.reports.legibility import assert_legible
from tests.sim.positions.plain_positions import settled
from vandsim.api.lineup import line_up
from vandsim.cli._progress import TerminalProgress
from vandsim.sim.engine.job import Control
from vandsim.sim.games.registry import find_game
from vandsim.sim.studies.advise import race_of

POSITIONS = Path(__file__).parents[1] / "sim" / "positions" / "files"
VANDTIA = ["advise", "vandtia", "--as", "lowest", "--against", "lowest", "--seed", "1"]
VANDATTA = ["advise", "vandatta", "--as", "greedy", "--against", "greedy", "--seed", "1"]
EIGHT = [*VANDATTA, "--hand", "8h Ks 4s 4d", "--top", "4h"]


def untimed(result):
    return result | {"timing": None}


def test_it_leads_with_the_move_and_says_what_it_assumed(cli):
    position = ["--you", "4 10 / - / 0", "--pile", "3", "--opponent", "+1 / - / 0"]
    lines = cli(*VANDTIA, *position, "--games", "500").out.splitlines()
    assert lines[0] == "Vändtia · 2 players · Standard rules · against the lowest-card player"
    assert lines[1] == "Lay 10: you are certain to win."
    assert "Assumed: the stock is empty." in lines
    position[1] = "4 A / - / 0"
    lines = cli(*VANDTIA, *position, "--games", "500").out.splitlines()
    assert lines[1].endswith("games in 100 better than “lay 4”, the next best.")
    assert any(line.startswith("Lay A: It is hard to follow: only 2 10 A") for line in lines)


def test_an_opponent_who_holds_a_sure_way_out_takes_it():
    others = {"opponent": ["A +0 / - / 0", "- / - / 0"], "rules": "shithead", "aim": "not-last"}
    result = vandsim.advise(
        "vandtia", you="4 5 / J 7 / 3", top=3, pile_size=2, games=2000, **others
    )
    assert {each["last_rate"] for each in result.to_json()["options"]} == {1}


def test_a_way_out_by_burns_comes_first_and_is_certain():
    others = ["+1 / - / 0", "+5 / - / 3", "+5 / - / 3"]
    result = vandsim.advise("vandtia", you="10 10 J J J A A A A / - / 0", top=2, opponent=others)
    best = result.to_json()["options"][0]
    assert result.headline == "Lay A A A A: you are certain to win."
    assert (result.certain, best["win_rate"], best["win_rate_ci"]) == (True, 1, [1, 1])
    assert result.reason.endswith("lay A A A A, then 10 10, then J J J, in that order.")


@pytest.mark.parametrize(
    ("game_so_far", "is_certain"),
    [({}, False), ({"round": 2}, True), ({"scores": "9 0", "games": 50}, False)],
)
def test_a_way_out_of_a_round_comes_first_and_is_certain_if_no_card_can_change_the_game(
    game_so_far, is_certain
):
    position = {"hand": "4s 4d", "top": "4h", "opponent_hand_size": 1, "seed": 1}
    result = vandsim.advise("vandatta", **position, **game_so_far)
    assert result.move in ("lay 4♠ with 4♦ on top", "lay 4♦ with 4♠ on top")
    assert (result.certain, result.reason) == (is_certain, "It takes you out at once.")


def test_an_ordinary_hand_is_not_told_to_draw():
    position = {"hand": "9d 3h 4s 3s 4h 5d", "top": "9s", "opponent_hand_size": 6}
    assert vandsim.advise("vandatta", **position, seed=1).move.startswith("lay")


@pytest.mark.parametrize(
    "question",
    [
        {
            "game": "vandtia",
            "you": "4 9",
            "opponent": ["- / - / 0", "+2", "+2"],
            "rules": "shithead",
        },
        {"game": "vandatta", "hand": "4s 9h Kh", "top": "4h", "scores": "900 0 905 0"},
    ],
)
def test_where_winning_is_out_of_reach_the_aim_turns_to_not_last(question):
    result = vandsim.advise(**question, aim="win", level="casual", games=300, seed=1)
    options = result.to_json()["options"]
    lasts = [each["last_rate"] for each in options]
    assert result.to_json()["aim"] == "not-last"
    assert result.headline.startswith("Winning is out of reach")
    assert lasts == sorted(lasts)
    assert 0 < lasts[0] < lasts[-1]


def test_a_single_move_is_said_to_be_so(cli):
    answer = cli(*VANDTIA, "--hand", "3 4 5", "--top", "K", "--precision", "2", "--json").json
    assert answer["headline"].startswith("Pick up the pile: you win ")
    assert answer["headline"].endswith("That is your only legal move.")
    (option,) = answer["options"]
    assert option["win_rate_ci"][0] < option["win_rate"] < option["win_rate_ci"][1]


def test_games_are_for_every_move_at_each_level():
    result = vandsim.advise("vändtia", hand=[4, 9, "tia"], pile="3 5 8", games=200)
    assert result.to_json()["level"] == "mixed"
    assert sorted(result.options["move"]) == ["lay 10", "lay 9"]
    assert result.options["games"].tolist() == [400, 400]
    assert result.move == result.options["move"][0]


def test_the_scores_so_far_count(cli):
    def best(scores):
        return cli(*EIGHT, "--scores", scores, "--games", 500, "--json").json["options"][0]

    assert (best("0 500")["win_rate"], best("500 0")["win_rate"]) == (1, 0)


def test_the_aim_decides_the_order(cli):
    run = [*VANDATTA, POSITIONS / "vandatta.toml", "--games", 500, "--json"]
    wins = [option["win_rate"] for option in cli(*run).json["options"]]
    lasts = [option["last_rate"] for option in cli(*run, "--aim", "not-last").json["options"]]
    assert (wins, lasts) == (sorted(wins, reverse=True), sorted(lasts))


def test_the_strategies_can_set_the_table_size(cli):
    assert cli(*EIGHT, "--against", "random", "--games", 10, "--json").json["players"] == 3


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_the_command_gives_the_result_again_without_the_file_on_any_threads(cli, game):
    name = find_game(game).reference
    options = {"play_as": name, "against": name, "precision": 2, "threads": 1}
    result = vandsim.advise(game, POSITIONS / f"{game}.toml", **options)
    assert ".toml" not in result.command
    again = cli(*result.record.command[1:], "--threads", 3, "--json").json
    assert untimed(again) == untimed(result.to_json())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--hand 4 9 10", "Put quotes"),
        ("--hand 4 9", "Put quotes"),
        ("missing.toml", "There is no file missing.toml"),
        ("", "Say what you hold"),
        ("--hand '4 9 11'", "--hand: '11' is not a card"),
        ("--hand '4 9' --stock 5", "while the stock lasts"),
        ("--hand 4 --players 11", "2 to 10"),
        ("--hand 4 --as casual:head_start=1", "leave out head_start"),
        ("--hand 4 --aim second", "no aim"),
    ],
)
def test_bad_input_is_one_line_and_touches_nothing(cli, tmp_path, arguments, words):
    assert words in cli(*VANDTIA, *shlex.split(arguments), "--out", tmp_path / "run").refusal
    assert not list(tmp_path.iterdir())


def test_the_report_opens_and_the_run_reopens(cli, tmp_path, open_page):
    answer = cli(*EIGHT, "--precision", 3, "--out", tmp_path, "--json").json
    page = open_page(tmp_path / "report.html")
    assert page.inner_text("h1") == answer["headline"]
    assert "lay 8♥ and call spades" in page.text_content("main")
    assert page.locator("header .face").all_inner_texts() == ["8♥", "K♠", "4♠", "4♦", "4♥"]
    assert vandsim.load(tmp_path).to_json() == answer


def test_the_chart_of_very_many_moves_is_legible():
    hand = "8c 8d 8h 8s 5c 5d 5h 5s"
    options = {"play_as": "greedy", "against": "greedy", "games": 50, "seed": 1}
    result = vandsim.advise("vandatta", hand=hand, top="5h", rule="decks=2", **options)
    assert len(result.options) == 15 * 4 + 32 + 1
    assert_legible(result.plot_options())


def test_ctrl_c_keeps_what_was_finished_and_resuming_gives_the_whole(cli, tmp_path, monkeypatch):
    run = [*EIGHT, "--games", "10k", "--threads", 1]
    with monkeypatch.context() as patched:
        patched.setattr(TerminalProgress, "advanced", lambda *_: signal.raise_signal(signal.SIGINT))
        ended = cli(*run, "--out", tmp_path)
    assert (ended.status, "Partial result" in ended.out) == (130, True)
    assert "position" in cli(*run, "--stock", 9, "--out", tmp_path, "--resume").refusal
    resumed = cli(*run, "--out", tmp_path, "--resume", "--json").json
    assert untimed(resumed) == untimed(cli(*run, "--json").json)


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_the_task_can_be_sent_to_a_cluster(game):
    position, rules = settled(game, hand="8h Ks 4s", top="4h")
    players = line_up(find_game(game), find_game(game).reference, 2)
    task = race_of(position, rules, {"named": players}, 1, "win", {}).play_outs("named", [0, 1])
    sent = pickle.loads(pickle.dumps(task))
    assert sent.play(range(50), Control()) == task.play(range(50), Control())


def test_a_run_saved_by_the_first_release_still_opens():
    result = vandsim.load(Path(__file__).parent / "saved_runs" / "advise_format_1")
    wins = result.record.counts["0"].sums["win"]
    assert result.options["win_rate"][0] == pytest.approx(max(wins) / 2520 / 500)
    assert result.move == "lay 4♠ with 4♦ on top"
    assert result.plot().axes


@pytest.mark.parametrize(
    ("sizes", "rows"),
    [("3 3 3", ["Each opponent"]), ("3 5 3", ["Opponents 1 and 3", "Opponent 2"])],
)
def test_opponents_who_hold_the_same_share_a_row_of_the_position(sizes, rows):
    result = vandsim.advise("vandtia", hand="4 9 10", top="8", opponent_hand_size=sizes, games=1)
    assert list(result.report().cards) == ["You", *rows, "Pile"]
