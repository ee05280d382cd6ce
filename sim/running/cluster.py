"""A crew of Dask workers.

Dask's calls can block for as long as a worker or the network is down, so all are made on daemon
threads. Dask itself replays the jobs of a worker that dies; each job is answered once.
"""

import functools
import importlib.util
import logging
import math
import pickle
import queue
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from vandsim.sim.engine.job import StoppedError
from vandsim.sim.running.task import TICK_SECONDS, Job, Played, Task
from vandsim.sim.running.threads import Threads
from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import InputError, RunError

if TYPE_CHECKING:
    from distributed import Client, Future

CENSUS_SECONDS = 0.5
CLOSING_SECONDS = 0.4
SLOW_START_SECONDS = 3.0
WORKERLESS_PATIENCES = 6
"""Workers may be slow to start, so they are waited for so many times longer than an answer."""
RESUME_HINT = "A run with --out can be carried on with --resume."


class Cluster:
    """Connects when first asked to prepare. A client that the user gave is left open."""

    job_seconds = 1.0

    def __init__(
        self, scheduler: "str | Client", patience: float, note: Callable[[str], None]
    ) -> None:
        self._note = note
        self._notes: list[str] = []
        self._scheduler = scheduler
        self._patience = patience
        self._client: Any = None  # Most of the methods of Dask have no annotations.
        self._version = own_version()
        self._errand = errand()
        self._pickled_task = b""
        self._workers: dict[str, int] = {}
        self._futures: dict[Job[Any], Any] = {}
        self._arrivals: queue.SimpleQueue[Job[Any] | None] = queue.SimpleQueue()
        self._ended = threading.Event()
        self._closed = threading.Event()
        self._trouble: BaseException | None = None

    @property
    def threads(self) -> int:
        return sum(self._workers.values())

    def prepare(self, task: Task, on_compile: Callable[[str], None]) -> Job[None]:
        try:
            self._pickled_task = pickle.dumps(task)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InputError(f"This run cannot be sent to a cluster: {error}.") from None
        job: Job[None] = Job(self._closed.set)

        def run() -> None:
            try:
                self._warm_up(on_compile)
            except Exception as error:
                job.settle(_explained(error))
            job.settle(None)
            self._ended.set()

        _in_background(run)
        return job

    def play(self, task: Task, deals: range) -> Job[Played]:
        return self._submit(deals)

    def wait(self) -> None:
        self._ended.wait(TICK_SECONDS)
        self._ended.clear()
        while self._notes:
            self._note(self._notes.pop(0))
        if self._trouble:
            raise self._trouble

    def close(self) -> None:
        self._closed.set()
        self._arrivals.put(None)
        _in_background(self._hang_up).join(CLOSING_SECONDS)

    def _hang_up(self) -> None:
        with suppress(Exception):
            while self._futures:
                self._futures.popitem()[1].release()
            if self._client and isinstance(self._scheduler, str):
                disconnect(self._client)

    def _connect(self) -> None:
        if isinstance(self._scheduler, str):
            self._client = connect(self._scheduler, self._patience / 2)
        else:
            self._client = self._scheduler
        if self._closed.is_set():
            self._hang_up()
            raise StoppedError
        self._workers = dict(self._client.nthreads())
        check_workers(self._client)
        _in_background(self._fetch_answers)
        _in_background(self._keep_census)

    def _warm_up(self, on_compile: Callable[[str], None]) -> None:
        """Have every worker compile at once. With none yet, a waiting job calls some up."""
        if self._client is None:
            self._connect()
        jobs = [self._submit(None, worker) for worker in self._workers] or [self._submit(None)]
        slow = time.monotonic() + SLOW_START_SECONDS
        while not all(job.done for job in jobs):
            if self._closed.wait(0.002):
                raise StoppedError
            if self._workers and time.monotonic() > slow:
                slow = math.inf
                self._notes.append("Waiting for the workers to load or compile the code.")
        for name in dict.fromkeys(name for job in jobs for name in job.result()):
            on_compile(name)

    def _submit(self, deals: range | None, worker: str | None = None) -> Job[Any]:
        job: Job[Any] = Job(lambda: self._release(job))
        place = {"workers": [worker], "allow_other_workers": True} if worker else {}
        order = (self._version, self._pickled_task, deals, self._patience)
        try:
            future = self._futures[job] = self._client.submit(
                self._errand, *order, pure=False, **place
            )
            future.add_done_callback(lambda _: self._arrivals.put(job))
        except Exception as error:
            job.settle(_explained(error))
        return job

    def _release(self, job: Job[Any]) -> None:
        if future := self._futures.pop(job, None):
            future.release()

    def _fetch_answers(self) -> None:
        for job in iter(self._arrivals.get, None):
            if future := self._futures.get(job):
                job.settle(_answer(future))
                self._release(job)
                self._ended.set()

    def _keep_census(self) -> None:
        """Follow workers as they come and go, and give up when none has been seen for long."""
        empty_looks = 0
        while not self._closed.wait(CENSUS_SECONDS):
            try:
                self._workers = dict(self._client.nthreads())
            except Exception as error:
                self._trouble = _lost(error)
                return
            empty_looks = 0 if self._workers else empty_looks + 1
            waited = empty_looks * CENSUS_SECONDS
            if empty_looks == 1:
                self._notes.append("The cluster has no workers. Waiting for one to join.")
            if waited >= self._patience * WORKERLESS_PATIENCES:
                self._trouble = RunError(
                    f"The cluster has had no workers for {waited:.0f} s. "
                    f"Start some with `dask worker`. {RESUME_HINT}"
                )
                return


