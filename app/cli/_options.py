"""The arguments and options that mean the same in every command.

Each reaches the command under the name of the API's keyword, so `**options` can be passed on.
Values are checked by the API, which gives Python's callers the same messages.
"""

import functools
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from vandsim.api._keywords import RuleKeywords, RunKeywords, declared
from vandsim.sim.games.registry import all_games, find_game, game_names
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import as_data, in_language

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator, listed by `--help` in the order given."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _starting_with(typed: str, words: Iterable[str]) -> list[CompletionItem]:
    return [CompletionItem(word) for word in sorted(set(words)) if word.startswith(typed)]


def _rulebooks(context: click.Context) -> list[Any]:
    """The rulebook of the game on the command line so far, or else those of all the games."""
    typed = context.params.get("game") or next(iter(context.args), "")
    try:
        return [find_game(typed).rulebook]
    except InputError:
        return [each.rulebook for each in all_games()]


def complete_game(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    return _starting_with(typed, game_names())


def complete_rules(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    presets = [name for book in _rulebooks(context) for name in book.presets]
    return _starting_with(typed, presets) or [CompletionItem(typed, type="file")]


def complete_rule(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    options = [item for book in _rulebooks(context) for item in book.options.items()]
    return _starting_with(typed, [f"{name}={v}" for name, option in options for v in option.usual])


def shared(keywords: type, *names: str) -> Callable[[Command], Command]:
    """The flags for a class of the API's shared keywords, or for those of them in `names`."""
    completions = {"rules": complete_rules, "rule": complete_rule}
    types = {"N": int, "DIR": click.Path(readable=False), "FILE": click.Path(readable=False)}
    return together(
        *(
            click.option(
                f"--{name.replace('_', '-')}",
                metavar=keyword.metavar,
                type=types.get(keyword.metavar or ""),
                is_flag=keyword.default is False or None,  # False would make its value optional
                multiple=keyword.default == (),
                shell_complete=completions.get(name),
                help=keyword.help + " Repeatable." * (keyword.default == ()),
            )
            for name, (_, keyword) in declared(keywords).items()
            if name in names or not names
        )
    )


def translated(command: Callable[..., None]) -> Callable[..., None]:
    """Give `--lang` to a command that writes its own text. With `--json` it runs in English."""

    @functools.wraps(command)
    def in_chosen_language(lang: str | None, **options: Any) -> None:
        with in_language(lang), as_data() if options.get("as_json") else nullcontext():
            command(**options)

    return lang(in_chosen_language)


game = click.argument("game", shell_complete=complete_game)
strategies = click.argument(
    "strategies", nargs=-1, metavar="[STRATEGY]...", type=click.Path(readable=False)
)
players = click.option(
    "--players",
    type=int,
    metavar="N",
    help="The table size, 2 to 10. It overrides the rule file's.",
)
rules = shared(RuleKeywords)
games = click.option(
    "--games", metavar="N", help="How many games to play: 1000000, 1_000_000, 1e6, 1M or 500k."
)
precision = click.option(
    "--precision", metavar="P", help="Instead of --games: enough games for ±P percentage points."
)
size = together(games, precision)
fixed_seats = click.option(
    "--fixed-seats",
    is_flag=True,
    help="Strategy i keeps seat i. By default each deal is replayed with the seats rotated.",
)
force, debug = shared(RunKeywords, "force"), shared(RunKeywords, "debug")
lang = shared(RunKeywords, "lang")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")

running = together(shared(RunKeywords), as_json)
"""What every command that plays games takes, besides its size."""

aim = click.option(
    "--aim",
    metavar="win|not-last",
    help="To go out first, or not to come last. By default what the rules imply.",
)
level = click.option(
    "--level",
    metavar="beginner|casual|skilled|mixed",
    help="How well the table plays. By default what the rule file says, or else mixed.",
)
