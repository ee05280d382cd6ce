"""vandsim keep-chart"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim keep-chart --players 2-5 --out results/chart
  vandsim keep-chart --players 3 --rules swedish --as lowest --games 50M --out results/swedish
  vandsim simulate vandtia lowest:swap=results/chart lowest
"""


@click.command(epilog=EXAMPLES)
@click.option("--players", metavar="N", help="The table size, or several for one page: 2-5.")
@_options.advised
@click.option(
    "--games",
    metavar="N",
    help="How many to play in all.  [default: under ten minutes of master's, or 2,000 a swap]",
)
@_options.running
def command(**options: Any) -> None:
    """Chart the best swap for every Vändtia hand.

    This takes minutes, and says first how many. The folder --out gets a table of every hand, a
    cheat sheet to print and a page for a phone, and can be given as any strategy's swap.
    """
    run_and_show(vandsim.keep_chart, **options)
