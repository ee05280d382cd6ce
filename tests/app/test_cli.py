"""The command line as a whole, whichever commands it has."""

import ast
import io
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

import vandsim
from vandsim.cli import _progress, group, run_to_exit_status
from vandsim.cli._terminal import console
from vandsim.sim.text.errors import InputError, RunError, StrategyError

COMMANDS = group.list_commands(click.Context(group))


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "vandsim", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numba", "numpy", "pandas", "matplotlib", "pyarrow", "dask", "cma"}
    assert all(f"\n  {name} " in done.stdout for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_examples(cli, name):
    ended = cli(name, "--help")
    assert ended.status == 0
    assert f"vandsim {name}" in ended.out.split("Examples:")[1]


def test_no_command_gives_the_help(cli):
    assert cli() == cli("--help")
    assert "Examples:" in cli().out


def test_version(cli):
    assert cli("--version") == (0, f"vandsim {version('vandsim')}\n", "")
    assert vandsim.__version__ == version("vandsim")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulat"], "Did you mean simulate?"),
        (["_options"], "no command"),
        (["--frobnicate"], "vandsim --help"),
        (["simulate"], "GAME"),
        (["simulate", "vandtia", "--gmes", "5"], "--games"),
        (["simulate", "vandtia", "--games"], "requires an argument"),
        (["simulate", "vandtia", "--players", "two"], "vandsim simulate --help"),
    ],
)
def test_mistyped_commands_get_one_line(cli, arguments, words):
    assert words in cli(*arguments).refusal


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (InputError("Bad [x]."), 2, "Error: Bad [x].\n"),
        (RunError("Lost."), 1, "Error: Lost.\n"),
        (StrategyError("Stuck."), 1, "Error: Stuck.\n"),
        (OSError(28, "No space left", "a.txt"), 1, "Error: No space left: a.txt.\n"),
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
    ],
)
def test_exit_statuses(capsys, error, status, message):
    def command():
        raise error

    assert run_to_exit_status(command) == status
    assert capsys.readouterr() == ("", message)


@pytest.mark.parametrize("arguments", [["--help"], ["rules", "vandtia"]])
def test_a_closed_pipe_is_met_in_silence(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "vandsim", *arguments]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("before", "typed", "offered"),
    [
        ([], "simu", ["simulate"]),
        (["simulate"], "vand", ["vandatta", "vandtia"]),
        (["simulate", "vandatta", "--rules"], "cra", ["crazy-eights"]),
        (["simulate", "vandtia", "--rules"], "swe", ["swedish"]),
        (["simulate", "vandtia", "--rule"], "chance_card=w", ["chance_card=when_stuck"]),
    ],
)
def test_completion(before, typed, offered):
    found = ShellComplete(group, {}, "vandsim", "_VANDSIM_COMPLETE").get_completions(before, typed)
    assert [item.value for item in found] == offered


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_long_runs(monkeypatch, terminal):
    stream, clock = io.StringIO(), [100.0]
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(_progress, "monotonic", lambda: clock[0])
    progress = _progress.TerminalProgress(console(stderr=True))
    progress.started("Playing [red]", 1_000_000)
    progress.advanced(100_000)
    assert stream.getvalue() == ""
    clock[0] += 20
    progress.advanced(500_000)
    progress.compiling("my_bot.py")
    progress.compiling("my_bot.py")
    progress.close()
    assert stream.getvalue().count("Compiling") == 1
    for words in ("Playing [red]", "50%", "about 25 seconds left", "Compiling my_bot.py"):
        assert words in stream.getvalue()
    assert ("\x1b" in stream.getvalue()) is terminal


def test_type_checkers_see_the_names_that_python_does():
    tree = ast.parse(Path(vandsim.__file__).read_text("utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    typed = {name.asname for node in imports for name in node.names} - {None}
    assert typed == set(vandsim.__all__)
    assert [getattr(vandsim, name).__name__ for name in vandsim.__all__] == vandsim.__all__


def test_no_command_has_its_summary_cut_short(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "..." not in cli("--help").out.partition("Commands:")[2]


def test_leaving_does_not_wait_for_the_garbage_collector():
    report = "import atexit, gc; atexit.register(lambda: print(gc.get_freeze_count() > 0))"
    code = f"{report}; from vandsim.cli import main; main(['--version'])"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert ended.stdout.split()[-1] == b"True"
