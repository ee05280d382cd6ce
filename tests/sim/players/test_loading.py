"""Users' strategies, from files and from Python."""

import functools
import pickle
import re
from pathlib import Path

import numba
import numpy as np
import pytest

import vandsim
from tests.sim.players.bots import STRONGEST, WEAKEST, games_of, match_of, write_bot
from vandsim.api.lineup import line_up
from vandsim.sim.games.registry import find_game
from vandsim.sim.text.errors import InputError
from vandsim.strategies.vandtia import count, lay

LOWEST = """rank = view.weakest(view.playable)
return lay(rank, 1 if view.is_special(rank) else count(view.playable, rank))"""
EITHER = "return lay(view.strongest(view.playable) if bold else view.weakest(view.playable))"
BOLD = False
WEIGHTS = np.zeros(1)


def player(strategy, game="vandtia", **options):
    return match_of(strategy, game, **options).players[0]


@pytest.fixture
def weakest():
    return games_of(write_bot(WEAKEST, "weakest.py"))


@pytest.fixture
def strongest(weakest):
    games = games_of(write_bot(STRONGEST, "strongest.py"))
    assert games != weakest
    return games


def test_decisions_that_are_left_out_fall_back_to_the_reference():
    rules = {"swap_stacking": "own", "chance_card": "when_stuck", "pickup_takes_face_up": True}
    assert games_of(write_bot(LOWEST), **rules) == games_of("lowest", **rules)
    Path("swap.py").write_text("def swap(view):\n    return view.face_up\n")
    assert games_of("swap.py") == games_of("lowest:swap=random") != games_of("lowest")


def test_debugging_plays_the_same_games_under_the_same_fingerprint():
    bot = write_bot("return lay(nth_rank(view.playable, view.random_below(1)))") + ":mistakes=0.3"
    assert games_of(bot, deals=3, debug=True) == games_of(bot, deals=3)
    assert player(bot, debug=True).fingerprint == player(bot).fingerprint


@pytest.mark.parametrize("head", ["view, bold=False", "view, *, bold=False"])
def test_parameters_reach_the_function(head, weakest, strongest):
    bot = write_bot(EITHER, head=head)
    assert (games_of(bot), games_of(f"{bot}:bold=yes")) == (weakest, strongest)


def test_every_strategy_takes_mistakes_and_forget():
    assert games_of(write_bot(LOWEST) + ":mistakes=0.2") == games_of("lowest:mistakes=0.2")
    assert games_of("lowest:mistakes=0.2") != games_of("lowest")
    Path("greedy.py").write_text("from vandsim.strategies.vandatta.greedy import play\n")
    forgetful = games_of("greedy.py:forget=0.5", "vandatta")
    assert forgetful == games_of("greedy:forget=0.5", "vandatta") != games_of("greedy", "vandatta")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("cauton=2", "no parameter called 'cauton'. Did you mean caution?"),
        ("caution=1.5", "must be a whole number like its default"),
        ("caution=9", "must be from 0 to 5, not 9"),
        ("caution", "is not NAME=VALUE"),
        ("mistakes=2", "must be from 0 to 1"),
        ("mistakes=nan", "must be a number"),
        ("forget=0.1", "no parameter called 'forget'"),
    ],
)
def test_bad_parameters_are_refused(settings, complaint):
    write_bot(WEAKEST, head="view, caution=1", rest="RANGES = {'caution': (0, 5)}")
    with pytest.raises(InputError, match=re.escape(complaint)):
        player(f"bot.py:{settings}")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("", "bot.py makes no decision in Vändtia: it needs a function called play, swap"),
        ("x = 1\ndef play(view)\n", "bot.py, line 2: expected ':'"),
        ("\nimport no_such_thing", "bot.py, line 2: ModuleNotFoundError"),
        ("import sys\nsys.exit()", "bot.py, line 2: SystemExit"),
        ("play = 3", "play in bot.py must be a function"),
        ("def play(): ...", "line 1: play must take the view"),
        ("def play(view, x): ...", "line 1: the parameter x needs a number"),
        ("def play(view, mistakes=0): ...", "cannot call a parameter mistakes"),
        ("def play(view, x=1): ...\ndef swap(view, x=2): ...", "two defaults"),
        ("def play(view, x=1): ...\nRANGES = {'x': (2, 3)}", "RANGES in bot.py"),
        ("def play(view, x=1): ...\nRANGES = {'y': (0, 3)}", "RANGES in bot.py"),
        ("def play(view): view.play_out\nPLAY_OUT = 'lowest'", "must name two built-in"),
    ],
)
def test_files_that_are_no_strategy_are_refused(source, complaint):
    Path("bot.py").write_text(source)
    with pytest.raises(InputError, match=re.escape(complaint)):
        player("bot.py")


