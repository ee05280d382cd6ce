"""What is kept between runs: a checksummed file for each kernel, and for each translation.

A file is named by everything that went into it and written atomically, so any number of processes
may share the folder. Whatever goes wrong here only means compiling again.
"""

import contextlib
import getpass
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from vandsim.sim.text.files import write_atomically

ENTRY = "vandsim_kernel"
MOST_FILES = 2000


@dataclass(frozen=True)
class Built:
    code: bytes
    """An object file whose only symbol is `ENTRY`."""
    imports: list[str]
    """The symbols that it needs from outside: the C library's, or numba's to make an array."""
    loops: dict[str, bool]
    """Whether each hot loop was vectorised."""
    portable: bool = True
    """False if it holds addresses that mean nothing in another process."""


@dataclass(frozen=True)
class Translation:
    """A kernel in LLVM's language, before the table size and any constants are filled in."""

    bitcode: bytes
    marks: dict[str, dict[str, Any]]
    """The symbol of each Python function, with what `separate` or `hot_loop` has marked it."""
    orders: dict[str, Any]
    """What each of its accesses to a struct must do."""


def _folders() -> Iterator[Path]:
    yield Path(os.environ.get("VANDSIM_CACHE") or platformdirs.user_cache_dir("vandsim"))
    with contextlib.suppress(OSError, KeyError):
        user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
        spare = Path(tempfile.gettempdir(), f"vandsim-cache-{user}")
        # The files are run as code, so a folder that somebody else has made is no use.
        if isinstance(user, str) or not spare.exists() or spare.lstat().st_uid == user:
            yield spare


def fetch(key: str) -> Built | None:
    found = _read(f"{key}.kernel")
    return Built(*found) if found else None


def store(key: str, built: Built) -> None:
    _write(f"{key}.kernel", built.code, built.imports, built.loops)


def fetch_translation(key: str) -> Translation | None:
    found = _read(f"{key}.translation")
    return Translation(*found) if found else None


def store_translation(key: str, translation: Translation) -> None:
    _write(f"{key}.translation", translation.bitcode, translation.marks, translation.orders)


def _read(name: str) -> list[Any] | None:
    """The code and the facts that `_write` was given."""
    for folder in _folders():
        with contextlib.suppress(OSError, ValueError):
            checksum, content = (folder / name).read_bytes().split(b"\n", 1)
            if checksum == _checksum(content):
                facts, code = zlib.decompress(content).split(b"\n", 1)
                return [code, *json.loads(facts)]
    return None


def _write(name: str, code: bytes, *facts: object) -> None:
    content = zlib.compress(json.dumps(facts).encode() + b"\n" + code, level=1)
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(folder / name, _checksum(content) + b"\n" + content)
            _drop_oldest(folder)
            return


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _drop_oldest(folder: Path) -> None:
    with contextlib.suppress(OSError):
        files = [*folder.glob("*.kernel"), *folder.glob("*.translation")]
        if len(files) > MOST_FILES:
            for file in sorted(files, key=lambda file: file.stat().st_mtime)[: MOST_FILES // 2]:
                file.unlink()
