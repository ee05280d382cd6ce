"""vandsim advise"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import run_and_show
from vandsim.cli.keep import question
from vandsim.sim.positions.fields import Field, Whose, fields_by_game
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import listed, shown

EXAMPLES = """\b
Examples:
  vandsim advise vandtia --hand "4 9 10" --pile "3 5 8" --face-up "K A 2"
  vandsim advise vandtia --you "9 9 A / K 2" --top 7 --opponent "+2 / Q A" --opponent "5 +4 / - / 2"
  vandsim advise vandtia --you "2 5 6 10 / - / 0" --top 5 --opponent "4 9 / - / 0"
  vandsim advise vandatta --hand "8h Ks 4s" --top 4h --opponent-hand-size 2 --scores "12 9"
  vandsim advise vandatta position.toml --rules swedish --out results/position
"""
LONGEST_CARD = 6
"""A shorter word that names no file is more likely a card that lost its quotes."""


def _position_options() -> list[Callable[[Any], Any]]:
    """A flag for everything that some game lets one say about a position."""
    declared: dict[str, dict[str, Field]] = {}
    for game, fields in fields_by_game().items():
        for name, field in fields.items():
            declared.setdefault(name, {})[game] = field
    return [_option(by_game) for by_game in declared.values()]


def _option(by_game: dict[str, Field]) -> Callable[[Any], Any]:
    field = next(iter(by_game.values()))
    only = f"({listed(by_game)}) " if len(by_game) < len(fields_by_game()) else ""
    repeat = " Repeatable, from your left." if field.whose is Whose.EACH_OPPONENT else ""
    return click.option(
        field.flag,
        metavar=field.form.metavar,
        is_flag=field.form.metavar is None or None,
        multiple=field.whose is not Whose.ONE,
        default=None,
        help=only + field.help + repeat,
    )


@click.command(epilog=EXAMPLES)
@_options.game
@click.argument("files", nargs=-1, metavar="[FILE]", type=click.Path(readable=False))
@click.option("--you", metavar="CARDS", help='Your cards, briefly: "hand / face up / hidden".')
@click.option(
    "--opponent",
    metavar="CARDS",
    multiple=True,
    help='An opponent\'s cards, with +N for unknown ones: "5 +2 / Q A / 3". Repeatable.',
)
@_options.together(*_position_options())
@question
@_options.running
def command(files: Sequence[str], **options: Any) -> None:
    """Find the best move in a position in mid-game.

    GAME is vandtia or vandatta. Describe the table with the flags below, or in a TOML FILE with
    the same names, which flags then override. Put quotes round several cards; write "none" for no
    cards, and "?" for an opponent of whom you have nothing to say. What you leave out is assumed
    or dealt at random, and the answer says which. Every legal move is played out to the end of
    the game, on the same deals.
    """
    if len(files) > 1 or (files and _is_stray_card(files[0])):
        raise InputError(
            f"{shown(files[-1])} is neither an option nor the one position file. "
            'Put quotes round several cards or numbers, as in --hand "4 9 10".'
        )
    given = {name: value for name, value in options.items() if value not in (None, ())}
    run_and_show(vandsim.advise, position=files[0] if files else None, **given)


def _is_stray_card(word: str) -> bool:
    return len(word) <= LONGEST_CARD and "." not in word and not Path(word).exists()
