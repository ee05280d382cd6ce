"""Where a strategy's functions come from. Each origin can be pickled and sent to a worker."""

import importlib
import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping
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
        return self.sources()


@dataclass(frozen=True)
class BuiltIn(Origin):
    module: str
    is_built_in = is_trusted = True

    def namespace(self) -> Mapping[str, Any]:
        return vars(importlib.import_module(self.module))

    def sources(self) -> dict[str, str]:
        """Its own file, and those beside it whose functions it uses."""
        own = Path(self.namespace()["__file__"])
        functions = [thing for thing in self.namespace().values() if is_source(thing)]
        used = {
            Path(f.__code__.co_filename) for f in filter(is_source, reachable(tuple(functions)))
        }
        files = [own, *sorted(file for file in used - {own} if file.parent == own.parent)]
        return {file.name: file.read_text("utf-8") for file in files}


class Functions(Origin):
    """Functions handed over from Python, with their globals as they are at this moment."""

    def __init__(self, namespace: Mapping[str, Any], *, live: bool) -> None:
        self._sources = {}
        for function in filter(is_source, reachable(tuple(namespace.values()))):
            if not is_own(function):
                with suppress(OSError, TypeError):  # typed at a prompt, it has no source
                    self._sources[f"{function.__name__}.py"] = inspect.getsource(function)
        self._namespace = dict(namespace) if live else frozen(namespace)
        code = tuple(thing for thing in namespace.values() if isinstance(thing, FunctionType))
        self._substance = fingerprint(code)

    def namespace(self) -> Mapping[str, Any]:
        return self._namespace

    def sources(self) -> dict[str, str]:
        return self._sources

    def substance(self) -> object:
        return self._substance
