"""Copies of users' functions that no longer follow their globals.

Compiled code fixes the value of every global. A notebook changes them at will, so each run works
on its own copies: these are compiled afresh when a value differs, and pickle whole for a cluster.
"""

from collections.abc import Mapping
from types import CellType, FunctionType, ModuleType
from typing import Any

import numpy as np

from vandsim.sim.compiler.reachable import LIBRARIES, is_own, is_source, names_in


def frozen(namespace: Mapping[str, Any]) -> dict[str, Any]:
    copies: dict[Any, Any] = {}
    return {name: _copy(thing, [], copies) for name, thing in namespace.items()}


def _copy(thing: Any, names: list[str], copies: dict[Any, Any]) -> Any:
    if isinstance(thing, np.ndarray):
        return thing.copy()
    if isinstance(thing, ModuleType) and thing.__name__.split(".")[0] not in {
        *LIBRARIES,
        "vandsim",
    }:
        key = (thing, *names)
        if key not in copies:
            copies[key] = ModuleType(f"frozen_{thing.__name__}")
            _fill(vars(copies[key]), vars(thing), names, copies)
        return copies[key]
    if is_source(thing) and not is_own(thing):
        return copies.get(thing) or _copy_function(thing, copies)
    return thing


def _copy_function(function: FunctionType, copies: dict[Any, Any]) -> FunctionType:
    names, cells = names_in(function), function.__closure__ or ()
    scope = {"__name__": function.__module__, "__builtins__": function.__builtins__}
    closure = tuple(CellType() for _ in cells)
    copy = FunctionType(function.__code__, scope, None, function.__defaults__, closure)
    copy.__kwdefaults__ = function.__kwdefaults__
    copies[function] = copy
    _fill(scope, function.__globals__, names, copies)
    for new, old in zip(closure, cells, strict=True):
        new.cell_contents = _copy(old.cell_contents, names, copies)
    return copy


def _fill(
    scope: dict[str, Any], source: Mapping[str, Any], names: list[str], copies: dict[Any, Any]
) -> None:
    scope.update({name: _copy(source[name], names, copies) for name in names if name in source})
