"""`vandsim rules`: the rules in force, as a sheet to hand round the table."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from vandsim.cli import _options
from vandsim.cli._terminal import complain, console, print_json
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import preset_of
from vandsim.sim.options.rule_file import write_rule_file
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import MIN_SEATS

WIDEST = 88
MARK = "*"


@click.command()
@_options.game
@_options.rules
@_options.players
@click.option("--options", "list_options", is_flag=True, help="List every option and its values.")
@click.option(
    "--write",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="Save these rules as a commented TOML file to edit.",
)
@click.option("--force", is_flag=True, help="Let --write replace a file.")
@_options.as_json
def command(
    game: str,
    rules: str | None,
    rule: tuple[str, ...],
    players: int | None,
    list_options: bool,
    write: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Print the rules in plain words, or save them to edit.

    The sheet is for two players unless --players says otherwise.

    \b
    Examples:
      vandsim rules vandtia
      vandsim rules vandatta --rules swedish --players 4
      vandsim rules vandtia --options
      vandsim rules vandtia --rule no_finish=2,10,A --write grandma.toml
    """
    table = MIN_SEATS if players is None else players
    in_force = find_game(game).rulebook.resolve(rules, rule, players=table)
    warnings = in_force.warnings if players else _warnings_at_any_table(in_force)
    for warning in warnings:
        complain("Warning", warning)
    if write is not None:
        write_rule_file(in_force, write.expanduser(), force=force)
        click.echo(f"Wrote {write}. Edit it, and pass it to any command's --rules.", err=as_json)
    if as_json:
        print_json(_as_json(in_force, warnings))
    elif list_options:
        _show(_option_list(in_force))
    elif write is None:
        _show(_sheet(in_force))


def _warnings_at_any_table(rules: RuleSet) -> tuple[str, ...]:
    """Nobody said that only two would play, so leave out what is idle only between two."""
    with_three = rules.changed(players=MIN_SEATS + 1).warnings
    return tuple(warning for warning in rules.warnings if warning in with_three)


Paragraph = tuple[str, str, str]
"""What stands in the margin, the text, and its style."""


def _heading(text: str) -> Iterator[Paragraph]:
    yield "", "", ""
    yield "", text, "bold"


def _item(text: str, differs: bool = False) -> Paragraph:
    return (f"  {MARK} ", text, "yellow") if differs else ("  - ", text, "")


def _sheet(rules: RuleSet) -> Iterator[Paragraph]:
    changes = " ".join(f"{name}={text}" for name, text in rules.differences().items())
    yield "", f"{find_game(rules.game).title} for {rules.players} players", "bold"
    name = f"The {preset_of(rules)} rules" if preset_of(rules) else "House rules"
    yield "", f"{name}, marked {MARK} below: {changes}" if changes else "Standard rules", ""
    for heading, lines in groupby(rules.sheet(), key=lambda line: line.heading):
        yield from _heading(heading)
        yield from (_item(line.text, line.differs) for line in lines)
    yield from _heading("Presets (--rules NAME)")
    for name, preset in rules.rulebook.presets.items():
        yield f"  {name:<14}", preset.summary, ""
    yield "", "", ""
    yield "", f"`vandsim rules {rules.game} --options` lists every house rule.", ""


def _option_list(rules: RuleSet) -> Iterator[Paragraph]:
    yield "", f"{find_game(rules.game).title}'s options (--rule NAME=VALUE)", "bold"
    differences = rules.differences()
    for name, option in rules.rulebook.options.items():
        setting = f"{name}={option.kind.text(rules.settings[name])}"
        yield from _heading(f"{setting} {MARK}" if name in differences else setting)
        yield "  ", option.explanation, ""
        yield "  ", f"Values: {option.kind.allowed()}. Default: {option.default}.", ""
    yield from _heading("Presets (--rules NAME)")
    for name, preset in rules.rulebook.presets.items():
        yield f"  {name:<14}", preset.changes or preset.summary, ""


def _show(paragraphs: Iterator[Paragraph]) -> None:
    out = console()
    for margin, text, style in paragraphs:
        wrapped = textwrap.fill(
            text,
            min(out.width, WIDEST),
            initial_indent=margin,
            subsequent_indent=" " * len(margin),
            break_long_words=False,
            break_on_hyphens=False,
        )
        out.print(wrapped, style=style, soft_wrap=True)


def _as_json(rules: RuleSet, warnings: tuple[str, ...]) -> dict[str, Any]:
    book = rules.rulebook
    return {
        "game": rules.game,
        "players": rules.players,
        "rules": rules.to_json(),
        "differences": rules.differences(),
        "warnings": warnings,
        "sheet": [line._asdict() for line in rules.sheet()],
        "options": {
            name: {
                "explanation": option.explanation,
                "values": option.kind.allowed(),
                "default": option.default,
                "usual": option.usual,
            }
            for name, option in book.options.items()
        },
        "presets": {name: preset._asdict() for name, preset in book.presets.items()},
    }
