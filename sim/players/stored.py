"""Strategies that a study has left in a folder, as data."""

import importlib
import importlib.util
from pathlib import Path

from vandsim.sim import games
from vandsim.sim.games.registry import Game
from vandsim.sim.players.sources import Source
from vandsim.sim.text.errors import InputError


def stored_origin(game: Game, folder: Path) -> Source:
    """A game that has such strategies reads them with `read` in its module `stored`."""
    module = f"{games.__name__}.{game.name}.stored"
    if not importlib.util.find_spec(module):
        raise InputError(f"{folder} is a folder, not a {game.title} strategy.")
    source: Source = importlib.import_module(module).read(folder)
    return source
