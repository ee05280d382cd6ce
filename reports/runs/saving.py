"""Writing a run's folder: its record, and the report that is made from it."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from vandsim.reports.runs.record import FILE_NAME, Record
from vandsim.sim.running.folder import IDENTITY, RunFolder
from vandsim.sim.text.errors import InputError, RunError
from vandsim.sim.text.files import write_atomically

REPORT = "report.html"
LISTING = ".report-files"
"""Names the files made from the record, so that none outlives the run that it shows."""
LISTED_NAME = r"(charts/|tables/)?\w[\w.-]*"


def write_record(record: Record, folder: Path) -> None:
    """Write `run.json`, and remove the report of any run that it replaces."""
    with _writing(folder):
        is_listed = (folder / LISTING).exists() or not (folder / FILE_NAME).exists()
        write_atomically(folder / FILE_NAME, record.text())
        for path in report_paths(folder):
            path.unlink(missing_ok=True)
        if is_listed:
            write_atomically(folder / LISTING, "")


def write_report(files: Mapping[str, bytes | str], folder: Path, force: bool) -> None:
    """`files` are those of `Result.report_files`. Only `force` lets them replace the user's own."""
    with _writing(folder):
        made = set(report_paths(folder))
        is_listed = (folder / LISTING).exists()  # a copy of a folder may lack its hidden files
        for path in (folder / name for name in files):
            if is_listed and path not in made and os.path.lexists(path) and not force:
                raise RunError(f"{path} is not from this run. Move it away, or add --force.")
        for path in made - {folder / name for name in files}:  # as in another language
            path.unlink(missing_ok=True)
        write_atomically(folder / LISTING, "\n".join(files))
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            write_atomically(folder / name, content)


@contextmanager
def folder_holding(record: Record, folder: Path, *, force: bool) -> Iterator[None]:
    """Lock `folder`, and put `record` in it unless it is there already."""
    there_already = False
    with suppress(InputError):
        there_already = Record.read(folder) == record
    with RunFolder(folder, {}, force=force or there_already) as claimed:
        if not there_already:
            write_record(record, folder)
            claimed.checkpoint.erase()
            (folder / IDENTITY).unlink(missing_ok=True)
        yield


def report_paths(folder: Path) -> list[Path]:
    """The files that were made from the record in `folder`."""
    try:
        names = (folder / LISTING).read_text("utf-8", "replace").splitlines()
    except OSError:
        return []
    paths = [folder / name for name in names if re.fullmatch(LISTED_NAME, name)]
    inside = (path for path in paths if path.parent.resolve().is_relative_to(folder.resolve()))
    return [path for path in inside if path != folder / FILE_NAME]


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"Could not save to {folder}: {error.strerror or error}.") from None
