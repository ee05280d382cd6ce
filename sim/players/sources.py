"""Where a strategy's functions come from. Each source can be pickled and sent to a worker."""

import builtins
import importlib
import inspect
import pickle
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import CellType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from vandsim.sim.compiler.reachable import is_own, is_source, names_in, reachable
from vandsim.sim.players.fingerprints import INSTALLED, Digests, reached_digests
from vandsim.sim.players.revisions import revision_digest


class Source(ABC):
    """A strategy's code: a built-in module, a user's files or functions, or a study's data."""

    is_built_in = False
    is_trusted = False
    """Whether the functions are vandsim's own, and so stay compiled under --debug."""
    data_files: Mapping[str, Path] = MappingProxyType({})
    """What it reads besides its code, by the names that the code uses."""

    @property
    def is_from_python(self) -> bool:
        """Whether it was handed over as functions, and so has no name that a command could use."""
        return False

    @abstractmethod
    def namespace(self) -> Mapping[str, Any]:
        """The strategy's functions and settings, by name. The same objects every time."""

    @abstractmethod
    def digests(self) -> Digests:
        """What identifies it. Some digest changes whenever its play may."""

    def texts(self) -> dict[str, str]:
        """The text of each file or function that it is made from, for a saved run to keep."""
        return {}


@dataclass(frozen=True)
class BuiltInSource(Source):
    module: str
    revision: int | None = None
    """An earlier one than the latest, if that was asked for."""
    is_built_in = is_trusted = True

    def namespace(self) -> Mapping[str, Any]:
        names = vars(importlib.import_module(self.module))
        return names | names["earlier"](self.revision) if self.revision else names

    def digests(self) -> Digests:
        return revision_digest(self.module, self.revision)

    def texts(self) -> dict[str, str]:
        """Its own file, and those of the other strategies whose functions it uses."""
        own = Path(self.namespace()["__file__"])
        used = {Path(each.__code__.co_filename) for each in reached(self.namespace().values())}
        files = sorted(file for file in used - {own} if file.is_relative_to(own.parent.parent))
        return {
            file.name if file.parent == own.parent else f"../{file.name}": file.read_text("utf-8")
            for file in (own, *files)
        }


class FunctionSource(Source):
    """Functions handed over from Python.

    Compiled code fixes the value of every global, and a notebook changes them at will. So a run
    works on copies of the functions, with their globals as they are at this moment.

    Args:
        namespace: The functions and settings, by name.
        live: Use the functions themselves instead, as for --debug.
    """

    def __init__(self, namespace: Mapping[str, Any], *, live: bool) -> None:
        self._texts = {}
        for function in reached(namespace.values()):
            if not is_own(function):
                with suppress(OSError, TypeError):  # typed at a prompt, it has no source
                    self._texts[function.__name__] = inspect.getsource(function)
        self._digests = reached_digests({k: v for k, v in namespace.items() if callable(v)})
        copies: dict[Any, Any] = {}
        self._namespace = {k: v if live else _copy(v, [], copies) for k, v in namespace.items()}

    def namespace(self) -> Mapping[str, Any]:
        return self._namespace

    def digests(self) -> Digests:
        return self._digests

    def texts(self) -> dict[str, str]:
        return self._texts

    @property
    def is_from_python(self) -> bool:
        return True

    def __getstate__(self) -> bytes:
        """A worker cannot import a notebook's functions, so they are sent whole."""
        cloudpickle = importlib.import_module("cloudpickle")  # comes with Dask
        return bytes(cloudpickle.dumps(vars(self)))

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))


def reached(things: Iterable[Any]) -> Iterator[FunctionType]:
    """The functions among `things`, and all those that they call."""
    return filter(is_source, reachable(tuple(filter(is_source, things))))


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
