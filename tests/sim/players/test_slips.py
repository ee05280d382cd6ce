"""What a newcomer gets wrong, and what they are told."""

import shlex

import pytest

import vandsim
from tests.sim.players.bots import WEAKEST, finish, games_of, start_vandsim, write_bot
from vandsim.sim.text.errors import InputError, StrategyError
from vandsim.strategies.vandtia import lay

AROUND = """
import numpy as np
TABLE, LIST, ARRAY, CALLS = {3: 1}, [1], np.zeros(1), 0
def deeper(n):
    return deeper(n - 1) if n else 1
"""
NOT_A_LIST = "a set of cards is not a list. Use size(cards)"


def refusal(body, game="vandtia", rest=AROUND):
    with pytest.raises(InputError) as caught:
        games_of(write_bot(body, game=game, rest=rest), game)
    assert len(str(caught.value)) < 250
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("x = view.playble", "the view has nothing called playble. Did you mean playable?"),
        ("x = view.rules.handsize", "view.rules has nothing called handsize. Did you mean hand_"),
        ("x = lai(3)", "lai is not defined. Did you mean lay?"),
        ("x = hand", "hand is not defined. Did you mean view.hand?"),
        ("x = view.top.rank", "int has no attribute called rank"),
        ("x = view.hand()", "this calls a value. Remove its brackets"),
        ("x = view.hand_size > 1", "hand_size needs brackets"),
        ("x = view.weakest()", "weakest: missing a required argument: 'cards'"),
        ("x = count(view.hand)", "count: missing a required argument: 'rank'"),
        ("x = view.weakest([3, 4])", "weakest cannot take these arguments"),
        ("x = lay(3, view.top / 2)", "lay cannot take these arguments: lay(3, float)"),
        ("x = len(view.hand)", NOT_A_LIST),
        ("x = 10 in view.hand", "which is not a list. Write count(cards, rank) > 0"),
        ("x = view.hand[0]", NOT_A_LIST),
        ("for x in view.hand: pass", NOT_A_LIST),
        ("x = sorted(view.hand)", "a built-in function cannot take these arguments"),
        ("x = min([3, 4], key=lambda r: -r)", "min cannot take a key"),
        ("x = sum(r for r in RANKS)", "generator expressions do not compile"),
        ("x = f'{view.random():.2f}'", "format spec in f-strings not supported"),
        ("x = TABLE[3]", "TABLE cannot be used here. Names from outside a function must be"),
        ("if LIST[0] == 7: return 7", "LIST cannot be used here"),
        ("ARRAY[0] += 1", "an array outside the function cannot be changed"),
        ("global CALLS; CALLS += 1", "cannot change the global CALLS. Add --debug"),
        ("import math", "cannot import. Move this to the top"),
        ("print(view.top)", "cannot use print. Add --debug"),
        ("breakpoint()", "cannot use breakpoint. Add --debug"),
        ("view.hand = 0", "the view cannot be changed"),
        ("x = view._game.hidden[0]", "_game is not part of what a player may see"),
    ],
)
def test_a_slip_is_named_with_its_line(line, advice):
    message = refusal(f"rank = 3\n{line}\n{WEAKEST}")
    assert "bot.py, line 4: " in message
    assert advice in message


@pytest.mark.parametrize("line", ["x = len(view.hand)", "for x in view.hand: pass"])
def test_sets_with_suits_are_no_lists_either(line):
    assert f"line 3: {NOT_A_LIST}" in refusal(f"{line}\nreturn DRAW", "vandatta")


def test_a_slip_in_a_helper_names_the_helper():
    assert "bot.py, line 7: deeper calls itself" in refusal("return deeper(view.top)")
    write_bot("x = 1\nreturn len(view.hand)", "helpers.py")
    assert "helpers.py, line 4: " in refusal("return helpers.play(view)", rest="import helpers")


def test_a_missing_import_is_spelt_out():
    message = refusal(WEAKEST, rest="del lay")
    assert message.endswith("Add the line: from vandsim.strategies.vandtia import lay")


def test_the_other_games_toolkit_is_refused():
    rest = "from vandsim.strategies.vandatta import lay"
    assert "lay belongs to vandatta, not to vandtia" in refusal(WEAKEST, rest=rest)


