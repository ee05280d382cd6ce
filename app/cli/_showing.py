"""Calling one of the API's functions for a command, and printing what comes of it."""

import sys
import warnings
from collections.abc import Callable
from contextlib import closing, nullcontext, redirect_stdout
from typing import TYPE_CHECKING, Any, TypeVar

import click

from vandsim.cli._terminal import console, print_json
from vandsim.sim.text.errors import RuleWarning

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
        from vandsim.reports.text import print_result

        print_result(console(), result)


def watched(study: Callable[..., T], options: dict[str, Any], *, as_json: bool) -> T:
    """Call `study(**options)`, with its progress and warnings on standard error."""
    from vandsim.api._run import watched_by
    from vandsim.cli._progress import TerminalWatcher

    watcher = TerminalWatcher(progress=not options.get("debug"))
    # What a user's strategy prints must not get into the JSON.
    only_json = redirect_stdout(sys.stderr) if as_json else nullcontext()
    with closing(watcher), watched_by(watcher), only_json, warnings.catch_warnings():
        warnings.simplefilter("default", RuleWarning)
        warnings.showwarning = lambda message, *_, **__: watcher.note(f"Warning: {message}")
        return study(**options)
