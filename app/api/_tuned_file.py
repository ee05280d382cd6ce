"""Writing a tuned strategy to a file of its own, without losing it or anything else."""

import tempfile
from pathlib import Path

from vandsim.api._inputs import Folder
from vandsim.api._run import UnsavedError
from vandsim.reports.tune import TuningResult
from vandsim.reports.tune.strategy_file import tuned_file
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import write_atomically


def names_a_file(out: Folder | None) -> bool:
    return str(out).lower().endswith(".toml")


def check_writable(file: Path, *, force: bool) -> None:
    """Before the run. Nothing is left behind, and missing folders are made only afterwards."""
    try:
        if file.is_dir():
            raise InputError(f"{file} is a folder. Choose another name for the tuned strategy.")
        if file.exists() and not force:
            raise InputError(f"{file} exists. Add --force to replace it, or choose another name.")
        nearest = next(folder for folder in file.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(f"Cannot write to {file}: {error.strerror or error}.") from None


def write_tuned(result: TuningResult, file: Path, *, force: bool) -> None:
    try:
        check_writable(file, force=force)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, tuned_file(result, file.parent))
    except InputError as error:
        raise UnsavedError(str(error), result) from None
    except OSError as error:
        raise UnsavedError(f"Could not save {file}: {error.strerror or error}.", result) from None
