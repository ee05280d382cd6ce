"""Command lines for a reader to copy."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from typing import Any


def command_line(words: Iterable[object]) -> str:
    """Quoted for this system's shell."""
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def flags(options: Mapping[str, Any]) -> list[str]:
    """Keywords as options: True is a bare flag, a list repeats, and None or False is left out."""
    words = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not None and each is not False:
                words += [flag] if each is True else [flag, str(each)]
    return words
