"""vandsim keep-chart"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim keep-chart --players 2-5 --out results/chart
  vandsim keep-chart --players 4 --rules shithead --level casual --out results/ours
  vandsim simulate vandtia casual:swap=results/chart casual
"""


@click.command(epilog=EXAMPLES)
@click.option("--players", metavar="N", help="The table size, or several for one page: 2-5.")
@_options.rules
@_options.aim
@_options.level
@click.option("--as", "play_as", metavar="STRATEGY", help="Plays your cards out.")
@click.option(
    "--against", multiple=True, metavar="STRATEGY", help="Plays the opponents'. Repeatable."
)
@click.option("--games", metavar="N", help="About how many games to play in all.")
@_options.running
def command(**options: Any) -> None:
    """Chart the best swap for every Vändtia hand.

    This takes about a minute for each table size. The folder --out, by default a new one called
    chart, gets a page for a phone, a sheet to print and a table of every hand. It can be given as
    any strategy's swap.
    """
    run_and_show(vandsim.keep_chart, "chart", **options)
