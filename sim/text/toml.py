"""Reading TOML as people type it: harmless slips are mended, and the rest explained."""

import json
import re
import tomllib
from collections.abc import Callable
from os import PathLike
from typing import Any

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import MAX_FILE_BYTES, read_text
from vandsim.sim.text.spelling import shown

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
