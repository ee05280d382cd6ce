"""The command line, one file a command.

Each file without a leading underscore holds a click command called `command`. `--help` imports
them all, so they import the API, and anything else that is slow to load, inside their functions.
"""

import atexit
import gc
import importlib
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from vandsim.cli._failures import run_to_exit_status
from vandsim.cli._terminal import prepare_streams
from vandsim.sim.text.errors import InputError, suggestion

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
    # Collecting numba's objects on the way out would add a third of a second, to Ctrl-C too.
    atexit.register(gc.freeze)
    sys.exit(
        run_to_exit_status(lambda: group.main(arguments, "vandsim", standalone_mode=False)),
    )
