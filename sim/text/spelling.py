"""Forgiving the ways in which people type a word, and writing short phrases back to them."""

import functools
import re
import reprlib
import unicodedata
from collections.abc import Iterable

QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_LONGEST_SHOWN = 60


def tidy(text: str) -> str:
    """`text` without invisible marks, typographic dashes and spaces, or quotes around it."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(_DASHES.sub("-", visible).split()).strip(QUOTES + " ")


def bare(text: str) -> str:
    """`text` tidied, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", tidy(text).lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def match(text: str, choices: Iterable[str]) -> str | None:
    """The choice that `text` spells, whatever its case, spaces, hyphens and underscores."""
    wanted = _squeezed(text)
    return next((choice for choice in choices if _squeezed(choice) == wanted), None)


@functools.lru_cache(maxsize=1024)
def _squeezed(text: str) -> str:
    return re.sub(r"[ _-]", "", bare(text))


def shown(value: object) -> str:
    """A user's value, quoted and cut short so that it fits in a one-line message."""
    if not isinstance(value, str):
        return reprlib.repr(value)
    return repr(value if len(value) <= _LONGEST_SHOWN else value[:_LONGEST_SHOWN] + "...")


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """The words as a phrase: "a, b and c"."""
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 card", "1,000 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    """For the start of a sentence. Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
