"""A crew of local threads. They are daemons, so that one that is stuck can be abandoned."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from vandsim.sim.engine.job import Control, StoppedError
from vandsim.sim.running.task import TICK_SECONDS, Job, Played, T, Task
from vandsim.sim.text.errors import RunError, StrategyError

GRACE_SECONDS = 0.1
"""How long stopped threads get to leave machine code before they are abandoned."""


class Threads:
    """Starts jobs in the order given, and fails those whose strategy is stuck."""

    job_seconds = 0.075

    def __init__(self, threads: int, patience: float) -> None:
        self.threads = threads
        self._patience = patience
        self._queue: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._started: list[threading.Thread] = []
        self._watched: dict[Job[Any], Watchdog] = {}
        self._ended = threading.Event()
        self._patrolled = time.monotonic()

    def prepare(self, task: Task, on_compile: Callable[[str], None]) -> Job[None]:
        return self.start(lambda _: task.prepare(on_compile))

    def play(self, task: Task, deals: range) -> Job[Played]:
        return self.start(lambda control: play_deals(task, deals, control))

    def start(self, work: Callable[[Control], T]) -> Job[T]:
        control = Control()
        job: Job[T] = Job(control.stop)

        def run() -> None:
            try:
                job.settle(StoppedError() if control.stopped else work(control))
            except BaseException as error:
                job.settle(error)
            self._ended.set()

        self._watched = {other: dog for other, dog in self._watched.items() if not other.done}
        self._watched[job] = Watchdog(control, self._patience)
        self._queue.put(run)
        if len(self._started) < self.threads:
            self._hire()
        return job

    def wait(self) -> None:
        self._ended.wait(TICK_SECONDS)
        self._ended.clear()
        if time.monotonic() - self._patrolled >= TICK_SECONDS:
            self._patrolled = time.monotonic()
            self._patrol()

    def close(self) -> None:
        for job in self._watched:
            job.stop()
        for _ in self._started:
            self._queue.put(None)
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in self._started:
            thread.join(max(0.0, deadline - time.monotonic()))

    def _patrol(self) -> None:
        for job, watchdog in self._watched.items():
            if not job.done and (stall := watchdog.stall()):
                job.settle(stall)

    def _hire(self) -> None:
        thread = threading.Thread(target=self._serve, name="vandsim", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            if not self._started:
                raise
            self.threads = len(self._started)  # The system allows no more.
        else:
            self._started.append(thread)

    def _serve(self) -> None:
        for run in iter(self._queue.get, None):
            run()


MAX_CHUNK_GAMES = 65_536
"""The most that a task is asked to play in one call, which keeps its memory flat.

A task that plays each deal at several tables, one after another, may say how many in `tables`."""


def play_deals(task: Task, deals: range, control: Control) -> Played:
    played = Played()
    began = time.perf_counter()
    size = max(1, MAX_CHUNK_GAMES * getattr(task, "tables", 1) // task.games_per_deal)
    for offset in range(0, len(deals), size):
        if control.stopped:
            raise StoppedError
        part = deals[offset : offset + size]
        try:
            chunk = task.play(part, control)
        except StrategyError as fault:
            earliest = _earliest_fault(task, part, control, fault)
            raise earliest from earliest.__cause__
        played.counts.add(chunk.counts)
        if chunk.rows is not None:
            played.rows.append(chunk.rows)
    played.seconds = time.perf_counter() - began
    return played


def _earliest_fault(
    task: Task, deals: range, control: Control, fault: StrategyError
) -> StrategyError:
    """Games are played side by side, so the fault met first need not be the earliest deal's.

    Halving the deals finds that one, which is the same however the run was cut into chunks.
    """
    if len(deals) == 1:
        return fault
    while deals:
        front = deals[: max(1, len(deals) // 2)]
        try:
            task.play(front, control)
        except StrategyError as earlier:
            if len(front) == 1:
                return earlier
            deals, fault = front, earlier
        else:
            deals = deals[len(front) :]
    return fault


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
