"""The language of what people read.

Mark each whole sentence, with named places: `_("Seat {seat} starts.").format(seat=2)`. Text that is
written down before the language is known, such as an option's wording, is marked with `N_` and
passed through `_` where it is shown.
"""

import gettext
from contextvars import ContextVar

_catalogue: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")
_ENGLISH = gettext.NullTranslations()


def _(text: str) -> str:
    """`text` in the reader's language."""
    return _catalogue.get(_ENGLISH).gettext(text) if text else ""


def ngettext(singular: str, plural: str, number: int) -> str:
    return _catalogue.get(_ENGLISH).ngettext(singular, plural, number)


def N_(text: str) -> str:
    """Mark `text` for the catalogue, without translating it yet."""
    return text
