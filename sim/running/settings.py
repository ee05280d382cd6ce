"""How much may be asked of a run, and how long it waits for something that does not answer."""

import math
import os

from vandsim.sim.text.errors import InputError

MAX_GAMES = 10**13
MAX_THREADS = 1024
DEFAULT_PATIENCE = 10.0


def check_games(games: int) -> None:
    if games > MAX_GAMES:
        raise InputError(f"Too many games: {games:,} in all, and the limit is {MAX_GAMES:,}.")


def thread_count(threads: int | None) -> int:
    """The threads asked for, or one for each core that this process may use."""
    if threads is None:
        return min(usable_cores(), MAX_THREADS)
    if isinstance(threads, bool) or not hasattr(threads, "__index__"):
        raise InputError(f"The number of threads must be a whole number, not {threads!r}.")
    if not 1 <= threads <= MAX_THREADS:
        raise InputError(f"Cannot use {threads:,} threads: the limit is 1 to {MAX_THREADS:,}.")
    return int(threads)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def patience() -> float:
    """The seconds that a strategy may think about one move."""
    text = os.environ.get("VANDSIM_PATIENCE", "").strip()
    try:
        seconds = float(text or DEFAULT_PATIENCE)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"VANDSIM_PATIENCE must be a number of seconds above 0, not {text!r}.")
    return seconds


class ProgressListener:
    """Override what you want to hear of. Every call comes on the thread that runs the study."""

    def compiling(self, name: str) -> None:
        """Machine code is being built for `name`."""

    def started(self, label: str, total_games: int) -> None:
        """A sweep begins."""

    def advanced(self, games_done: int) -> None:
        """So many of the sweep's games are finished, those from a checkpoint included."""

    def finished(self) -> None:
        """The sweep is over, for whatever reason."""

    def note(self, text: str) -> None:
        """A sentence for the user."""