def _in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, name="vandsim-cluster", daemon=True)
    thread.start()
    return thread


def _answer(future: "Future[Any]") -> object:
    try:
        answer = future.result()
        return wrong_version(answer) if isinstance(answer, str) else pickle.loads(answer)
    except BaseException as error:
        return _explained(error)


def _explained(error: BaseException) -> BaseException:
    """Dask's own errors in plain words; any other as it is."""
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    if isinstance(error, KilledWorker):
        return RunError(
            f"Several workers died playing the same deals. Their logs may say why. {RESUME_HINT}"
        )
    if isinstance(error, CancelledError | ClosedClientError | OSError):
        return _lost(error)
    return error


def _lost(cause: BaseException) -> RunError:
    error = RunError(f"The connection to the Dask cluster was lost. {RESUME_HINT}")
    error.__cause__ = cause
    return error


if TYPE_CHECKING:
    from distributed import Client

NOISY_LOGGERS = ("distributed.batched", "distributed.client")
"""They log tracebacks when a scheduler is lost, which a run reports in its own words."""


def check_scheduler(scheduler: object) -> None:
    """Refuse what cannot be a scheduler, before anything is started."""
    if importlib.util.find_spec("distributed") is None:
        install = command_line([sys.executable, "-m", "pip", "install", "dask[distributed]"])
        raise InputError(
            f"A scheduler needs Dask (the extra `cluster`), which is not installed. Run: {install}"
        )
    if isinstance(scheduler, str):
        return
    from distributed import Client

    if not isinstance(scheduler, Client):
        raise InputError(
            f"The scheduler must be an address or a Dask Client, not {type(scheduler).__name__}."
        )
    if scheduler.asynchronous:
        raise InputError("The Dask Client must not be asynchronous.")
    if scheduler.status != "running":
        raise InputError("The Dask Client is closed. Open a new one.")


def connect(address: str, seconds: float) -> "Client":
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise InputError(f"{address!r} is not a scheduler's address. Write it as tcp://HOST:PORT.")
    try:
        client = Client(address, timeout=seconds, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:
        raise RunError(
            f"Cannot reach a Dask scheduler at {address}. Check the address and that it is up."
        ) from error
    for name in NOISY_LOGGERS:
        logging.getLogger(name).addFilter(_has_no_traceback)
    return client


def disconnect(client: "Client") -> None:
    try:
        client.close()  # type: ignore[no-untyped-call]
    finally:
        for name in NOISY_LOGGERS:
            logging.getLogger(name).removeFilter(_has_no_traceback)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info


def own_version() -> str:
    import importlib.metadata

    return importlib.metadata.version("vandsim")


def errand() -> Callable[..., Any]:
    """The function that workers are sent. It answers with bytes, or with the version it found.

    Being nested, it travels as code, so it also runs where vandsim is missing or different, and
    the scheduler needs no vandsim at all.
    """

    def vandsim(version: str, *order: Any) -> bytes | str:
        import importlib.metadata

        try:
            found = importlib.metadata.version("vandsim")
        except ImportError:
            return ""
        if found != version or not order:
            return found
        from vandsim.sim.running.cluster import serve

        return serve(*order)

    return vandsim


def wrong_version(found: str, worker: str = "") -> RunError:
    who = f"The worker at {worker}" if worker else "A worker"
    has = f"vandsim {found}" if found else "no vandsim"
    return RunError(
        f"{who} has {has}, but this is vandsim {own_version()}. "
        "Install the same version on every worker, and restart them."
    )


def check_workers(client: "Client") -> None:
    """Name a worker with the wrong version. Those that join later are checked job by job."""
    version = own_version()
    for worker, found in sorted(client.run(errand(), version, on_error="ignore").items()):
        if found != version:
            raise wrong_version(found, worker)


def serve(pickled_task: bytes, deals: range | None, patience: float) -> bytes:
    """Pickle what came of `deals`, or with none the names of what had to be compiled.

    An error is sent back as an answer, so that Dask does not log it as a crash of its own.
    """
    answer: Played | list[str] | Exception
    try:
        task, compiled = _prepared(pickled_task)
        if deals is None:
            answer = compiled.copy()
            compiled.clear()
        else:
            answer = _play(task, deals, patience)
    except (InputError, RunError) as error:
        answer = error
    return pickle.dumps(answer)


@functools.lru_cache(maxsize=8)
def _prepared(pickled_task: bytes) -> tuple[Task, list[str]]:
    task = cast(Task, pickle.loads(pickled_task))
    compiled: list[str] = []
    task.prepare(compiled.append)
    return task, compiled


def _play(task: Task, deals: range, patience: float) -> Played:
    crew = Threads(1, patience)
    try:
        job = crew.play(task, deals)
        while not job.done:
            crew.wait()
        return job.result()
    finally:
        crew.close()
