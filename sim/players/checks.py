"""Refusing code that would spoil a run, and catching slips that numba would explain badly."""

import builtins
import dis
import importlib
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from vandsim.sim.compiler.reachable import code_within, is_own, is_source, reachable
from vandsim.sim.games.registry import Game, game_names
from vandsim.sim.text.errors import InputError, suggestion

UNSEEDED = ("random", "numpy.random", "secrets")
PRIVATE = frozenset({"_game", "_rules", "_job", "_lane"})
ONLY_IN_PYTHON = frozenset({"print", "breakpoint", "input"})
DEBUG_HINT = "Add --debug to run the strategy as plain Python."
REFERENCE_HINT = "See docs/strategy-reference.md."
UNDEFINED, UNKNOWN = object(), object()


class Mention(NamedTuple):
    """A name in a function's code."""

    line: int
    operation: str
    name: str
    owner: Any
    """For an attribute, what it is taken from. The view and the rules are their classes."""
    thing: Any
    """What the name stands for, or `UNKNOWN`, or `UNDEFINED`."""


def vet(decision: FunctionType, game: Game, toolkit: str, *, compiled: bool) -> None:
    """Check a decision and all that it calls. `toolkit` is the game's module of helpers."""
    for function in filter(is_source, reachable(decision)):
        view = function.__code__.co_varnames[:1] if function is decision else ("view",)
        for mention in () if is_own(function) else _mentions(function, view, game):
            fault = _spoiler(mention, game)
            if compiled and not fault:
                fault = _misspelling(mention, function, game, toolkit) or _uncompilable(mention)
            if fault:
                raise InputError(f"{function.__code__.co_filename}, line {mention.line}: {fault}")


def _spoiler(mention: Mention, game: Game) -> str | None:
    name = mention.name
    if _is_unseeded(mention.thing):
        return (
            f"{name} ignores the seed, so games could not be repeated. "
            "Use view.random() or view.random_below(n)."
        )
    if other := _other_game(mention.thing, game):
        return f"{name} belongs to {other}, not to {game.name}."
    if name in PRIVATE and mention.operation.endswith("_ATTR"):
        return f"{name} is not part of what a player may see."
    if mention.operation == "STORE_ATTR" and _is_part_of_view(mention.owner, game):
        return f"the view cannot be changed. Copy {name} to a variable of your own."
    return None


def _misspelling(mention: Mention, function: FunctionType, game: Game, toolkit: str) -> str | None:
    name, owner = mention.name, mention.owner
    if _is_part_of_view(owner, game) and name not in _public(owner) and not hasattr(owner, name):
        what = "the view" if owner is game.mechanics.view else "view.rules"
        return f"{what} has nothing called {name}. {_near(name, _public(owner))}"
    if mention.thing is not UNDEFINED:
        return None
    helpers = importlib.import_module(toolkit).__all__
    if name in helpers:
        return f"{name} is not defined. Add the line: from {toolkit} import {name}"
    if name in _public(game.mechanics.view):
        return f"{name} is not defined. Did you mean view.{name}?"
    known = [*helpers, *function.__globals__, *function.__code__.co_varnames]
    return f"{name} is not defined. {_near(name, known)}"


def _uncompilable(mention: Mention) -> str | None:
    if mention.operation == "STORE_GLOBAL":
        return f"compiled code cannot change the global {mention.name}. {DEBUG_HINT}"
    if mention.operation == "IMPORT_NAME":
        return f"compiled code cannot import. Move this to the top of the file. {DEBUG_HINT}"
    if mention.name in ONLY_IN_PYTHON and getattr(mention.thing, "__module__", "") == "builtins":
        return f"compiled code cannot use {mention.name}. {DEBUG_HINT}"
    return None


def _near(name: str, known: list[str]) -> str:
    hint = suggestion(name, known)
    return hint if hint.endswith("?") else REFERENCE_HINT


def _is_part_of_view(thing: Any, game: Game) -> bool:
    return thing is game.mechanics.view or thing is game.mechanics.rules


def _public(kind: type) -> list[str]:
    names = [*dir(kind), *kind.__annotations__, "seats"]
    return [name for name in names if not name.startswith("_")]


def _mentions(function: FunctionType, view: tuple[str, ...], game: Game) -> Iterator[Mention]:
    """Each name in the code. `view` has the name of the argument that is the view."""
    own = function.__code__
    cells = zip(own.co_freevars, function.__closure__ or (), strict=True)
    local = {name: cell.cell_contents for name, cell in cells}
    local |= {
        name: game.mechanics.view for name in own.co_varnames[: own.co_argcount] if name in view
    }
    outer = vars(builtins) | function.__globals__
    for code in code_within(own):
        thing: Any = UNKNOWN
        for step in dis.get_instructions(code):
            operation, name, owner = step.opname.replace("METHOD", "ATTR"), step.argval, None
            if operation == "LOAD_GLOBAL":
                thing = outer.get(name, UNDEFINED)
            elif operation.startswith(("LOAD_FAST", "LOAD_DEREF")):
                name = name[-1] if isinstance(name, tuple) else name  # two loads in one step
                thing = local.get(name, UNKNOWN)
            elif operation in ("LOAD_ATTR", "STORE_ATTR"):
                # After a jump's target, the owner may have come from either branch.
                owner = UNKNOWN if step.is_jump_target else thing
                thing = _attribute(owner, name, game)
            elif operation == "IMPORT_NAME":
                thing = ModuleType(name)
            else:
                thing = thing if operation == "EXTENDED_ARG" else UNKNOWN
                if operation != "STORE_GLOBAL":
                    continue
            line = (step.positions and step.positions.lineno) or own.co_firstlineno
            yield Mention(line, operation, name, owner, thing)


def _attribute(owner: Any, name: str, game: Game) -> Any:
    if owner is game.mechanics.view and name == "rules":
        return game.mechanics.rules
    return getattr(owner, name, UNKNOWN) if isinstance(owner, ModuleType) else UNKNOWN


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
