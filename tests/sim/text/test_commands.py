import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest

from vandsim.sim.text import commands
from vandsim.sim.text.commands import command_line


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        (["vandsim", "replay", "-y", "--seed", -5], "vandsim replay ./-y --seed -5"),
        (["vandsim", "report", Path("--y")], "vandsim report ./--y"),
        (["vandsim", "simulate", "vandtia", "-a.py:n=1"], "vandsim simulate vandtia ./-a.py:n=1"),
        (["python", "-m", "pip"], "python -m pip"),
    ],
)
def test_a_file_is_never_printed_as_a_flag(words, printed):
    assert shlex.split(command_line(words)) == printed.split()


@pytest.mark.parametrize(
    ("word", "printed"),
    [
        (r"C:\spel\vändtia.toml", r"C:\spel\vändtia.toml"),
        *((word, f'"{word}"') for word in ("", "a b", "a&b", "a|b", "(a)", "a^b", "2,10", "a;b")),
        ("a&b\\", '"a&b\\\\"'),
        ('a"&b', '"a""&b"'),
    ],
)
def test_windows_quotes_whatever_its_shells_act_on(monkeypatch, word, printed):
    monkeypatch.setattr(commands, "os", SimpleNamespace(name="nt", PathLike=Path))
    assert command_line(["vandsim", word]) == f"vandsim {printed}"
