"""Refusing code that would spoil a run: unseeded randomness, and looking behind the view."""

import dis
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

from vandsim.sim.compiler.reachable import code_within, is_own, is_source, reachable
from vandsim.sim.errors import InputError
from vandsim.sim.game import Game
from vandsim.sim.games import game_names

UNSEEDED = ("random", "numpy.random", "secrets")
PRIVATE = frozenset({"_game", "_rules", "_job", "_lane"})
ONLY_IN_PYTHON = frozenset({"print", "breakpoint", "input"})
DEBUG_HINT = "Add --debug to run the strategy as plain Python."


def vet(function: FunctionType, game: Game, *, compiled: bool) -> None:
    for each in filter(is_source, reachable(function)):
        for line, name, thing in () if is_own(each) else _mentions(each):
            where = f"{each.__code__.co_filename}, line {line}"
            if _is_unseeded(thing):
                raise InputError(
                    f"{where}: {name} ignores the seed, so games could not be repeated. "
                    "Use view.random() or view.random_below(n)."
                )
            if other := _other_game(thing, game):
                raise InputError(f"{where}: {name} belongs to {other}, not to {game.name}.")
            if name in PRIVATE:
                raise InputError(f"{where}: {name} is not part of what a player may see.")
            if compiled and name in ONLY_IN_PYTHON and thing is None:
                raise InputError(f"{where}: compiled code cannot use {name}. {DEBUG_HINT}")


def _mentions(function: FunctionType) -> Iterator[tuple[int, str, Any]]:
    """Each name in the code, with its line and, if that can be told, what it stands for."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    scope = function.__globals__ | {name: cell.cell_contents for name, cell in cells}
    for code in code_within(function.__code__):
        thing: Any = None
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                thing = scope.get(step.argval)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR"):
                is_module = isinstance(thing, ModuleType)
                thing = getattr(thing, step.argval, False) if is_module else False
            elif step.opname == "IMPORT_NAME":
                thing = ModuleType(step.argval)
            else:
                thing = None
                continue
            yield (step.positions and step.positions.lineno) or 0, step.argval, thing


def _other_game(thing: Any, game: Game) -> str | None:
    """The game, if it is another, from whose toolkit `thing` comes."""
    parts = str(getattr(thing, "__module__", "")).split(".")
    others = [part for part in parts if parts[0] == "vandsim" and part in game_names()]
    return others[0] if others and others[0] != game.name else None


def _is_unseeded(thing: Any) -> bool:
    if isinstance(thing, ModuleType):
        return f"{thing.__name__}.".startswith(tuple(f"{name}." for name in UNSEEDED))
    owner = getattr(thing, "__self__", thing)  # `random.choice` is a method of a hidden generator
    modules = (getattr(thing, "__module__", None), type(owner).__module__)
    return any(_is_unseeded(ModuleType(name)) for name in modules if isinstance(name, str))
