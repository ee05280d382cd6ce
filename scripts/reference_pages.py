"""Writes the manual's reference pages for the commands and the options, from their declarations."""

import inspect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from vandsim.cli import group
from vandsim.sim.games.registry import all_games
from vandsim.sim.options.rulebook import Rulebook

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "reference"
NOTICE = "<!-- Written by scripts/reference_pages.py. Edit the declarations, and run it again. -->"
SHARED_BY = 4
"""A flag that so many commands have in the same words is described only once."""

Flag = tuple[str, str]
"""How it is typed, and its help."""


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    escaped = ([cell.replace("|", r"\|") for cell in cells] for cells in lines)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in escaped)


def page(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, (NOTICE, *paragraphs))) + "\n"


def commands_page() -> str:
    context = click.Context(group, info_name="vandsim")
    commands = {name: group.get_command(context, name) for name in group.list_commands(context)}
    contexts = [click.Context(each, context, name) for name, each in commands.items() if each]
    users = defaultdict(list)
    for each in contexts:
        for flag in flags_of(each):
            users[flag].append(each)
    shared = [flag for flag, commands in users.items() if len(commands) >= SHARED_BY]
    return page(
        "# Commands",
        "`GAME` is `vandtia` or `vandatta`. A `STRATEGY` is a built-in name or a file, which may "
        "be followed by `:name=value,name=value`. `vandsim COMMAND --help` adds examples.",
        "The exit status is 0 when a command is done, 2 for bad input, 1 for a failed run, and "
        "130 after Ctrl-C.",
        "## Shared flags",
        table(("Flag", "Meaning"), shared),
        *(paragraph for each in contexts for paragraph in command_section(each, shared)),
    )


def flags_of(context: click.Context) -> list[Flag]:
    options = (each for each in context.command.params if isinstance(each, click.Option))
    records = (each.get_help_record(context) for each in options)
    return [(f"`{typed}`", " ".join(words.split())) for typed, words in filter(None, records)]


def command_section(context: click.Context, shared: Sequence[Flag]) -> list[str]:
    command, flags = context.command, flags_of(context)
    arguments = [each for each in command.collect_usage_pieces(context) if each != "[OPTIONS]"]
    own = [flag for flag in flags if flag not in shared]
    taken = [f"`{flag[0].strip('`').split()[0]}`" for flag in flags if flag in shared]
    return [
        f"## {context.info_name}",
        f"`{' '.join([context.command_path, *arguments])}`",
        inspect.cleandoc(command.help or "").partition("\b")[0].strip(),
        table(("Flag", "Meaning"), own) if own else "",
        f"Its shared flags are {', '.join(taken)}." if taken else "",
    ]


def options_page() -> str:
    return page(
        "# Options and presets",
        "Set an option with `--rule NAME=VALUE`, or in a [rule file](../how-to/house-rules.md). "
        "[The rules as played](rules.md) says how the options work together.",
        *(paragraph for game in all_games() for paragraph in game_section(game.rulebook)),
    )


def game_section(book: Rulebook) -> list[str]:
    options = [
        (f"`{name}`", f"`{option.default}`", option.kind.allowed(), option.explanation)
        for name, option in book.options.items()
    ]
    presets = [
        (f"`{name}`", preset.summary, ", ".join(f"`{pair}`" for pair in preset.changes.split()))
        for name, preset in book.presets.items()
    ]
    return [
        f"## {book.title}",
        table(("Option", "Default", "Values", "Meaning"), options),
        table(("Preset", "What it is", "Differences from `standard`"), presets),
    ]


PAGES = {"commands.md": commands_page, "options.md": options_page}

if __name__ == "__main__":
    for name, make in PAGES.items():
        (FOLDER / name).write_text(make(), encoding="utf-8", newline="\n")
