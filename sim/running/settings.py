"""How a run is carried out, and the limits on what may be asked of it."""

import math
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from vandsim.sim.compiler.side_process import usable_cores
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import ENGLISH

if TYPE_CHECKING:
    from distributed import Client

Scheduler: TypeAlias = "str | Client | None"

MAX_GAMES = 10**13
MAX_THREADS = 1024
DEFAULT_PATIENCE = 10.0


class ProgressListener:
    """Is told how a run goes, on the thread that runs the study. This one shows nothing."""

    def compiling(self, name: str) -> None:
        """Machine code is being built for `name`."""

    def started(self, label: str, total_games: int) -> None:
        """A sweep begins."""

    def advanced(self, games_done: int) -> None:
        """So many of the sweep's games are finished, those from a checkpoint included."""

    def note(self, text: str) -> None:
        """A sentence for the user."""


@dataclass(frozen=True, kw_only=True)
class RunSettings:
    """What every study is told besides its question. Only the seed affects the result.

    Attributes:
        seed: Decides the deals, and every random choice in them.
        threads: How many to play on here, or None for one a core.
        scheduler: A Dask scheduler's address, or a client, to play on instead.
        folder: Where the run and its checkpoints are saved, if anywhere.
        resume: Carry on the run in `folder`.
        force: Use `folder` even if it holds something else.
        debug: Run users' strategies as plain Python, on one thread.
        language: That in which the result is shown.
        progress: Is told how the run goes.
    """

    seed: int = 0
    threads: int | None = None
    scheduler: Scheduler = None
    folder: Path | None = None
    resume: bool = False
    force: bool = False
    debug: bool = False
    language: str = ENGLISH
    progress: ProgressListener = field(default_factory=ProgressListener)

    def __post_init__(self) -> None:
        if self.resume and self.folder is None:
            raise InputError("--resume needs --out, to name the folder of the run.")
        if self.debug and self.scheduler is not None:
            raise InputError("--debug runs strategies on this machine: leave out --scheduler.")
        if isinstance(self.threads, bool) or not isinstance(self.threads, int | None):
            raise InputError(f"The number of threads must be a whole number, not {self.threads!r}.")
        if self.threads is not None and not 1 <= self.threads <= MAX_THREADS:
            raise InputError(
                f"Cannot use {self.threads:,} threads: the limit is 1 to {MAX_THREADS:,}."
            )

    @property
    def local_threads(self) -> int:
        return 1 if self.debug else self.threads or min(usable_cores(), MAX_THREADS)


def check_games(games: int) -> None:
    if games > MAX_GAMES:
        raise InputError(f"Too many games: {games:,} in all, and the limit is {MAX_GAMES:,}.")


def patience() -> float:
    """The seconds that a strategy may think about one move, or a cluster's worker stay silent."""
    text = os.environ.get("VANDSIM_PATIENCE", "").strip()
    try:
        seconds = float(text or DEFAULT_PATIENCE)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"VANDSIM_PATIENCE must be a number of seconds above 0, not {text!r}.")
    return seconds
