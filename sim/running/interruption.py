"""Turning Ctrl-C and SIGTERM into a request that a run answers at a safe moment."""

import signal
import threading
import time
from types import FrameType
from typing import Any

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
