"""vandsim design"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim design vandtia skilled casual casual beginner --rules family.toml --even --turns 80
  vandsim design vandatta --players 3 --skill more --changes 2 --keep hand_size --out results/design
  vandsim design vandtia --players 4
"""


@click.command(epilog=EXAMPLES)
@_options.game
@_options.strategies
@click.option(
    "--even", is_flag=True, help="Everybody gets a fair share of the wins, or of the last places."
)
@click.option("--turns", metavar="N", help="Games last at most about N turns, and few twice that.")
@click.option(
    "--skill",
    metavar="more|same|less",
    help="How much better play should count.  [default: not much less than now]",
)
@click.option(
    "--changes", metavar="N", default="3", help="At most so many rules to learn.  [default: 3]"
)
@click.option(
    "--keep", multiple=True, metavar="NAME", help="An option that must stay as it is. Repeatable."
)
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME",
    help="Let it change how the game ends: goal, rounds, out_at or target. Repeatable.",
)
@_options.players
@_options.rules
@_options.aim
@_options.games
@_options.running
def command(**options: Any) -> None:
    """Find the house rules and head starts that give the game you wish for.

    GAME is vandtia or vandatta. Each STRATEGY stands for one of your players, as in "skilled casual
    beginner". It proposes up to three designs, each with a rule file and a sheet to print if you
    give --out. With no wish, it shows what each single change does to length and skill. --games is
    the number of fresh games for each design, and the search grows with it.
    """
    run_and_show(vandsim.design, **options)
