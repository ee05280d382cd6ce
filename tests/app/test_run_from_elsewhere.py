"""A run that was saved on another machine, whose paths mean something else here."""

import json
from pathlib import Path

import pytest

import vandsim
from tests.sim.players.bots import WEAKEST, write_bot
from vandsim.reports.runs.record import checksum
from vandsim.sim.options.code import Code


@pytest.fixture
def saved_as(tmp_path, monkeypatch):
    """Saves a run of bots/bot.py, as if its user had called it otherwise. Returns one game."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setattr("vandsim.api._run.write_report", lambda *_: None)

    def save(name, path):
        players = [write_bot(WEAKEST, "bots/bot.py"), "random"]
        vandsim.simulate("vandtia", players, games=10, seed=1, out="run")
        row, file = vandsim.replay("run", game=7).row, Path("run/run.json")
        record = json.loads(file.read_bytes())
        record["strategies"][0] |= {"name": name, "path": path}
        file.write_text(json.dumps(record | {"checksum": checksum(record)}), "utf-8")
        return row

    return save


@pytest.mark.parametrize("name", [r"bots\bot.py", r".\bots\bot.py", r"~\bots\bot.py"])
def test_a_file_named_on_windows_is_found(saved_as, name):
    row = saved_as(name, r"C:\Users\Åsa\bots\bot.py")
    assert vandsim.replay("run", game=7).row == row


def test_a_file_in_an_unknown_users_home_is_asked_for(saved_as):
    row = saved_as("~no-such-user/bot.py", "/home/no-such-user/bot.py")
    with pytest.raises(vandsim.InputError, match="Name the same strategy"):
        vandsim.replay("run", game=7)
    assert vandsim.replay("run", game=7, stored_source=True).row == row


@pytest.mark.parametrize(
    "words",
    [
        "simulate vandtia ~no-such-user/bot.py random",
        "simulate vandtia ~no-such-user/bot.toml random",
        "simulate vandtia ~no-such-user/bot.npz random",
        "simulate vandtia --rule-code ~no-such-user/ours.py",
        "rules vandtia --write ~no-such-user/ours.toml",
        "strategies vandtia --write ~no-such-user/bot.py",
    ],
)
def test_a_command_from_an_unknown_users_machine_is_refused(cli, words):
    assert "no-such-user" in cli(*words.split()).refusal


def test_a_rule_sheet_leaves_out_the_folders_of_windows():
    name = r"C:\Users\Åsa\ours.py"
    code = Code({"name": name, "path": name, "fingerprint": "", "summaries": {"fits": ""}})
    (sentence,) = code.sentences()
    assert "ours.py" in sentence
    assert "Users" not in sentence
