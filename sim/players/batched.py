"""Strategies in ordinary Python: `decide(observations, masks)`, called for many games at once."""

import ast
import atexit
import contextlib
import hashlib
import inspect
import shutil
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from vandsim.sim.players.files import FileSource
from vandsim.sim.players.fingerprints import Digests
from vandsim.sim.players.player import Player
from vandsim.sim.players.sources import Source
from vandsim.sim.text.errors import InputError

DECIDE = "decide"
MOST_LEVELS = 8
"""Of folders within folders, in which data files are looked for."""
_locks: dict[str, threading.Lock] = {}
_unpacked: dict[str, FileSource] = {}
"""On a worker: the files that have been run there. Both go by `BatchedSource._loading`."""


def prepared_move(view: Any) -> int:
    """The compiled part of every such strategy: the move that `decide` has just chosen."""
    move: int = view._game.move
    return move


def needs_arguments(function: object, *counts: int) -> bool:
    """Whether `function` can be called, and has one of `counts` parameters with no default."""
    try:
        parameters = inspect.signature(function).parameters.values()  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
    named = (
        each
        for each in parameters
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
    )
    return sum(each.default is each.empty for each in named) in counts


class BatchedSource(Source):
    """A user's `decide`, with the data files that its code names.

    Args:
        code: Has `decide` in its namespace.
        decisions: The game's, all of which it makes.
    """

    is_trusted = True

    def __init__(self, code: Source, decisions: Sequence[str]) -> None:
        self._code, self._namespace = code, dict.fromkeys(decisions, prepared_move)
        self._loading = uuid.uuid4().hex
        self.takes_randoms = needs_arguments(code.namespace()[DECIDE], 3)
        found = dict(_data_files(code)) if isinstance(code, FileSource) else {}
        self.data_files = {name: found[name].absolute() for name in sorted(found)}
        self._hashes = {name: _hash_of(path) for name, path in self.data_files.items()}
        self._contents: dict[str, bytes] | None = None
        """On a worker: the data files, until they have been written out."""

    @property
    def lock(self) -> threading.Lock:
        """To be held during `load` and any call, so that `decide` need not be safe for threads."""
        return _locks.setdefault(self._loading, threading.Lock())

    def load(self) -> Callable[..., Any]:
        """The user's function. On a worker, the first call runs the files that define it."""
        if self._contents is not None:
            self._code, self._contents = self._unpack(), None
        function: Callable[..., Any] = self._code.namespace()[DECIDE]
        return function

    @property
    def is_from_python(self) -> bool:
        return self._code.is_from_python

    @property
    def file_names(self) -> frozenset[str]:
        """Those by which a traceback knows the user's own code."""
        if isinstance(self._code, FileSource):
            return frozenset(map(self._code.shown_path, self._code.files))
        return frozenset({inspect.getfile(self.load())})

    def namespace(self) -> Mapping[str, Any]:
        return self._namespace

    def digests(self) -> Digests:
        return self._code.digests() | {f"data:{name}": h for name, h in self._hashes.items()}

    def texts(self) -> dict[str, str]:
        return self._code.texts()

    def __getstate__(self) -> dict[str, Any]:
        if not isinstance(self._code, FileSource) or self._contents is not None:
            return vars(self)
        sent = {name: path for name, path in self.data_files.items() if _is_sent(name)}
        return vars(self) | {"_contents": {name: _read(path) for name, path in sent.items()}}

    def _unpack(self) -> FileSource:
        """Run the code again in a folder of its own, beside copies of its data files."""
        assert isinstance(self._code, FileSource)
        if (key := self._loading) not in _unpacked:
            folder = Path(tempfile.mkdtemp(prefix="vandsim-"))
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            for name, content in (self._contents or {}).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            for name, expected in self._hashes.items():
                if _hash_of(folder / name) != expected:
                    raise InputError(f"The data file {name} is not on a worker as it was here.")
            code = replace(self._code, folder=str(folder), _reading=str(folder))
            with contextlib.chdir(folder):
                code.namespace()
            _unpacked[key] = code
        return _unpacked[key]


def is_batched(player: Player) -> bool:
    """Whether a `decide` makes any of its decisions."""
    return isinstance(player.source, BatchedSource) or any(
        map(is_batched, player.borrowed.values())
    )


def _data_files(code: FileSource) -> Iterator[tuple[str, Path]]:
    """Each file that a text in the code names, beside the code or in the working folder.

    A text that names a folder is searched too, for the sake of `HERE / "models" / "small.pkl"`.
    """
    trees = map(ast.parse, code.files.values())
    constants = (n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant))
    names = {PurePath(text) for text in constants if isinstance(text, str)} - {PurePath()}
    for base in (Path(), Path(code.folder)):  # what lies beside the code comes last, and counts
        folders = [PurePath()]
        for folder in folders:  # grows as it goes
            for path in (folder / name for name in names if not folder.parts or _is_sent(name)):
                with contextlib.suppress(OSError, ValueError):  # most texts are no path at all
                    if (base / path).is_dir() and len(path.parts) <= MOST_LEVELS:
                        folders.append(path)
                    elif (base / path).is_file() and path.suffix != ".py":
                        yield path.as_posix(), base / path


def _is_sent(name: str | PurePath) -> bool:
    """A file outside the strategy's folder has no place in a worker's copy of that folder."""
    return not PurePath(name).anchor and ".." not in PurePath(name).parts


def _hash_of(path: Path) -> str:
    return hashlib.sha256(_read(path)).hexdigest()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot read the data file {path}: {error.strerror}. To reach a cluster's workers, it "
            "must lie in the strategy's folder, or at the same absolute path on each."
        ) from None
