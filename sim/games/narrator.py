"""What each game's `narration.py` fills in: the words for what happens between two tables."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby
from typing import Any, NamedTuple

from vandsim.sim.games.registry import part_of
from vandsim.sim.text.cards import card_label, read_cards
from vandsim.sim.text.language import ENGLISH, N_, _, current_language, listed, ngettext, pgettext

DRAWS = N_("draws {cards}")

_names: ContextVar[Mapping[int, str] | None] = ContextVar("names", default=None)


@contextmanager
def calling_seats(names: Mapping[int, str]) -> Iterator[None]:
    """Within the block the seats go by these names, and the seat without one is the reader's."""
    token = _names.set(names)
    try:
        yield
    finally:
        _names.reset(token)


def seat_name(seat: int, *, subject: bool = False) -> str:
    """What a seat is called: "seat 2" within a sentence, or "Seat 2" as its `subject`."""
    if (names := _names.get()) is None:
        return (_("Seat {seat}") if subject else _("seat {seat}")).format(seat=seat)
    return names.get(seat) or (_("You") if subject else pgettext("object", "you"))


def seat_does(seat: int, deeds: Iterable[str]) -> str:
    """A sentence of what one seat does. Each of `deeds` begins with a verb, as "lays 8" does."""
    names = _names.get()
    if names is not None and seat not in names and current_language() == ENGLISH:
        deeds = map(_in_second_person, deeds)
    return _("{who} {deeds}.").format(who=seat_name(seat, subject=True), deeds=listed(deeds))


def agreeing(sentence: str) -> str:
    """A sentence that was written of any player, in which the reader may have been named."""
    return sentence.replace("you is ", "you are ")


def _in_second_person(deed: str) -> str:
    return re.sub(r"^(go|pass)es\b|^(\w+)s\b", r"\1\2", deed).replace("their own", "your own")


class Deed(NamedTuple):
    """One thing that happened, as far as the watcher could see it."""

    seat: int | None
    action: str
    """A fixed word for programs, such as "lay"."""
    words: str
    """What follows "Seat 2", or a whole sentence if no seat did it."""
    cards: Sequence[str] | None = ()
    """None if the watcher could not see them."""
    unseen: int = 0
    """How many they were, in that case."""


class Narrator(ABC):
    """Tells a game to the player in the seat `watcher`, or with None to one who sees all cards."""

    def __init__(self, rules: Any, watcher: int | None) -> None:
        self.rules, self.watcher = rules, watcher

    @abstractmethod
    def opening(self, table: Any) -> Iterator[Deed]:
        """The deal. A deed whose action is "deal" is followed by everybody's cards."""

    @abstractmethod
    def between(self, before: Any, now: Any) -> Iterator[Deed]:
        """What came of the move or chore that the table `before` was at."""

    @abstractmethod
    def turn(self, before: Any) -> int | None:
        """The turn, counted from 1, to which that move or chore belongs, if it does to any."""

    @abstractmethod
    def position(self, table: Any) -> dict[str, Any]:
        """What the watcher can see, as JSON. `seats` has an entry for each."""

    @abstractmethod
    def holding(self, table: Any, seat: int) -> str:
        """What the watcher can see of a seat's cards, in words."""

    def sees(self, seat: int) -> bool:
        """Whether the watcher can look into the hand of `seat`."""
        return self.watcher in (None, seat)

    def draw(self, seat: int, cards: Sequence[str], wording: str = DRAWS) -> Deed:
        """`cards` are named as `card_name` does, and take the place {cards} in `wording`."""
        if self.sees(seat):
            return Deed(seat, "draw", _(wording).format(cards=labels(cards)), cards)
        return Deed(seat, "draw", _(wording).format(cards=_so_many(len(cards))), None, len(cards))


def labels(cards: Sequence[str]) -> str:
    """Cards that are named as `card_name` does, in the reader's language."""
    return " ".join(card_label(*card) for card in read_cards(cards))


def _so_many(cards: int) -> str:
    return ngettext("{number} card", "{number} cards", cards).format(number=cards)


def shortened(deeds: Iterable[Deed]) -> Iterator[str]:
    """The words for one seat's deeds, with several draws in a row told as one."""
    for action, group in groupby(deeds, key=lambda deed: deed.action):
        first, *others = group
        if action != "draw" or not others:
            yield from (deed.words for deed in (first, *others))
        elif first.cards is None:
            yield _(DRAWS).format(cards=_so_many(sum(deed.unseen for deed in (first, *others))))
        else:
            words = first.words
            for deed in others:
                words = _("{draws} then {cards}").format(
                    draws=words, cards=labels(deed.cards or ())
                )
            yield words


def narrator_for(game: str, rules: Any, watcher: int | None) -> Narrator:
    module = part_of(game, "narration", needed_by="replay")
    narrator: Narrator = module.Narration(rules, watcher)
    return narrator
