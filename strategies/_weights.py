"""The weights that the self-taught players are shipped with."""

import functools
from pathlib import Path

from vandsim.sim.games.registry import find_game
from vandsim.sim.learning.network import Network
from vandsim.sim.players.trained import ENDING, MASTER, read_network


@functools.cache
def shipped_network(game: str, revision: int | None = None) -> Network:
    """Those of a game's `master`: by default, of its latest revision."""
    name = f"{MASTER}-{revision}" if revision else MASTER
    return read_network(Path(__file__).parent / game / f"{name}{ENDING}", find_game(game))
