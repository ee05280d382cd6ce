"""vandsim replay"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import call_with_progress, complain, print_json
from vandsim.sim.text.errors import StrategyError
from vandsim.sim.text.language import current_language

EXAMPLES = """\b
Examples:
  vandsim replay vandtia lowest random --seed 1 --game 1234
  vandsim replay vandatta greedy --players 3 --seed 1 --game 0 --seat 2
  vandsim replay results/run1 --game 1234 --json
"""


@click.command(epilog=EXAMPLES)
@click.argument("run", metavar="GAME|DIR", type=click.Path(readable=False))
@_options.strategies
@click.option("--game", metavar="N", required=True, help="The game's number, from 0.")
@click.option("--seat", metavar="K", help="Show only what this seat could see.")
@click.option("--seed", metavar="S", help="With GAME: the run's seed.")
@_options.players
@_options.rules
@_options.fixed_seats
@_options.aim
@click.option("--table", metavar="NAME", help="With DIR: which of the run's tables.")
@click.option(
    "--stored-source",
    is_flag=True,
    help="With DIR: run the copies of strategy files that it keeps. Only if you trust them.",
)
@click.option(
    "--review", is_flag=True, help="Find the costliest decisions of --seat, or of every seat."
)
@_options.debug
@_options.translated
@_options.as_json
def command(as_json: bool, **options: Any) -> None:
    """Show one game of a run, turn by turn.

    Name the run as for `vandsim simulate`, with its --seed, or give the folder DIR that it was
    saved in. After DIR, a STRATEGY says where one of the run's strategy files is now.
    """
    from vandsim.reports.play.replay import columns

    replay = call_with_progress(
        vandsim.replay, options | {"lang": current_language()}, as_json=as_json
    )
    for warning in replay.warnings:
        complain("Warning", warning)
    if as_json:
        print_json(replay.to_json())
    for line in () if as_json else replay.lines():
        text, aside = columns(line)
        click.echo(click.style(text, bold=line.is_heading) + click.style(aside, dim=True))
    if replay.fault:
        raise StrategyError(replay.fault)
