"""The games. Each folder here is one, found by the `GAME` in its `game.py`."""

import functools
import importlib
import importlib.util
import pkgutil
from types import ModuleType

from vandsim.sim.errors import InputError, suggestion
from vandsim.sim.game import Game
from vandsim.sim.spelling import bare, shown


@functools.cache
def game_names() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in pkgutil.iter_modules(__path__) if folder.ispkg))


def find_game(text: str) -> Game:
    """The game called `text`, with or without its accents, in any case."""
    name = bare(str(text))
    if name not in game_names():
        raise InputError(f"There is no game called {shown(text)}. {suggestion(name, game_names())}")
    game: Game = importlib.import_module(f"{__name__}.{name}.game").GAME
    return game


def all_games() -> list[Game]:
    return [find_game(name) for name in game_names()]


def has_part(game: str, part: str) -> bool:
    """Whether the game's folder has the file `part`.py, which only some commands need."""
    return importlib.util.find_spec(f"{__name__}.{game}.{part}") is not None


def part_of(game: str, part: str, *, needed_by: str) -> ModuleType:
    if not has_part(game, part):
        title = find_game(game).title
        raise InputError(f"{needed_by} does not work for {title}: the game has no {part}.py.")
    return importlib.import_module(f"{__name__}.{game}.{part}")
