"""Writes the manual's reference pages for the commands and the options, from their declarations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from vandsim.cli import group
from vandsim.sim.games.registry import all_games
from vandsim.sim.options import kinds
from vandsim.sim.options.rulebook import Rulebook
from vandsim.sim.text.language import listed

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "reference"
NOTICE = "<!-- Written by scripts/reference_pages.py. Edit the declarations, and run it again. -->"
SHARED_BY = 4
"""A flag that so many commands have in the same words is described at the top of the page."""
PLAIN_KINDS = (kinds.Flag, kinds.Ranks)
"""The page says once which values these take."""


class Flag(NamedTuple):
    typed: str
    help: str

    def __str__(self) -> str:
        return f"`{self.typed}`: {self.help}"


def bullets(items: Iterable[object]) -> str:
    return "\n".join(f"- {item}" for item in items)


def page(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, (NOTICE, *paragraphs))) + "\n"


def commands_page() -> str:
    context = click.Context(group, info_name="vandsim")
    commands = {name: group.get_command(context, name) for name in group.list_commands(context)}
    contexts = [click.Context(each, context, name) for name, each in commands.items() if each]
    users = defaultdict(list)
    for each in contexts:
        for flag in flags_of(each):
            users[flag].append(str(each.info_name))
    return page(
        "# Commands",
        "`GAME` is `vandtia` or `vandatta`. A `STRATEGY` is a built-in name or a file, which may "
        "be followed by `:name=value,name=value`. `vandsim COMMAND --help` says more, with "
        "examples. The exit status is 0 when a command is done, 2 for bad input, 1 for a failed "
        "run, and 130 after Ctrl-C.",
        "## Shared flags",
        bullets(flag for flag, names in users.items() if len(names) >= SHARED_BY),
        *(paragraph for each in contexts for paragraph in command_section(each, users)),
    )


def flags_of(context: click.Context) -> list[Flag]:
    options = (each for each in context.command.params if isinstance(each, click.Option))
    records = (each.get_help_record(context) for each in options)
    return [Flag(typed, " ".join(words.split())) for typed, words in filter(None, records)]


def command_section(context: click.Context, users: dict[Flag, list[str]]) -> list[str]:
    """`users` has, for each flag, the commands that have it in the same words."""
    command, flags = context.command, flags_of(context)
    arguments = [each for each in command.collect_usage_pieces(context) if each != "[OPTIONS]"]
    shared = [flag for flag, names in users.items() if len(names) >= SHARED_BY]
    described_under = defaultdict(list)
    for flag in flags:
        if flag not in shared:
            described_under[users[flag][0]].append(flag)
    own = described_under.pop(str(context.info_name), [])
    sentences = [
        command.get_short_help_str(limit=100),
        shared_flags_taken(flags, shared),
        *(f"See `{other}` for {names(each)}." for other, each in described_under.items()),
    ]
    usage = " ".join([str(context.info_name), *arguments])
    return [f"## `{usage}`", " ".join(sentences), bullets(own)]


def names(flags: Iterable[Flag]) -> str:
    return listed([f"`{flag.typed.split()[0]}`" for flag in flags])


def shared_flags_taken(flags: list[Flag], shared: list[Flag]) -> str:
    """Names those that it takes or those that it lacks, whichever are fewer."""
    typed = {flag.typed for flag in flags}
    taken = [flag for flag in shared if flag in flags]
    lacking = [flag for flag in shared if flag.typed not in typed]
    if len(taken) <= len(lacking):
        return f"Of the shared flags it takes {names(taken)}."
    return f"It takes the shared flags{f' except {names(lacking)}' if lacking else ''}."


def options_page() -> str:
    return page(
        "# Options and presets",
        "Set an option with `--rule NAME=VALUE`, or in a [rule file](../how-to/house-rules.md). "
        "Each is shown with its default, and the defaults make the preset `standard`. If no values "
        "are listed, it takes either `true` and `false`, or any ranks and `none`. "
        "[The rules as played](rules.md) says how the options work together.",
        *(paragraph for game in all_games() for paragraph in game_section(game.rulebook)),
    )


def game_section(book: Rulebook) -> Iterator[str]:
    yield f"## {book.title}"
    yield bullets(
        f"`{name}={option.default}`{values(option.kind)}: {option.explanation}"
        for name, option in book.options.items()
    )
    yield f"### Presets of {book.title}"
    yield bullets(
        f"**`{name}`**: {preset.summary}. `{preset.changes}`"
        for name, preset in book.presets.items()
        if preset.changes
    )


def values(kind: kinds.Kind) -> str:
    return "" if type(kind) in PLAIN_KINDS else f" ({kind.allowed()})"


PAGES = {"commands.md": commands_page, "options.md": options_page}

if __name__ == "__main__":
    for name, make in PAGES.items():
        (FOLDER / name).write_text(make(), encoding="utf-8", newline="\n")
