"""Command lines for a reader to copy."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from vandsim.sim.text.language import language_flags


def command_line(words: Iterable[object]) -> str:
    """The words, quoted for this system's shell. Give a file or a folder as a `Path` if you can.

    A command of vandsim's goes on in the reader's language.
    """
    quote = _quoted_for_windows if os.name == "nt" else shlex.quote
    given = list(words)
    if given[:1] == ["vandsim"] and "--lang" not in given:
        given += language_flags()
    texts: list[str] = []
    for word in given:
        # All of vandsim's own flags have two dashes, and come after its files and folders.
        is_before_flags = given[0] == "vandsim" and not any(t.startswith("--") for t in texts)
        is_path = isinstance(word, os.PathLike) or (is_before_flags and str(word)[:2] != "--")
        texts.append(f"./{word}" if is_path and str(word).startswith("-") else str(word))
    return " ".join(map(quote, texts))


def _quoted_for_windows(word: str) -> str:
    """In quotes unless both cmd and PowerShell take all its characters as they are."""
    if re.fullmatch(r"[\w./:=+\\-]+", word):
        return word
    # A quote is doubled, and so are the backslashes before any quote.
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'


def flags(options: Mapping[str, Any]) -> list[str]:
    """Keywords as options: True is a bare flag, a list repeats, and None or False is left out."""
    words = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not None and each is not False:
                words += [flag] if each is True else [flag, str(each)]
    return words
