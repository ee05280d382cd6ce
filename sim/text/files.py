"""Reading the files that users write, and writing files without leaving half of one."""

import os
import re
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from os import PathLike
from pathlib import Path

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

MAX_FILE_BYTES = 1_000_000

_BYTE_ORDER_MARKS = re.compile("\ufeff|^ï»¿")  # The second is UTF-8's, before Windows-1252 text.
_RETRY_SECONDS = (0.01, 0.05, 0.2, 0.5, 1, 3)


def expanded(path: str | PathLike[str]) -> Path:
    """`path` with `~` as the home folder. An unknown user's `~name` stays, as in a shell."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path would raise)


def read_folder(given: object) -> Path:
    name = os.fspath(given) if isinstance(given, str | PathLike) else ""
    if not name.strip() or "\0" in name:
        raise InputError(f"{shown(given)} is not the name of a folder.")
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise InputError(f"Cannot tell whose home folder {shown(name)} is in.") from None


def unused_name(wanted: Path) -> Path:
    """`wanted`, with a number after its name if that is taken."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in chain([wanted], numbered) if not os.path.lexists(path))


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace `path` with `content` (text as UTF-8), or leave it as it was."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(source: Path, target: Path) -> None:
    """Rename `source` to `target`. Windows refuses while a virus scanner holds either, so retry."""
    for seconds in _RETRY_SECONDS:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(seconds)
        else:
            return
    source.replace(target)


def check_new_file(path: Path, *, example: str, force: bool) -> None:
    """Refuse a path that cannot be written, or that exists unless `force` is set.

    `example` is a name to suggest if `path` is no name for a file.
    """
    with _writing(path):
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Give a file's name, such as {example}.")
        if os.path.lexists(path) and not force:
            raise InputError(f"{path} exists already. Choose another name, or add --force.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


def write_new_file(path: Path, content: bytes | str, *, example: str, force: bool) -> None:
    """Write a file that the user named, if `check_new_file` allows it."""
    check_new_file(path, example=example, force=force)
    with _writing(path):
        write_atomically(path.resolve(), content)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    """The text of a small file, with plain line ends. Give `encoding` if the file declares one."""
    content = _read_bytes(path)
    try:
        text = content.decode(encoding) if encoding else _decoded(content)
    except UnicodeError:
        text = "\0"
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise InputError(f"{path} is not a plain text file. Save it as plain text (UTF-8).")
    return re.sub("\r+\n|\r", "\n", _BYTE_ORDER_MARKS.sub("", text))


def _decoded(content: bytes) -> str:
    """UTF-8 if it is valid, UTF-16 if it has that mark, and otherwise Windows-1252."""
    with suppress(UnicodeDecodeError):  # ftfy would begin the same way, but is slow to import
        return content.decode()
    from ftfy import guess_bytes

    return guess_bytes(content)[0]


def _read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        file = Path(path).expanduser()
        status = file.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{path} is a folder. Name a file in it.")
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{path} is not an ordinary file. Save the text in one first.")
        if status.st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over 1 MB, which is too large. Is it the right file?")
        return file.read_bytes()
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.{_hidden_ending(file)}") from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {shown(str(path))}: {reason}.") from None


def _hidden_ending(path: Path) -> str:
    """Windows hides endings, so Notepad's grandma.toml is often grandma.toml.txt."""
    found = [name for name in (f"{path}.toml", f"{path}.txt") if Path(name).is_file()]
    return f" Did you mean {found[0]}?" if found else ""
