"""Playing chunks on the workers of a Dask cluster, with the same threads and watchdog as here."""

import functools
import hashlib
import importlib
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from vandsim.sim.engine.job import StoppedError
from vandsim.sim.running.connection import (
    LONGEST_WAIT,
    POLL_SECONDS,
    RESUME_HINT,
    Connection,
    in_background,
)
from vandsim.sim.running.task import TICK_SECONDS, Future, Task, TimedChunk
from vandsim.sim.running.threads import call_with_watchdog, play_chunk
from vandsim.sim.text.errors import InputError, RunError

if TYPE_CHECKING:
    from distributed import Client

CLOSING_SECONDS = 0.4
SLOW_START_SECONDS = 3.0
MAX_ATTEMPTS = 4
"""Deals that outlive so many sets of workers are probably what kills them."""
WORKERS_DIED = f"Several workers died playing the same deals. Their logs may say why. {RESUME_HINT}"


@dataclass
class _Request:
    """Deals to play, or None to compile; and where, and how often, Dask has been asked for that."""

    pickled_task: bytes
    deals: range | None
    workers: frozenset[str] = frozenset()
    attempts: int = 0
    dask_future: Any = None


class ClusterExecutor:
    """Connects when first asked to prepare. The arguments are those of `Connection`.

    A request names the workers that may take it. Dask moves it among those when one dies. It is
    made again when one of them falls silent, or none is left.
    """

    chunk_seconds = 1.0

    def __init__(
        self, scheduler: "str | Client", patience: float, note: Callable[[str], None]
    ) -> None:
        self._scheduler, self._patience, self._note = scheduler, patience, note
        self._notes: list[str] = []
        self._connection: Connection | None = None
        self._code, self._entry_point = code_digest(), entry_point()
        self._pickled_task = b""
        self._workers: dict[str, int] = {}
        self._requests: dict[Future[Any], _Request] = {}
        self._lock = threading.RLock()
        self._ended, self._closed = threading.Event(), threading.Event()
        self._ticks_since_poll = 0
        self._failure: BaseException | None = None

    @property
    def threads(self) -> int:
        return sum(self._workers.values())

    def prepare(self, task: Task, on_compile: Callable[[str], None]) -> Future[None]:
        try:
            self._pickled_task = pickle.dumps(task)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InputError(f"This run cannot be sent to a cluster: {error}.") from None
        future: Future[None] = Future(self._closed.set)

        def run() -> None:
            try:
                self._compile_everywhere(on_compile)
            except Exception as error:
                future.set(_explained(error))
            future.set(None)
            self._ended.set()

        in_background(run)
        return future

    def play(self, task: Task, deals: range) -> Future[TimedChunk]:
        return self._submit(deals, frozenset(self._workers))

    def wait(self) -> None:
        self._ticks_since_poll += not self._ended.wait(TICK_SECONDS)
        self._ended.clear()
        while self._notes:
            self._note(self._notes.pop(0))
        if self._failure:
            raise self._failure
        if self._ticks_since_poll * TICK_SECONDS > self._patience * LONGEST_WAIT + POLL_SECONDS:
            raise RunError(f"The Dask scheduler has stopped answering. {RESUME_HINT}")

    def close(self) -> None:
        self._closed.set()
        in_background(self._disconnect).join(CLOSING_SECONDS)

    def _connect(self) -> Connection:
        self._connection = Connection(self._scheduler, self._patience, self._notes.append)
        if self._closed.is_set():
            self._disconnect()
            raise StoppedError
        self._connection.check_scheduler_version()
        in_background(self._follow_workers, self._connection)
        return self._connection

    def _disconnect(self) -> None:
        with suppress(Exception):
            for future in list(self._requests):
                self._release(future)
            if self._connection:
                self._connection.close()

    def _compile_everywhere(self, on_compile: Callable[[str], None]) -> None:
        """Have every worker compile at once. One that joins later compiles with its first chunk."""
        connection = self._connection or self._connect()
        slow, is_told = time.monotonic() + SLOW_START_SECONDS, False
        futures: list[Future[Any]] = []
        while not futures or not all(future.done for future in futures):
            is_slow = time.monotonic() > slow
            if not futures and (is_slow or not connection.unchecked):
                futures = [self._submit(None, frozenset([each])) for each in self._workers]
            if is_slow and not is_told and (futures or connection.unchecked):
                is_told = True
                self._notes.append("Waiting for the workers to load or compile the code.")
            if self._closed.wait(0.002):
                raise StoppedError
        for name in dict.fromkeys(name for future in futures for name in future.result()):
            on_compile(name)

    def _submit(self, deals: range | None, workers: frozenset[str]) -> Future[Any]:
        future: Future[Any] = Future(lambda: self._release(future))
        with self._lock:
            self._requests[future] = _Request(self._pickled_task, deals)
            self._send(future, workers)
        return future

    def _send(self, future: Future[Any], workers: frozenset[str]) -> None:
        """With no `workers`, the request waits here."""
        request = self._requests[future]
        earlier, request.dask_future, request.workers = request.dask_future, None, workers
        if earlier:
            earlier.release()
        if not workers or not self._connection:
            return
        request.attempts += 1
        arguments = (self._code, request.pickled_task, request.deals, self._patience)
        try:
            if request.attempts > MAX_ATTEMPTS:
                raise RunError(WORKERS_DIED)
            request.dask_future = self._connection.client.submit(
                self._entry_point, *arguments, pure=False, workers=sorted(workers)
            )
            # A thread for each answer, since fetching from a worker that has frozen never ends.
            request.dask_future.add_done_callback(lambda f: in_background(self._fetch, future, f))
        except Exception as error:
            future.set(_explained(error))

    def _release(self, future: Future[Any]) -> None:
        with self._lock:
            if (request := self._requests.pop(future, None)) and request.dask_future:
                request.dask_future.release()

    def _fetch(self, future: Future[Any], dask_future: Any) -> None:
        if not (request := self._requests.get(future)) or request.dask_future is not dask_future:
            return
        answer = _answer(dask_future, request.workers)
        if request.dask_future is dask_future:
            future.set(answer)
            self._release(future)
            self._ended.set()

    def _follow_workers(self, connection: Connection) -> None:
        try:
            while not self._closed.is_set():
                connection.poll()
                self._workers, self._ticks_since_poll = connection.workers, 0
                usable = frozenset(connection.workers)
                with self._lock:
                    for future, request in list(self._requests.items()):
                        if request.workers & connection.silent or not request.workers & usable:
                            self._send(future, usable)
                self._closed.wait(POLL_SECONDS)
        except Exception as error:
            self._failure = error if isinstance(error, RunError) else _lost(error)


