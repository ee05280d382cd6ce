"""Playing chunks on local threads, and noticing a strategy that never answers."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from vandsim.sim.engine.job import Control, StoppedError
from vandsim.sim.running.compiling import compiling_together
from vandsim.sim.running.task import GAMES, MOVES, TICK_SECONDS, Future, T, Task, TimedChunk
from vandsim.sim.text.errors import RunError, StrategyError

GRACE_SECONDS = 0.1
"""How long stopped threads get to leave machine code before they are abandoned."""
LONGEST_GAP_SECONDS = 0.25
"""A watchdog counts no more between two looks: the whole process may have been suspended."""
MAX_GAMES_PER_CALL = 65_536
"""The most that a task is asked to play at once, which keeps its memory flat.

A task that plays each deal at several tables, one after another, may say how many in `tables`."""


class ThreadExecutor:
    """Starts work in the order given, and fails it if a strategy is stuck for `patience` seconds.

    The threads are daemons, so that one that is stuck can be abandoned. The tasks that are
    `expected` later are compiled along with the first that needs the compiler.
    """

    chunk_seconds = 0.075

    def __init__(self, threads: int, patience: float, expected: Sequence[Task] = ()) -> None:
        self.threads = threads
        self._expected = expected
        self._patience = patience
        self._queue: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._started: list[threading.Thread] = []
        self._watchdogs: dict[Future[Any], Watchdog] = {}
        self._ended = threading.Event()
        self._last_check = time.monotonic()

    def prepare(self, task: Task, on_compile: Callable[[str], None]) -> Future[None]:
        def load_kernels(_: Control) -> None:
            with compiling_together([task, *self._expected], self.threads):
                task.prepare(on_compile)

        return self.submit(load_kernels)

    def play(self, task: Task, deals: range) -> Future[TimedChunk]:
        return self.submit(lambda control: play_chunk(task, deals, control))

    def submit(self, work: Callable[[Control], T]) -> Future[T]:
        control = Control()
        future: Future[T] = Future(control.stop)

        def run() -> None:
            try:
                future.set(StoppedError() if control.stopped else work(control))
            except BaseException as error:
                future.set(error)
            self._ended.set()

        self._watchdogs = {other: dog for other, dog in self._watchdogs.items() if not other.done}
        self._watchdogs[future] = Watchdog(control, self._patience)
        self._queue.put(run)
        if len(self._started) < self.threads:
            self._start_thread()
        return future

    def wait(self) -> None:
        self._ended.wait(TICK_SECONDS)
        self._ended.clear()
        if time.monotonic() - self._last_check >= TICK_SECONDS:
            self._last_check = time.monotonic()
            for future, watchdog in self._watchdogs.items():
                if not future.done and (stall := watchdog.stall()):
                    future.set(stall)

    def close(self) -> None:
        for future in self._watchdogs:
            future.cancel()
        for _ in self._started:
            self._queue.put(None)
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in self._started:
            thread.join(max(0.0, deadline - time.monotonic()))

    def _start_thread(self) -> None:
        thread = threading.Thread(target=self._work_through_queue, name="vandsim", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            if not self._started:
                raise
            self.threads = len(self._started)  # The system allows no more.
        else:
            self._started.append(thread)

    def _work_through_queue(self) -> None:
        for run in iter(self._queue.get, None):
            run()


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


def call_with_watchdog(work: Callable[[Control], T], patience: float) -> T:
    """Wait for `work` on a thread of its own, and raise if a strategy gets stuck in it."""
    with closing(ThreadExecutor(1, patience)) as executor:
        future = executor.submit(work)
        while not future.done:
            executor.wait()
        return future.result()


def play_chunk(task: Task, deals: range, control: Control) -> TimedChunk:
    """Play `deals` on this thread, here or on a cluster's worker."""
    whole, began = TimedChunk(), time.perf_counter()
    size = max(1, MAX_GAMES_PER_CALL * getattr(task, "tables", 1) // task.games_per_deal)
    for offset in range(0, len(deals), size):
        if control.stopped:
            raise StoppedError
        part = deals[offset : offset + size]
        try:
            chunk = task.play(part, control)
        except StrategyError as fault:
            earliest = _earliest_fault(task, part, control, fault)
            raise earliest from earliest.__cause__
        whole.counts.add(chunk.counts)
        kinds = ((GAMES, chunk.rows), (MOVES, chunk.moves))
        whole.rows += [(kind, rows) for kind, rows in kinds if rows is not None]
    whole.seconds, whole.worthwhile_deals = time.perf_counter() - began, control.worthwhile_deals
    return whole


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
