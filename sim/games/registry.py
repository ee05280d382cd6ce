"""What a game is, and finding one: each folder here has a `GAME` in its `game.py`."""

import functools
import importlib
import importlib.util
import pkgutil
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING

from vandsim.sim import games
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.spelling import bare, shown

if TYPE_CHECKING:
    from vandsim.sim.engine.mechanics import Mechanics
    from vandsim.sim.options.rulebook import Rulebook


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    rulebook: "Rulebook"
    reference: str
    """The built-in strategy that makes the decisions which another leaves out."""
    score_unit: str
    mechanics: "Mechanics"

    @property
    def events(self) -> tuple[str, ...]:
        """The names of the two things that are counted in every game."""
        return tuple(self.mechanics.counters)


@functools.cache
def game_names() -> tuple[str, ...]:
    return tuple(
        sorted(folder.name for folder in pkgutil.iter_modules(games.__path__) if folder.ispkg)
    )


def find_game(text: str) -> Game:
    """The game called `text`, with or without its accents, in any case."""
    name = bare(str(text))
    if name not in game_names():
        raise InputError(f"There is no game called {shown(text)}. {suggestion(name, game_names())}")
    game: Game = importlib.import_module(f"{games.__name__}.{name}.game").GAME
    return game


def all_games() -> list[Game]:
    return [find_game(name) for name in game_names()]


def has_part(game: str, part: str) -> bool:
    """Whether the game has the module `part`, which only some commands need."""
    try:
        return importlib.util.find_spec(f"{games.__name__}.{game}.{part}") is not None
    except ModuleNotFoundError:  # not even the folder that would hold it
        return False


def part_of(game: str, part: str, *, needed_by: str) -> ModuleType:
    if not has_part(game, part):
        title, file = find_game(game).title, part.replace(".", "/")
        raise InputError(f"{needed_by} does not work for {title}: the game has no {file}.py.")
    return importlib.import_module(f"{games.__name__}.{game}.{part}")
