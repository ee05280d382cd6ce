"""Writing to whatever is at the other end: a terminal of any width and encoding, or a pipe."""

import codecs
import io
import json
import sys
import unicodedata
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console

PIPE_WIDTH = 100
STAND_INS = {"±": "+/-", "–": "-", "−": "-", "—": "-", "×": "x", "’": "'", "·": "|", "→": ">"}
STAND_INS |= {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "“": '"', "”": '"', "≥": ">=", "≤": "<="}


def console(*, stderr: bool = False) -> "Console":
    """A rich console that takes all text literally: style it with `Text`, never with markup."""
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = PIPE_WIDTH
    return made


def print_json(data: Any) -> None:
    """Strict JSON in ASCII, so that it survives any encoding."""
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def complain(heading: str, message: str) -> None:
    """An error or warning on standard error, never wrapped, so that it can be searched for."""
    click.echo(f"{heading}: {message}", err=True)


def prepare_streams() -> None:
    """Make characters that the terminal cannot show come out as their nearest plain letters."""
    codecs.register_error("vandsim.plain", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="vandsim.plain")


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain_letter, error.object[error.start : error.end])), error.end


def _plain_letter(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return STAND_INS.get(letter, bare or "?")
