"""The arguments and options that mean the same in every command.

Each reaches the command under the name of the API's keyword, so `**options` can be passed on.
Values are checked by the API, which gives Python's callers the same messages.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from vandsim.sim.games.registry import all_games, find_game, game_names
from vandsim.sim.text.errors import InputError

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


game = click.argument("game", shell_complete=complete_game)
strategies = click.argument(
    "strategies", nargs=-1, metavar="[STRATEGY]...", type=click.Path(readable=False)
)
players = click.option("--players", type=int, metavar="N", help="The table size, 2 to 10.")
rules = together(
    click.option(
        "--rules",
        metavar="PRESET|FILE",
        shell_complete=complete_rules,
        help="A preset, or a TOML file of options.  [default: standard]",
    ),
    click.option(
        "--rule",
        multiple=True,
        metavar="NAME=VALUE",
        shell_complete=complete_rule,
        help="One option on top of that. Repeatable.",
    ),
)
games = click.option(
    "--games", metavar="N", help="How many games to play: 1000000, 1_000_000, 1e6, 1M or 500k."
)
precision = click.option(
    "--precision", metavar="P", help="Instead of --games: enough games for ±P percentage points."
)
size = together(games, precision)
seed = click.option("--seed", metavar="S", help="Repeats a run exactly.  [default: a fresh one]")
fixed_seats = click.option(
    "--fixed-seats",
    is_flag=True,
    help="Strategy i keeps seat i. By default each deal is replayed with the seats rotated.",
)
machines = together(
    click.option("--threads", type=int, metavar="N", help="Local threads.  [default: all cores]"),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead."),
)
force = click.option("--force", is_flag=True, help="Use --out even if it holds something else.")
saving = together(
    click.option(
        "--out",
        metavar="DIR",
        type=click.Path(readable=False),
        help="Save the run, with its HTML report, charts and tables.",
    ),
    click.option("--resume", is_flag=True, help="Carry on, or extend, the run in --out."),
    force,
)
debug = click.option(
    "--debug", is_flag=True, help="Run your strategy as plain Python, for print and breakpoints."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")

running = together(seed, machines, saving, debug, as_json)
"""What every command that plays games takes, besides its size."""

table = together(
    players,
    rules,
    click.option(
        "--aim",
        default="win",
        metavar="win|not-last",
        help="To go out first, or not to come last.  [default: win]",
    ),
    click.option(
        "--as", "play_as", metavar="STRATEGY", help="Plays your cards out.  [default: expert]"
    ),
    click.option(
        "--against",
        multiple=True,
        metavar="STRATEGY",
        help="Plays the opponents'. Repeatable, from your left.  [default: expert]",
    ),
)
"""Who is advised, against whom, and to what end."""
