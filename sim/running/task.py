"""The runner's two interfaces: a `Task` is what to play, and an `Executor` is where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control

TICK_SECONDS = 0.05
"""The longest that a runner waits before it looks for Ctrl-C again."""

Rows = dict[str, Any]
"""Columns of equal length, as numpy or Arrow arrays."""
GAMES, MOVES = "games", "moves"
"""The kinds of rows, and the names of their folders."""
T = TypeVar("T")


@dataclass
class Chunk:
    """What came of playing some consecutive deals. It has rows of the kinds that the task saves."""

    counts: Counts
    rows: Rows | None = None
    """One for each game."""
    moves: Rows | None = None
    """One for each decision."""


@dataclass
class TimedChunk:
    """A chunk as an executor returns it: its rows in one or more parts, and the time it took."""

    counts: Counts = field(default_factory=Counts)
    rows: list[tuple[str, Rows]] = field(default_factory=list)
    """Each part with its kind."""
    seconds: float = 0.0
    worthwhile_deals: int = 0
    """What the task told its `Control`."""

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for _, rows in self.rows for column in rows.values())

    def rows_by_kind(self) -> dict[str, list[Rows]]:
        kinds = dict.fromkeys(kind for kind, _ in self.rows)
        return {kind: [rows for each, rows in self.rows if each == kind] for kind in kinds}


class Task(Protocol):
    """Numbered deals to play. It is picklable, and a deal's result depends on its number alone."""

    @property
    def games_per_deal(self) -> int: ...

    def identity(self) -> dict[str, Any]:
        """Everything that decides the counts, as JSON that may also hold rule sets and players."""

    def prepare(self, on_compile: Callable[[str], None]) -> None:
        """Load the machine code, calling `on_compile` with the name of whatever must be built."""

    def play(self, deals: range, control: Control) -> Chunk:
        """Play `deals`, releasing the GIL. Several threads may do so at once."""


class Future(Generic[T]):
    """The outcome of work on another thread or machine, which `cancel` asks to stop.

    Unlike the standard library's, it keeps the first outcome that it is given and ignores others,
    since a thread that has been given up on may still answer.
    """

    def __init__(self, cancel: Callable[[], object]) -> None:
        self.cancel = cancel
        self._outcomes: list[T | BaseException] = []

    def set(self, outcome: T | BaseException) -> None:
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


class Executor(Protocol):
    """Local threads, or a cluster. No method blocks for long, so that Ctrl-C is always answered."""

    chunk_seconds: float
    """How long a chunk should take."""

    @property
    def threads(self) -> int:
        """How many chunks can be played at once, just now."""

    def prepare(self, task: Task, on_compile: Callable[[str], None]) -> Future[None]:
        """Get ready to play `task`. `on_compile` may be called from any thread."""

    def play(self, task: Task, deals: range) -> Future[TimedChunk]:
        """Queue deals of the task that was last prepared."""

    def wait(self) -> None:
        """Return when a future is done, or after a tick."""

    def close(self) -> None:
        """Stop all work, and let go of threads and connections."""
