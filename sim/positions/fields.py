"""The things that can be said about a position. Each is a flag, a keyword and a key in a file.

A game declares its own as `FIELDS` in its `position/fields.py`. `--help` reads them, so neither
that file nor this one may import the engine.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from vandsim.sim.games.registry import game_names, has_part, part_of
from vandsim.sim.options.kinds import Choice, Flag, Number, Ranks
from vandsim.sim.text.cards import (
    JOKER,
    SUIT_NAMES,
    Card,
    card_label,
    card_name,
    read_cards,
    read_suit,
)
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _, format_number, listed
from vandsim.sim.text.spelling import bare, shown, tidy

LEFT_OUT = "?"
"""Holds the place of a player of whom nothing is said."""
NO_CARDS = ("none", "empty", "nothing", "inga", "tom", "0", "-")
MOST_CARDS = 108
LACKS_HELP = 'What an opponent has shown not to hold, such as "9..A 2", or "hearts 5" in vandatta.'


class Whose(Enum):
    ONE = auto()
    EACH_OPPONENT = auto()
    """A value for each, clockwise from the player's left."""
    EVERYBODY = auto()
    """The player's own value, and then each opponent's."""


@dataclass(frozen=True)
class Form:
    """How a value is typed."""

    metavar: str | None
    """None for a flag that takes no value."""
    read: Callable[[Any], Any]
    text: Callable[[Any], str] = str
    is_number: bool = False


@dataclass(frozen=True)
class Field:
    name: str
    form: Form
    help: str
    whose: Whose = Whose.ONE

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"

    def read(self, given: Any) -> Any:
        """The value, or a tuple with one for each player. None stands for what is left out."""
        if self.whose is Whose.ONE:
            return self._read_one(given)
        each = entries(given)
        if self.form.is_number:
            each = [word for entry in each for word in _numbers_in(entry)]
        return tuple(map(self._read_one, each)) or None

    def typed(self, value: Any) -> str | bool | list[str]:
        """What to give the flag, once or repeatedly, for `read` to return `value`."""
        if self.whose is Whose.ONE:
            return self.form.text(value) if self.form.metavar else bool(value)
        texts = [LEFT_OUT if each is None else self.form.text(each) for each in value]
        return " ".join(texts) if self.form.is_number else texts

    def _read_one(self, given: Any) -> Any:
        if given is None or (isinstance(given, str) and tidy(given) == LEFT_OUT):
            return None
        if isinstance(given, Mapping):
            raise InputError(f"{shown(given)} is a table, where a plain value is needed.")
        return self.form.read(given)


def fields_of(game: str) -> dict[str, Field]:
    module = part_of(game, "position.fields", needed_by="advise")
    return {field.name: field for field in module.FIELDS}


def fields_by_game() -> dict[str, dict[str, Field]]:
    """For each game in which a position can be described."""
    return {game: fields_of(game) for game in game_names() if has_part(game, "position.fields")}


def check(*flags: str) -> str:
    """The fix for a refusal of what these flags say."""
    return _("Check {flags}.").format(flags=listed(flags))


def leave_out(flag: str) -> str:
    return _("Leave out {flag}.").format(flag=flag)


def name_with(flag: str) -> str:
    return _("Give that with {flag}.").format(flag=flag)


def needs(flag: str, *rules: str) -> str:
    """The fix for a flag that has no meaning without these rules."""
    return _("{flag} needs {rules}.").format(flag=flag, rules=listed(rules))


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(card_name(*card) for card in cards) or "none"


def entries(given: Any) -> list[Any]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str | Card | Mapping)
    return list(given) if is_several else [given]


def _numbers_in(entry: Any) -> list[Any]:
    return re.split(r"[\s,;/]+", tidy(entry).strip(",;")) if isinstance(entry, str) else [entry]


def _read_cards(given: Any) -> tuple[Card, ...]:
    is_nothing = isinstance(given, str | int) and bare(str(given)) in NO_CARDS
    return () if is_nothing else tuple(read_cards(given))


def _read_ranks(given: Any) -> tuple[Card, ...]:
    return tuple(Card(card.rank) for card in _read_cards(given))


def _read_suited(given: Any) -> tuple[Card, ...]:
    cards = _read_cards(given)
    for card in cards:
        if card.suit is None and card.rank != JOKER:
            name = card_label(card.rank)
            spellings = listed([name + letter for letter in "cdhs"], "or")
            words = _("the {card} needs its suit in this game. Write {spellings}.")
            raise refusal(words.format(card=name, spellings=spellings))
    return cards


def read_ranks(given: Any) -> tuple[int, ...]:
    """Whole ranks, with 9..A for a range."""
    return Ranks().read(given)


def number(low: int, high: int) -> Form:
    def read(given: Any) -> int:
        if (found := Number(low, high, "").parse(given)) is None:
            words = _("{given} is not allowed. Use {low} to {high}.")
            raise refusal(words.format(given=shown(given), low=low, high=format_number(high)))
        return found

    return Form("N", read, is_number=True)


def one_of(*words: str) -> Form:
    return Form("|".join(words), Choice(words).read)


RANKS = Form("CARDS", _read_ranks, cards_text)
"""Cards whose suits, if given, are dropped."""
SUITED = Form("CARDS", _read_suited, cards_text)
SUIT = Form("SUIT", read_suit, SUIT_NAMES.__getitem__)
COUNT = number(0, MOST_CARDS)
YES_OR_NO = Form(None, Flag().read)


def common_fields(cards: Form) -> tuple[Field, ...]:
    """What can be said in any game with hands, a pile and a stock."""
    each = Whose.EACH_OPPONENT
    return (
        Field("hand", cards, "The cards in your hand."),
        Field("pile", cards, "The pile from the bottom up, as far as you remember it."),
        Field("top", cards, "Instead of --pile: just its top card."),
        Field("pile_size", COUNT, "How many cards the pile has in all."),
        Field("gone", cards, "Other cards that you know to have been played and not taken back."),
        Field("stock", COUNT, "How many cards are left to draw."),
        Field("opponent_hand_size", COUNT, "How many cards an opponent has in hand.", each),
        Field("opponent_known", cards, "Cards that you know to be in an opponent's hand.", each),
    )
