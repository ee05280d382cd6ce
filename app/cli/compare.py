"""vandsim compare"""

from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show

EXAMPLES = """\b
Examples:
  vandsim compare vandtia --variant chance_card=when_stuck --variant grandma.toml
  vandsim compare vandtia lowest random --variant swedish --out results/swedish
  vandsim compare vandatta --players 4 --each-rule
"""


@click.command(epilog=EXAMPLES)
@_options.game
@_options.strategies
@click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="RULES",
    shell_complete=_options.complete_rule,
    help="A preset or a TOML file, which replaces the base rules; or NAME=VALUE pairs or a .py "
    "file of rule code, which change them. Repeatable.",
)
@click.option(
    "--each-rule", is_flag=True, help="Change one option at a time, and rank them by effect."
)
@click.option(
    "--learn", is_flag=True, help="First train the skilled table's player for each set of rules."
)
@_options.players
@_options.rules
@_options.aim
@_options.size
@_options.fixed_seats
@_options.running
def command(**options: Any) -> None:
    """See what house rules do to length, fairness and skill.

    Every variant is played on the same deals as the base, which --rules and --rule set. With no
    STRATEGY two tables play: one of casual players and one of skilled ones. At each, every other
    player slips more often, which shows how much skill counts. --games is for each set of rules:
    200k, or fewer if that would take long. The skilled table plays fewer.
    """
    run_and_show(vandsim.compare, **options)