@pytest.mark.parametrize(
    ("body", "kind"),
    [("pass", "nothing"), ("return 3, 1", "a tuple"), ("return 'pass'", "text")],
)
def test_an_answer_that_is_no_move_is_refused_before_any_game(body, kind):
    assert refusal(body) == f"bot.py, line 2: play returns {kind}, where a move is needed."


@pytest.mark.parametrize(
    ("line", "deed"),
    [
        ("assert view.top < 9, 'too high'", "raised AssertionError in bot.py, line 3: too high."),
        ("if view.top == 9: return 1 // (view.top - 9)", "raised ZeroDivisionError in bot.py, li"),
        ("if view.top == 9: return None", "(line 2) failed: it returned None, which is not a move"),
        ("if view.top == 9: return 9", "(line 2) chose an illegal move: lay(9, 0) or the bare"),
        ("if view.top == 9: return lay(3)", "(line 2) chose an illegal move: lay 3.\nLegal: lay"),
        ("if view.top == 1: x = 1\nif view.top == 9: return x", "raised UnboundLocalError in"),
    ],
)
@pytest.mark.parametrize("debug", [[], ["--debug"]])
def test_a_fault_names_a_command_that_reproduces_it(cli, line, deed, debug):
    bot, rules = write_bot(f"{line}\n{WEAKEST}"), ["--rule", "skip=8"]
    run = cli("simulate", "vandtia", "random", bot, *rules, "--games", 500, "--seed", 1, *debug)
    fault, _, command = run.err[run.err.index("Error: ") :].partition("To see it again: vandsim ")
    assert run.status == 1
    assert fault.startswith(f"Error: The play function of bot.py {deed}")
    assert "\nPosition: game " in fault
    again = cli(*shlex.split(command))
    assert (again.status, again.err[again.err.index("Error: ") :]) == (1, fault)


def test_a_fault_in_a_pilot_run_is_reproduced_too(cli):
    bot = write_bot(f"assert view.top != 9\n{WEAKEST}")
    run = cli("simulate", "vandtia", bot, "lowest", "--precision", 1, "--seed", 1)
    command = run.err.partition("To see it again: vandsim ")[2]
    assert "--seed -2" in command
    assert "raised AssertionError" in cli(*shlex.split(command)).err


def reckless(view):
    return lay(3)


def test_a_fault_of_a_function_names_a_call_that_reproduces_it(capsys):
    with pytest.raises(StrategyError) as caught:
        vandsim.simulate("vandtia", [reckless, "lowest"], rule=["skip=8"], games=100, seed=1)
    exec(caught.value.command)
    assert capsys.readouterr().out.endswith(str(caught.value).partition("To see it again")[0])


def test_debugging_prints_outside_the_json(cli):
    bot = write_bot(f"print('I hold', text(view.hand))\n{WEAKEST}")
    run = cli("simulate", "vandtia", bot, "lowest", "--games", 2, "--seed", 1, "--debug", "--json")
    assert run.json["games"] == 2
    assert "I hold 3 4 5\n" in run.err


def test_debugging_stops_at_a_breakpoint_and_can_be_left():
    bot = write_bot(f"breakpoint()\n{WEAKEST}")
    process = start_vandsim("simulate", "vandtia", bot, "lowest", "--seed", 1, "--debug")
    status, out, err = finish(process, "p view.rules.pack_size\nq\ny\n")
    assert "(Pdb) 52" in out
    assert status == 1
    assert "Traceback" not in err


def test_in_on_a_set_of_cards_says_what_to_write_with_and_without_debug():
    body, advice = f"if 10 in view.playable: return lay(10)\n{WEAKEST}", "count(cards, rank) > 0"
    assert refusal(body).endswith(f"Write {advice}.")
    with pytest.raises(StrategyError) as caught:
        games_of("bot.py", debug=True)
    assert advice in str(caught.value)


def test_debug_is_suggested_only_where_it_would_help():
    assert "--debug" not in refusal(f"x = view.weakest()\n{WEAKEST}")
    assert "--debug" in refusal(f"x = TABLE[3]\n{WEAKEST}")
