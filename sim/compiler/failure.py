"""Boiling numba's long complaints down to a line, in the words of a strategy's author."""

import re
import traceback
from collections.abc import Iterator
from types import FunctionType
from typing import Self

LONGEST_REASON = 200
NOT_A_LIST = (
    "a set of cards is not a list. Use size(cards), count(cards, rank), or a loop over RANKS"
)
NO_IN = "`in` cannot look into a set of cards, which is not a list. Write count(cards, rank) > 0"
CARDS = r"(?:int64|Cards)"

REASONS = (
    (r">>> (min|max)\(.*key=", r"\1 cannot take a key. Write a loop"),
    (r"BoundFunction\(<function \w+\.(\w+) [^\n]*\n\s*\nThere are \d+ cand", r"\1 needs brackets"),
    (r">>> (.+\))\n[\s\S]*?(\w+) cannot work on what", r"\2 cannot take these arguments: \1"),
    (r"(\w+) cannot work on what it is given", r"\1 cannot take these arguments"),
    (r"(?m)^\s*(?:TypingError: )?(\w+: (?:missing|too many|got an|multiple) .+)", r"\1"),
    (rf">>> contains\({CARDS},", NO_IN),
    (rf">>> (?:len|getitem|sorted|list|set|sum|enumerate)\({CARDS}[,)]", NOT_A_LIST),
    (rf"Invalid use of getiter with parameters \({CARDS}\)", NOT_A_LIST),
    (r">>> \w+\(Cards, ", "sets of cards can be added and subtracted, but that is all"),
    (r"Invalid use of (?:int64|bool|Cards|Rules) with", "this calls a value. Remove its brackets"),
    (r">>> setitem\(readonly", "an array outside the function cannot be changed"),
    (r">>> (.+)", r"compiled code has no \1"),
    (
        r"Untyped global name '(\w+)'|assigned to variable '(\w+)' in (?:globals|freevars)",
        r"\1\2 cannot be used here. Names from outside a function must be numbers, tuples, "
        "numpy arrays or plain functions",
    ),
    (r"yield in a closure", "generator expressions do not compile. Put square brackets round it"),
    (r"opcode \(FORMAT_WITH_SPEC\)", "format spec in f-strings not supported yet"),
    (r"Can't unify return type", "every return in a function must give the same kind of value"),
    (r"Cannot unify .* for '(\w+)", r"\1 must hold the same kind of value throughout"),
    (r"variable '(\w+).*imprecise type", r"nothing is ever put in \1, so its type is unknown"),
    (r"Type of variable .* cannot be determined", "a value has no clear type. Avoid := in loops"),
    (r"returned by `@overload`", "a built-in function cannot take these arguments"),
    (r"Unknown attribute '(\w+)' of type (\w+)", r"\2 has no attribute called \1"),
    (r"Resolution failure for literal arguments:\s+(?!Failed in )(.+)", r"\1"),
)
"""Patterns in numba's messages, and what to say instead. The first that is found counts."""

SLIPS = "not a list|brackets|has no attribute|argument(?!s$)|sets of cards can|is needed"
"""Finds the reasons that would be faults in plain Python too."""

TYPE_WORDS = (
    (r"BoundFunction\(<function \w+\.(\w+) [^)]*\)", r"\1 without brackets"),
    (r"Literal\[\w+\]\(([^)]*)\)", r"\1"),
    (r"(?:reflected )?list\(\w+\)<iv=[^>]*>", "list"),
    (r"\b(?:Uni)?Tuple\b(?:\([^)]*\))?", "tuple"),
    (r"\bunicode_type\b", "text"),
    (r"\b(int|float)64\b", r"\1"),
)


class CompileError(Exception):
    """Code that cannot be compiled, with the file and line at fault."""

    runs_in_python = True
    """Whether it may be sound Python, which only the compiler refuses."""

    @classmethod
    def at(cls, function: FunctionType, reason: str, line: int | None = None) -> Self:
        code = function.__code__
        error = cls(f"{code.co_filename}, line {line or code.co_firstlineno}: {reason}")
        error.runs_in_python = not re.search(SLIPS, reason)
        return error


class NotAMoveError(Exception):
    """A function's inferred result is not a whole number. The argument is its type, in words."""

    def __str__(self) -> str:
        words = _in_words(super().__str__())
        return {"tuple": "a tuple", "list": "a list", "Cards": "a set of cards"}.get(words, words)


def explain(function: FunctionType, error: Exception) -> CompileError:
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    text = re.sub(r"\(-?[0-9a-f]{12,}\)", "", text)  # the digests in the names of types
    reason = _in_words(_reason(text))[:LONGEST_REASON].rstrip(". ")
    return CompileError.at(function, reason, next(_lines(function, text, error), None))


def _reason(text: str) -> str:
    for pattern, wording in REASONS:
        if found := re.search(pattern, text):
            return found.expand(wording)
    lines = [line.strip() for line in text.splitlines() if not line.startswith("Failed in ")]
    return next(filter(None, lines), "numba gave no reason").partition(". Raised from")[0]


def _in_words(text: str) -> str:
    for pattern, wording in TYPE_WORDS:
        text = re.sub(pattern, wording, text)
    return text


def _lines(function: FunctionType, text: str, error: Exception) -> Iterator[int]:
    """Lines of the function that may be at fault, the likeliest first."""
    own = {line for _, _, line in function.__code__.co_lines()}
    named = re.findall(r'File "[^"]*", line (\d+)|Raised from .* \((\d+)\)', text)
    lines = [int(first or second) for first, second in named]
    # Some errors name no place, but the part of numba that raised them knows where it had got to.
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        place = getattr(frame.f_locals.get("self"), "loc", None)
        if getattr(place, "filename", None) == function.__code__.co_filename:
            lines.insert(0, getattr(place, "line", 0))
            break
    return filter(own.__contains__, reversed(lines))
