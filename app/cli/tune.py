"""vandsim tune"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim tune vandtia expert --rules grandma.toml --out tuned.toml
  vandsim tune vandatta my_bot.py --against greedy --against expert --players 3 --out results/tune
  vandsim tune vandtia my_bot.py --parameter caution --games 2M
"""


@click.command(epilog=EXAMPLES)
@_options.game
@click.argument("strategy", type=click.Path(readable=False))
@click.option(
    "--against",
    multiple=True,
    metavar="STRATEGY",
    help="An opponent. Repeat it for a mixed field.  [default: as in simulate]",
)
@click.option(
    "--parameter",
    "parameters",
    multiple=True,
    metavar="NAME",
    help="Tune only this. Repeatable.  [default: all but mistakes, forget and playouts]",
)
@_options.players
@_options.rules
@_options.aim
@_options.games
@_options.running
def command(**options: Any) -> None:
    """Find the best parameters for a strategy.

    GAME is vandtia or vandatta. STRATEGY is a built-in name, a .py file or an earlier tuned .toml
    file, with any starting values after it as :name=value,name=value. The gain is confirmed on
    deals that the search never saw. --games is the whole budget: ten million unless you say
    otherwise, or 50k if a strategy searches by play-outs. --out may also name a .toml file, for
    the tuned strategy alone.
    """
    from vandsim.api.tune import names_a_file

    run_and_show(vandsim.tune, **options)
    if names_a_file(options["out"]):
        click.echo(f"Tuned strategy: {options['out']}", err=options["as_json"])
