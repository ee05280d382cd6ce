"""Writing a file for the user to edit, without harm to one that is there."""

import os
from pathlib import Path

from vandsim.sim.errors import InputError
from vandsim.sim.files import write_atomically


def write_new_file(path: Path, text: str, *, example: str, force: bool) -> None:
    """`example` is a name to suggest if `path` is no name for a file."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Give a file's name, such as {example}.")
        if os.path.lexists(path) and not force:
            raise InputError(f"{path} exists already. Choose another name, or add --force.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        write_atomically(path.resolve(), text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
