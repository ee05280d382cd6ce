"""Opening a saved run. The result of a kind of run is in `vandsim.reports.<kind>`."""

import importlib
import importlib.util
import re
from pathlib import Path

from vandsim.reports.record import FILE_NAME, MALFORMED, Record, damaged
from vandsim.reports.result import KINDS, Result
from vandsim.sim.text.errors import InputError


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
