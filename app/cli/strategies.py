"""vandsim strategies"""

import textwrap
from collections.abc import Iterator
from typing import Any

import click

from vandsim.cli import _options
from vandsim.cli._terminal import console, print_json
from vandsim.sim.games.registry import all_games, find_game, game_names
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import expanded
from vandsim.sim.text.spelling import listed

WIDEST = 88
EXAMPLES = """\b
Examples:
  vandsim strategies
  vandsim strategies vandatta --json
  vandsim strategies vandtia --write my_bot.py
"""


@click.command(epilog=EXAMPLES)
@click.argument("game", required=False, shell_complete=_options.complete_game)
@click.option(
    "--write",
    metavar="FILE",
    type=click.Path(readable=False),
    help="Write a commented starter file for a strategy of your own.",
)
@click.option("--force", is_flag=True, help="Let --write replace a file.")
@_options.as_json
def command(game: str | None, write: str | None, force: bool, as_json: bool) -> None:
    """List the built-in strategies, or start one of your own."""
    from vandsim.api.catalogue import catalogue

    if write is not None:
        _write(game, write, force=force, as_json=as_json)
    games = all_games() if game is None else [find_game(game)]
    if as_json:
        print_json({"games": [catalogue(each) for each in games]})
    elif write is None:
        width = min(console().width, WIDEST)
        for each in games:
            click.secho(f"{each.title} ({each.name})", bold=True)
            for margin, text in _paragraphs(catalogue(each)):
                click.echo(_wrapped(margin, text, width))
            click.echo()
        click.echo(f"To start your own: vandsim strategies {games[-1].name} --write my_bot.py")


def _write(game: str | None, file: str, *, force: bool, as_json: bool) -> None:
    from vandsim.api.catalogue import write_starter
    from vandsim.sim.text.commands import command_line

    if game is None:
        raise InputError(f"--write needs a game: {listed(game_names(), 'or')}.")
    chosen = find_game(game)
    write_starter(chosen, expanded(file), force=force)
    trial = command_line(["vandsim", "simulate", chosen.name, file, chosen.reference])
    click.echo(f"Wrote {file}. Edit it, and try it with: {trial}", err=as_json)


def _paragraphs(catalogue: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each is what stands in the margin, and its text."""
    widest = max(len(entry["name"]) for entry in catalogue["strategies"])
    for entry in catalogue["strategies"]:
        yield f"  {entry['name']:{widest}}  ", entry["description"]
        if settings := [f"{name}={p['default']}" for name, p in entry["parameters"].items()]:
            yield " " * (widest + 4), f"Parameters: {', '.join(settings)}"
    common, reference = list(catalogue["common_parameters"]), catalogue["reference"]
    example = f"{reference}:{common[-1]}=0.1"
    yield "  ", f"Every strategy also takes {listed(common)}, from 0 to 1, as in {example}."
    yield "  ", f"With {reference}:head_start=2 a player is dealt two cards fewer."


def _wrapped(margin: str, text: str, width: int) -> str:
    return textwrap.fill(
        text,
        width,
        initial_indent=margin,
        subsequent_indent=" " * len(margin),
        break_long_words=False,
        break_on_hyphens=False,
    )
