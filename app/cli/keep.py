"""vandsim keep"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim keep 3 5 9 K A 10
  vandsim keep 7 7 7 kn dam ess --players 4 --rules shithead --level casual
  vandsim keep 2 4 8 8 Q A --opponent "K A 10" --against lowest --out results/hand
"""

question = _options.together(
    _options.players,
    _options.rules,
    _options.aim,
    _options.level,
    click.option(
        "--as", "play_as", metavar="STRATEGY", help="Plays your cards out, in place of the level."
    ),
    click.option(
        "--against",
        multiple=True,
        metavar="STRATEGY",
        help="Plays the opponents', in place of the level. Repeatable, from your left.",
    ),
    click.option("--games", metavar="N", help="Play N games with every option, at each level."),
    click.option(
        "--precision",
        metavar="P",
        help="Play until the best option's chance is known to ±P points. By default the games stop "
        "when the choice is settled, or after about a second's work.",
    ),
)
"""Who plays, for what, and for how long. `advise` has the same options."""


@click.command(epilog=EXAMPLES)
@click.argument("cards", nargs=-1, metavar="CARDS...")
@question
@click.option(
    "--opponent",
    "opponents",
    multiple=True,
    metavar="CARDS",
    help="An opponent's face-up cards, or ? if unknown. Repeatable, from your left.",
)
@_options.running
def command(**options: Any) -> None:
    """Find which cards to put face up in Vändtia.

    CARDS are the six that you can see, in your hand and on the table, in English or Swedish:
    3 5 9 K A 10, or "kn dam ess 2 2 tia". Every way to swap them is played out on the same deals,
    with you in a random seat, at a table of casual players and at one of skilled players.
    """
    run_and_show(vandsim.keep, **options)
