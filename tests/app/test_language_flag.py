"""`--lang` and `lang=`, with a made-up catalogue that marks whatever is translated."""

import gettext
from pathlib import Path

import pytest

import vandsim
from vandsim.cli import group
from vandsim.reports.simulate.result import SimulationResult
from vandsim.sim.text import language

MARK = "på svenska"
RUN = ["simulate", "vandtia", "lowest", "random", "--games", "200", "--seed", "1"]
REPLAY = ["replay", "vandtia", "lowest", "random", "--seed", "1", "--game", "0"]


class Marking(gettext.NullTranslations):
    def gettext(self, message):
        return f"{MARK} {message}"


@pytest.fixture(autouse=True)
def catalogue(monkeypatch, tmp_path):
    catalogues = {"en": gettext.NullTranslations(), "sv": Marking()}
    monkeypatch.setattr(language, "_catalogue", catalogues.get)
    monkeypatch.setattr(SimulationResult, "describe_charts", lambda _: [])
    monkeypatch.chdir(tmp_path)


def translated_files(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return [path.name for path in files if b"svenska" in path.read_bytes()]


def test_every_command_that_people_read_takes_it():
    for name in set(group.list_commands(None)) - {"strategies"}:
        assert any("--lang" in each.opts for each in group.get_command(None, name).params), name


@pytest.mark.parametrize("command", [RUN, REPLAY, ["rules", "vandtia"]])
def test_it_follows_the_flag_or_else_the_locale_but_json_does_not(cli, monkeypatch, command):
    english = cli(*command, "--json").json | {"timing": None}
    assert MARK not in cli(*command).out
    assert MARK in cli(*command, "--lang", "sv").out
    monkeypatch.setenv("LANGUAGE", "sv_SE")
    assert MARK in cli(*command).out
    assert MARK not in cli(*command, "--lang", "en").out
    assert cli(*command, "--lang", "sv", "--json").json | {"timing": None} == english
    assert "en or sv" in cli(*command, "--lang", "xx").refusal


def test_only_the_report_is_saved_in_it_and_can_be_redrawn(cli):
    cli(*RUN, "--lang", "sv", "--out", "run", "--json")
    assert translated_files("run") == ["report.html"]
    assert MARK not in cli("report", "run").out
    assert translated_files("run") == []
    assert MARK in cli("report", "run", "--lang", "sv").out
    assert translated_files("run") == ["report.html"]


def test_a_result_keeps_its_language():
    result = vandsim.simulate("vandtia", ["lowest", "random"], games=200, lang="sv", out="run")
    assert MARK in str(result)
    assert MARK not in str(result.to_json())
    assert MARK not in str(vandsim.load("run"))
    assert MARK in str(vandsim.load("run", lang="sv"))
