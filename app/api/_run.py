"""What every study does around its games: the settings, the folder, saving, and Ctrl-C."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeVar, Unpack

import vandsim
from vandsim.api._inputs import check_inputs_survive, read_seed
from vandsim.api._keywords import Folder, LanguageKeyword, RunKeywords, takes
from vandsim.reports.runs.loading import read_result
from vandsim.reports.runs.record import FILE_NAME, Record
from vandsim.reports.runs.result import Result
from vandsim.reports.runs.saving import REPORT, report_paths, write_record, write_report
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.loading import revisions_in_force
from vandsim.sim.players.player import Player
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import ProgressListener, RunSettings
from vandsim.sim.studies import StudyOutput
from vandsim.sim.text.commands import command_line, flags
from vandsim.sim.text.errors import RunError, StrategyError
from vandsim.sim.text.files import read_folder
from vandsim.sim.text.language import in_language, read_language, users_language

Kind = TypeVar("Kind", bound=Result)

FRESH_SEEDS = 10**9
"""Few enough to copy by hand."""

_listener: ContextVar[ProgressListener | None] = ContextVar("listener", default=None)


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
    return _listener.get() or ProgressListener()


@contextmanager
def reporting_to(listener: ProgressListener) -> Iterator[None]:
    """Runs that start inside this block tell `listener` how they go."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def read_settings(shared: RunKeywords) -> RunSettings:
    """Check the keywords that all studies share. Nothing is written yet.

    A resumed run goes on with the seed and the built-in strategies that it began with. So call this
    before loading any player.
    """
    folder = None if shared["out"] is None else read_folder(shared["out"])
    seed = shared["seed"]
    if shared["resume"] and folder and (stored := RunFolder.stored_header(folder)):
        seed = stored["identity"].get("seed") if seed is None else seed
        revisions_in_force.set(stored["revisions"])
    return RunSettings(
        seed=secrets.randbelow(FRESH_SEEDS) if seed is None else read_seed(seed),
        threads=shared["threads"],
        scheduler=shared["scheduler"],
        folder=folder,
        resume=shared["resume"],
        force=shared["force"],
        debug=shared["debug"],
        language=_language(shared),
        progress=current_listener(),
    )


def resumed_identity(run: RunSettings) -> dict[str, Any]:
    """That of the stored run which this one carries on, or an empty one."""
    stored = RunFolder.stored_header(run.folder) if run.resume and run.folder else None
    return stored["identity"] if stored else {}


def _language(shared: LanguageKeyword) -> str:
    return users_language() if shared["lang"] is None else read_language(shared["lang"])


def perform(
    run: RunSettings,
    kind: type[Kind],
    play: Callable[[Runner], StudyOutput | None],
    *,
    rules: RuleSet,
    strategies: Sequence[Player],
    settings: Mapping[str, Any],
    arguments: Sequence[str],
    libraries: Mapping[str, str] | None = None,
) -> Kind:
    """Play a study, record it, and save it if `run` names a folder.

    Args:
        kind: The class of the result.
        play: Plays the games. After Ctrl-C it returns what it has, or None if that is too little.
        settings: What must not change on resuming, besides the rules, strategies and seed. So it
            leaves out the number of games.
        arguments: They follow the command's name to give this result again. The seed is added.
        libraries: The version of each library that decides which games are played.
    """
    identity: dict[str, Any] = {
        "kind": kind.kind,
        "game": rules.game,
        "players": rules.players,
        "rules": rules.to_json(),
        "strategies": [player.to_json() for player in strategies],
        "seed": run.seed,
        "settings": dict(settings),
    }
    folder = None
    if run.folder:
        check_inputs_survive(run.folder, strategies, [run.folder, *report_paths(run.folder)])
        folder = RunFolder(run.folder, identity, run.resume, run.force, strategies, libraries)
    runner = Runner(run, folder)
    command = ["vandsim", kind.kind, *arguments, *flags({"seed": run.seed})]
    with folder or nullcontext():
        for change in folder.library_changes if folder else ():
            run.progress.note(change)
        try:
            with runner:
                output = play(runner)
        except StrategyError as error:
            with in_language(run.language):
                raise error.reproduced_by(command_line(command)) from error.__cause__
        if not output or (runner.interrupted and not any(c.deals for c in output.counts.values())):
            raise Interrupted
        record = Record(
            **identity,
            version=vandsim.__version__,
            partial=runner.interrupted,
            command=command,
            timing=runner.timing(),
            findings=output.findings,
            counts=output.counts,
        )
        # Through JSON, so that a fresh result is in every way like a reopened one.
        result = kind(Record.from_json(record.to_json()), run.folder)
        result.lang = run.language
        _save(result, force=run.force)
    if result.partial:
        raise Interrupted(result)
    return result


def _save(result: Result, *, force: bool) -> None:
    """An interrupted run gets no report, since drawing one would keep the user waiting."""
    if result.folder is None:
        return
    try:
        write_record(result.record, result.folder)
        if not result.partial:
            write_report(result.report_files(), result.folder, force)
    except RunError as error:
        fix = "Once that is mended, repeat the command with --resume."
        raise UnsavedError(f"{error} {fix}", result) from None
    except KeyboardInterrupt:
        raise Interrupted(result) from None


@takes(LanguageKeyword)
def load(folder: Folder, **shared: Unpack[LanguageKeyword]) -> Result:
    """The result that was saved in `folder`. No game is played, and no strategy's code is run.

    Raises:
        InputError: The folder holds no run, a damaged one, or one from a newer vandsim.
    """
    path, language = read_folder(folder), _language(shared)
    result = read_result(path.parent if path.name in (FILE_NAME, REPORT) else path)
    result.lang = language
    return result
