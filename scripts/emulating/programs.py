"""Running other programs, and saying plainly why a check has failed."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

LONGEST_SECONDS = 3600
SHOWN_CHARACTERS = 3000


class CheckError(Exception):
    """A check has failed, or cannot be made here."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckError(otherwise)


def installed(program: str, package: str) -> str:
    """The path of `program`. `package` says where to get it."""
    if path := shutil.which(program):
        return path
    raise CheckError(f"{program} is not on PATH. Install {package}.")


def run(
    *command: object, cwd: Path | None = None, variables: Mapping[str, str] | None = None
) -> str:
    """The output of a command that must succeed, with `variables` added to the environment."""
    words = [str(word) for word in command]
    ended = subprocess.run(
        words,
        cwd=cwd,
        env=_environment(variables or {}),
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=LONGEST_SECONDS,
        check=False,
    )
    output = (ended.stdout + ended.stderr)[-SHOWN_CHARACTERS:]
    expect(ended.returncode == 0, f"{' '.join(words)} gave {ended.returncode}:\n{output}")
    return ended.stdout


def start(*command: object, cwd: Path, variables: Mapping[str, str]) -> subprocess.Popen[str]:
    """Start a command in a process group of its own. Under Wine, its streams must be pipes."""
    return subprocess.Popen(
        [str(word) for word in command],
        cwd=cwd,
        env=_environment(variables),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        process_group=0,
    )


def _environment(variables: Mapping[str, str]) -> dict[str, str]:
    """Wine reads file names by the locale. Without bytecode, each start is slow under qemu."""
    usual = {"LANGUAGE": "en", "LC_ALL": "C.UTF-8", "PYTHONDONTWRITEBYTECODE": ""}
    return {**os.environ, **usual, **variables}
