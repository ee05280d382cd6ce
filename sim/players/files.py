"""Users' Python files, read once as text and run from that text, here or on a worker.

A file and the modules beside it that it imports become a package named by their digest. So two
bots may each have a `helpers.py`, an edit is never hidden by a stale import, and `sys.path` is
left alone.
"""

import ast
import builtins
import linecache
import sys
import threading
import tokenize
import traceback
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any, Self

from vandsim.sim.players import fingerprints
from vandsim.sim.players.fingerprints import FILE_MARK, INSTALLED, Digests
from vandsim.sim.players.sources import Source, plain
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import expanded, read_text

_lock = threading.RLock()
_namespaces: dict[str, Mapping[str, Any]] = {}


@dataclass(frozen=True)
class FileSource(Source):
    """A file and the modules beside it that it imports. Nothing is run until `namespace`.

    Attributes:
        folder: Where the main file is.
        files: The text of each file, by its path within the folder. The main file comes first.
        entries: The names of the functions that the game may call.
        is_stored: Whether the texts are a saved run's copies, rather than what the folder holds.
    """

    folder: str
    files: dict[str, str]
    entries: Sequence[str]
    is_stored: bool = False
    _reading: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Tells this reading of the files from others, since running them may give other values."""
    _values: Digests = field(default_factory=dict, repr=False, compare=False)
    """Once they have been run: what their functions use, which may have been loaded or drawn."""

    @classmethod
    def read(cls, path: Path, entries: Sequence[str]) -> Self:
        folder, files, waiting = expanded(path).parent, {}, [path.name]
        for name in waiting:
            if name not in files:
                files[name] = _read_source(folder / name)
                waiting += _files_imported(_parse(files[name], folder / name), name, folder)
        return cls(str(folder), files, entries)

    def texts(self) -> dict[str, str]:
        return self.files

    def shown_path(self, file: str) -> str:
        """The name by which tracebacks and errors know one of `files`."""
        return str(Path("(stored)" if self.is_stored else self.folder, file))

    def digests(self) -> Digests:
        self.namespace()
        return fingerprints.file_digests(self.files) | self._values

    def namespace(self) -> Mapping[str, Any]:
        with _lock:
            if self._reading not in _namespaces:
                namespace = vars(_Package(self).run())
                called = {key: plain(namespace[key]) for key in self.entries if key in namespace}
                self._check_values(fingerprints.reached_digests(called))
                _namespaces[self._reading] = namespace
            return _namespaces[self._reading]

    def _check_values(self, values: Digests) -> None:
        """A worker runs the files again, and must come to the same functions."""
        if not self._values:
            self._values.update(values)
        if keys := fingerprints.changed_keys(self._values, values):
            main = next(iter(self.files))
            raise InputError(
                f"{main} gives other values on a worker than it did here: "
                f"{fingerprints.describe_keys(keys, main)}. Write its weights into the file, "
                "rather than loading or drawing them."
            )


def _read_source(path: Path) -> str:
    """In the encoding that the file declares for itself, as Python lets it, if it does."""
    text = read_text(path)
    with suppress(SyntaxError, InputError):
        declared, _ = tokenize.detect_encoding(iter(text.encode().splitlines(True)).__next__)
        if not declared.startswith("utf"):
            return read_text(path, encoding=declared)
    return text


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
    """Runs the files as the modules of one package, and answers their imports of each other."""

    def __init__(self, source: FileSource) -> None:
        self._source = source
        self._name = f"vandsim_strategy_{fingerprints.digest(repr(source.files))[:16]}"
        self._modules: dict[str, ModuleType] = {"": ModuleType(self._name)}

    def run(self) -> ModuleType:
        main = next(iter(self._source.files))
        try:
            return self._execute(PurePosixPath(main).stem, main)
        except (Exception, SystemExit) as error:
            paths = {self._source.shown_path(name) for name in self._source.files}
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in paths]
            places = [
                self._source.shown_path(main),
                *(f"{f.filename}, line {f.lineno}" for f in frames),
            ]
            reason = f"{type(error).__name__}: {error}".rstrip(": ")
            raise InputError(f"{places[-1]}: {reason}") from error

    def _execute(self, dotted: str, file: str | None) -> ModuleType:
        module = ModuleType(f"{self._name}.{dotted}")
        self._modules[dotted] = sys.modules[module.__name__] = module
        if file:
            text, path = self._source.files[file], self._source.shown_path(file)
            linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
            module.__file__ = str(Path(self._source.folder, file))
            importing = vars(builtins) | {"__import__": self._import}
            vars(module).update({"__builtins__": importing, FILE_MARK: file})
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
        return module

    def _local(self, dotted: str) -> ModuleType | None:
        """The module of that name beside the main file, if there is one."""
        stem, texts = dotted.replace(".", "/"), self._source.files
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
        dotted = _absolute(name, level, (scope or {}).get(FILE_MARK, ""))
        is_library = dotted.partition(".")[0] in INSTALLED
        module = None if is_library else self._local(dotted)
        if module is None:
            return builtins.__import__(dotted, None, None, wanted or ())
        for member in wanted or ():
            self._local(f"{dotted}.{member}".lstrip("."))
        return module if wanted else self._modules[dotted.partition(".")[0]]
