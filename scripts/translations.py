"""Brings each language's catalogue in line with the messages that are marked in the source.

A new message gets an empty translation, a reworded one keeps its old translation marked as fuzzy,
and one that is gone is dropped, unless saved runs may have it. What is left to do is then listed.
"""

import ast
import re
import string
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_dir

from vandsim.sim.text.language import ENGLISH, LANGUAGES

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("app", "reports", "sim", "strategies")
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
SAVED_WORDS = re.compile(r"sim/.*/(tips|reasons|describe)\.py")
"""A saved run keeps these files' texts in English, and is translated whenever it is shown."""


def extract_python(file: IO[bytes], markers: Any, _tags: Any, options: Any) -> Iterator[Any]:
    """An extractor for Babel, whose own misses a marked text within another marker's brackets."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in markers:
            texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
            yield call.lineno, call.func.id, tuple(texts), []


def marked_messages() -> Catalog:
    """Every marked message, with the files that it stands in."""
    template = Catalog()
    extractors: list[Any] = [("**.py", extract_python), ("**.html", "jinja2.ext:babel_extract")]
    for package in PACKAGES:
        found = extract_from_dir(ROOT / package, extractors, {"**.html": {"silent": "false"}})
        for file, _line, text, _comments, context in found:
            template.add(text, locations=[(f"{package}/{file}", 0)], context=context)
    return template


def catalogue_path(language: str) -> Path:
    return ROOT / "sim" / "text" / f"{language}.po"


def read_catalogue(language: str) -> Catalog:
    """The language's catalogue, or an empty one for a new language."""
    if not catalogue_path(language).exists():
        return Catalog(language, header_comment="", project="vandsim", fuzzy=False)
    with catalogue_path(language).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update_catalogue(language: str, template: Catalog) -> Catalog:
    catalogue = read_catalogue(language)
    retired = [each.clone() for each in _gone_from(template, catalogue) if _may_be_saved(each)]
    catalogue.update(template, update_creation_date=False)
    catalogue.obsolete.clear()
    for message in retired:
        catalogue[message.id] = message
    with catalogue_path(language).open("wb") as file:
        pofile.write_po(file, catalogue, width=100, include_lineno=False)
    return catalogue


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """What keeps `catalogue` from being a whole translation of `template`."""
    for wanted in filter(_has_text, template):
        message = catalogue.get(wanted.id, wanted.context)
        if message is None or message.id != wanted.id or not all(_forms(message.string)):
            yield f"Missing: {wanted.id!r}"
        elif message.fuzzy:
            yield f"Fuzzy: {wanted.id!r}"
        elif not _has_the_same_places(message):
            yield f"Other places: {wanted.id!r}"
    for message in _gone_from(template, catalogue):
        if not _may_be_saved(message):
            yield f"Stale: {message.id!r}"


def _gone_from(template: Catalog, catalogue: Catalog) -> list[Message]:
    messages = filter(_has_text, catalogue)
    return [each for each in messages if template.get(each.id, each.context) is None]


def _may_be_saved(message: Message) -> bool:
    return any(SAVED_WORDS.fullmatch(file) for file, _line in message.locations)


def _has_text(message: Message) -> bool:
    """False for the catalogue's header."""
    return bool(message.id)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """The one form of a text, or its singular and plural."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _has_the_same_places(message: Message) -> bool:
    """A language's first form answers to the singular, and any further ones to the plural."""
    english = _forms(message.id)
    return all(
        _places(form) == _places(english[-1 if index else 0])
        for index, form in enumerate(_forms(message.string))
    )


def _places(text: str) -> set[str]:
    return {name for _text, name, *_format in string.Formatter().parse(text) if name is not None}


if __name__ == "__main__":
    marked = marked_messages()
    left = [
        f"{language}.po: {fault}"
        for language in TRANSLATED
        for fault in faults(update_catalogue(language, marked), marked)
    ]
    sys.exit("\n".join(left) or 0)
