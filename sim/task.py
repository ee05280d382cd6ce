"""The contract between a study, which knows what to play, and the runner, which knows where."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.counts import Counts
from vandsim.sim.errors import RunError


class StoppedError(Exception):
    """A chunk was abandoned because its `Control` was told to stop."""


class Control:
    """A line to one chunk while it plays: machine code reads and writes these two words."""

    STOP, PROGRESS = 0, 1

    def __init__(self) -> None:
        self.words = np.zeros(34, np.int64)[16:18]  # padded, so that threads share no cache line
        self.explain_stall: Callable[[], RunError] | None = None
        """Set while a strategy is running that may be timed out; describes where it is stuck."""
        self.fine_progress: Callable[[], int] = lambda: 0
        """Changes with each decision, for strategies that are slow without being stuck."""

    def stop(self) -> None:
        self.words[self.STOP] = 1

    @property
    def stopped(self) -> bool:
        return bool(self.words[self.STOP])

    @property
    def progress(self) -> int:
        """Changes many times a second unless a strategy is stuck."""
        return hash((int(self.words[self.PROGRESS]), self.fine_progress()))


@dataclass
class Chunk:
    """What came of playing some consecutive deals."""

    counts: Counts
    rows: dict[str, NDArray[Any]] | None = None
    """Columns with one row per game, if the task saves its games."""


class Task(Protocol):
    """Numbered deals to play. It is picklable, and a deal's result depends on its number alone."""

    @property
    def games_per_deal(self) -> int: ...

    def identity(self) -> dict[str, Any]:
        """Everything that decides the counts, as JSON, under names that a user would know."""

    def prepare(self, on_compile: Callable[[str], None]) -> None:
        """Load the machine code, calling `on_compile` with the name of whatever must be built."""

    def play(self, deals: range, control: Control) -> Chunk:
        """Play `deals`, releasing the GIL. Several threads may do so at once."""
