"""What can be said about a position in Vändåtta."""

from typing import Any

from vandsim.sim.positions.fields import (
    COUNT,
    SUIT,
    SUITED,
    YES_OR_NO,
    Field,
    Form,
    Whose,
    common_fields,
    number,
    one_of,
)
from vandsim.sim.text.cards import MAX_SEATS, card_name, read_rank
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import match, shown


def _read_player(given: Any) -> Any:
    is_me = match(str(given), ["me", "you", "I", "jag"])
    return 0 if is_me else number(0, MAX_SEATS - 1).read(given)


def _read_opponents(given: Any) -> tuple[int, ...]:
    seats: tuple[int, ...] = Field("", number(1, MAX_SEATS - 1), "", Whose.EACH_OPPONENT).read(
        given
    )
    if seats and (None in seats or len(set(seats)) < len(seats)):
        raise InputError(f"{shown(given)} must name each opponent once, by their number.")
    return seats


FIELDS = (
    *common_fields(SUITED),
    Field("called", SUIT, "The suit that was called, if a wild card is on top."),
    Field("called_rank", Form("RANK", read_rank, card_name), "The rank that was called with it."),
    Field("debt", number(0, 1000), "How many cards you owe, if a draw-two card is on top."),
    Field("direction", one_of("clockwise", "anticlockwise"), "Which way the turn passes."),
    Field("after_ace", YES_OR_NO, "This is the fresh turn that your own ace gave you."),
    Field("after_debt", YES_OR_NO, "You have just drawn a debt, and may still lay."),
    Field("draws", COUNT, "How many cards you have drawn this turn."),
    Field("drawn", SUITED, "The last of them. List it in --hand too."),
    Field("scores", number(0, 10**9), "The totals so far, your own first.", Whose.EVERYBODY),
    Field("round", number(1, 1000), "Which round this is, from 1."),
    Field("led_by", Form("N", _read_player), "Who led this round: 0 is you, 1 is on your left."),
    Field(
        "gone_out",
        Form("OPPONENTS", _read_opponents, lambda seats: " ".join(map(str, seats))),
        'The opponents who are out of this round, first out first, as in "2 1".',
    ),
)
