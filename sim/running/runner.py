"""Sizing jobs to a task's measured speed, which may be ten games a second or millions."""

import math
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any, Self

from vandsim.sim.engine.counts import Counts
from vandsim.sim.running.checkpoint import Ledger, fingerprint
from vandsim.sim.running.cluster import Cluster, check_scheduler
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.settings import (
    MAX_GAMES,
    MAX_THREADS,
    ProgressListener,
    check_games,
    patience,
    thread_count,
)
from vandsim.sim.running.task import Crew, Job, Played, Task
from vandsim.sim.running.threads import Threads
from vandsim.sim.text.errors import RunError

MAX_GROWTH = 256
"""A few quick deals prove little, so a job is at most so many times the one that was measured."""
WORTHWHILE_GAMES = 512
"""Fewer games than this leave the engine's lanes half empty."""
SET_UPS_PER_JOB = 20
"""A job lasts as long as so many set-ups, if that is no more than about a second."""
SAVED_GAMES_PER_SECOND = 500_000
"""Jobs that bring back rows are sized as if no faster than this, to bound the rows in flight."""


class Pace:
    """Starts with single deals, and learns from each job that comes back."""

    def __init__(self, games_per_deal: int, job_seconds: float) -> None:
        self._games_per_deal = games_per_deal
        self._job_seconds = job_seconds
        self._deals = 0.0
        self._seconds = 0.0
        self._quickest = math.inf
        self._size = 1

    @property
    def measured(self) -> bool:
        return self._deals > 0

    def record(self, played: Played) -> None:
        # Earlier jobs fade, and small ones weigh little beside large ones.
        self._deals = self._deals / 2 + played.counts.deals
        self._seconds = self._seconds / 2 + played.seconds
        speed = self._deals / max(self._seconds, 1e-9)
        if played.rows:
            speed = min(speed, SAVED_GAMES_PER_SECOND / self._games_per_deal)
        # The quickest job so far is mostly the cost of setting up, which must not dominate.
        self._quickest = min(self._quickest, played.seconds)
        worthwhile = min(SET_UPS_PER_JOB * self._quickest, max(1, 2 * self._quickest))
        seconds = max(self._job_seconds, worthwhile)
        self._size = max(1, int(min(speed * seconds, self._deals * MAX_GROWTH)))

    def size(self, deals_left: int, threads: int) -> int:
        """Deals for the next job. Jobs shrink towards the end, so that threads finish together."""
        share = math.ceil(deals_left / (2 * threads))
        least = max(WORTHWHILE_GAMES // self._games_per_deal, self._size // 32)
        return min(deals_left, self._size, max(share, least))


ECHO_SECONDS = 1.0
"""Launchers forward a signal that the terminal also sent, so a prompt repeat is the same one."""


class Interruption:
    """Whether the user has asked to stop. Asking again, later, raises KeyboardInterrupt."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._replaced: dict[signal.Signals, Any] = {}

    @property
    def requested(self) -> bool:
        return self._since is not None

    def request(self) -> None:
        if self._since is None:
            self._since = time.monotonic()

    def listen(self) -> None:
        """Take over the signals. Only the main thread can, so elsewhere this does nothing."""
        if threading.current_thread() is not threading.main_thread():
            return
        for number in (signal.SIGINT, signal.SIGTERM):
            # None is a handler from outside Python, which could not be put back.
            if signal.getsignal(number) is not None:
                self._replaced[number] = signal.signal(number, self._on_signal)

    def restore(self) -> None:
        while self._replaced:
            signal.signal(*self._replaced.popitem())

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if self._since is not None and time.monotonic() - self._since > ECHO_SECONDS:
            raise KeyboardInterrupt
        self.request()


BUSY_JOBS_PER_THREAD = 2
"""One being played and one waiting, so that no thread idles while results are added up."""
HELD_JOBS_PER_THREAD = 8
"""Those and the finished ones that wait for an earlier job. This bounds memory."""


def play_in_order(
    crew: Crew, task: Task, deals: range, pace: Pace, interruption: Interruption
) -> Iterator[Played]:
    """Yield consecutive results until the deals are played or the user interrupts.

    A fault is raised in its turn, so of several the earliest is reported.
    """
    held: deque[Job[Played]] = deque()
    unmeasured: list[Job[Played]] = []
    while deals or held:
        busy = []
        for job in unmeasured:
            if not job.done:
                busy.append(job)
            elif job.failed:
                deals = range(0)
            else:
                pace.record(job.result())
        unmeasured = busy
        threads = max(1, crew.threads)
        wanted = threads * (BUSY_JOBS_PER_THREAD if pace.measured else 1)
        room = min(wanted - len(busy), threads * HELD_JOBS_PER_THREAD - len(held))
        while deals and room > 0 and not interruption.requested:
            size = pace.size(len(deals), threads)
            held.append(crew.play(task, deals[:size]))
            unmeasured.append(held[-1])
            deals, room = deals[size:], room - 1
        if interruption.requested:
            for job in held:
                job.stop()
            return
        if held[0].done:
            yield held.popleft().result()
        else:
            crew.wait()


if TYPE_CHECKING:
    from distributed import Client

__all__ = ["MAX_GAMES", "MAX_THREADS", "ProgressListener", "Runner"]


class Runner:
    """A study is deterministic code that calls `sweep`. Resuming runs it again from the top.

    Inside `with`, Ctrl-C and SIGTERM set `interrupted` instead of raising or ending the process.
    """

    def __init__(
        self,
        threads: int | None = None,
        scheduler: "str | Client | None" = None,
        folder: RunFolder | None = None,
        watcher: ProgressListener | None = None,
    ) -> None:
        self.watcher = watcher or ProgressListener()
        self._threads = thread_count(threads)
        self._patience = patience()
        self._scheduler = scheduler
        self._folder = folder
        self._crew: Crew | None = None
        self._interruption = Interruption()
        self._paces: dict[str, Pace] = {}
        self._began = time.perf_counter()
        self._games = 0
        self._play_seconds = 0.0
        self._compile_seconds = 0.0
        if scheduler is not None:
            check_scheduler(scheduler)
        if scheduler is not None and threads is not None:
            self.watcher.note(
                "The number of threads is ignored: a cluster's workers set their own."
            )

    def __enter__(self) -> Self:
        self._interruption.listen()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._dismiss_crew()
        finally:
            self._interruption.restore()
            if self._folder and self.interrupted:
                self._folder.interrupted = True

    @property
    def interrupted(self) -> bool:
        return self._interruption.requested

    def interrupt(self) -> None:
        """Do as Ctrl-C does. Any thread may call this."""
        self._interruption.request()

    def timing(self) -> dict[str, float]:
        """The speed leaves out start-up, compiling, and games answered from a checkpoint."""
        return {
            "games_per_second": self._games / self._play_seconds if self._games else 0.0,
            "compile_seconds": self._compile_seconds,
            "seconds": time.perf_counter() - self._began,
            "threads": self._threads,
        }

    def sweep(self, task: Task, deals: range, label: str = "Playing") -> Counts:
        """The counts of `deals`, or after an interruption of the first few that were finished."""
        if deals.step != 1:
            raise ValueError("A sweep's deals must be consecutive.")
        check_games((deals.stop - deals.start) * task.games_per_deal)
        counts = Counts()
        if self.interrupted or not deals:
            return counts
        key = fingerprint(task.identity())
        if self._folder:
            steps = self._folder.checkpoint.plan(key, deals, task.games_per_deal)
        else:
            steps = [Ledger(deals)]
        try:
            if any(isinstance(step, Ledger) for step in steps):
                self._prepare(task)
            self._follow(steps, task, key, counts, label, len(deals))
        except BaseException:
            self._dismiss_crew()
            raise
        return counts

    def _follow(
        self,
        steps: list[Counts | Ledger],
        task: Task,
        key: str,
        counts: Counts,
        label: str,
        deals: int,
    ) -> None:
        """Add up, in order, the stretches that are stored and those that must be played."""
        self.watcher.started(label, deals * task.games_per_deal)
        try:
            for step in steps:
                if isinstance(step, Counts):
                    counts.add(step)
                    self.watcher.advanced(counts.deals * task.games_per_deal)
                    continue
                self._play(task, key, step, counts.deals)
                counts.add(step.counts)
                if step.counts.deals < len(step.deals):
                    break
        finally:
            self.watcher.finished()

    def _prepare(self, task: Task) -> None:
        crew = self._hired_crew()
        names: deque[str] = deque()
        began, compiled = time.perf_counter(), False
        job = crew.prepare(task, names.append)
        while not self.interrupted and (not job.done or names):
            if names:
                compiled = True
                self.watcher.compiling(names.popleft())
            else:
                crew.wait()
        if compiled:
            self._compile_seconds += time.perf_counter() - began
        if not self.interrupted:
            job.result()

    def _play(self, task: Task, key: str, ledger: Ledger, deals_before: int) -> None:
        crew = self._hired_crew()
        pace = self._paces.setdefault(key, Pace(task.games_per_deal, crew.job_seconds))
        began = time.perf_counter()
        try:
            for played in play_in_order(crew, task, ledger.deals, pace, self._interruption):
                ledger.add(played)
                self._threads = crew.threads or self._threads
                self.watcher.advanced((deals_before + ledger.counts.deals) * task.games_per_deal)
        except RunError:
            ledger.rescue()
            raise
        self._play_seconds += time.perf_counter() - began
        self._games += ledger.counts.deals * task.games_per_deal
        ledger.save()

    def _hired_crew(self) -> Crew:
        if self._crew is None and self._scheduler is not None:
            self._crew = Cluster(self._scheduler, self._patience, self.watcher.note)
        elif self._crew is None:
            self._crew = Threads(self._threads, self._patience)
        return self._crew

    def _dismiss_crew(self) -> None:
        crew, self._crew = self._crew, None
        if crew:
            crew.close()
