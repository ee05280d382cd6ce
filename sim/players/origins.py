"""Where a strategy's functions come from. Each origin can be pickled and sent to a worker."""

import ast
import importlib
import inspect
import pickle
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

from vandsim.sim.compiler.reachable import fingerprint, is_own, is_source, reachable
from vandsim.sim.players.freezing import frozen


class Origin(ABC):
    is_built_in = False
    is_trusted = False
    """Whether the functions are vandsim's own, and so stay compiled under --debug."""

    @abstractmethod
    def namespace(self) -> Mapping[str, Any]:
        """The strategy's functions and settings, by name. The same objects every time."""

    @abstractmethod
    def sources(self) -> dict[str, str]:
        """The text of each file that it is made from."""

    def substance(self) -> object:
        """Something whose `repr` changes whenever the strategy's code does."""
        return bare_code(self.sources())


@dataclass(frozen=True)
class BuiltIn(Origin):
    module: str
    is_built_in = is_trusted = True

    def namespace(self) -> Mapping[str, Any]:
        return vars(importlib.import_module(self.module))

    def sources(self) -> dict[str, str]:
        """Its own file, and those of the other strategies whose functions it uses."""
        own = Path(self.namespace()["__file__"])
        used = {Path(each.__code__.co_filename) for each in reached(self.namespace().values())}
        files = sorted(file for file in used - {own} if file.is_relative_to(own.parent.parent))
        return {
            file.name if file.parent == own.parent else f"../{file.name}": file.read_text("utf-8")
            for file in (own, *files)
        }


class Functions(Origin):
    """Functions handed over from Python, with their globals as they are at this moment."""

    def __init__(self, namespace: Mapping[str, Any], *, live: bool) -> None:
        self._sources = {}
        for function in reached(namespace.values()):
            if not is_own(function):
                with suppress(OSError, TypeError):  # typed at a prompt, it has no source
                    self._sources[function.__name__] = inspect.getsource(function)
        self._namespace = dict(namespace) if live else frozen(namespace)
        self._substance = [
            (name, fingerprint(thing))
            for name, thing in sorted(namespace.items())
            if isinstance(thing, FunctionType)
        ]

    def namespace(self) -> Mapping[str, Any]:
        return self._namespace

    def sources(self) -> dict[str, str]:
        return self._sources

    def substance(self) -> object:
        return self._substance

    def __getstate__(self) -> bytes:
        """A worker cannot import a notebook's functions, so they are sent whole."""
        cloudpickle = importlib.import_module("cloudpickle")  # comes with Dask
        return bytes(cloudpickle.dumps(vars(self)))

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))


def reached(things: Iterable[Any]) -> Iterator[FunctionType]:
    """The functions among `things`, and all those that they call."""
    return filter(is_source, reachable(tuple(filter(is_source, things))))


def bare_code(sources: Mapping[str, str]) -> list[str]:
    """The code of some files, the strategy's own first, without comments, docstrings or layout."""
    first, *others = sources
    return [_bare(sources[first]), *(f"{name}: {_bare(sources[name])}" for name in others)]


def _bare(text: str) -> str:
    tree = ast.parse(text)
    for node in ast.walk(tree):
        has_docstring = isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef)
        if has_docstring and ast.get_docstring(node) is not None:  # type: ignore[arg-type]
            del node.body[0]  # type: ignore[attr-defined]
    return ast.unparse(tree)