@pytest.mark.parametrize(
    ("encoding", "cookie", "newline"),
    [
        ("utf-8", "", "\n"),
        ("utf-8-sig", "", "\r\n"),
        ("utf-16", "", "\r\n"),
        ("cp1252", "", "\r\n"),
        ("mac-roman", "# Vändtia, coding: mac-roman\n", "\n"),
        ("cp850", "#!/usr/bin/env python\n# -*- coding: cp850 -*-\n", "\r\n"),
    ],
)
def test_files_are_read_as_they_were_saved(encoding, cookie, newline):
    source = f"{cookie}def play(view, tålamod=1):\n    return 0\n"
    Path("bot.py").write_text(source, encoding, newline=newline)
    assert player("bot.py").parameters["tålamod"] == 1


@pytest.mark.parametrize(
    ("helper", "statement", "call"),
    [
        ("helpers.py", "import helpers", "helpers.pick"),
        ("helpers.py", "from helpers import pick", "pick"),
        ("helpers.py", "from . import helpers", "helpers.pick"),
        ("tools/ranks.py", "import tools.ranks", "tools.ranks.pick"),
        ("tools/__init__.py", "from tools import pick", "pick"),
    ],
)
def test_modules_beside_a_file_are_imported_and_recorded(helper, statement, call, strongest):
    bot = write_bot(f"return lay({call}(view))", "bots/bot.py", rest=statement)
    Path("bots/tools").mkdir()
    Path("bots", helper).write_text("def pick(view):\n    return view.strongest(view.playable)\n")
    assert games_of(bot) == strongest
    assert list(player(bot).to_json()["sources"]) == ["bot.py", helper]


def test_a_fingerprint_follows_code_and_loaded_weights_but_not_names_or_comments():
    rest = "import numpy\nW = numpy.loadtxt('weights.txt')"
    Path("weights.txt").write_text("1 1")
    first = player(write_bot("return lay(3, W[0])", rest=rest)).fingerprint
    tidied = write_bot('"""Threes."""\nreturn lay(3,  W[0])  # always', "other.py", rest=rest)
    assert player(tidied).fingerprint == first
    assert player("bot.py:mistakes=0.1").fingerprint != first
    assert player(write_bot("return lay(4, W[0])", "other.py", rest=rest)).fingerprint != first
    Path("weights.txt").write_text("2 1")
    assert player("bot.py").fingerprint != first


def test_a_worker_refuses_a_file_that_gives_other_values_there(monkeypatch):
    Path("weights.txt").write_text("1 1")
    write_bot("return lay(3, W[0])", rest="import numpy\nW = numpy.loadtxt('weights.txt')")
    sent = pickle.dumps(player("bot.py"))
    monkeypatch.setattr("vandsim.sim.players.files._namespaces", {})
    Path("weights.txt").write_text("2 1")
    with pytest.raises(InputError, match="other values on a worker"):
        pickle.loads(sent).decider("play")


def by_global(view):
    return lay(view.strongest(view.playable) if is_bold() else view.weakest(view.playable))


def is_bold():
    return BOLD or WEIGHTS[0] > 0


def by_closure(bold):
    def play(view):
        return lay(view.strongest(view.playable) if bold else view.weakest(view.playable))

    return play


def by_parameter(view, bold=False):
    return lay(view.strongest(view.playable) if bold else view.weakest(view.playable))


def test_changed_globals_take_effect(monkeypatch, weakest, strongest):
    assert games_of(by_global) == weakest
    monkeypatch.setitem(globals(), "BOLD", True)
    assert games_of(by_global) == strongest
    monkeypatch.setitem(globals(), "BOLD", False)
    monkeypatch.setitem(globals(), "WEIGHTS", np.zeros(1))
    loaded = player(by_global)
    WEIGHTS[0] = 1
    assert (games_of(loaded), games_of(by_global)) == (weakest, strongest)


