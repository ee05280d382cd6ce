"""Strategy files, read once as text and run from that text, here or on a worker.

A file and the modules beside it that it imports become a package named by their digest. So two
bots may each have a `helpers.py`, an edit is never hidden by a stale import, and `sys.path` is
left alone.
"""

import ast
import builtins
import contextlib
import hashlib
import io
import linecache
import sys
import threading
import tokenize
import traceback
import uuid
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any, Self

import numpy as np

from vandsim.sim.compiler.reachable import fingerprint, is_own, referred_to
from vandsim.sim.players.sources import INSTALLED, Source, bare_code, plain, reached
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import read_text

DATA = (int, float, tuple, np.ndarray, np.generic)

_lock = threading.RLock()
_namespaces: dict[str, Mapping[str, Any]] = {}


@dataclass(frozen=True)
class FileSource(Source):
    folder: str
    texts: dict[str, str]
    """By path within the folder. The strategy's own file comes first."""
    decisions: Sequence[str]
    """The names of the functions that the game asks for."""
    reading: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Tells this reading of the files from others, since running them may give other values."""
    _values: list[str] = field(default_factory=list, repr=False, compare=False)
    """Once they have been run: a digest of what their functions take from outside the text."""

    @classmethod
    def read(cls, path: Path, decisions: Sequence[str]) -> Self:
        folder, texts, waiting = path.expanduser().parent, {}, [path.name]
        for name in waiting:
            if name not in texts:
                texts[name] = _read_source(folder / name)
                waiting += _files_imported(_parse(texts[name], folder / name), name, folder)
        return cls(str(folder), texts, decisions)

    def sources(self) -> dict[str, str]:
        return self.texts

    def namespace(self) -> Mapping[str, Any]:
        with _lock:
            if self.reading not in _namespaces:
                namespace = vars(_Package(self).run())
                self._check_values(_values_used(plain(namespace.get(d)) for d in self.decisions))
                _namespaces[self.reading] = namespace
            return _namespaces[self.reading]

    def substance(self) -> object:
        self.namespace()
        return bare_code(self.texts), self._values

    def _check_values(self, digest: str) -> None:
        """A worker runs the files again, and must come to the same strategy."""
        if not self._values:
            self._values.append(digest)
        if self._values != [digest]:
            raise InputError(
                f"{next(iter(self.texts))} gives other values on a worker than it did here. "
                "Write its weights into the file, rather than loading or drawing them."
            )


def _values_used(decisions: Iterable[Any]) -> str:
    """Weights may have been loaded or drawn, and helpers imported from elsewhere."""
    found: list[Any] = []
    for function in reached(decisions):
        if "__source__" in function.__globals__:
            found += [each for each in referred_to(function) if isinstance(each, DATA)]
        elif not is_own(function):
            found.append(function)
    return fingerprint(tuple(found))


def _read_source(path: Path) -> str:
    """In the encoding that the file names, if it does, and else as its editor saved it."""
    text = read_text(path)
    with contextlib.suppress(OSError, SyntaxError, UnicodeError, LookupError):
        content = io.BytesIO(path.read_bytes())
        encoding, _ = tokenize.detect_encoding(io.BytesIO(_ascii(content.getvalue())).readline)
        if not encoding.startswith("utf") and not content.getvalue().startswith(BOM_UTF8):
            return io.TextIOWrapper(content, encoding).read()
    return text


def _ascii(content: bytes) -> bytes:
    """Python looks for the name of an encoding only in lines that are valid UTF-8."""
    return content.decode("ascii", "ignore").encode()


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
            for depth in range(len(parts) if parts[0] not in INSTALLED else 0):
                stem = "/".join(parts[: depth + 1])
                files = (f"{stem}.py", f"{stem}/__init__.py")
                yield from (file for file in files if (folder / file).is_file())


class _Package:
    def __init__(self, files: FileSource) -> None:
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
            reason = f"{type(error).__name__}: {error}".rstrip(": ")
            raise InputError(f"{where}: {reason}") from error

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
        is_library = dotted.partition(".")[0] in INSTALLED
        module = None if is_library else self._local(dotted)
        if module is None:
            return builtins.__import__(dotted, None, None, wanted or ())
        for member in wanted or ():
            self._local(f"{dotted}.{member}".lstrip("."))
        return module if wanted else self._modules[dotted.partition(".")[0]]
