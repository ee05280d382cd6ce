"""The contract between a study, which knows what to play, and the runner, which knows where."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control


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
