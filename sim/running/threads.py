"""A crew of local threads. They are daemons, so that one that is stuck can be abandoned."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from vandsim.sim.engine.job import Control, StoppedError
from vandsim.sim.running.crew import TICK_SECONDS, Job, Played, T
from vandsim.sim.running.playing import play_deals
from vandsim.sim.running.task import Task
from vandsim.sim.running.watchdog import Watchdog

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
