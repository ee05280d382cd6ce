"""Everything that a function can reach, and the key by which its kernel is cached."""

import functools
import hashlib
import inspect
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from vandsim.sim.compiler.structs import Across, Layout, Value

LIBRARIES = sys.stdlib_module_names | {"numpy", "numba", "llvmlite"}
OPERATORS = ("__add__", "__sub__", "__bool__")
"""The special methods of a `Value` that work in compiled code."""


def is_own(thing: Any) -> bool:
    """Whether a function or class is part of vandsim, rather than a user's."""
    return str(thing.__module__).partition(".")[0] == "vandsim"


def is_source(thing: Any) -> bool:
    """Whether `thing` is a function that is compiled from its Python code."""
    if not isinstance(thing, FunctionType):
        return False
    module = str(thing.__module__)
    if module.startswith(__package__ or __name__):
        return False
    return module.partition(".")[0] not in LIBRARIES


def is_value_class(thing: Any) -> bool:
    return isinstance(thing, type) and issubclass(thing, Value)


def members(value_class: type) -> dict[str, Any]:
    """The methods and properties of a `Value` class that compiled code may use."""
    return {
        name: member
        for name, member in inspect.getmembers(value_class)
        if isinstance(member, FunctionType | property)
        and (name in OPERATORS or not name.startswith("__"))
    }


def code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def names_in(function: FunctionType) -> list[str]:
    """The global and attribute names that `function` mentions."""
    return [name for code in code_within(function.__code__) for name in code.co_names]


def referred_to(function: FunctionType) -> list[Any]:
    """The defaults, enclosed variables, globals and module attributes that `function` uses."""
    names = names_in(function)
    found = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    found += [cell.cell_contents for cell in function.__closure__ or ()]
    found += [function.__globals__[name] for name in names if name in function.__globals__]
    modules: set[ModuleType] = set()
    for thing in found:  # grows as it goes, so that `a.b.c` is followed
        if isinstance(thing, ModuleType) and thing not in modules:
            modules.add(thing)
            if thing.__name__.partition(".")[0] not in LIBRARIES:
                found += [vars(thing)[name] for name in names if name in vars(thing)]
    return found


def _leads_to(thing: Any) -> list[Any]:
    if is_source(thing):
        return referred_to(thing)
    if is_value_class(thing):
        return [getattr(member, "fget", member) for member in _members_once(thing)]
    if isinstance(thing, tuple):
        return list(thing)
    if isinstance(thing, Across):
        return [thing.layout]
    if isinstance(thing, Layout):
        return list(thing.functions.values())
    return _wrapped_by(thing) if _is_decorated(thing) else []


def _is_decorated(thing: Any) -> bool:
    """Whether it is a user's code that one of numba's decorators has made into something else."""
    kind = str(type(thing).__module__)
    return callable(thing) and kind.startswith("numba.") and not kind.startswith("numba.core.types")


def _wrapped_by(decorated: Any) -> list[Any]:
    """The Python functions inside it: one, or the methods of a class."""
    if class_type := getattr(decorated, "class_type", None):
        getters = (each for pair in class_type.jit_props.values() for each in pair.values())
        return [*class_type.jit_methods.values(), *class_type.jit_static_methods.values(), *getters]
    holder = getattr(decorated, "gufunc_builder", decorated)
    found = (getattr(holder, name, None) for name in ("py_func", "__wrapped__", "_pyfunc"))
    return [next(filter(None, found), None)]


def _decoration(decorated: Any) -> str:
    """What the decorator was told: its options, and any types that it is held to."""
    inner = getattr(decorated, "_dispatcher", decorated)
    is_held = getattr(decorated, "_frozen", False) or not getattr(inner, "_can_compile", True)
    held_to = (
        [each.signature for each in inner.overloads.values()]
        if is_held and hasattr(inner, "overloads")
        else ()
    )
    fields = getattr(getattr(decorated, "class_type", None), "struct", None)
    options = getattr(inner, "targetoptions", None), getattr(inner, "locals", None)
    return f"{type(decorated).__name__}{options}{held_to}{fields}{getattr(decorated, '_sig', '')}"


@functools.cache
def _members_once(value_class: type) -> list[Any]:
    return list(members(value_class).values())


def _walk(root: Any) -> Iterator[tuple[Any, list[int]]]:
    """Each thing reached, with the serial numbers of the things that it leads to."""
    found, serials = [root], {id(root): 0}
    for thing in found:
        onward = []
        for other in _leads_to(thing):
            # Whether equal numbers are one object or two is luck, so only code is recognised.
            serial = serials.setdefault(id(other), len(found)) if callable(other) else len(found)
            if serial == len(found):
                found.append(other)
            onward.append(serial)
        yield thing, onward


def reachable(root: Any) -> list[Any]:
    return [thing for thing, _ in _walk(root)]


@functools.lru_cache(maxsize=4096)
def _describe_code(code: CodeType) -> str:
    constants = [_describe(constant) for constant in code.co_consts]
    parts = (code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames, constants)
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _describe(thing: Any) -> str:
    if is_source(thing):
        return f"{_describe_code(thing.__code__)}{vars(thing)}"
    if isinstance(thing, CodeType):
        return _describe_code(thing)
    if isinstance(thing, np.ndarray):
        return f"{thing.dtype}{thing.shape}{hashlib.sha256(thing.tobytes()).hexdigest()}"
    if isinstance(thing, frozenset):
        return repr(sorted(map(repr, thing)))
    if isinstance(thing, ModuleType):
        return thing.__name__
    if _is_decorated(thing):
        return _decoration(thing)
    if isinstance(thing, type):
        shape = getattr(thing, "__match_args__", None), getattr(thing, "__members__", None)
        return f"{thing.__module__}.{thing.__qualname__}{shape}"
    if callable(thing):
        return f"{getattr(thing, '__module__', '')}.{getattr(thing, '__name__', '')}"
    return repr(thing)


class Survey(NamedTuple):
    """What is within a function's reach."""

    digest: str
    """Of the bytecode and data. It holds for one version of Python, and for every table size."""
    names: set[str]
    """All those that the code mentions."""
    seats: int
    """The table size of its layouts, or 0 if they have none."""
    is_own: bool
    """Whether all the code is vandsim's."""


def survey(root: Any) -> Survey:
    digest, names, things = hashlib.sha256(), set(), []
    for thing, onward in _walk(root):
        digest.update(f"{_describe(thing)}{onward};".encode(errors="backslashreplace"))
        things.append(thing)
        if is_source(thing):
            names.update(names_in(thing))
    (seats,) = {each.seats for each in things if isinstance(each, Layout)} - {0} or {0}
    return Survey(digest.hexdigest(), names, seats, all(map(is_own, filter(is_source, things))))
