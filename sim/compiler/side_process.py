"""A second process that compiles kernels into the cache while this one compiles others.

Translating is pure Python, so threads would only take turns. If the process fails, the cache stays
as it was, and this process compiles those kernels itself and reports any error.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Self

PROGRAM = "import gc, os, pickle, sys; gc.disable(); pickle.load(sys.stdin.buffer)(); os._exit(0)"
"""It does not tidy up, since the other process is waiting."""
PATIENCE = 120
"""Seconds to wait for it, once this process has done its own part."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class SideProcess:
    """A context at whose end the work is done, if it was started."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, work: Callable[[], object]) -> None:
        """Have `work` done, which must be picklable, if this process has compiled nothing yet.

        Later it has translated most of the rules, and is quicker by itself than a new one.
        """
        if f"{__package__}.build" in sys.modules:
            return
        with suppress(OSError), tempfile.TemporaryFile() as order:
            pickle.dump(work, order)
            order.seek(0)
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", PROGRAM],
                stdin=order,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0 if error_type else PATIENCE)
            self._process.kill()
            self._process.wait()
