"""The language of what people read: its sentences, numbers and lists.

Mark each whole sentence, with named places: `_("Seat {seat} starts.").format(seat=2)`. Text that is
written down before the language is known, such as an option's wording, is marked with `N_` and
passed through `_` where it is shown. Each language but English has a catalogue beside this file.
Babel is slow to import, so English does without it.

Use `ngettext` for a plural, and `pgettext` for a short text that means two things. A reworded text
shows in English until its flag `fuzzy` is removed. Cache nothing that is worded.

To add a language, put its code in `LANGUAGES` and in the help of `--lang`, and run
scripts/translations.py. The words that people type are not in the catalogue, but in `cards`,
`answers`, sim/options/kinds.py and app/cli/_play_loop.py.
"""

import functools
import gettext
import io
import locale
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Literal

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

ENGLISH = "en"
LANGUAGES = (ENGLISH, "sv")

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_language: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def in_language(language: str | None) -> Iterator[None]:
    """Within the block, write for a reader of `language`; None is the user's own.

    Outside any such block, and in a thread started within one, the language is English.
    """
    with _setting(users_language() if language is None else read_language(language)):
        yield


def as_data() -> AbstractContextManager[None]:
    """Within the block, write JSON or CSV: in English, and the same in every locale."""
    return _setting(None)


@contextmanager
def _setting(language: str | None) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get() or ENGLISH


def read_language(text: str) -> str:
    """One of `LANGUAGES`, from its code or a locale's name such as sv_SE.UTF-8."""
    if (code := _code_of(str(text))) not in LANGUAGES:
        raise InputError(f"There is no language {shown(text)}. Use {' or '.join(LANGUAGES)}.")
    return code


def users_language() -> str:
    """The first of the user's languages that vandsim speaks, and otherwise English."""
    names = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None)
    names = names or locale.setlocale(locale.LC_CTYPE)  # Windows sets no variable.
    return next((code for code in map(_code_of, names.split(":")) if code in LANGUAGES), ENGLISH)


def language_flags() -> list[str]:
    """What a printed command needs, to go on in the reader's language."""
    language = _language.get()
    return ["--lang", language] if language and {language, users_language()} != {ENGLISH} else []


def _code_of(locale_name: str) -> str:
    """The sv of sv, sv_FI.UTF-8 or Swedish_Sweden.1252."""
    return locale.normalize(re.split(r"\W|_", locale_name.strip().lower())[0]).split("_")[0]


@functools.cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with Path(__file__).with_name(f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file), use_fuzzy=False)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(text: str) -> str:
    """`text` in the reader's language."""
    return _catalogue(current_language()).gettext(text) if text else ""


def ngettext(singular: str, plural: str, number: int) -> str:
    """Whichever form suits `number`, in the reader's language."""
    return _catalogue(current_language()).ngettext(singular, plural, number)


def pgettext(context: str, text: str) -> str:
    """For a short `text` that has several translations; `context` says which is meant."""
    return _catalogue(current_language()).pgettext(context, text)


def N_(text: str) -> str:
    """Mark `text` for the catalogue, without translating it yet."""
    return text


def format_number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    """1,234.5 in English and 1 234,5 in Swedish. `signed` puts a plus before a positive number."""
    return f"{value:{'+' if signed else ''}z,.{decimals}f}".translate(_symbols(current_language()))


def format_percent(fraction: float, decimals: int = 1, *, signed: bool = False) -> str:
    """0.125 as 12.5% in English and 12,5 % in Swedish."""
    return _("{number}%").format(number=format_number(100 * fraction, decimals, signed=signed))


@functools.cache
def _symbols(language: str) -> dict[int, str]:
    if language == ENGLISH:
        return {}
    from babel import numbers

    return {
        ord("."): numbers.get_decimal_symbol(language),
        ord(","): numbers.get_group_symbol(language),
        ord("-"): numbers.get_minus_sign_symbol(language),
    }


def listed(words: Iterable[str], conjunction: Literal["and", "or"] = "and") -> str:
    """The words as a phrase for the reader: "a, b and c". Errors use `spelling.listed`."""
    *first, last = list(words) or [""]
    phrase = _("{first} and {last}") if conjunction == "and" else _("{first} or {last}")
    return phrase.format(first=", ".join(first), last=last) if first else last
