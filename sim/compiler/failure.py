"""Boiling numba's long complaints down to a line."""

import re
from types import FunctionType
from typing import Self

LONGEST_REASON = 200


class CompileError(Exception):
    """Code that cannot be compiled, with the file and line at fault."""

    @classmethod
    def at(cls, function: FunctionType, reason: str, line: int | None = None) -> Self:
        code = function.__code__
        return cls(f"{code.co_filename}, line {line or code.co_firstlineno}: {reason}")


class NotAMoveError(Exception):
    """A function's inferred result is not a whole number. The argument is its type, in words."""


def explain(function: FunctionType, error: Exception) -> CompileError:
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    places = re.findall(r'File "[^"]*", line (\d+)', text)
    return CompileError.at(function, _reason(text), int(places[-1]) if places else None)


def _reason(text: str) -> str:
    if inner := re.search(r"raised a specific error:\s+TypingError: (.+)", text):
        reason = inner[1]
    elif call := re.search(r">>> (.+)", text):
        reason = f"numba has no {call[1]}"
    else:
        lines = [line.strip() for line in text.splitlines() if not line.startswith("Failed in ")]
        reason = next((line for line in lines if line), "numba gave no reason")
    reason = re.sub(r"\(-?[0-9a-f]{12,}\)", "", reason)  # the digests in the names of types
    reason = re.sub(r"Untyped global name '(\w+)'.*", r"'\1' is unknown to compiled code", reason)
    return reason[:LONGEST_REASON].rstrip(". ")
