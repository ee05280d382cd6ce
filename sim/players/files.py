"""Strategy files, read once as text and run from that text, here or on a worker.

A file and the modules beside it that it imports become a package named by their digest. So two
bots may each have a `helpers.py`, an edit is never hidden by a stale import, and `sys.path` is
left alone.
"""

import ast
import builtins
import hashlib
import linecache
import sys
import threading
import traceback
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any, Self

from vandsim.sim.compiler.reachable import LIBRARIES
from vandsim.sim.errors import InputError
from vandsim.sim.players.origins import Origin
from vandsim.sim.user_files import read_text

_lock = threading.RLock()
_namespaces: dict[str, Mapping[str, Any]] = {}


@dataclass(frozen=True)
class Files(Origin):
    folder: str
    texts: dict[str, str]
    """By path within the folder. The strategy's own file comes first."""
    reading: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Tells this reading of the files from others, since running them may give other values."""

    @classmethod
    def read(cls, path: Path) -> Self:
        folder, texts, waiting = path.expanduser().parent, {}, [path.name]
        for name in waiting:
            if name not in texts:
                texts[name] = read_text(folder / name)
                waiting += _files_imported(_parse(texts[name], folder / name), name, folder)
        return cls(str(folder), texts)

    def sources(self) -> dict[str, str]:
        return self.texts

    def namespace(self) -> Mapping[str, Any]:
        with _lock:
            if self.reading not in _namespaces:
                _namespaces[self.reading] = vars(_Package(self).run())
            return _namespaces[self.reading]


def _parse(text: str, path: Path) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError) as error:
        line, reason = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise InputError(f"{path}, line {line}: {reason}.") from None


def _absolute(name: str, level: int, importer: str) -> str:
    """The dotted name that a possibly relative import in the file `importer` means."""
    package = PurePosixPath(importer).parts[:-level] if level else ()
    return ".".join(part for part in (*package, name) if part)


def _files_imported(tree: ast.Module, importer: str, folder: Path) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = _absolute(node.module or "", node.level, importer)
            names = [f"{base}.{alias.name}".lstrip(".") for alias in node.names]
        else:
            continue
        for parts in (name.split(".") for name in names):
            for depth in range(len(parts) if parts[0] not in {*LIBRARIES, "vandsim"} else 0):
                stem = "/".join(parts[: depth + 1])
                files = (f"{stem}.py", f"{stem}/__init__.py")
                yield from (file for file in files if (folder / file).is_file())


class _Package:
    def __init__(self, files: Files) -> None:
        self._files = files
        digest = hashlib.sha256(repr(files.texts).encode()).hexdigest()[:16]
        self._name = f"vandsim_strategy_{digest}"
        self._modules: dict[str, ModuleType] = {"": ModuleType(self._name)}

    def run(self) -> ModuleType:
        main = next(iter(self._files.texts))
        try:
            return self._execute(PurePosixPath(main).stem, main)
        except (Exception, SystemExit) as error:
            paths = {self._path(name) for name in self._files.texts}
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in paths]
            where = (
                f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else self._path(main)
            )
            raise InputError(f"{where}: {type(error).__name__}: {error}") from error

    def _path(self, file: str) -> str:
        return str(Path(self._files.folder, file))

    def _execute(self, dotted: str, file: str | None) -> ModuleType:
        module = ModuleType(f"{self._name}.{dotted}")
        self._modules[dotted] = sys.modules[module.__name__] = module
        if file:
            text, path = self._files.texts[file], self._path(file)
            linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
            importing = vars(builtins) | {"__import__": self._import}
            vars(module).update(__file__=path, __builtins__=importing, __source__=file)
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
        return module

    def _local(self, dotted: str) -> ModuleType | None:
        """The module of that name beside the strategy, if there is one."""
        stem, texts = dotted.replace(".", "/"), self._files.texts
        if dotted not in self._modules and any(
            f.startswith((f"{stem}.py", f"{stem}/")) for f in texts
        ):
            parent_name, _, last = dotted.rpartition(".")
            parent = self._local(parent_name)
            file = next((f for f in (f"{stem}/__init__.py", f"{stem}.py") if f in texts), None)
            setattr(parent, last, self._modules.get(dotted) or self._execute(dotted, file))
        return self._modules.get(dotted)

    def _import(
        self,
        name: str,
        scope: Mapping[str, Any] | None = None,
        _: object = None,
        wanted: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        dotted = _absolute(name, level, (scope or {}).get("__source__", ""))
        is_library = dotted.partition(".")[0] in {*LIBRARIES, "vandsim"}
        module = None if is_library else self._local(dotted)
        if module is None:
            return builtins.__import__(dotted, None, None, wanted or ())
        for member in wanted or ():
            self._local(f"{dotted}.{member}".lstrip("."))
        return module if wanted else self._modules[dotted.partition(".")[0]]
