"""What every study does around its games: the seed, the folder, the runner, saving and Ctrl-C."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import vandsim
from vandsim.api._inputs import Folder, read_folder, read_seed
from vandsim.reports.loading import read_result
from vandsim.reports.record import FILE_NAME, Record
from vandsim.reports.result import Result
from vandsim.reports.saving import REPORT, write_record, write_report
from vandsim.reports.wording import duration
from vandsim.sim.engine.counts import Counts
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import ProgressListener
from vandsim.sim.text.commands import command_line, flags
from vandsim.sim.text.errors import InputError, RunError, StrategyError
from vandsim.sim.text.spelling import counted

if TYPE_CHECKING:
    from distributed import Client

    from vandsim.sim.players.player import Player

Scheduler: TypeAlias = "str | Client | None"
Kind = TypeVar("Kind", bound=Result)

FRESH_SEEDS = 10**9
"""Few enough to copy by hand."""

_watcher: ContextVar[ProgressListener | None] = ContextVar("watcher", default=None)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` holds what was finished, or is None if that was too little."""

    def __init__(self, result: Result | None = None) -> None:
        super().__init__("What was finished is in this exception's `result`." if result else "")
        self.result = result


class UnsavedError(RunError):
    """The games were played, and `result` has them, but they could not be saved."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


def current_listener() -> ProgressListener:
    return _watcher.get() or ProgressListener()


@contextmanager
def reporting_to(watcher: ProgressListener) -> Iterator[None]:
    """Runs that start inside this block tell `watcher` how they go."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@dataclass(frozen=True)
class Played:
    """What a study hands over to be recorded."""

    counts: dict[str, Counts]
    findings: dict[str, Any] = field(default_factory=dict)


class Run:
    """Making one checks the options that all studies share. Only `perform` touches the folder."""

    def __init__(
        self,
        *,
        seed: int | str | None = None,
        threads: int | None = None,
        scheduler: Scheduler = None,
        out: Folder | None = None,
        resume: bool = False,
        force: bool = False,
        debug: bool = False,
    ) -> None:
        if resume and out is None:
            raise InputError("--resume needs --out, to name the folder of the run.")
        if debug and scheduler is not None:
            raise InputError("--debug runs strategies on this machine: leave out --scheduler.")
        self.out = None if out is None else read_folder(out)
        if seed is None and resume and self.out:
            seed = (RunFolder.stored_identity(self.out) or {}).get("seed")
        self.seed = secrets.randbelow(FRESH_SEEDS) if seed is None else read_seed(seed)
        self._threads = 1 if debug else threads
        self._scheduler, self._resume, self._force = scheduler, resume, force

    def perform(
        self,
        kind: type[Kind],
        play: Callable[[Runner], Played | None],
        *,
        rules: RuleSet,
        strategies: Sequence["Player"],
        settings: Mapping[str, Any],
        arguments: Sequence[str],
    ) -> Kind:
        """Play, record and save. After Ctrl-C, `play` returns what it has, or None if too little.

        `settings` are whatever else must not change on resuming, so not the number of games.
        `arguments` follow the command's name to give this result again; the seed is added.
        """
        identity: dict[str, Any] = {
            "kind": kind.kind,
            "game": rules.game,
            "players": rules.players,
            "rules": rules.to_json(),
            "strategies": [player.to_json() for player in strategies],
            "seed": self.seed,
            "settings": dict(settings),
        }
        folder = RunFolder(self.out, identity, self._resume, self._force) if self.out else None
        runner = Runner(self._threads, self._scheduler, folder, _watcher.get())
        command = ["vandsim", kind.kind, *arguments, *flags({"seed": self.seed})]
        with folder or nullcontext():
            try:
                with runner:
                    played = play(runner)
            except StrategyError as error:
                raise error.reproduced_by(command_line(command)) from error.__cause__
            if not played or (runner.interrupted and not _any_deals(played)):
                raise Interrupted
            record = Record(
                **identity,
                version=vandsim.__version__,
                partial=runner.interrupted,
                command=command,
                timing=runner.timing(),
                findings=played.findings,
                counts=played.counts,
            )
            # Through JSON, so that a fresh result is in every way like a reopened one.
            result = kind(Record.from_json(record.to_json()), self.out)
            _save(result)
        if result.partial:
            raise Interrupted(result)
        return result


def _any_deals(played: Played) -> bool:
    return any(counts.deals for counts in played.counts.values())


def _save(result: Result) -> None:
    """An interrupted run gets no report, since drawing one would keep the user waiting."""
    if result.folder is None:
        return
    try:
        write_record(result.record, result.folder)
        if not result.partial:
            write_report(result.report_files(), result.folder)
    except RunError as error:
        fix = "Once that is mended, repeat the command with --resume."
        raise UnsavedError(f"{error} {fix}", result) from None
    except KeyboardInterrupt:
        raise Interrupted(result) from None


TELLING_SECONDS = 0.25
"""Less play than this is mostly overhead."""
LONG_SECONDS = 5


def is_slow(player: Player) -> bool:
    """Whether it searches by play-outs, or runs as plain Python."""
    return player.mentions(frozenset({"play_out"}))


class Forecast:
    """Call it after each of a run's sweeps. It speaks once, and only of a long or slow run."""

    def __init__(self, runner: Runner, games: int, games_per_deal: int, *, slow: bool) -> None:
        self._runner, self._games, self._games_per_deal = runner, games, games_per_deal
        self._slow, self._played, self._has_spoken = slow, 0, False

    def __call__(self, deals: int) -> None:
        timing = self._runner.timing()
        speed = timing["games_per_second"]
        if self._has_spoken or self._runner.interrupted or not speed:
            return
        self._played += deals * self._games_per_deal
        if self._played / speed < TELLING_SECONDS and not self._slow:
            return
        idle_factor = max(timing["threads"] / deals, 1)  # a deal keeps only one thread busy
        seconds, self._has_spoken = self._games / speed / idle_factor, True
        if self._slow or seconds >= LONG_SECONDS:
            self._runner.watcher.note(
                f"Estimated time: about {duration(seconds)} for {counted(self._games, 'game')}. "
                "A smaller --games is quicker."
            )


def load(folder: Folder) -> Result:
    """The result that was saved in `folder`. No game is played, and no strategy's code is run.

    Raises:
        InputError: The folder holds no run, a damaged one, or one from a newer vandsim.
    """
    path = read_folder(folder)
    return read_result(path.parent if path.name in (FILE_NAME, REPORT) else path)
