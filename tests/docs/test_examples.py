"""Every command and program in the manual runs as written, in order, from an empty folder.

Only the number of games is changed, after the size that the page asks for has been checked.
"""

import functools
import inspect
import io
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import vandsim
from tests.docs.manual import PAGES, ROOT, blocks
from vandsim.api._inputs import read_size

MOST_GAMES = {
    "advise": 40,
    "compare": 400,
    "design": 2000,
    "keep": 40,
    "keep_chart": 100_000,
    "run": 200,
    "simulate": 200,
    "tips": 3000,
    "tournament": 200,
    "train": 400,
    "tune": 500,
}
START = "python3 scripts/start.py "
NOT_RUN = {
    "python3 scripts/check.py": "It runs these tests.",
    "source .venv/": "It changes the user's shell.",
    "vandsim web": "It serves until it is stopped. Its own tests start it.",
    "dask ": "It needs the user's own machines. tests/sim/running has a cluster on loopback.",
    "vandsim simulate vandtia my_bot.py lowest --games 1e10 --scheduler": "Likewise.",
}
LANGUAGES = {"console", "python", "toml", "text", "json", "mermaid"}


def shrunk(study, most):
    @functools.wraps(study)
    def small(*arguments, games=None, **options):
        asked = read_size(games, options.pop("precision", None)).games
        return study(*arguments, games=min(asked or most, most), **options)

    return small


@pytest.fixture
def small_studies(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())  # `play` deals, asks, and is left
    monkeypatch.setattr("vandsim.sim.studies.review.EFFORT", 1)
    for name, most in MOST_GAMES.items():
        study = getattr(vandsim, name)
        monkeypatch.setattr(inspect.getmodule(study), name, shrunk(study, most))


def run_command(command, cli):
    if command.startswith(tuple(NOT_RUN)):
        return
    program, *arguments = shlex.split(command.replace(START, "vandsim "), comments=True)
    assert program == "vandsim", f"Cannot run {command!r}: list it in NOT_RUN, with the reason."
    ended = cli(*arguments)
    assert ended.status == 0, f"{command}\n{ended.err}"
    assert ended.out or ended.err, command


def run_program(page, block, names):
    """Returns the names that the page's next program starts with."""
    program = Path(f"{page.stem.replace('-', '_')}_md_line_{block.line}.py").resolve()
    program.write_text(block.text, "utf-8")
    if "__main__" not in block.text:
        return runpy.run_path(str(program), names)
    subprocess.run([sys.executable, program], check=True, timeout=600)
    return names


@pytest.mark.usefixtures("small_studies")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_as_written(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page):
        assert block.language in LANGUAGES, f"{page.name}, line {block.line}"
        if block.file_name:
            Path(block.file_name).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file_name).write_text(block.text, "utf-8")
        elif block.language == "python":
            names = run_program(page, block, names)
        for command in block.commands:
            run_command(command, cli)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_escapes_for_want_of_a_prompt(page):
    for block in blocks(page):
        assert bool(block.commands) == (block.language == "console"), f"line {block.line}"
        assert not re.search(r"^vandsim [a-z]", block.text, re.MULTILINE), f"line {block.line}"


def test_whatever_is_not_run_is_still_in_the_manual():
    commands = [command for page in PAGES for block in blocks(page) for command in block.commands]
    assert [start for start in NOT_RUN if not any(c.startswith(start) for c in commands)] == []


def test_ci_runs_the_first_commands_of_the_readme_for_real():
    first = next(block.commands for block in blocks(ROOT / "README.md") if block.commands)
    assert len(first) == 2
    assert set(first) <= set((ROOT / ".ci" / "run").read_text("utf-8").splitlines())
