"""What can be said about a position in Vändåtta."""

from typing import Any

from vandsim.sim.positions.fields import (
    COUNT,
    SUIT,
    SUITED,
    Field,
    Form,
    Whose,
    common_fields,
    number,
)
from vandsim.sim.text.cards import MAX_SEATS
from vandsim.sim.text.spelling import match


def _read_player(given: Any) -> Any:
    is_me = match(str(given), ["me", "you", "I", "jag"])
    return 0 if is_me else number(0, MAX_SEATS - 1).read(given)


FIELDS = (
    *common_fields(SUITED),
    Field("called", SUIT, "The suit that was called, if an 8 is on top."),
    Field("draws", COUNT, "How many cards you have drawn this turn."),
    Field("drawn", SUITED, "The last of them. List it in --hand too."),
    Field("scores", number(0, 10**9), "The totals so far, your own first.", Whose.EVERYBODY),
    Field("round", number(1, 1000), "Which round this is, from 1."),
    Field("led_by", Form("N", _read_player), "Who led this round: 0 is you, 1 is on your left."),
)
