"""A table's own rules as code. Each distinct file that is played compiles the whole game."""

import pickle
import shlex
from pathlib import Path

import pytest

import vandsim
from tests.sim.players.bots import finish, start_vandsim
from tests.sim.running.clusters import LoopbackCluster
from vandsim.sim.games.registry import find_game
from vandsim.sim.players.rule_code import RuleCode

NO_QUADS = '''\
import pathlib

pathlib.Path("was_run").touch()


def burns(table, rank, usual):
    """Four of a rank do not burn."""
    return rank == 10
'''
FAULTY = """\
def fits(table, rank, usual):
    while table.rules.turn_limit == 999 and table.top == 9:
        pass
    return usual


def burns(table, rank, usual):
    return usual or (table.rules.turn_limit == 1000 and 1 // (table.run - 3) > 5)
"""
SMALL = {"games": 200, "seed": 1}
SIMULATE = ("simulate", "vandtia", "lowest", "lowest", "--games", 200, "--seed", 1)


def write(text, name="own.py"):
    Path(name).write_text(text, "utf-8")
    return name


def simulate(**options):
    return vandsim.simulate("vandtia", ["lowest", "lowest"], **SMALL | options)


@pytest.fixture(autouse=True)
def _without_reports(monkeypatch):
    monkeypatch.setattr("vandsim.api._run.write_report", lambda *_: None)
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})


@pytest.fixture
def saved():
    result = simulate(rule_code=write(NO_QUADS), out="run")
    Path("was_run").unlink()
    return result


def test_code_that_restates_an_option_gives_its_results(saved):
    assert saved.record.counts == simulate(rule="quads_burn=false").record.counts
    assert saved.record.counts != simulate().record.counts
    assert "own.py" in saved.setting


def test_debugging_plays_the_same_games_as_plain_python(cli):
    write(NO_QUADS.replace("    return", "    print('asked about', rank)\n    return"), "loud.py")
    run = cli(
        *SIMULATE[:4], "--games", 2, "--seed", 1, "--rule-code", "loud.py", "--debug", "--json"
    )
    assert run.json["mean_turns"] == simulate(rule="quads_burn=false", games=2).mean_turns
    assert "asked about 10" in run.err
    assert "cannot use print. Add --debug" in cli(*SIMULATE, "--rule-code", "loud.py").refusal


def test_opening_a_run_does_not_run_its_code(saved):
    result = vandsim.load("run")
    assert "Four of a rank do not burn." in [line.text for line in result.rules.sheet()]
    for rules in (result.rules, result.to_json()["rules"]):
        with pytest.raises(vandsim.InputError, match=r"own\.py is never run unasked"):
            simulate(rules=rules)
    assert not Path("was_run").exists()


def test_commands_run_from_another_folder(saved, cli, monkeypatch):
    row, run = vandsim.replay("run", game=3).row, Path("run").absolute()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert cli("replay", run, "--game", 3, "--json").json["row"] == row
    assert cli(*shlex.split(saved.command)[1:], "--json").json["mean_turns"] == saved.mean_turns


def test_changed_code_is_refused_and_stored_code_runs_only_when_asked(saved, cli):
    row = vandsim.replay("run", game=3).row
    Path("was_run").unlink()
    Path("own.py").rename("moved.py")
    assert "There is no file own.py" in cli("replay", "run", "--game", 3).refusal
    write(NO_QUADS.replace("== 10", "== 9"))
    assert "a change in the code in own.py" in cli("replay", "run", "--game", 3).refusal
    assert not Path("was_run").exists()
    for way in (["--stored-source"], ["--rule-code", "moved.py"]):
        assert cli("replay", "run", "--game", 3, *way, "--json").json["row"] == row


def test_a_run_resumes_with_the_same_code_only(saved):
    write(f"# Ours\n{NO_QUADS}")
    assert not simulate(rule_code="own.py", out="run", resume=True).record.timing[
        "games_per_second"
    ]
    with pytest.raises(vandsim.InputError, match="rule_code was given, now not set"):
        simulate(out="run", resume=True)
    with pytest.raises(vandsim.InputError, match=r"a change in the code in own\.py"):
        simulate(rule_code=write(NO_QUADS.replace("== 10", "== 9")), out="run", resume=True)


def test_a_file_is_a_variant_and_a_batch_file_may_name_one(saved, cli):
    variants = ["own.py", "quads_burn=false"]
    compared = vandsim.compare("vandtia", ["lowest"], players=2, variants=variants, **SMALL)
    for result in (compared.to_json(), cli(*shlex.split(compared.command)[1:], "--json").json):
        turns = [each["mean_turns"] for each in result["variants"]]
        assert turns[-2:] == [saved.mean_turns] * 2
    write('game = "vandtia"\ngames = 200\nseed = 1\nrule_code = "own.py"', "study.toml")
    assert list(vandsim.run("study.toml").record.counts.values()) == [*saved.record.counts.values()]


def test_code_reaches_a_cluster(saved, tmp_path):
    pytest.importorskip("distributed")
    (tmp_path / "elsewhere").mkdir()
    with LoopbackCluster(tmp_path / "elsewhere") as cluster:
        cluster.staff(1)
        there = simulate(rule_code="own.py", scheduler=cluster.address)
    assert there.record.counts == saved.record.counts


