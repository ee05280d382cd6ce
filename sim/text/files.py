"""Reading the files that users write, and writing files without leaving half of one."""

import codecs
import json
import os
import re
import secrets
import stat
import tomllib
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace `path` with `content` (text as UTF-8), or leave it as it was."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_new_file(path: Path, text: str, *, example: str, force: bool) -> None:
    """`example` is a name to suggest if `path` is no name for a file."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Give a file's name, such as {example}.")
        if os.path.lexists(path) and not force:
            raise InputError(f"{path} exists already. Choose another name, or add --force.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        write_atomically(path.resolve(), text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


MAX_FILE_BYTES = 1_000_000

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPEWRITER = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000\f", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\x1a", "")
)
_QUOTED = r"\"[^\"]*\"|'[^']*'"
_STATEMENT = re.compile(r"(?P<key>[^=:\[\],]+)[=:](?P<value>.*)")
_COMMENT = re.compile(rf"{_QUOTED}|(#.*)")
_ITEM = re.compile(rf"{_QUOTED}|[^\s,\[\]{{}}=\"'][^,\[\]{{}}=\"']*")

# The file is parsed again after each mended line, so this bounds the time spent on it.
_MENDING_BUDGET_CHARACTERS = 3 * MAX_FILE_BYTES
_MOST_MENDS = 500
_LONGEST_MENDED_LINE = 1_000


def read_toml(
    path: str | PathLike[str], *, parse_float: Callable[[str], Any] = float
) -> dict[str, Any]:
    """The table in a TOML file, with harmless slips such as unquoted words mended."""
    typed = read_text(path).split("\n")
    lines = list(typed)
    mends_left = min(_MOST_MENDS, _MENDING_BUDGET_CHARACTERS // (sum(map(len, lines)) + 1))
    while True:
        try:
            return tomllib.loads("\n".join(lines) + "\n", parse_float=parse_float)
        except tomllib.TOMLDecodeError as error:
            index = _faulty_line(error, lines)
            mended = _mend(lines[index])
            if mended == lines[index] or not mends_left:
                reason = _explain(error, typed[index])
                raise InputError(f"{path}, line {index + 1}: {reason}") from None
            lines[index] = mended
            mends_left -= 1
        except (RecursionError, ValueError):
            raise InputError(f"{path} holds a value too long or too deeply nested.") from None


def read_text(path: str | PathLike[str]) -> str:
    """The text of a small file, in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    content = _read_bytes(path)
    try:
        text = _decode(content)
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise InputError(f"{path} is not a plain text file. Save it as plain text (UTF-8).")
    return re.sub("\r+\n|\r", "\n", text.replace("\ufeff", ""))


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


def _decode(content: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return content.decode(encoding)
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if content[start::2].count(0) > len(content) / 4:
            return content.decode(encoding)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _faulty_line(error: tomllib.TOMLDecodeError, lines: list[str]) -> int:
    if place := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
        return min(int(place[1]), len(lines)) - 1
    return max(index for index, line in enumerate(lines) if line.strip())


def _explain(error: tomllib.TOMLDecodeError, line: str) -> str:
    reason = re.sub(r" \(at [^()]*\)$", "", str(error))
    if reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return f"{shown(line.strip())} sets something a second time. Remove one of the two."
    if reason.startswith("Unclosed"):
        return f"a comma or a closing bracket is missing at or before {shown(line.strip())}."
    return (
        f'cannot read {shown(line.strip())}. Write name = "value" on each line, '
        "with quotes and brackets in pairs, and start a comment with #."
    )


def _mend(line: str) -> str:
    """One step towards valid TOML, or the same line if there is none to take."""
    if len(line) > _LONGEST_MENDED_LINE:
        return line
    if (plain := line.translate(_TYPEWRITER)) != line:
        return plain
    if line.startswith("```"):  # Copied with the block from a page or a chat.
        return ""
    code = _COMMENT.sub(lambda found: "" if found[1] else found[0], line).strip()
    if statement := _STATEMENT.fullmatch(code):
        return f"{_mend_key(statement['key'].strip())} = {_mend_value(statement['value'].strip())}"
    return _quote_items(code)  # Perhaps a line in the middle of a list.


def _mend_key(key: str) -> str:
    return key if _is_toml(f"{key} = 0") else _quote(key)


def _mend_value(value: str) -> str:
    value = value.rstrip(",; ") if not value.startswith("[") or "]" in value else value
    if not value or _is_toml(f"key = {value}"):
        return value
    if value.startswith("{") and "=" not in value:  # A table written as in Python or JSON.
        return _quote(value)
    if value.startswith(("[", "{")):
        return _quote_items(value)
    if re.fullmatch(r'"[^"]*"', value):  # A Windows path, whose backslashes are not escapes.
        return _quote(value[1:-1])
    if re.fullmatch(rf"(?:{_QUOTED}|[^\"'])*", value) and re.search(_QUOTED, value):
        return f"[{_quote_items(value)}]" if "," in value else value
    return value if '"' in value else _quote_word(value)


def _quote_items(text: str) -> str:
    return _ITEM.sub(lambda item: _quote_word(item[0].strip()), text)


def _quote_word(word: str) -> str:
    if word.lower() in ("true", "false"):
        return word.lower()
    return word if _is_toml(f"key = {word}") else _quote(word)


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (RecursionError, ValueError):
        return False
    return True
