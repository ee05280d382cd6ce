"""Opening a saved run."""

import importlib
import importlib.util
from pathlib import Path

from vandsim.reports.runs.record import FILE_NAME, MALFORMED, Record, damaged
from vandsim.reports.runs.result import KINDS, Result
from vandsim.sim.text.errors import InputError

HOMES = {
    "advise": "advice.advise",
    "compare": "compare.result",
    "design": "design.result",
    "keep": "advice.keep",
    "keep-chart": "keep_chart.result",
    "run": "simulate.batch",
    "simulate": "simulate.result",
    "tips": "tips.result",
    "tournament": "tournament",
    "train": "train",
    "tune": "tune",
}
"""The module in `vandsim.reports` that has the result of each kind of run."""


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
    if record.kind in HOMES:
        importlib.import_module(f"vandsim.reports.{HOMES[record.kind]}")
    if record.kind not in KINDS:
        raise InputError(
            f"{folder / FILE_NAME} holds a kind of run, {record.kind!r}, that this vandsim does "
            f"not know. Upgrade to version {record.version} or later to open it."
        )
    return KINDS[record.kind]
