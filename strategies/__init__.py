"""The built-in strategies: a folder for each game, and in it a file for each strategy."""

import importlib
import pkgutil


def built_in(game: str) -> dict[str, str]:
    """The module of each of a game's strategies, by name. Files starting with _ are not any."""
    package = importlib.import_module(f"{__name__}.{game}")
    names = sorted(file.name for file in pkgutil.iter_modules(package.__path__))
    return {name: f"{package.__name__}.{name}" for name in names if not name.startswith("_")}
