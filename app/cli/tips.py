"""vandsim tips"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim tips vandtia --rules shithead --players 4 --out results/tips
  vandsim tips vandatta --players 3 --level beginner --lang sv
  vandsim tips vandtia --as my_bot.py --against master
"""


@click.command(epilog=EXAMPLES)
@_options.game
@_options.players
@_options.rules
@click.option(
    "--level",
    metavar="beginner|casual|skilled|mixed",
    help="How well the table plays. By default what the rule file says, or else casual.",
)
@_options.aim
@click.option(
    "--as",
    "play_as",
    metavar="STRATEGY",
    help="Find tips for this strategy, and the situations in which it loses most.",
)
@click.option(
    "--against", multiple=True, metavar="STRATEGY", help="Plays the opponents. Repeatable."
)
@click.option("--games", metavar="N", help="About how many games to play in all.")
@_options.running
def command(**options: Any) -> None:
    """Find the few habits that gain most at your table.

    It chooses up to five tips for your rules, table size and aim, and confirms them on fresh
    deals. The folder --out gets a card to print and a page for a phone.
    """
    run_and_show(vandsim.tips, **options)
