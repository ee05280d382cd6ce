"""Telling the user, on standard error, how a run is going."""

from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from vandsim.reports.layout.wording import duration, printable, roughly
from vandsim.sim.running.settings import ProgressListener

QUIET_SECONDS = 0.5
"""A run that is over by then shows no bar."""
LOG_SECONDS = 15
"""Between lines of progress, where there is no terminal to draw a bar on."""


class TerminalProgress(ProgressListener):
    """One bar serves all of a run's sweeps, and is gone after `close`."""

    def __init__(self, console: Console, *, progress: bool = True) -> None:
        self._console = console
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[left]}", markup=False),
            console=self._console,
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("", left="")
        self._progress = progress
        self._compiled: set[str] = set()
        self._wait = QUIET_SECONDS if self._console.is_interactive else LOG_SECONDS
        self._due: float | None = None
        self._label, self._total = "", 0
        self._first: tuple[float, int] | None = None

    def compiling(self, name: str) -> None:
        if name not in self._compiled:
            once = "" if self._compiled else " It is kept for later runs."
            self.note(f"Compiling {name}.{once}")
            self._compiled.add(name)

    def note(self, text: str) -> None:
        self._console.print(printable(text), soft_wrap=True)

    def started(self, label: str, total_games: int) -> None:
        self._label, self._total, self._first = printable(label), total_games, None
        self._due = self._due or monotonic() + self._wait
        self._bar.reset(self._task, total=total_games, description=self._label, left="")

    def advanced(self, games_done: int) -> None:
        now = monotonic()
        # Timed from the first report, which may be of games that a checkpoint already had.
        self._first = self._first or (now, games_done)
        if not self._progress or now < (self._due or now):
            return
        left = f"of {roughly(self._total)} games"
        if (played := games_done - self._first[1]) > 0:
            seconds = (now - self._first[0]) * (self._total - games_done) / played
            left += f", about {duration(seconds)} left"
        if self._console.is_interactive:
            self._bar.update(self._task, completed=games_done, left=left)
            self._bar.start()
        else:
            self.note(f"{self._label}: {games_done / self._total:.0%} {left}.")
            self._due = now + self._wait

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
