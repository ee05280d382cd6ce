"""Tuned strategies' files, as `tune` writes them and as people edit them."""

import ntpath
import tomllib
from pathlib import Path

import pytest

from vandsim.api.lineup import load_players
from vandsim.sim.games.registry import find_game
from vandsim.sim.players import tuned
from vandsim.sim.text.errors import InputError

FILES = Path(__file__).parent / "tuned_files"
GAME = find_game("vandtia")


def read(tmp_path, text):
    (tmp_path / "t.toml").write_text(text, "utf-8")
    return tuned.read_tuned(tmp_path / "t.toml", GAME)


def test_a_file_of_the_first_format_still_opens():
    (player,) = load_players(GAME, FILES / "format_1.toml")
    assert Path(player.name) == FILES / "thrifty.py"
    expected = tomllib.loads((FILES / "format_1.toml").read_text("utf-8"))["parameters"]
    assert dict(player.parameters) == expected | {"mistakes": 0, "head_start": 0}


def test_paths_lead_from_the_file_with_either_slash(tmp_path):
    found = read(tmp_path, r"Strategy = 'bots\a.py:swap=b.py'")
    assert found.strategy == f"{tmp_path / 'bots' / 'a.py'}:swap={tmp_path / 'b.py'}"


def test_a_strategy_on_another_drive_is_named_in_full(tmp_path, monkeypatch):
    monkeypatch.setattr(tuned.os.path, "relpath", lambda *_: ntpath.relpath("D:/a.py", "C:/"))
    file = tmp_path.resolve() / "a.py"
    assert tuned.seen_from(tmp_path / "out", str(file)) == file.as_posix()


def test_odd_names_survive_writing():
    written = tuned.Tuned('Åsa\'s "bot".py', {"försiktig": 1e-07, "hoard": True, "n": -3})
    data = tomllib.loads(tuned.tuned_text("vandtia", written, ["word " * 50], {"n": "was 1"}, "x"))
    assert (data["format"], data["strategy"], data["parameters"]) == (1, *written)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('stratgy = "lowest"', "Did you mean strategy?"),
        ('strategy = "lowest"\n[paramters]', "Did you mean parameters?"),
        ('strategy = "lowest"\nmistakes = 0.1', r"below \[parameters\]"),
        ('strategy = "lowest"\nparameters = 1', r"below \[parameters\]"),
        ('strategy = "lowest"\nStrategy = "random"', "twice"),
        ('format = 2\nstrategy = "lowest"\nnew = 1', "Upgrade"),
        ('format = "one"\nstrategy = "lowest"', "format must be 1"),
        ('game = "vandatta"\nstrategy = "random"', "tuned for Vändåtta"),
        ('strategy = "t.toml"', "not a .toml"),
        ('strategy = "lowest:swap=t.toml"', "not a .toml"),
        ("", "needs a line"),
    ],
)
def test_faulty_files_are_refused(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, text)
