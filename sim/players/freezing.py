"""Copies of users' functions that no longer follow their globals.

Compiled code fixes the value of every global. A notebook changes them at will, so each run works
on its own copies: these are compiled afresh when a value differs, and pickle whole for a cluster.
"""

import builtins
from collections.abc import Mapping
from types import CellType, FunctionType, ModuleType
from typing import Any

import numpy as np

from vandsim.sim.compiler.reachable import LIBRARIES, is_own, is_source, names_in

INSTALLED = LIBRARIES | {"vandsim"}
"""The packages that are the same wherever vandsim runs."""


def frozen(namespace: Mapping[str, Any]) -> dict[str, Any]:
    copies: dict[Any, Any] = {}
    return {name: _copy(thing, [], copies) for name, thing in namespace.items()}


def plain(function: Any) -> Any:
    """The Python function, even if its author has decorated it for numba."""
    return getattr(function, "py_func", function)


def _copy(thing: Any, names: list[str], copies: dict[Any, Any]) -> Any:
    """`names` are those that the function which refers to `thing` may take from a module."""
    if isinstance(thing, np.ndarray):
        return thing.copy()
    if type(thing) is tuple:
        return tuple(_copy(each, names, copies) for each in thing)
    if isinstance(thing, ModuleType) and thing.__name__.partition(".")[0] not in INSTALLED:
        key = (thing, *names)
        if key not in copies:
            copies[key] = ModuleType(f"frozen_{thing.__name__}")
            _fill(vars(copies[key]), vars(thing), names, copies)
        return copies[key]
    if is_source(function := plain(thing)) and not is_own(function):
        return copies.get(function) or _copy_function(function, copies)
    return thing


def _copy_function(function: FunctionType, copies: dict[Any, Any]) -> FunctionType:
    names, cells = names_in(function), function.__closure__ or ()
    scope = {"__name__": function.__module__, "__builtins__": builtins}
    closure = tuple(CellType() for _ in cells)
    copies[function] = copy = FunctionType(function.__code__, scope, None, None, closure)
    copy.__defaults__ = _copy(function.__defaults__, names, copies)
    copy.__kwdefaults__ = function.__kwdefaults__
    _fill(scope, function.__globals__, names, copies)
    for new, old in zip(closure, cells, strict=True):
        new.cell_contents = _copy(old.cell_contents, names, copies)
    return copy


def _fill(
    scope: dict[str, Any], source: Mapping[str, Any], names: list[str], copies: dict[Any, Any]
) -> None:
    scope.update({name: _copy(source[name], names, copies) for name in names if name in source})
