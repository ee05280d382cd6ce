"""Writing a run's folder, and opening one again."""

import importlib
import importlib.util
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vandsim.reports.charts import picture
from vandsim.reports.record import FILE_NAME, MALFORMED, Record, damaged
from vandsim.reports.result import KINDS, Result
from vandsim.sim.running.folder import IDENTITY, RunFolder
from vandsim.sim.text.errors import InputError, RunError
from vandsim.sim.text.files import write_atomically

REPORT = "report.html"
LISTING = ".report-files"
"""Names the files made from the record, so that none outlives the run that it shows."""
LISTED_NAME = r"(charts/|tables/)?\w[\w.-]*"


def write_record(result: Result, folder: Path) -> None:
    """This comes first, since all the rest can be made again from it."""
    with _writing(folder):
        result.record.write(folder)
        _remove_report(folder)


def write_report(result: Result, folder: Path) -> None:
    files = _report_files(result)
    with _writing(folder):
        write_atomically(folder / LISTING, "\n".join(files))
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            write_atomically(folder / name, content)


def save_copy(result: Result, folder: Path, *, force: bool) -> Path:
    """Save a finished result, or make its report again in the folder that it came from."""
    there_already = _holds(folder, result.record)
    with RunFolder(folder, {}, force=force or there_already) as claimed:
        if not there_already:
            write_record(result, folder)
            claimed.checkpoint.erase()
            (folder / IDENTITY).unlink(missing_ok=True)
        write_report(type(result)(result.record, folder), folder)
    return folder / REPORT


def _holds(folder: Path, record: Record) -> bool:
    with suppress(InputError):
        return Record.read(folder) == record
    return False


def _report_files(result: Result) -> dict[str, bytes | str]:
    from vandsim.reports.pages import report_page

    files: dict[str, bytes | str] = {
        f"tables/{table.name}.csv": table.csv() for table in result.describe_tables()
    }
    drawings = {}
    for chart in result.describe_charts():
        figure = chart.figure()
        files[f"charts/{chart.name}.png"] = picture(figure, "png")
        # Saving has laid it out. Doing that again would take as long as the drawing.
        figure.set_layout_engine("none")
        files[f"charts/{chart.name}.svg"] = drawings[chart.name] = picture(figure, "svg")
    extras = result.describe_files()
    return {**files, **extras, REPORT: report_page(result, drawings, list(extras))}


def _remove_report(folder: Path) -> None:
    with suppress(FileNotFoundError):
        for name in (folder / LISTING).read_text("utf-8", "replace").splitlines():
            inside = (folder / name).parent.resolve().is_relative_to(folder.resolve())
            if re.fullmatch(LISTED_NAME, name) and name != FILE_NAME and inside:
                (folder / name).unlink(missing_ok=True)
        (folder / LISTING).unlink()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"Could not save to {folder}: {error.strerror or error}.") from None


def read_result(folder: Path) -> Result:
    record = Record.read(folder)
    result_class = _result_class(record, folder)
    try:
        result = result_class(record, folder)
        # Whatever is wrong with it should show now, not when the user comes to look.
        result.to_json()
        str(result)
    except InputError as error:
        raise InputError(
            f"Cannot open the run in {folder}, saved by vandsim {record.version}: {error}"
        ) from None
    except MALFORMED:
        raise damaged(folder, f"it is not a whole {record.kind} run") from None
    return result


def _result_class(record: Record, folder: Path) -> type[Result]:
    module = f"{__package__}.{record.kind.replace('-', '_')}"
    if re.fullmatch("[a-z][a-z-]*", record.kind) and importlib.util.find_spec(module):
        importlib.import_module(module)
    if record.kind not in KINDS:
        raise InputError(
            f"{folder / FILE_NAME} holds a kind of run, {record.kind!r}, that this vandsim does "
            f"not know. Upgrade to version {record.version} or later to open it."
        )
    return KINDS[record.kind]
