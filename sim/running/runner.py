"""Playing a study's deals in chunks, on threads or a cluster, with checkpoints and a clean stop."""

import math
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from types import FrameType
from typing import Any, Self

from vandsim.sim.engine.counts import Counts
from vandsim.sim.running.checkpoint import CheckpointWriter
from vandsim.sim.running.cluster import ClusterExecutor
from vandsim.sim.running.connection import check_scheduler
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.identity import RunIdentity
from vandsim.sim.running.row_files import SizeForecast
from vandsim.sim.running.settings import RunSettings, check_games, patience
from vandsim.sim.running.task import Executor, Future, Task, TimedChunk
from vandsim.sim.running.threads import ThreadExecutor
from vandsim.sim.text.errors import RunError

BUSY_CHUNKS_PER_THREAD = 2
"""One being played and one waiting, so that no thread idles while results are added up."""
HELD_CHUNKS_PER_THREAD = 8
"""Those and the finished ones that wait for an earlier chunk. This bounds memory."""
ECHO_SECONDS = 1.0
"""Launchers forward a signal that the terminal also sent, so a prompt repeat is the same one."""


class Runner:
    """Plays the *sweeps* of a study: each is some consecutive deals of one task.

    A study is deterministic code that calls `sweep`. Resuming runs it again from the top, with
    the checkpoint in `folder` answering for the deals that it has.

    Inside `with`, Ctrl-C and SIGTERM set `interrupted` instead of raising or ending the process.
    Another, later, raises KeyboardInterrupt.
    """

    def __init__(self, settings: RunSettings, folder: RunFolder | None = None) -> None:
        self.progress = settings.progress
        self._scheduler, self._threads = settings.scheduler, settings.local_threads
        self._patience = patience()
        self._folder = folder
        self._executor: Executor | None = None
        self._expected: list[Task] = []
        self._sizers: dict[str, ChunkSizer] = {}
        self._interrupted_at: float | None = None
        self._old_handlers: dict[signal.Signals, Any] = {}
        self._began = time.perf_counter()
        self._games, self._play_seconds, self._compile_seconds = 0, 0.0, 0.0
        if self._scheduler is not None:
            check_scheduler(self._scheduler)
        if self._scheduler is not None and settings.threads is not None:
            self.progress.note(
                "The number of threads is ignored: a cluster's workers set their own."
            )

    def expect(self, *tasks: Task) -> None:
        """Say what later sweeps will play, so that a first run can compile it all at once."""
        self._expected += tasks

    def sweep(self, task: Task, deals: range, label: str = "Playing") -> Counts:
        """The counts of `deals`, or after an interruption of the first few that were finished."""
        if deals.step != 1:
            raise ValueError("A sweep's deals must be consecutive.")
        check_games(games := (deals.stop - deals.start) * task.games_per_deal)
        counts = Counts()
        if self.interrupted or not deals:
            return counts
        key = (self._folder.identity if self._folder else RunIdentity({})).task_key(task.identity())
        if self._folder:
            steps = self._folder.checkpoint.plan(key, deals, task.games_per_deal)
        else:
            steps = [CheckpointWriter(deals)]
        try:
            if any(isinstance(step, CheckpointWriter) for step in steps):
                self._prepare(task)
            self.progress.started(label, games)
            for step in steps:
                if isinstance(step, Counts):
                    counts.add(step)
                    self.progress.advanced(counts.deals * task.games_per_deal)
                    continue
                self._play(task, key, step, counts.deals)
                counts.add(step.counts)
                if step.counts.deals < len(step.deals):
                    break
        except BaseException:
            self._close_executor()
            raise
        return counts

    def timing(self) -> dict[str, float]:
        """The speed leaves out start-up, compiling, and games answered from a checkpoint."""
        return {
            "games_per_second": self._games / self._play_seconds if self._games else 0.0,
            "compile_seconds": self._compile_seconds,
            "seconds": time.perf_counter() - self._began,
            "threads": self._threads,
        }

    def count_compiling(self, seconds: float) -> None:
        """Add to `timing` the compiling that a study did by itself."""
        self._compile_seconds += seconds

    def _prepare(self, task: Task) -> None:
        executor = self._open_executor()
        names: deque[str] = deque()
        began, compiled = time.perf_counter(), False
        future = executor.prepare(task, names.append)
        while not self.interrupted and (not future.done or names):
            if names:
                compiled = True
                self.progress.compiling(names.popleft())
            else:
                executor.wait()
        if compiled:
            self._compile_seconds += time.perf_counter() - began
        if not self.interrupted:
            future.result()

    def _play(self, task: Task, key: str, writer: CheckpointWriter, deals_before: int) -> None:
        executor, per_deal = self._open_executor(), task.games_per_deal
        sizer = self._sizers.setdefault(key, ChunkSizer(per_deal, executor.chunk_seconds))
        began, place = time.perf_counter(), self._folder.path if self._folder else None
        forecast = SizeForecast(place, len(writer.deals), self.progress.note) if place else None
        try:
            for chunk in self._chunks_in_order(task, writer.deals, sizer):
                if forecast:
                    forecast.add(chunk)
                writer.add(chunk)
                self._threads = executor.threads or self._threads
                self.progress.advanced((deals_before + writer.counts.deals) * per_deal)
        except RunError:
            writer.try_to_save()
            raise
        self._play_seconds += time.perf_counter() - began
        self._games += writer.counts.deals * per_deal
        writer.save()

    def _chunks_in_order(
        self, task: Task, deals: range, sizer: "ChunkSizer"
    ) -> Iterator[TimedChunk]:
        """Hand out `deals`, and yield the results until all are played or the user interrupts.

        A fault is raised in its turn, so of several the earliest is reported.
        """
        executor = self._open_executor()
        held: deque[Future[TimedChunk]] = deque()
        busy: list[Future[TimedChunk]] = []
        while deals or held:
            for future in [each for each in busy if each.done]:
                busy.remove(future)
                if future.failed:
                    deals = range(0)
                else:
                    sizer.record(future.result())
            threads = max(1, executor.threads)
            wanted = threads * (BUSY_CHUNKS_PER_THREAD if sizer.measured else 1)
            room = min(wanted - len(busy), threads * HELD_CHUNKS_PER_THREAD - len(held))
            while deals and room > 0 and not self.interrupted:
                size = sizer.size(len(deals), threads)
                held.append(executor.play(task, deals[:size]))
                busy.append(held[-1])
                deals, room = deals[size:], room - 1
            if self.interrupted:
                for future in held:
                    future.cancel()
                return
            if held[0].done:
                yield held.popleft().result()
            else:
                executor.wait()

    def _open_executor(self) -> Executor:
        if self._executor is None and self._scheduler is not None:
            self._executor = ClusterExecutor(self._scheduler, self._patience, self.progress.note)
        elif self._executor is None:
            self._executor = ThreadExecutor(self._threads, self._patience, self._expected)
        return self._executor

    def _close_executor(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            executor.close()

    @property
    def interrupted(self) -> bool:
        return self._interrupted_at is not None

    def interrupt(self) -> None:
        """Do as Ctrl-C does. Any thread may call this."""
        if self._interrupted_at is None:
            self._interrupted_at = time.monotonic()

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # no other can take signals
            for number in (signal.SIGINT, signal.SIGTERM):
                # None is a handler from outside Python, which could not be put back.
                if signal.getsignal(number) is not None:
                    self._old_handlers[number] = signal.signal(number, self._on_signal)
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._close_executor()
        finally:
            while self._old_handlers:
                signal.signal(*self._old_handlers.popitem())
            if self._folder and self.interrupted:
                self._folder.interrupted = True

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if self._interrupted_at and time.monotonic() - self._interrupted_at > ECHO_SECONDS:
            raise KeyboardInterrupt
        self.interrupt()


class ChunkSizer:
    """Sizes chunks to a task's measured speed, which may be ten games a second or millions.

    It starts with single deals, and aims at chunks that take `chunk_seconds`.
    """

    MAX_GROWTH = 256
    """A few quick deals prove little, so a chunk is at most so many times the one measured."""
    SAVING_GROWTH = 16
    """The same where rows are saved, since the first few games may have had few."""
    WORTHWHILE_GAMES = 512
    """Fewer games than this leave the engine's lanes half empty."""
    SET_UPS_PER_CHUNK = 20
    """A chunk lasts as long as so many set-ups, if that is no more than about a second."""
    SAVED_GAMES_PER_SECOND = 500_000
    MOST_BYTES = 6 * 2**20
    """Chunks that bring back rows are no faster and no larger, to bound the rows in flight."""

    def __init__(self, games_per_deal: int, chunk_seconds: float) -> None:
        self._games_per_deal, self._chunk_seconds = games_per_deal, chunk_seconds
        self._deals, self._seconds = 0.0, 0.0
        self._quickest = math.inf
        self._size, self._least, self._most, self._bytes = 1, 0, math.inf, 0.0

    @property
    def measured(self) -> bool:
        return self._deals > 0

    def record(self, chunk: TimedChunk) -> None:
        # Earlier chunks fade, and small ones weigh little beside large ones.
        self._deals = self._deals / 2 + chunk.counts.deals
        self._seconds = self._seconds / 2 + chunk.seconds
        speed = self._deals / max(self._seconds, 1e-9)
        self._bytes, self._least = self._bytes / 2 + chunk.nbytes, chunk.worthwhile_deals
        if self._bytes:
            speed = min(speed, self.SAVED_GAMES_PER_SECOND / self._games_per_deal)
            self._most = self._deals * min(self.MOST_BYTES / self._bytes, self.SAVING_GROWTH)
        # The quickest chunk so far is mostly the cost of setting up, which must not dominate.
        self._quickest = min(self._quickest, chunk.seconds)
        worthwhile = min(self.SET_UPS_PER_CHUNK * self._quickest, max(1, 2 * self._quickest))
        seconds = max(self._chunk_seconds, worthwhile)
        self._size = max(1, int(min(speed * seconds, self._deals * self.MAX_GROWTH)))

    def size(self, deals_left: int, threads: int) -> int:
        """Deals for the next chunk. They shrink at the end, so that threads finish together."""
        share = math.ceil(deals_left / (2 * threads))
        least = max(self.WORTHWHILE_GAMES // self._games_per_deal, self._size // 32)
        wanted = max(min(self._size, max(share, least)), self._least)
        return max(1, int(min(deals_left, wanted, self._most)))
