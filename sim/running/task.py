"""The contract between a study, which knows what to play, and the runner, which knows where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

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


TICK_SECONDS = 0.05
"""The longest that a runner waits before it looks for Ctrl-C again."""

Rows = dict[str, NDArray[Any]]
T = TypeVar("T")


@dataclass
class Played:
    """What came of one job's deals, and the time that they took."""

    counts: Counts = field(default_factory=Counts)
    rows: list[Rows] = field(default_factory=list)
    seconds: float = 0.0


class Job(Generic[T]):
    """Work that is going on elsewhere. The first outcome that it is given stands."""

    def __init__(self, stop: Callable[[], object]) -> None:
        self.stop = stop
        self._outcomes: list[T | BaseException] = []

    def settle(self, outcome: T | BaseException) -> None:
        self._outcomes.append(outcome)

    @property
    def done(self) -> bool:
        return bool(self._outcomes)

    @property
    def failed(self) -> bool:
        return self.done and isinstance(self._outcomes[0], BaseException)

    def result(self) -> T:
        outcome = self._outcomes[0]
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome


class Crew(Protocol):
    """No method blocks for longer than a moment, so that Ctrl-C is always answered."""

    job_seconds: float
    """How long a job should take."""

    @property
    def threads(self) -> int:
        """How many jobs can be played at once, just now."""

    def prepare(self, task: Task, on_compile: Callable[[str], None]) -> Job[None]:
        """Get ready to play `task`. `on_compile` may be called from any thread."""

    def play(self, task: Task, deals: range) -> Job[Played]:
        """Queue deals of the task that was last prepared."""

    def wait(self) -> None:
        """Return when a job has ended, or after a tick."""

    def close(self) -> None:
        """Stop all jobs and let go of threads and connections."""
