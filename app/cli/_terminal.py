"""Writing results, progress and errors to a terminal of any width, or to a pipe."""

import codecs
import io
import json
import os
import sys
import unicodedata
import warnings
from collections.abc import Callable
from contextlib import closing, nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from vandsim.sim.text.errors import RuleWarning
from vandsim.sim.text.files import unused_name
from vandsim.sim.text.language import ENGLISH, _, in_language

if TYPE_CHECKING:
    from rich.console import Console

    from vandsim.reports.runs.result import Result

T = TypeVar("T")
PIPE_WIDTH = 100
PLAIN_SPELLINGS = str.maketrans("♣♦♥♠−–—─·•★×→“”’", 'cdhs-----**x>""\'')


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
    """Files and pipes get UTF-8, unless told otherwise. A console that lacks ♠ gets 4s for 4♠."""
    codecs.register_error(__name__, _spelt_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors=__name__)


def _spelt_plainly(error: UnicodeError) -> tuple[str, int]:
    """One character for each that an encoding lacks, so that columns stay in line."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(PLAIN_SPELLINGS)
    letters = (unicodedata.normalize("NFKD", letter)[0] for letter in lacking)
    return "".join(letter if letter.isascii() else "?" for letter in letters), error.end


def run_and_show(
    study: Callable[..., "Result"], usual_out: str = "", *, as_json: bool, **options: Any
) -> None:
    """Call `study(**options)` with progress on show, and print its result, even a partial one.

    A study that makes more than it can print is saved in a new folder called `usual_out`, unless
    `--out` names another.
    """
    from vandsim.api._run import Interrupted, UnsavedError

    again = "--resume"
    if usual_out and options["out"] is None and not options["resume"]:
        options["out"] = unused_name(Path(usual_out))
        again = f"--out {options['out']} {again}"
    try:
        result = call_with_progress(study, options, as_json=as_json)
    except (Interrupted, UnsavedError) as stop:
        if stop.result:
            show(stop.result, as_json=as_json)
            if isinstance(stop, Interrupted) and stop.result.folder:
                click.echo(f"To carry on, repeat the command with {again}.", err=True)
        raise
    show(result, as_json=as_json)
    if result.folder:
        from vandsim.reports.runs.saving import REPORT

        show_saved(result, result.folder / REPORT, as_json=as_json)


def show_saved(result: "Result", report: Path, *, as_json: bool) -> None:
    """Say where the result's report is."""
    with in_language(ENGLISH if as_json else result.lang):
        click.echo(_("Report: {file}").format(file=report), err=as_json)


def show(result: "Result", *, as_json: bool) -> None:
    if as_json:
        print_json(result.to_json())
        for warning in result.warnings:
            click.echo(f"Warning: {warning}", err=True)
    else:
        from vandsim.reports.layout.terminal import print_report

        with in_language(result.lang):
            print_report(console(), result.report())


def call_with_progress(study: Callable[..., T], options: dict[str, Any], *, as_json: bool) -> T:
    """Call `study(**options)`, with its progress and warnings on standard error."""
    from vandsim.api._run import reporting_to
    from vandsim.cli._progress import TerminalProgress

    progress = TerminalProgress(console(stderr=True), progress=not options.get("debug"))
    # What a user's strategy prints must not get into the JSON.
    only_json = redirect_stdout(sys.stderr) if as_json else nullcontext()
    with closing(progress), reporting_to(progress), only_json, warnings.catch_warnings():
        warnings.simplefilter("default", RuleWarning)
        warnings.showwarning = lambda message, *_, **__: progress.note(f"Warning: {message}")
        return study(**options)
