"""vandsim train"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim train vandtia --rules grandma.toml --players 3 --minutes 5 --out grandma.npz
  vandsim train vandtia --from scratch --against lowest --games 300k --seed 1 --out hunter.npz
"""


@click.command(epilog=EXAMPLES)
@_options.game
@click.option(
    "--from",
    "start",
    metavar="master|scratch|FILE",
    help="Start from master, from nothing, or from a trained file.  [default: master]",
)
@click.option(
    "--against",
    multiple=True,
    metavar="STRATEGY",
    help="Learn to beat this. Repeatable.  [default: itself and a mixed field]",
)
@_options.players
@_options.rules
@_options.aim
@_options.games
@click.option("--minutes", metavar="M", help="Instead of --games: about how long.  [default: 3]")
@_options.running
def command(**options: Any) -> None:
    """Teach the self-taught player your rules, or an opponent.

    GAME is vandtia or vandatta. The gain is confirmed on deals that the training never saw. With
    --out NAME.npz, that file then goes wherever a strategy does, and the folder NAME-training has
    the report. Without --out, both are saved in a new folder called training.
    """
    run_and_show(vandsim.train, "training", **options)
