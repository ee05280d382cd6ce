"""Opening a saved run."""

from vandsim.api._inputs import Folder, read_folder
from vandsim.reports.record import FILE_NAME
from vandsim.reports.result import Result
from vandsim.reports.saving import REPORT, read_result


def load(folder: Folder) -> Result:
    """The result that was saved in `folder`. No game is played, and no strategy's code is run.

    Raises:
        InputError: The folder holds no run, a damaged one, or one from a newer vandsim.
    """
    path = read_folder(folder)
    return read_result(path.parent if path.name in (FILE_NAME, REPORT) else path)
