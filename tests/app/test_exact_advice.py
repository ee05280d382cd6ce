"""`advise` where an endgame can be solved."""

import signal

import pytest

import vandsim
from vandsim.sim.games.vandtia.position import exact
from vandsim.sim.games.vandtia.solver import endgame

BARE = ["--face-up", "none", "--hidden", 0, "--stock", 0, "--opponent-hand-size", 2]
BARE += ["--opponent-face-up", "none", "--opponent-hidden", 0]
SMALL = {"you": "2 2 6 / - / 0", "top": 2, "opponent": "6 9 / - / 0"}
LOWEST = {"play_as": "lowest", "against": "lowest", "games": 400, "seed": 1}


def options_of(game="vandtia", **details):
    return {each["move"]: each for each in vandsim.advise(game, **details).to_json()["options"]}


@pytest.mark.parametrize(
    ("position", "chances"),
    [
        (("2 5 6 10", 5, "4 9"), {"lay 5": 1, "lay 6": 1, "lay 2": 0, "lay 10": 0}),
        (("2 2 6", 2, "6 9"), {"lay 6": 1, "lay 2": 0, "lay 2 2": 0}),
    ],
)
def test_positions_that_play_outs_got_wrong(cli, position, chances):
    hand, top, known = position
    run = ["advise", "vandtia", *BARE, "--hand", hand, "--top", top, "--opponent-known", known]
    answer = cli(*run, "--json").json
    assert answer["exact"]
    assert [(each["move"], each["win_rate"]) for each in answer["options"]] == [*chances.items()]
    for each in answer["options"]:
        assert each["win_rate_ci"] == [each["win_rate"]] * 2
        assert (each["last_rate"], each["tied_with_best"]) == (
            1 - each["win_rate"],
            each["win_rate"],
        )
    text = cli(*run).out
    assert "exact chance" in text
    assert "±" not in text


def test_a_forced_win_shows_its_line_and_a_loss_its_refutation():
    result = vandsim.advise("vandtia", **SMALL)
    assert "You lay 6. Your opponent lays 6. You lay 2 2. You are out." in str(result)
    assert [each["reason"] for each in result.to_json()["options"]][::2] == [
        "It forces a win within 2 more turns.",
        "It loses against best play. Your opponent’s best reply is to lay 9.",
    ]


def test_a_line_is_shown_even_if_the_quickest_is_out_of_reach(monkeypatch):
    monkeypatch.setattr(exact, "VISITS_TO_EXPLAIN", 3)
    result = vandsim.advise("vandtia", you="2 5 6 10 / - / 0", top=5, opponent="4 9 / - / 0")
    assert "One way for the forced win to begin\nYou lay 5. Your opponent lays 9." in str(result)


def test_hidden_cards_are_chance_among_all_that_are_not_named():
    result = vandsim.advise("vandtia", you="K K / - / 1", top=3, opponent="- / - / 1")
    best = result.to_json()["options"][0]
    assert (best["move"], best["win_rate"]) == ("lay K K", 35 / 49)
    assert best["reason"].endswith("turns a hidden card, which fits 2 times in 7.")
    assert "any of the 49 cards" in str(result)


def test_the_aim_matters_where_play_can_be_endless():
    stuck = {"you": "2 / - / 0", "opponent": "10 +0 / - / 0", "rule": "no_finish=2,10"}
    (only,) = options_of(**stuck, aim="not-last").values()
    assert (only["win_rate"], only["last_rate"]) == (0, 0)
    assert "for ever" in only["reason"]


def test_a_short_turn_limit_is_part_of_the_game():
    assert options_of(**SMALL, rule="turn_limit=4")["lay 6"]["win_rate"] == 1
    assert options_of(**SMALL, rule="turn_limit=3")["lay 6"]["win_rate"] == 0


def test_a_hand_that_can_be_worked_out_is_known():
    lacking = {"opponent": "6 +1 / - / 0", "opponent_lacks": "2..8 10..A"}
    deduced = options_of(**SMALL | lacking)
    assert deduced == options_of(**SMALL)


@pytest.mark.parametrize(
    ("changes", "obstacle", "words"),
    [
        ({}, "strategies", "--as or --against was given"),
        ({"opponent": "6 +1 / - / 0"}, "unknown_hand", "hand is unknown"),
        ({"pile_size": 3}, "unknown_cards", "are not named"),
        ({"you": "2 2 6", "opponent": "6 9 9"}, "not_an_endgame", "with no stock"),
    ],
)
def test_it_says_why_it_played_out(changes, obstacle, words):
    result = vandsim.advise("vandtia", **SMALL | changes, **LOWEST)
    assert (result.exact, result.to_json()["not_exact"]) == (False, obstacle)
    assert words in str(result)
    assert "exact" not in str(result).lower()


def test_a_position_that_is_too_large_is_played_out(monkeypatch):
    monkeypatch.setattr(exact, "MOST_VISITS", 2)
    result = vandsim.advise("vandtia", **SMALL, games=20)
    assert (result.exact, result.to_json()["games"]) == (False, 120)
    assert "too large to solve" in str(result)


def test_ctrl_c_stops_the_solver(cli, monkeypatch):
    run = endgame.Solver._run
    monkeypatch.setattr(endgame, "VISITS_AT_ONCE", 10)

    def interrupted(solver, question):
        kernel = solver._kernel
        solver._kernel = lambda *words: signal.raise_signal(signal.SIGINT) or kernel(*words)
        return run(solver, question)

    monkeypatch.setattr(endgame.Solver, "_run", interrupted)
    position = ["--you", "3 5 7 9 / Q K A", "--opponent", "4 6 8 / Q K A", "--stock", 0]
    assert cli("advise", "vandtia", *position).status == 130


def test_an_exact_run_is_saved_and_its_command_gives_it_again(cli, tmp_path):
    result = vandsim.advise("vandtia", **SMALL, out=tmp_path)
    assert vandsim.load(tmp_path).to_json() == result.to_json()
    assert "You lay 2 2." in (tmp_path / "report.html").read_text("utf-8")
    assert cli(*result.record.command[1:], "--json").json["options"] == result.to_json()["options"]
    assert result.options["win_rate_high"].tolist() == [1, 0, 0]


def test_of_moves_that_all_lose_to_best_play_the_first_is_the_best_against_a_casual_opponent():
    result = vandsim.advise("vandtia", you="3 4 9 / - / 0", top=3, opponent="2 5 K / - / 0", seed=1)
    answer = result.to_json()
    assert {each["win_rate"] for each in answer["options"]} == {0}
    assert result.move == answer["against_casual"][0]["move"]
    assert f"Against a casual opponent, “{result.move}” wins" in result.headline


def test_a_sure_way_out_leads_an_exact_answer():
    result = vandsim.advise("vandtia", you="3 10 10 / - / 0", top=2, opponent="4 9 / - / 0")
    assert (result.exact, result.headline) == (True, "Lay 10 10: you are certain to win.")
