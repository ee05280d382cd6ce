"""Tuned strategies: TOML files that name a strategy and give its parameters."""

from pathlib import Path
from typing import Any, NamedTuple

from vandsim.sim.errors import InputError
from vandsim.sim.game import Game
from vandsim.sim.games import find_game
from vandsim.sim.players.player import split_label
from vandsim.sim.user_files import read_toml

FORMAT = 1


class Tuned(NamedTuple):
    strategy: str
    parameters: dict[str, Any]


def read_tuned(path: Path, game: Game) -> Tuned:
    data = read_toml(path)
    strategy, parameters = data.get("strategy"), data.get("parameters", {})
    if data.get("format", FORMAT) != FORMAT:
        raise InputError(f"{path} is in a newer format than this vandsim reads. Upgrade vandsim.")
    if not isinstance(strategy, str) or not isinstance(parameters, dict):
        raise InputError(
            f'{path} is not a tuned strategy: it needs a line like strategy = "expert".'
        )
    if (other := find_game(data.get("game", game.name))) is not game:
        raise InputError(f"{path} was tuned for {other.title}, not {game.title}.")
    name = split_label(strategy)[0].lower()
    if name.endswith(".toml"):
        raise InputError(f"{path} must name a built-in strategy or a .py file.")
    return Tuned(str(path.parent / strategy) if name.endswith(".py") else strategy, parameters)
