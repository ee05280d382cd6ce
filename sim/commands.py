"""Command lines for a reader to copy."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from vandsim.sim.errors import InputError
from vandsim.sim.options.rulebook import RuleSet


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


def preset_of(rules: RuleSet) -> str | None:
    """The name of the preset that these rules amount to, if there is one."""
    for name in rules.rulebook.presets:
        with suppress(InputError):
            if rules.rulebook.resolve(name, players=rules.players) == rules:
                return name
    return None


def rule_flags(rules: RuleSet) -> list[str]:
    """Options that give these rules anywhere, without any file that they were read from."""
    if not (differences := rules.differences()):
        return []
    if preset := preset_of(rules):
        return flags({"rules": preset})
    return flags({"rule": [f"{name}={text}" for name, text in differences.items()]})


def rules_name(rules: RuleSet) -> str:
    """To follow "under" in a sentence."""
    if not (differences := rules.differences()):
        return "standard rules"
    if preset := preset_of(rules):
        return f"{preset} rules"
    return f"house rules ({' '.join(f'{name}={text}' for name, text in differences.items())})"
