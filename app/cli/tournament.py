"""vandsim tournament"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim tournament vandtia --players 3
  vandsim tournament vandtia my_bot.py --out results/league
  vandsim tournament vandatta greedy expert random --rules swedish --games 3M
"""


@click.command(epilog=EXAMPLES)
@_options.game
@_options.strategies
@_options.players
@_options.rules
@_options.aim
@_options.size
@_options.running
def command(**options: Any) -> None:
    """Rank strategies by playing all against all.

    GAME is vandtia or vandatta. With no STRATEGY the built-in ones but grandmaster take part, and a
    single one joins them. Every two strategies share a table half and half, and all play the same
    deals. --games counts all tables together. By default each pair plays 100k games, or far fewer
    if a strategy searches by play-outs.
    """
    run_and_show(vandsim.tournament, **options)
