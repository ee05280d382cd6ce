"""Writing to whatever is at the other end: a terminal of any width and encoding, or a pipe."""

import codecs
import io
import json
import sys
import unicodedata
import warnings
from collections.abc import Callable
from contextlib import closing, nullcontext, redirect_stdout
from typing import TYPE_CHECKING, Any, TypeVar

import click

from vandsim.sim.text.errors import RuleWarning

if TYPE_CHECKING:
    from rich.console import Console

PIPE_WIDTH = 100
STAND_INS = {"±": "+/-", "–": "-", "−": "-", "—": "-", "×": "x", "’": "'", "·": "|", "→": ">"}
STAND_INS |= {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "“": '"', "”": '"', "≥": ">=", "≤": "<="}


def console(*, stderr: bool = False) -> "Console":
    """A rich console that takes all text literally: style it with `Text`, never with markup."""
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = PIPE_WIDTH
    return made


def print_json(data: Any) -> None:
    """Strict JSON in ASCII, so that it survives any encoding."""
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def complain(heading: str, message: str) -> None:
    """An error or warning on standard error, never wrapped, so that it can be searched for."""
    click.echo(f"{heading}: {message}", err=True)


def prepare_streams() -> None:
    """Make characters that the terminal cannot show come out as their nearest plain letters."""
    codecs.register_error("vandsim.plain", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="vandsim.plain")


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain_letter, error.object[error.start : error.end])), error.end


def _plain_letter(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return STAND_INS.get(letter, bare or "?")


if TYPE_CHECKING:
    from vandsim.reports.result import Result

T = TypeVar("T")


def run_and_show(study: Callable[..., "Result"], *, as_json: bool, **options: Any) -> None:
    """Call `study(**options)` with progress on show, and print its result, even a partial one."""
    from vandsim.api._run import Interrupted, UnsavedError

    try:
        result = watched(study, options, as_json=as_json)
    except (Interrupted, UnsavedError) as stop:
        if stop.result:
            show(stop.result, as_json=as_json)
        if isinstance(stop, Interrupted) and options.get("out"):
            click.echo("To carry on, repeat the command with --resume.", err=True)
        raise
    show(result, as_json=as_json)
    if result.folder:
        from vandsim.reports.saving import REPORT

        click.echo(f"Report: {result.folder / REPORT}", err=as_json)


def show(result: "Result", *, as_json: bool) -> None:
    if as_json:
        print_json(result.to_json())
        for warning in result.warnings:
            click.echo(f"Warning: {warning}", err=True)
    else:
        from vandsim.reports.terminal import print_report

        print_report(console(), result.report())


def watched(study: Callable[..., T], options: dict[str, Any], *, as_json: bool) -> T:
    """Call `study(**options)`, with its progress and warnings on standard error."""
    from vandsim.api._run import reporting_to
    from vandsim.cli._progress import TerminalProgress

    watcher = TerminalProgress(progress=not options.get("debug"))
    # What a user's strategy prints must not get into the JSON.
    only_json = redirect_stdout(sys.stderr) if as_json else nullcontext()
    with closing(watcher), reporting_to(watcher), only_json, warnings.catch_warnings():
        warnings.simplefilter("default", RuleWarning)
        warnings.showwarning = lambda message, *_, **__: watcher.note(f"Warning: {message}")
        return study(**options)
