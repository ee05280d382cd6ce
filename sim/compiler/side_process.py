"""Side processes, which compile a run's kernels into the cache on several cores at once.

Translating is pure Python, so threads would only take turns. Each side process goes through the
same preparations as the run, and builds the kernels that no other has claimed. If one fails, the
run compiles what is missing by itself, and reports any error.
"""

import gc
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

PROGRAM = f"import sys, {__name__} as side; side.work_in(sys.argv[1])"
MOST_PROCESSES = 4
PATIENCE = 120
"""Seconds to wait for each."""

_offer: ContextVar[tuple[Callable[[], bytes], int] | None] = ContextVar("offer", default=None)
_claims: Path | None = None
"""In a side process: the folder in which each claims its kernels."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def offering_help(pickled_work: Callable[[], bytes], processes: int) -> Iterator[None]:
    """Within the block, the first kernel that is missing from the cache starts side processes.

    `pickled_work` gives a list of functions without arguments, which load the kernels.
    """
    token = _offer.set((pickled_work, min(processes, MOST_PROCESSES)) if processes > 1 else None)
    try:
        yield
    finally:
        _offer.reset(token)


def take_help() -> None:
    """Run the side processes that are on offer, and wait for them.

    A process that has compiled before has translated most of the rules, and is quicker alone.
    """
    if not (offer := _offer.get()) or f"{__package__}.build" in sys.modules:
        return
    _offer.set(None)
    pickled_work, count = offer
    with suppress(OSError, pickle.PicklingError), tempfile.TemporaryDirectory() as folder:
        Path(folder, "work").write_bytes(pickled_work())
        command, nowhere = [sys.executable, "-P", "-c", PROGRAM, folder], subprocess.DEVNULL
        processes = [
            subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            for _ in range(count)
        ]
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(PATIENCE)
            process.kill()
            process.wait()


def work_in(folder: str) -> None:
    """The life of a side process. It does not tidy up, since the run is waiting."""
    global _claims
    gc.disable()
    _claims = Path(folder)
    for load_kernels in pickle.loads((_claims / "work").read_bytes()):
        with suppress(Exception):
            load_kernels()
    os._exit(0)


def is_side_process() -> bool:
    return _claims is not None


def claim(key: str) -> bool:
    """Whether this side process is the first to ask for the kernel."""
    assert _claims
    with suppress(FileExistsError):
        (_claims / key).touch(exist_ok=False)
        return True
    return False
