"""What a page says when something is refused, or goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _


class Fault(NamedTuple):
    words: str
    """Everyday ones, in the reader's language."""
    details: str = ""
    """A message that was written for a terminal. It is folded away."""


def fault_of(error: Exception | str) -> Fault:
    if isinstance(error, str):
        return Fault(error)
    if isinstance(error, InputError):
        return Fault(error.plain) if error.plain else Fault(_("That cannot be used."), str(error))
    return Fault(_("The work stopped unexpectedly."), str(error))


@contextmanager
def in_field(*labels: str) -> Iterator[None]:
    """A refusal within the block begins with the labels that lead to the form's field."""
    try:
        yield
    except InputError as error:
        place = ", ".join(filter(None, labels))
        raise refusal(f"{place}: {fault_of(error).words}") from None
