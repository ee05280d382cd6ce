"""Studies that take long. They run one at a time, each in a process of its own.

So a job cannot freeze a game, and cancelling it frees everything at once. A finished job is an
ordinary saved run, in a folder that is named after what was asked.
"""

import hashlib
import json
import multiprocessing
import os
import shutil
import signal
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Literal

import vandsim
from vandsim.api._run import reporting_to
from vandsim.reports.runs.saving import REPORT
from vandsim.sim.running.settings import ProgressListener
from vandsim.sim.text.errors import InputError, RunError
from vandsim.sim.text.language import in_language
from vandsim.web import limits

POLL_SECONDS = 0.1
NICENESS = 10
"""A job gives way to games and quick questions."""


@dataclass(frozen=True)
class Order:
    """A public function's name, and its keywords as plain data."""

    study: str
    keywords: dict[str, Any]

    @property
    def name(self) -> str:
        asked = json.dumps([vandsim.__version__, self.study, self.keywords], sort_keys=True)
        return hashlib.sha256(asked.encode()).hexdigest()[:16]


@dataclass
class Job:
    name: str
    folder: Path
    state: Literal["waiting", "running", "done", "failed", "overdue", "cancelled"] = "waiting"
    is_compiling: bool = False
    step: int = 0
    """How many of the study's sweeps have begun."""
    share: float = 0.0
    """How much of the last one is finished."""
    fault: Exception | None = None

    @property
    def is_active(self) -> bool:
        return self.state in ("waiting", "running")


class Jobs:
    """The jobs that have been asked for, and the reports that are kept in `folder`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder, self._lock = folder, threading.Lock()
        self._worker = ThreadPoolExecutor(1)
        finished = sorted(folder.glob(f"*/{REPORT}"), key=lambda file: file.stat().st_mtime)
        self._jobs = {
            each.parent.name: Job(each.parent.name, each.parent, "done") for each in finished
        }

    def find(self, name: str) -> Job | None:
        return self._jobs.get(name)

    def start(self, order: Order) -> Job:
        """People who ask for the same thing share one job."""
        with self._lock:
            job = self._jobs.get(order.name)
            if job and (job.is_active or job.state == "done"):
                return job
            if sum(each.is_active for each in self._jobs.values()) >= limits.JOBS_AT_ONCE:
                raise limits.busy()
            self._jobs.pop(order.name, None)
            self._make_room()
            job = self._jobs[order.name] = Job(order.name, self._folder / order.name)
            self._worker.submit(self._run, job, order)
            return job

    def cancel(self, job: Job) -> None:
        with self._lock:
            if job.is_active:
                job.state = "cancelled"

    def close(self) -> None:
        for job in list(self._jobs.values()):
            self.cancel(job)
        self._worker.shutdown()

    def _make_room(self) -> None:
        """Forget the oldest jobs, but those that came to nothing before any that has a report."""
        ended = [each for each in self._jobs.values() if not each.is_active]
        ended.sort(key=lambda job: job.state == "done")
        for job in ended[: max(len(self._jobs) + 1 - limits.REPORTS_KEPT, 0)]:
            del self._jobs[job.name]
            shutil.rmtree(job.folder, ignore_errors=True)

    def _begin(self, job: Job) -> bool:
        """False if the job was cancelled while it waited."""
        with self._lock:
            if job.state == "waiting":
                job.state = "running"
            return job.is_active

    def _run(self, job: Job, order: Order) -> None:
        if not self._begin(job):
            return
        try:
            _follow(job, order)
        except (EOFError, OSError) as error:
            job.state, job.fault = "failed", RunError(str(error))
        if job.state != "done":
            shutil.rmtree(job.folder, ignore_errors=True)


def _follow(job: Job, order: Order) -> None:
    """Start the job's process, and keep `job` up to date until it ends or must be ended."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(order, job.folder, sender, NICENESS), daemon=True)
    with sender:
        process.start()
    deadline = time.monotonic() + limits.JOB_SECONDS
    try:
        while job.state == "running":
            if receiver.poll(POLL_SECONDS):
                vars(job).update(receiver.recv())
            if time.monotonic() > deadline:
                job.state = "overdue"
    finally:
        process.kill()
        process.join()
        receiver.close()


class _Reporter(ProgressListener):
    """Sends the changes to a `Job`."""

    def __init__(self, sender: Connection) -> None:
        self._sender, self._step, self._total = sender, 0, 1

    def compiling(self, name: str) -> None:
        self._sender.send({"is_compiling": True})

    def started(self, label: str, total_games: int) -> None:
        self._step, self._total = self._step + 1, max(total_games, 1)
        self._sender.send({"is_compiling": False, "step": self._step, "share": 0.0})

    def advanced(self, games_done: int) -> None:
        self._sender.send({"share": games_done / self._total})


def _work(order: Order, folder: Path, sender: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to act on.
    warnings.simplefilter("ignore", vandsim.RuleWarning)
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(KeyboardInterrupt, BrokenPipeError), reporting_to(_Reporter(sender)):
        try:
            with in_language(order.keywords["lang"]):
                getattr(vandsim, order.study)(**order.keywords, out=folder, force=True)
        except InputError as error:
            sender.send({"fault": error, "state": "failed"})
        except RunError as error:  # Its kinds hold results, which are not to be sent.
            sender.send({"fault": RunError(str(error)), "state": "failed"})
        else:
            sender.send({"state": "done"})