def test_closures_partials_mappings_and_numba_functions_are_strategies(weakest, strongest):
    assert (games_of(by_closure(False)), games_of(by_closure(True))) == (weakest, strongest)
    assert games_of(functools.partial(by_parameter, bold=True)) == strongest
    assert games_of({"play": by_parameter, "name": "mine"}) == weakest
    assert games_of(numba.njit(by_parameter)) == weakest


def test_a_function_that_was_typed_at_a_prompt_needs_no_source():
    scope = {"lay": lay, "count": count, "__name__": "__main__"}
    exec("def play(view):\n    " + LOWEST.replace("\n", "\n    "), scope)
    assert games_of(scope["play"]) == games_of("lowest")


def test_functions_of_one_name_are_told_apart():
    timid = by_closure(False)
    seated = line_up(find_game("vandtia"), [timid, by_closure(True), timid, by_closure(False)])
    assert [each.label for each in seated] == ["play", "play (2)", "play", "play"]
    result = vandsim.simulate("vandtia", [timid, by_closure(True)], games=200, seed=1)
    assert "play (2)" in result.headline


def test_debugging_leaves_the_players_of_play_outs_as_they_are():
    bot = write_bot(WEAKEST) + ":play=search"
    plain, debugged = player(bot), player(bot, debug=True)
    for each in (plain, debugged):
        assert [other.name for other in each.rollout_players] == ["distracted"] * 2
    assert plain.fingerprint == debugged.fingerprint


@pytest.mark.parametrize(
    ("rest", "warning"),
    [
        ("def Swap(view): ...", "Swap in bot.py is never used. Did you mean swap?"),
        ("def swop(view): ...", "Did you mean swap?"),
        ("def choose_swap(view): ...", "Did you mean swap?"),
        ("Ranges = {}", "Did you mean RANGES?"),
    ],
)
def test_a_name_that_is_nearly_a_decisions_is_warned_of(rest, warning):
    with pytest.warns(vandsim.RuleWarning, match=re.escape(warning)):
        player(write_bot(WEAKEST, rest=rest))


@pytest.mark.parametrize("rest", ["def follow(view, rank): ...", "follow = 3"])
def test_a_helper_with_the_name_of_a_decision_is_told_to_take_another(rest):
    with pytest.raises(InputError, match="follow is the name of a decision"):
        player(write_bot(WEAKEST, rest=rest))


def test_a_near_miss_is_warned_of_from_python_and_named_in_a_refusal():
    def Swap(view): ...

    with pytest.warns(vandsim.RuleWarning, match="Swap is taken as play. Did you mean swap"):
        player(Swap)
    Path("bot.py").write_text("def Play(view): ...")
    with pytest.raises(InputError, match=r"makes no decision.*Did you mean play\?"):
        player("bot.py")


def test_a_parameter_may_have_the_name_of_a_decision():
    bot = write_bot(WEAKEST, head="view, follow=1")
    assert player(f"{bot}:follow=2").parameters["follow"] == 2
    assert "follow" in player(write_bot(WEAKEST, rest="def follow(view): ...")).decisions


def test_a_player_knows_every_path_that_it_came_from():
    write_bot(WEAKEST, "bots/bot.py", rest="import helper")
    Path("bots/helper.py").touch()
    Path("tuned.toml").write_text('strategy = "bots/bot.py"')
    found = player("lowest:play=tuned.toml")
    names = ["bots/bot.py", "bots/helper.py", "tuned.toml"]
    assert found.paths == [Path(name).absolute() for name in names]
    assert found.portable_label == f"lowest:play={Path('tuned.toml').absolute()}"


def test_a_head_start_of_0_changes_neither_label_nor_fingerprint():
    usual, ahead = player("lowest"), player("lowest:head_start=2")
    assert (usual.head_start, ahead.head_start) == (0, 2)
    assert usual.with_parameters({"head_start": 0}).label == "lowest"
    assert usual.fingerprint == player("lowest:head_start=0").fingerprint != ahead.fingerprint
