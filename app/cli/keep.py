"""vandsim keep"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim keep 3 5 9 K A 10
  vandsim keep 7 7 7 kn dam ess --players 4 --rules shithead --aim not-last
  vandsim keep 2 4 8 8 Q A --opponent "K A 10" --against lowest --out results/hand
"""


@click.command(epilog=EXAMPLES)
@click.argument("cards", nargs=-1, metavar="CARDS...")
@_options.table
@click.option(
    "--opponent",
    "opponents",
    multiple=True,
    metavar="CARDS",
    help="An opponent's face-up cards, or ? if unknown. Repeatable, from your left.",
)
@click.option("--games", metavar="N", help="Play N games with every option, dropping none early.")
@click.option(
    "--precision", metavar="P", help="The best option's margin, in points.  [default: 0.5]"
)
@_options.running
def command(**options: Any) -> None:
    """Find which cards to put face up in Vändtia.

    CARDS are the six that you can see, in your hand and on the table, in English or Swedish:
    3 5 9 K A 10, or "kn dam ess 2 2 tia". Every way to swap them is played out on the same deals,
    with you in a random seat.
    """
    run_and_show(vandsim.keep, **options)
