"""The command line, one file a command.

Each file without a leading underscore holds a click command called `command`. `--help` imports
them all, so they import the API, and anything else that is slow to load, inside their functions.
"""

import atexit
import gc
import importlib
import os
import pkgutil
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import click

from vandsim.cli._terminal import complain, prepare_streams
from vandsim.sim.text.errors import InputError, RunError, suggestion

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
EXAMPLES = """\b
Examples:
  vandsim simulate vandtia lowest random
  vandsim simulate vandatta greedy random --players 4 --out results/run1
  vandsim rules vandtia --rules swedish

`vandsim COMMAND --help` describes a command, with examples of its own.
"""


class Commands(click.Group):
    """Finds the commands by file name, and imports only those that are asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = (file.name for file in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in files if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name not in names:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            hint = suggestion(cmd_name, names)
            raise InputError(f"There is no command called {cmd_name!r}. {hint}")
        module = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        command.name = cmd_name
        # click would cut a long summary short, but wraps one that it is given.
        command.short_help = " ".join((command.help or "").partition("\n\n")[0].split())
        return command


@click.group(
    cls=Commands,
    epilog=EXAMPLES,
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="vandsim", message="vandsim %(version)s")
@click.pass_context
def group(context: click.Context) -> None:
    """Play millions of games of Vändtia or Vändåtta, to learn what wins."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    prepare_streams()
    if arguments is None:  # Importing and compiling make many objects, and little garbage.
        gc.set_threshold(100_000)
    # Collecting numba's objects on the way out would add a third of a second, to Ctrl-C too.
    atexit.register(gc.freeze)
    # On Windows click would expand the ? of `--opponent ?` into the names of files.
    options: dict[str, Any] = {"standalone_mode": False, "windows_expand_args": False}
    status = run_to_exit_status(lambda: group.main(arguments, "vandsim", **options))
    if arguments is None and any(each.name == "vandsim" for each in threading.enumerate()):
        # An abandoned thread may be inside LLVM, which aborts if it is torn down meanwhile.
        _discard_output()
        os._exit(status)
    sys.exit(status)


def run_to_exit_status(command: Callable[[], object]) -> int:
    """Turn every way that a command can end into at most one message and an exit status."""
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
