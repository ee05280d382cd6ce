"""vandsim run"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim run study.toml
  vandsim run study.toml --games 10M --resume
  vandsim run study.toml --out results/study --scheduler tcp://127.0.0.1:8786

\b
A file that asks for eight simulations:
  game = "vandtia"
  games = "100k"
  rules = ["standard", "swedish"]
  players = [2, 4]
  strategies = [["lowest"], ["lowest", "random"]]
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=click.Path(readable=False))
@_options.aim
@_options.size
@_options.running
def command(**options: Any) -> None:
    """Run a list or grid of simulations from a TOML file.

    Every combination of its rules, table sizes and line-ups is played, and saved in one folder
    with one table and report. That is study-results for study.toml, unless you give --out.
    Options given here replace the file's.
    """
    run_and_show(vandsim.run, **options)
