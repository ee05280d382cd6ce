"""A player's cards in one short text: "5 9 +2 / Q Q A / 3".

First comes the hand, with +N for cards that are not known. Then, in a game that has them, come
the face-up cards and the number of hidden ones. A part may be left out, or be a "?".
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from vandsim.sim.positions.fields import COUNT, LEFT_OUT, Field, entries
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown, tidy

YOU, OPPONENT = "you", "opponent"
PLACES = {"hand": "hand", "face_up": "face up", "hidden": "hidden"}
_UNKNOWN_CARDS = re.compile(r"(?:^|\s)\+(\d+)$")


def in_full(fields: Mapping[str, Field], whose: str, given: Any) -> dict[str, Any]:
    """What `given` says of `YOU`, or of each `OPPONENT`, as it would be typed for each field."""
    if whose == YOU:
        return _parts(fields, given)
    players = [_opponent(fields, each) for each in entries(given)]
    names = dict.fromkeys(name for player in players for name in player)
    return {f"opponent_{name}": [player.get(name) for player in players] for name in names}


def _parts(fields: Mapping[str, Field], given: Any) -> dict[str, str]:
    places = [name for name in PLACES if name in fields]
    form = " / ".join(PLACES[name] for name in places)
    if not isinstance(given, str | int) or str(given).count("/") >= len(places):
        raise InputError(f'{shown(given)} is not one player\'s cards. Write them as "{form}".')
    parts = zip(places, map(tidy, str(given).split("/")), strict=False)
    return {name: text for name, text in parts if text not in ("", LEFT_OUT)}


def _opponent(fields: Mapping[str, Field], given: Any) -> dict[str, Any]:
    parts: dict[str, Any] = _parts(fields, LEFT_OUT if given is None else given)
    if "hand" not in parts:
        return {"hand_size": None} | parts
    named, unknown = _split_hand(fields["hand"], parts.pop("hand"))
    known = fields["hand"].read(named) if named else ()
    return {"hand_size": len(known) + unknown} | ({"known": named} if known else {}) | parts


def _split_hand(hand: Field, text: str) -> tuple[str, int]:
    """The cards that are named, and how many more there are."""
    if text.isdecimal():
        cards = None
        with suppress(InputError):
            cards = hand.read(text)
        if cards:
            raise InputError(
                f"the hand {shown(text)} may be {text} cards or one card. "
                f'Write +{text} for {text} unknown cards, or "{text} +0" for just a {text}.'
            )
        return "", COUNT.read(text)
    more = _UNKNOWN_CARDS.search(text)
    named = text[: more.start()] if more else text
    if "+" in named or LEFT_OUT in named:
        raise InputError(
            f"in the hand {shown(text)}, put the number of unknown cards last, after a space and "
            "a +, as in +2."
        )
    return named, COUNT.read(more[1]) if more else 0
