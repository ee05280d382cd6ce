"""The games that `vandsim play` saved.

Format 1 has no aim, head start or position. Its `master` and `grandmaster` are revision 1.
"""

import re
from typing import Any

_REVISED = re.compile(r"(^|=)((?:grand)?master)(?:(:)|(?=,|$))")
"""One of the two, as an opponent or as the lender of a decision, with any colon after it."""


def current_saved_game(stored: dict[str, Any]) -> dict[str, Any]:
    """`stored` in the current format. What is damaged is passed on, for the reader to refuse."""
    if stored["format"] != 1 or not isinstance(labels := stored.get("opponents"), list):
        return stored
    opponents = [_REVISED.sub(_at_revision_1, x) if isinstance(x, str) else x for x in labels]
    added = {"head_start": 0, "aim": None, "position": None}
    return stored | added | {"format": 2, "opponents": opponents}


def _at_revision_1(named: re.Match[str]) -> str:
    return f"{named[1]}{named[2]}:revision=1{',' if named[3] else ''}"
