"""Checks of a user's code: what would spoil a run, and slips that numba would explain badly."""

import builtins
import difflib
import dis
import importlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from vandsim.sim.compiler.reachable import code_within, is_own, is_source, names_in
from vandsim.sim.games.registry import Game, game_names
from vandsim.sim.players.sources import plain, reached
from vandsim.sim.text.errors import InputError, suggestion

UNSEEDED = ("random", "numpy.random", "secrets")
PRIVATE = frozenset({"_game", "_rules", "_job", "_lane"})
ONLY_IN_PYTHON = frozenset({"print", "breakpoint", "input"})
DEBUG_HINT = "Add --debug to run it as plain Python."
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


@dataclass(frozen=True)
class Checker:
    """Checks users' functions of one kind: a strategy's decisions, or a table's rule code.

    Attributes:
        toolkit: The game's module of helpers.
        view: The class of the functions' first argument.
        view_name: What that argument is usually called.
        debug: Whether they will run as plain Python, where more is allowed.
    """

    game: Game
    toolkit: str
    view: type
    view_name: str
    debug: bool

    def check(self, entry: FunctionType) -> None:
        """Raise an InputError for the first fault in this function or any that it calls."""
        for function in reached([entry]):
            view = function.__code__.co_varnames[:1] if function is entry else (self.view_name,)
            for mention in () if is_own(function) else self._mentions(function, view):
                fault = self._forbidden(mention)
                if not self.debug and not fault:
                    fault = self._misspelling(mention, function) or _uncompilable(mention)
                if fault:
                    file = function.__code__.co_filename
                    raise InputError(f"{file}, line {mention.line}: {fault}")

    def _forbidden(self, mention: Mention) -> str | None:
        name = mention.name
        if _is_unseeded(mention.thing):
            fix = " Use view.random() or view.random_below(n)." * hasattr(self.view, "random")
            return f"{name} ignores the seed, so games could not be repeated.{fix}"
        if other := _other_game(mention.thing, self.game):
            return f"{name} belongs to {other}, not to {self.game.name}."
        if name in PRIVATE and mention.operation.endswith("_ATTR"):
            return f"{name} is not part of what a player may see."
        if mention.operation == "STORE_ATTR" and self._is_part_of_view(mention.owner):
            return f"the {self.view_name} cannot be changed. Copy {name} to a variable of your own."
        return None

    def _misspelling(self, mention: Mention, function: FunctionType) -> str | None:
        name, owner = mention.name, mention.owner
        if self._is_part_of_view(owner) and name not in _public(owner) and not hasattr(owner, name):
            what = f"the {self.view_name}" if owner is self.view else f"{self.view_name}.rules"
            return f"{what} has nothing called {name}. {self._near(name, _public(owner))}"
        if mention.thing is not UNDEFINED:
            return None
        helpers = importlib.import_module(self.toolkit).__all__
        if name in helpers:
            return f"{name} is not defined. Add the line: from {self.toolkit} import {name}"
        if name in _public(self.view):
            return f"{name} is not defined. Did you mean {self.view_name}.{name}?"
        known = [*helpers, *function.__globals__, *function.__code__.co_varnames]
        return f"{name} is not defined. {self._near(name, known)}"

    def _near(self, name: str, known: list[str]) -> str:
        hint = suggestion(name, known)
        page = (
            "reference/strategy-reference"
            if self.view is self.game.mechanics.view
            else "how-to/rule-code"
        )
        return hint if hint.endswith("?") else f"See docs/{page}.md."

    def _is_part_of_view(self, thing: Any) -> bool:
        return thing is self.view or thing is self.game.mechanics.rules

    def _mentions(self, function: FunctionType, view: tuple[str, ...]) -> Iterator[Mention]:
        """Each name in the code. `view` has the name of the argument that is the view."""
        own = function.__code__
        cells = zip(own.co_freevars, function.__closure__ or (), strict=True)
        local = {name: cell.cell_contents for name, cell in cells}
        local |= {name: self.view for name in own.co_varnames[: own.co_argcount] if name in view}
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
                    thing = self._attribute(owner, name)
                elif operation == "IMPORT_NAME":
                    thing = ModuleType(name)
                else:
                    thing = thing if operation == "EXTENDED_ARG" else UNKNOWN
                    if operation != "STORE_GLOBAL":
                        continue
                line = (step.positions and step.positions.lineno) or own.co_firstlineno
                yield Mention(line, operation, name, owner, thing)

    def _attribute(self, owner: Any, name: str) -> Any:
        if owner is self.view and name == "rules":
            return self.game.mechanics.rules
        return getattr(owner, name, UNKNOWN) if isinstance(owner, ModuleType) else UNKNOWN


def near_misses(file: str, namespace: Mapping[str, Any], known: Sequence[str]) -> list[str]:
    """A warning for each name in a file that nothing uses, and that is nearly one of `known`.

    Those of `known` that are in capitals are settings. The others are functions.
    """
    called = reached(plain(namespace.get(name)) for name in known)
    used = {*known, *(name for function in called for name in names_in(function))}
    warnings = []
    for name, thing in namespace.items():
        is_function = is_source(plain(thing)) and not is_own(plain(thing))
        if name not in used and (is_function or isinstance(thing, dict | tuple | list)):
            missing = [n for n in known if n not in namespace and n.isupper() != is_function]
            if meant := nearest_name(name, missing):
                warnings.append(f"{name} in {file} is never used. Did you mean {meant}?")
    return warnings


def nearest_name(name: str, known: Sequence[str]) -> str | None:
    """The one of `known` that `name` is but for its capitals, a typing slip or an added word."""
    lower = {each.lower(): each for each in known}
    words = [word for word in name.lower().split("_") if word in lower]
    near = difflib.get_close_matches(name.lower(), lower, n=1, cutoff=0.75) or words
    return lower[near[0]] if near else None


def _uncompilable(mention: Mention) -> str | None:
    if mention.operation == "STORE_GLOBAL":
        return f"compiled code cannot change the global {mention.name}. {DEBUG_HINT}"
    if mention.operation == "IMPORT_NAME":
        return f"compiled code cannot import. Move this to the top of the file. {DEBUG_HINT}"
    if mention.name in ONLY_IN_PYTHON and getattr(mention.thing, "__module__", "") == "builtins":
        return f"compiled code cannot use {mention.name}. {DEBUG_HINT}"
    return None


def _public(kind: type) -> list[str]:
    names = [*dir(kind), *kind.__annotations__, "seats"]
    return [name for name in names if not name.startswith("_")]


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
