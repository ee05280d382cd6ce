"""Playing a study's sweeps on threads or a cluster, with checkpoints and a clean stop."""

import time
from collections import deque
from typing import TYPE_CHECKING, Self

from vandsim.sim.engine.counts import Counts
from vandsim.sim.running.cluster import Cluster
from vandsim.sim.running.connection import check_scheduler
from vandsim.sim.running.crew import Crew
from vandsim.sim.running.dispatch import play_in_order
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.identity import fingerprint
from vandsim.sim.running.interruption import Interruption
from vandsim.sim.running.ledger import Ledger
from vandsim.sim.running.limits import MAX_GAMES, MAX_THREADS, check_games, patience, thread_count
from vandsim.sim.running.pace import Pace
from vandsim.sim.running.task import Task
from vandsim.sim.running.threads import Threads
from vandsim.sim.running.watcher import Watcher
from vandsim.sim.text.errors import RunError

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["MAX_GAMES", "MAX_THREADS", "Runner", "Watcher"]


class Runner:
    """A study is deterministic code that calls `sweep`. Resuming runs it again from the top.

    Inside `with`, Ctrl-C and SIGTERM set `interrupted` instead of raising or ending the process.
    """

    def __init__(
        self,
        threads: int | None = None,
        scheduler: "str | Client | None" = None,
        folder: RunFolder | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        self.watcher = watcher or Watcher()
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