def _answer(dask_future: Any, workers: frozenset[str]) -> object:
    try:
        answer = dask_future.result()
        return wrong_version(answer, workers) if isinstance(answer, str) else pickle.loads(answer)
    except BaseException as error:
        return _explained(error)


def _explained(error: BaseException) -> BaseException:
    """Dask's own errors in plain words; any other as it is."""
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    if isinstance(error, KilledWorker):
        return RunError(WORKERS_DIED)
    if isinstance(error, CancelledError | ClosedClientError | OSError):
        return _lost(error)
    return error


def _lost(cause: BaseException) -> RunError:
    error = RunError(f"The connection to the Dask cluster was lost. {RESUME_HINT}")
    error.__cause__ = cause
    return error


@functools.cache
def code_digest() -> str:
    """Of all that decides a game: the simulator, and the strategies with their weights."""
    digest = hashlib.sha256()
    for package in ("vandsim.sim", "vandsim.strategies"):
        folder = Path(importlib.import_module(package).__path__[0])
        files = [*folder.rglob("*.py"), *folder.rglob("*.npz")]
        for name in sorted(file.relative_to(folder).as_posix() for file in files):
            # A checkout on Windows may have other line ends.
            digest.update(name.encode() + (folder / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def wrong_version(found: str, workers: frozenset[str]) -> RunError:
    who = f"The worker at {min(workers)}" if len(workers) == 1 else "A worker"
    has = f"vandsim {found}, with other code than this one" if found else "no vandsim"
    return RunError(f"{who} has {has}. Install the same vandsim on every worker, and restart them.")


def entry_point() -> Callable[..., bytes | str]:
    """The function that workers are sent. It answers with bytes, or with the version it found
    if that has other code.

    Being nested, it travels as code, so it also runs where vandsim is missing or different, and
    the scheduler needs no vandsim at all.
    """

    def vandsim(code: str, *arguments: Any) -> bytes | str:
        import importlib.metadata

        try:
            found = importlib.metadata.version("vandsim")
        except ImportError:
            return ""
        try:
            from vandsim.sim.running.cluster import code_digest, run_on_worker
        except ImportError:
            return found
        return run_on_worker(*arguments) if code_digest() == code else found

    return vandsim


def run_on_worker(pickled_task: bytes, deals: range | None, patience: float) -> bytes:
    """Pickle what came of `deals`, or with none the names of what had to be compiled.

    An error is sent back as an answer, so that Dask does not log it as a crash of its own.
    """
    answer: TimedChunk | list[str] | Exception
    try:
        task, compiled = _prepared(pickled_task)
        if deals is None:
            answer = compiled.copy()
            compiled.clear()
        else:
            answer = call_with_watchdog(functools.partial(play_chunk, task, deals), patience)
    except (InputError, RunError) as error:
        answer = error
    return pickle.dumps(answer)


@functools.lru_cache(maxsize=8)
def _prepared(pickled_task: bytes) -> tuple[Task, list[str]]:
    task = cast(Task, pickle.loads(pickled_task))
    compiled: list[str] = []
    task.prepare(compiled.append)
    return task, compiled
