"""Turns every way that a command can end into at most one message and an exit status."""

import os
import sys
from collections.abc import Callable

import click

from vandsim.cli._terminal import complain
from vandsim.sim.text.errors import InputError, RunError

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def run_to_exit_status(command: Callable[[], object]) -> int:
    try:
        status = command()
        sys.stdout.flush()
    except click.UsageError as error:
        return _fail(_usage_line(error), BAD_INPUT)
    except click.ClickException as error:
        return _fail(error.format_message(), BAD_INPUT)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except RunError as error:
        return _fail(str(error), FAILED)
    except (KeyboardInterrupt, click.Abort):
        click.echo("Interrupted.", err=True)
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return FAILED
    except OSError as error:
        _discard_output()
        place = f": {error.filename}" if error.filename else ""
        return _fail(f"{error.strerror or error}{place}.", FAILED)
    return status if isinstance(status, int) else DONE


def _fail(message: str, status: int) -> int:
    complain("Error", message)
    return status


def _usage_line(error: click.UsageError) -> str:
    message = " ".join(error.format_message().split())
    if not message.endswith((".", "?", "?)")):
        message += "."
    if "Did you mean" in message:
        return message
    return f"{message} See `{error.ctx.command_path if error.ctx else 'vandsim'} --help`."


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
