"""What can be said about a position in Vändåtta."""

import re
from typing import Any, NamedTuple

from vandsim.sim.positions.fields import (
    COUNT,
    LACKS_HELP,
    SUIT,
    SUITED,
    YES_OR_NO,
    Field,
    Form,
    Whose,
    common_fields,
    entries,
    number,
    one_of,
    read_ranks,
)
from vandsim.sim.text.cards import (
    KING,
    MAX_SEATS,
    SUIT_NAMES,
    card_name,
    read_rank,
    read_suit,
    suit_label,
)
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import bare, match, shown, tidy


def _read_player(given: Any) -> Any:
    is_me = match(str(given), ["me", "you", "I", "jag"])
    return 0 if is_me else number(0, MAX_SEATS - 1).read(given)


def _read_opponents(given: Any) -> tuple[int, ...]:
    seats: tuple[int, ...] = Field("", number(1, MAX_SEATS - 1), "", Whose.EACH_OPPONENT).read(
        given
    )
    if seats and (None in seats or len(set(seats)) < len(seats)):
        words = _("{given} must name each opponent once, by their number.")
        raise refusal(words.format(given=shown(given)))
    return seats


class Lacking(NamedTuple):
    suits: tuple[int, ...]
    ranks: tuple[int, ...]

    def text(self) -> str:
        ranks = ["king" if rank == KING else card_name(rank) for rank in self.ranks]
        words = [*(SUIT_NAMES[suit] for suit in self.suits), *ranks]
        return " ".join(words) or "none"


def _read_lacking(given: Any) -> Lacking:
    suits, ranks = set(), []
    for word in re.findall(r"[^\s,;]+", tidy(" ".join(map(str, entries(given))))):
        if bare(word) in ("d", "k"):
            rank = _("king") if read_rank(word) == KING else _("queen")
            words = _("{given} may be a suit or a rank. Write {suit} or {rank}.")
            suit = suit_label(read_suit(word))
            raise refusal(words.format(given=shown(word), suit=suit, rank=rank))
        try:
            suits.add(read_suit(word))
        except InputError:
            ranks.append(word)
    return Lacking(tuple(sorted(suits)), read_ranks(ranks or "none"))


FIELDS = (
    *common_fields(SUITED),
    Field(
        "opponent_lacks",
        Form("KINDS", _read_lacking, Lacking.text),
        LACKS_HELP,
        Whose.EACH_OPPONENT,
    ),
    Field("called", SUIT, "The suit that was called, if a wild card is on top."),
    Field("called_rank", Form("RANK", read_rank, card_name), "The rank that was called with it."),
    Field("debt", number(0, 1000), "How many cards you owe, if a draw-two card is on top."),
    Field("direction", one_of("clockwise", "anticlockwise"), "Which way the turn passes."),
    Field("after_ace", YES_OR_NO, "This is the fresh turn that your own ace gave you."),
    Field("after_debt", YES_OR_NO, "You have just drawn a debt, and may still lay."),
    Field("draws", COUNT, "How many cards you have drawn this turn."),
    Field("drawn", SUITED, "The card that you drew last. List it in --hand too."),
    Field("scores", number(0, 10**9), "The totals so far, your own first.", Whose.EVERYBODY),
    Field("round", number(1, 1000), "Which round this is, from 1."),
    Field("led_by", Form("N", _read_player), "Who led this round: 0 is you, 1 is on your left."),
    Field(
        "gone_out",
        Form("OPPONENTS", _read_opponents, lambda seats: " ".join(map(str, seats))),
        'The opponents who are out of this round, first out first, as in "2 1".',
    ),
)
