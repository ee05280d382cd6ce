import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest

from vandsim.sim.text import commands
from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import StrategyError
from vandsim.sim.text.language import as_data, in_language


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


@pytest.mark.parametrize(
    ("locale", "language", "flag"),
    [
        ("en", "en", ""),
        ("en", "sv", " --lang sv"),
        ("sv", "sv", " --lang sv"),
        ("sv", "en", " --lang en"),
    ],
)
def test_a_command_goes_on_in_the_readers_language(monkeypatch, locale, language, flag):
    monkeypatch.setenv("LANGUAGE", locale)
    fault = StrategyError("It failed.").reproduced_by(command_line(["vandsim", "replay"]))
    with in_language(language):
        assert command_line(["vandsim", "rules"]) == f"vandsim rules{flag}"
        assert command_line(["pip", "install"]) == "pip install"
        assert str(fault.reproduced_by(command_line(["vandsim", "tune"]))).endswith(f"replay{flag}")
        with as_data():
            assert command_line(["vandsim", "rules"]) == "vandsim rules"
