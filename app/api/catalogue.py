"""What `vandsim strategies` shows and writes."""

import importlib.resources
from pathlib import Path
from typing import Any

from vandsim.api.lineup import loader_for
from vandsim.sim.games.registry import Game
from vandsim.sim.players.player import HEAD_START, MISTAKES, Player
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import write_new_file

STARTER, EXAMPLE = "_starter.py", "my_bot.py"


def catalogue(game: Game) -> dict[str, Any]:
    """A game's built-in strategies as JSON, the reference first."""
    loader = loader_for(game)
    names = sorted(loader.built_in, key=lambda name: name != game.reference)
    return {
        "game": game.name,
        "reference": game.reference,
        "decisions": loader.decisions,
        "common_parameters": dict.fromkeys((MISTAKES, *game.mechanics.error_rates), 0.0),
        "strategies": [_entry(loader.load(name)) for name in names],
    }


def _entry(player: Player) -> dict[str, Any]:
    namespace = player.source.namespace()
    first_paragraph = (namespace["__doc__"] or "").strip().partition("\n\n")[0]
    return {
        "name": player.name,
        "description": " ".join(first_paragraph.split()),
        "decisions": list(player.decisions),
        "parameters": {
            name: {"default": default, "range": player.ranges.get(name)}
            for name, default in player.parameters.items()
            if name not in (*player.chances, HEAD_START)
        },
    }


def write_starter(game: Game, path: Path, *, force: bool = False) -> None:
    if path.suffix.lower() != ".py":
        raise InputError(f"The name of a strategy file must end in .py, such as {EXAMPLE}.")
    starter = importlib.resources.files(loader_for(game).toolkit) / STARTER
    if not starter.is_file():
        raise InputError(f"{game.title} has no starter file. Copy one of its strategies instead.")
    write_new_file(path, starter.read_text("utf-8"), example=EXAMPLE, force=force)
