"""How much the browsers may ask of the server. What goes past a limit is refused at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import ServiceUnavailable

from vandsim.sim.text.language import _

REQUEST_BYTES = 16_384
QUESTIONS_AT_ONCE = 12
"""Those of Keep and Advice that are being answered or are waiting. The coach has as many."""
THREADS = 2 * QUESTIONS_AT_ONCE + 12
"""Some are always free for moves and plain pages."""
ANSWERS_KEPT = 32

JOBS_AT_ONCE = 4
"""One is running, and the others wait."""
GAMES_IN_A_JOB = 2_000_000
RULES_COMPARED = 8
JOB_SECONDS = 20 * 60
REPORTS_KEPT = 20

GAMES_KEPT = 100
GAMES_IN_MEMORY = 20
ABANDONED_DAYS = 30
"""An unfinished game may make room for a new one only after so long."""


def busy() -> ServiceUnavailable:
    words = _("Too many questions are waiting. Try again in a moment.")
    return ServiceUnavailable(words, retry_after=5)


class Places:
    """Room for a number of slow requests at once."""

    def __init__(self, number: int) -> None:
        self._free = threading.BoundedSemaphore(number)

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise busy()
        try:
            yield
        finally:
            self._free.release()
