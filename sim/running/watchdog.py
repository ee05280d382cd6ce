"""Noticing a strategy that never answers."""

import time

from vandsim.sim.engine.job import Control
from vandsim.sim.text.errors import RunError

LONGEST_GAP_SECONDS = 0.25
"""No more is counted between two looks: the whole process may have been suspended."""


class Watchdog:
    """Watches one chunk's progress. It must be asked several times a second."""

    def __init__(self, control: Control, patience: float) -> None:
        self._control = control
        self._patience = patience
        self._progress = control.progress
        self._looked = time.monotonic()
        self._still = 0.0

    def stall(self) -> RunError | None:
        """The task's own account of where it is stuck, once patience has run out."""
        now, progress = time.monotonic(), self._control.progress
        explain = self._control.explain_stall
        if explain is None or progress != self._progress:
            self._still = 0.0
        else:
            self._still += min(now - self._looked, LONGEST_GAP_SECONDS)
        self._looked, self._progress = now, progress
        return explain() if explain and self._still >= self._patience else None