def test_it_can_be_pickled_after_it_has_been_used():
    code = RuleCode.read(find_game("vandtia"), write(NO_QUADS))
    assert list(code.functions) == list(pickle.loads(pickle.dumps(code)).functions) == ["burns"]


@pytest.mark.parametrize("debug", [[], ["--debug"]])
def test_an_exception_names_its_line_and_a_command_that_reproduces_it(cli, debug):
    run = cli(*SIMULATE, "--rule-code", write(FAULTY), *debug)
    fault, _, command = run.err[run.err.index("Error: ") :].partition("To see it again: vandsim ")
    assert run.status == 1
    assert fault.startswith(
        "Error: The rule code own.py raised ZeroDivisionError in own.py, line 8"
    )
    again = cli(*shlex.split(command))
    assert (again.status, "The deal" in again.out) == (1, True)
    assert again.err.endswith(fault[fault.index(", line 8") :])


def test_an_endless_loop_is_noticed():
    arguments = [*SIMULATE, "--rule-code", write(FAULTY), "--rule", "turn_limit=999"]
    status, _, err = finish(start_vandsim(*arguments, VANDSIM_PATIENCE=0.5))
    assert status == 1
    assert "The rule code own.py never answered, and seems to be in an endless loop" in err


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "own.py changes no rule of Vändtia: it needs a function called fits or burns."),
        ("def Fits(table, rank, usual): ...", "Fits in own.py is never used. Did you mean fits?"),
        ("fits = True", "fits in own.py must be a function"),
        ("\ndef fits(table, rank): ...", "line 2: fits takes the wrong arguments. Write def fits("),
        (
            "def fits(t, rank, usual):\n    return t.hand",
            "line 2: the table has nothing called hand",
        ),
        ("def fits(t, rank, usual):\n    return t.stock", "Did you mean stock_size?"),
        ("def fits(t, rank, usual):\n    return rank > ACE", "Add the line: from vandsim.strateg"),
        ("import random\ndef fits(t, r, u):\n    return random.random()", "ignores the seed"),
        ("def fits(t, rank, usual):\n    return rank in t.pile", "line 2: `in` cannot look into"),
        ("def fits(t, rank, usual):\n    return 'yes'", "line 1: fits returns text, where True or"),
        ("def fits(t, rank, usual):\n    if usual: return True", "returns nothing on some path"),
    ],
)
def test_a_slip_is_refused_at_its_line(cli, text, complaint):
    run = cli(*SIMULATE, "--rule-code", write(text))
    assert run.status == 2
    assert complaint in run.err.splitlines()[-1]


def test_a_wrong_answer_is_refused_under_debug_too(cli):
    run = cli(*SIMULATE, "--rule-code", write("def fits(t, rank, usual): pass"), "--debug")
    assert run.status == 1
    assert "The rule code own.py failed: fits (line 1) returned None, where True or" in run.err


def test_the_sheet_shows_it_and_a_near_miss_is_warned_of(cli):
    shown = cli("rules", "vandtia", "--rule-code", write(f"{NO_QUADS}\ndef fit(t, r, u): ..."))
    assert "* Four of a rank do not burn." in shown.out
    assert "fit in own.py is never used. Did you mean fits?" in shown.err


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--rules naming.toml", "a rule file can never name code"),
        ("--rule rule_code=own.py", "Give the file with --rule-code"),
        ("--rules own.py", "own.py is code, not a rule file. Give it with --rule-code."),
        ("--rule-code naming.toml", "A preset or a TOML file goes after --rules."),
        ("--rule-code gone.py", "There is no file gone.py"),
    ],
)
def test_code_is_only_taken_where_it_is_asked_for(cli, options, complaint):
    write(f'rule_code = "{write(NO_QUADS)}"', "naming.toml")
    assert complaint in cli(*SIMULATE, *options.split()).refusal
    assert not Path("was_run").exists()


FITS = "def fits(table, {}, usual):\n    return usual\n"


@pytest.mark.parametrize(
    ("game", "code", "sign"),
    [
        ("vandatta", "from vandsim.strategies.vandtia import ACE\n" + FITS.format("r"), "imports"),
        ("vandtia", "from vandsim.strategies import vandatta\n" + FITS.format("c"), "imports"),
        ("vandatta", FITS.format("rank"), "its fits takes a rank"),
        ("vandtia", FITS.format("card"), "its fits takes a card"),
        ("vandatta", FITS.format("card") + "def burns(t, c, u): ...", "it defines burns"),
    ],
)
def test_code_for_the_other_game_is_refused(cli, game, code, sign):
    Path("theirs.py").write_text(code)
    other = "Vändtia" if game == "vandatta" else "Vändåtta"
    refusal = cli("rules", game, "--rule-code", "theirs.py").refusal
    assert f"theirs.py is rule code for {other}" in refusal
    assert sign in refusal


def test_an_import_of_the_games_own_toolkit_outweighs_the_name_of_an_argument(cli):
    Path("ours.py").write_text("import vandsim.strategies.vandtia\n" + FITS.format("card"))
    assert cli("rules", "vandtia", "--rule-code", "ours.py").status == 0
