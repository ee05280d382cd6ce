"""Finding which of the legal moves a person has typed, in English or Swedish."""

import itertools
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from vandsim.sim.text.cards import Card, read_cards, read_suit
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import ENGLISH, _, current_language, listed
from vandsim.sim.text.spelling import bare, shown

LAY, PICK_UP, TURN, DRAW, TAKE, EXCHANGE = "lay", "pick_up", "turn", "draw", "take", "exchange"
YES, NO = "yes", "no"
MOST_NAMED = 6
"""A message names at most so many of the moves that some text could mean."""

# Both tables are written without accents, as `bare` leaves a word.
_VERB_WORDS = {
    LAY: "lay play put keep stack add follow cut call lagg spela behall stapla stick instick onska",
    PICK_UP: "pick pickup pile plocka hog hogen",
    TURN: "turn chance hidden flip vand chansa chans chanskort chanskortet dolt dolda",
    DRAW: "draw dra",
    TAKE: "take ta",
    EXCHANGE: "exchange swap byt",
    YES: "yes y ja",
    NO: "no n not none nothing stop done pass nej inte inget inga stopp klar passa",
}
_VERBS = {word: verb for verb, words in _VERB_WORDS.items() for word in words.split()}
_FILLER_WORDS = (
    "the card cards up face on top with for in do my own stacking "
    "kort kortet ett upp uppe oppet oppna pa overst med mot mitt eget egna"
)
_ARTICLE = re.compile(r"\ba (?=card|hidden|chance)")
_TAKE_UP = re.compile(r"\b(?:take up|ta upp)\b")
_SEAT = re.compile(r"\b(?:seat|plats|spelare) ?(\d{1,2})\b")


class Answer(NamedTuple):
    """A legal move as a person sees it."""

    move: int
    words: str
    verbs: Sequence[str] = ()
    """What it may be called: `LAY`, `NO` and so on."""
    cards: Sequence[Card] = ()
    """In the order of `words`. If they have suits, the last ends on top."""
    suit: int | None = None
    seat: int | None = None


def read_answer(
    text: str, answers: Sequence[Answer], why_not: Callable[[Answer], str] = lambda meant: ""
) -> Answer:
    """The one answer that `text` means: its words, its cards, a verb, or its number, as in #2.

    `why_not` is given the parts of a text that means none, and says why if it can.

    Raises:
        InputError: It means none of them, or several. The message is for the person to read.
    """
    typed = bare(text)
    if not typed and len(answers) == 1:
        return answers[0]
    if not typed:
        raise InputError(_("Type a move, or help."))
    if number := _list_number(typed, answers):
        if len(number) > 4 or not 1 <= int(number) <= len(answers):
            raise InputError(_("The list has no number {number}.").format(number=number[:20]))
        return answers[int(number) - 1]
    found = [each for each in answers if bare(each.words) == typed]
    if not found:
        meant = _parts_of(typed)
        found = [each for each in answers if _is_meant(each, meant)]
        found = [each for each in found if _is_in_order(each, meant.cards)] or found
    if len(found) == 1:
        return found[0]
    if not found:
        refusal = _("{typed} is not a move that you can make now.").format(typed=shown(text))
        raise InputError(f"{refusal} {why_not(meant)}".strip())
    if len(found) > MOST_NAMED:
        raise InputError(
            _("{typed} could be many moves. Name the cards.").format(typed=shown(text))
        )
    moves = listed([f"#{answers.index(each) + 1} {each.words}" for each in found], "or")
    raise InputError(_("Do you mean {moves}?").format(moves=moves))


def read_yes_or_no(text: str) -> bool | None:
    """None if it is neither. Swedish j is ja here, where no card can be meant."""
    typed = bare(text)
    return {YES: True, NO: False}.get(YES if typed == "j" else _VERBS.get(typed, ""))


def _list_number(typed: str, answers: Sequence[Answer]) -> str | None:
    """A bare number is a card, wherever cards can be named."""
    if found := re.fullmatch(r"# ?([0-9]+)|([0-9]+)\)", typed):
        return found[1] or found[2]
    is_number = re.fullmatch("[0-9]+", typed)
    if is_number and not any(each.cards for each in answers):
        return typed
    if is_number and typed not in map(str, range(2, 11)):
        raise InputError(
            _(
                "No card is called {number}. For a move in the list, put # before its number."
            ).format(number=typed[:20])
        )
    return None


def _parts_of(typed: str) -> Answer:
    """What was typed, as an answer that has only some of its parts."""
    seat = _SEAT.search(typed)
    words = re.split(r"[\s,.!]+", _TAKE_UP.sub("pick", _ARTICLE.sub("", _SEAT.sub("", typed))))
    verbs = [_VERBS[word] for word in words if word in _VERBS]
    rest = " ".join(word for word in words if word not in {"", *_VERBS, *_FILLER_WORDS.split()})
    meant = Answer(0, typed, verbs, seat=int(seat[1]) if seat else None)
    with suppress(InputError):
        meant = meant._replace(suit=read_suit(rest))
    try:
        return meant._replace(cards=read_cards(rest))  # D is both diamonds and a queen
    except InputError as error:
        if meant.suit is not None:
            return meant
        slip = _("{typed} is neither cards nor a move.").format(typed=shown(typed))
        has_cause = current_language() == ENGLISH and not re.fullmatch("[a-z ]{4,}", rest)
        raise InputError(str(error) if has_cause else slip) from None


def _is_meant(answer: Answer, meant: Answer) -> bool:
    if NO in meant.verbs or NO in answer.verbs:
        return NO in meant.verbs and NO in answer.verbs and not meant.cards
    if not {*meant.verbs} - {YES} <= {*answer.verbs} or meant.seat not in (None, answer.seat):
        return False
    if answer.suit is not None and (meant.cards or meant.suit is not None):
        return meant.suit == answer.suit
    if meant.cards:
        return _are_same_cards(meant.cards, answer.cards)
    return meant.suit is None and bool(meant.verbs)


def _are_same_cards(typed: Sequence[Card], cards: Sequence[Card]) -> bool:
    """In any order, but that the top card comes last where suits tell the cards apart."""
    if sorted(card.rank for card in typed) != sorted(card.rank for card in cards):
        return False
    if cards[-1].suit is None:
        return True
    named = [card for card in typed if card.suit is not None]
    is_held = all(named.count(card) <= cards.count(card) for card in named)
    return is_held and typed[-1].suit in (None, cards[-1].suit)


def _is_in_order(answer: Answer, typed: Sequence[Card]) -> bool:
    pairs = itertools.zip_longest(typed, answer.cards)
    return bool(typed) and all(one and other and one.rank == other.rank for one, other in pairs)
