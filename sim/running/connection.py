"""Reaching a Dask cluster, and making sure that its workers play by the same code."""

import importlib.util
import logging
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import InputError, RunError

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
        from vandsim.sim.running.worker import serve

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
