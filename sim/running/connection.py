"""A connection to a Dask scheduler, and which of its workers can be given work."""

import importlib.util
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import InputError, RunError

if TYPE_CHECKING:
    from distributed import Client

POLL_SECONDS = 0.5
LONGEST_WAIT = 6
"""In patiences: how long a run goes on waiting with no worker, or no word from the scheduler."""
PYTHON = "{}.{}".format(*sys.version_info)
NOISY_LOGGERS = ("distributed.batched", "distributed.client")
"""They log tracebacks when a scheduler is lost, which a run reports in its own words."""
RESUME_HINT = "A run with --out can be carried on with --resume."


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


class Connection:
    """Its methods may block for as long as the network is down, so call them on daemon threads.

    Pickled code kills a process on another version of Python, so nobody is sent any before Dask's
    own report of its versions has been read.

    Args:
        scheduler: An address, or a client of the user's, which is left open.
        patience: The seconds after which a silent worker is done without.
        note: Is given sentences for the user.
    """

    def __init__(
        self, scheduler: "str | Client", patience: float, note: Callable[[str], None]
    ) -> None:
        self._patience, self._note = patience, note
        self.client: Any = scheduler  # Most of the methods of Dask have no annotations.
        if isinstance(scheduler, str):
            self.client = _connect(scheduler, patience / 2)
        self._is_own = self.client is not scheduler
        self.workers: dict[str, int] = {}
        """The threads of each worker that answers, and has our version of Python."""
        self.unchecked: set[str] = set()
        """The workers that have yet to report their versions."""
        self.silent: set[str] = set()
        """Those whose heartbeats have stopped. Dask itself would wait five minutes for them."""
        self._versions: dict[str, Any] = {}
        self._heartbeats: dict[str, tuple[float, int]] = {}
        """For each worker, when it was last seen, and how many polls ago that changed."""
        self._empty_polls = 0
        self._demand: Any = None

    def check_scheduler_version(self) -> None:
        _check_python("The scheduler", self.client.sync(self.client.scheduler.versions))

    def poll(self) -> None:
        """Bring `workers` up to date. Call it every `POLL_SECONDS`."""
        threads = self.client.nthreads()
        self.silent = self._silent_workers()
        for address in threads.keys() - self._versions.keys() - self.unchecked:
            self.unchecked.add(address)
            asking = in_background(self._read_versions, address)
            asking.join(POLL_SECONDS / len(threads))
        for address in threads.keys() & self._versions.keys():
            _check_python(f"The worker at {address}", self._versions[address])
        usable = (threads.keys() & self._versions.keys()) - self.silent
        self.workers = {address: threads[address] for address in sorted(usable)}
        self._empty_polls = 0 if self.workers else self._empty_polls + 1
        if not threads and (self._demand is None or self._demand.done()):
            self._note("The cluster has no workers. Waiting for one to join.")
            self._demand = self.client.submit(abs, 0, pure=False)  # so that it may start some
        if (waited := self._empty_polls * POLL_SECONDS) >= self._patience * LONGEST_WAIT:
            lack = f"no answer from {', '.join(threads)}" if threads else "no workers"
            raise RunError(
                f"The cluster has had {lack} for {waited:.0f} s. "
                f"Start some workers with `dask worker`. {RESUME_HINT}"
            )

    def close(self) -> None:
        try:
            if self._demand:
                self._demand.release()
            if self._is_own:
                self.client.close()
        finally:
            for name in NOISY_LOGGERS:
                logging.getLogger(name).removeFilter(_has_no_traceback)

    def _silent_workers(self) -> set[str]:
        before, self._heartbeats = self._heartbeats, {}
        limit = max(round(self._patience / POLL_SECONDS), 4)
        for address, worker in self.client.scheduler_info(n_workers=-1).get("workers", {}).items():
            seen, polls = before.get(address, (None, 0))
            polls = polls + 1 if worker["last_seen"] == seen else 0
            self._heartbeats[address] = worker["last_seen"], polls
            if polls == limit:
                self._note(f"The worker at {address} does not answer. Going on without it.")
        return {address for address, (_, polls) in self._heartbeats.items() if polls >= limit}

    def _read_versions(self, address: str) -> None:
        """If this fails, the next poll tries again."""
        with suppress(Exception):
            question = {"msg": {"op": "versions"}, "workers": [address], "on_error": "ignore"}
            self._versions |= self.client.sync(self.client.scheduler.broadcast, **question)
        self.unchecked.discard(address)


def in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, name="vandsim-cluster", daemon=True)
    thread.start()
    return thread


def _check_python(who: str, versions: dict[str, Any]) -> None:
    theirs = ".".join(versions["host"]["python"].split(".")[:2])
    if theirs != PYTHON:
        raise RunError(
            f"{who} runs Python {theirs}, but this is Python {PYTHON}. "
            "Use the same version on every machine."
        )


def _connect(address: str, seconds: float) -> "Client":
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


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info
