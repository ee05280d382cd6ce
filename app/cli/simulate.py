"""vandsim simulate"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim simulate vandtia lowest random --games 5M
  vandsim simulate vandtia --players 4 --rules swedish --precision 0.1
  vandsim simulate vandatta greedy greedy:forget=0.1 my_bot.py --out results/run1
"""


@click.command(epilog=EXAMPLES)
@_options.game
@_options.strategies
@_options.players
@_options.rules
@_options.aim
@_options.size
@_options.fixed_seats
@_options.running
@click.option("--save-games", is_flag=True, help="With --out: one row a game, as Parquet.")
@click.option(
    "--save-moves",
    is_flag=True,
    help="With --out: one row a decision, to learn from. In Python, "
    "vandsim.observation_columns names the parts of an observation.",
)
def command(**options: Any) -> None:
    """Play strategies against each other, and see who wins and who comes last.

    GAME is vandtia or vandatta. Each STRATEGY takes a seat: a built-in name or a .py file, with
    any parameters after it as :name=value,name=value, or a .toml file from `vandsim tune`. With
    --players the list repeats to fill the table, and with no list all are at the rule file's
    level, or else play the game's reference strategy. One million games are played by default.
    """
    run_and_show(vandsim.simulate, **options)
