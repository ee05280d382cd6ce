"""The kinds of value that an option can take: how each is read, written and described."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from vandsim.sim.text import language
from vandsim.sim.text.cards import (
    JOKER,
    RANK_NAMES,
    any_card_of,
    card_label,
    card_name,
    read_cards,
    read_rank,
)
from vandsim.sim.text.errors import InputError, refusal, suggestion
from vandsim.sim.text.language import _, format_number, ngettext
from vandsim.sim.text.numbers import read_whole_number
from vandsim.sim.text.spelling import QUOTES, bare, counted, listed, match, shown, tidy

_YES = ("true", "yes", "y", "on", "1", "ja", "j", "sant", "pa")
_NO = ("false", "no", "n", "off", "0", "nej", "falskt", "av")
_NOTHING = (*_NO, "none", "inga", "ingen", "inget", "-")
_RANGE = re.compile(r"(\w+) ?\.{2,3} ?(\w+)")
_HYPHENATED = re.compile(r"\w+(?: ?- ?\w+)+")


class Kind(ABC):
    """A kind of value. What `words` gives is in the reader's language, and the rest is English."""

    @abstractmethod
    def read(self, given: object) -> Any:
        """The value that a user's text, TOML or Python value stands for, or an InputError."""

    @abstractmethod
    def allowed(self) -> str:
        """The values that are allowed, as a phrase."""

    def text(self, value: Any) -> str:
        """The value as it is typed after NAME=."""
        return str(value)

    def words(self, value: Any) -> str:
        """The value as it stands in a sentence."""
        return self.text(value)

    def to_json(self, value: Any) -> Any:
        return value

    def _refusal(self, given: object) -> InputError:
        return refusal(_not_allowed(given), f"Use {self.allowed()}.")


def _not_allowed(given: object) -> str:
    return _("{given} is not allowed.").format(given=shown(given))


@dataclass(frozen=True)
class Flag(Kind):
    def read(self, given: object) -> bool:
        word = bare(str(given))
        if word not in _YES + _NO:
            raise self._refusal(given)
        return word in _YES

    def allowed(self) -> str:
        return "true or false"

    def text(self, value: bool) -> str:
        return str(value).lower()


def read_switch(given: object, name: str) -> bool:
    """The argument `name` of a public function, to which "no" must not mean True."""
    try:
        return Flag().read(given)
    except InputError:
        raise InputError(f"{name} takes True or False, not {shown(given)}.") from None


@dataclass(frozen=True)
class FlagOr(Flag):
    """True, false, or one of some words."""

    choices: tuple[str, ...]

    def read(self, given: object) -> Any:
        return match(bare(str(given)), self.choices) or super().read(given)

    def allowed(self) -> str:
        return listed(("true", "false", *self.choices), "or")


@dataclass(frozen=True)
class Choice(Kind):
    choices: tuple[str, ...]

    def read(self, given: object) -> str:
        word = bare(str(given))
        if choice := match("off" if word in _NOTHING else word, self.choices):
            return choice
        raise refusal(_not_allowed(given), suggestion(word, self.choices))

    def allowed(self) -> str:
        return listed(self.choices, "or")


@dataclass(frozen=True)
class Number(Kind):
    low: int
    high: int
    noun: str
    """What is counted, in the singular."""
    word: str | None = None
    """A word that is allowed instead of a number, such as "auto"."""

    def read(self, given: object) -> int | str:
        if self.word and match(bare(str(given)), [self.word]):
            return self.word
        if (number := self.parse(given)) is None:
            raise self._refusal(given)
        return number

    def parse(self, given: object) -> int | None:
        """None for anything but a number within the bounds."""
        return read_whole_number(0 if bare(str(given)) in _NOTHING else given, self.low, self.high)

    def allowed(self) -> str:
        span = f"{self.low} {'or' if self.high == self.low + 1 else 'to'} {self.high:,}"
        return f"{span}, or {self.word}" if self.word else span

    def words(self, value: int | str) -> str:
        return value if isinstance(value, str) else amount_in_words(value, self.noun)


def amount_in_words(number: int, noun: str) -> str:
    phrases = {
        "card": ngettext("{number} card", "{number} cards", number),
        "deck": ngettext("{number} deck", "{number} decks", number),
        "joker": ngettext("{number} joker", "{number} jokers", number),
        "point": ngettext("{number} point", "{number} points", number),
        "round": ngettext("{number} round", "{number} rounds", number),
        "turn": ngettext("{number} turn", "{number} turns", number),
    }
    return phrases.get(noun, "").format(number=format_number(number)) or counted(number, noun)


@dataclass(frozen=True)
class Ranks(Kind):
    """A set of ranks, held as a sorted tuple."""

    def read(self, given: object) -> tuple[int, ...]:
        if isinstance(given, Mapping):
            raise self._refusal(given)
        entries = [str(entry) for entry in _entries(given)]
        if len(entries) == 1 and bare(entries[0]) in _NOTHING:
            return ()
        return tuple(sorted(set(_whole_ranks(entries))))

    def allowed(self) -> str:
        return "any ranks, or none"

    def text(self, value: tuple[int, ...]) -> str:
        return ",".join(self.to_json(value)) or "none"

    def words(self, value: tuple[int, ...]) -> str:
        return ranks_in_words(value)

    def to_json(self, value: tuple[int, ...]) -> list[str]:
        return [card_name(rank) for rank in value]


@dataclass(frozen=True)
class RanksOr(Ranks):
    """A set of ranks, or a word such as "all", which is kept as it is."""

    word: str

    def read(self, given: object) -> Any:
        is_word = [bare(str(entry)) for entry in _entries(given)] == [self.word]
        return self.word if is_word else super().read(given)

    def allowed(self) -> str:
        return f"any ranks, none, or {self.word}"

    def text(self, value: Any) -> str:
        return self.word if value == self.word else super().text(value)

    def words(self, value: Any) -> str:
        return _(self.word) if value == self.word else super().words(value)

    def to_json(self, value: Any) -> Any:
        return self.word if value == self.word else super().to_json(value)


@dataclass(frozen=True)
class Rank(Kind):
    """One rank, from 2 up to `highest`."""

    highest: int

    def read(self, given: object) -> int:
        ranks = Ranks().read(given)
        if len(ranks) != 1 or ranks[0] > self.highest:
            raise self._refusal(given)
        return ranks[0]

    def allowed(self) -> str:
        return f"one rank from 2 to {card_name(self.highest)}"

    def text(self, value: int) -> str:
        return card_name(value)

    def words(self, value: int) -> str:
        return ranks_in_words([value])

    def to_json(self, value: int) -> str:
        return card_name(value)


def ranks_in_words(ranks: Iterable[int]) -> str:
    """Any card of these ranks: "an 8, 10 or ace"."""
    first, *others = [any_card_of(rank) for rank in ranks] or [""]
    if language.current_language() == language.ENGLISH:  # There one article serves them all.
        others = [phrase.split()[1] for phrase in others]
    return language.listed([first, *others], "or")


def _entries(given: object) -> list[object]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _whole_ranks(texts: list[str]) -> list[int]:
    for joined in (each for text in texts for each in _HYPHENATED.findall(tidy(text))):
        _refuse_possible_range(joined)
    cards = read_cards([_RANGE.sub(_written_out, tidy(text)) for text in texts])
    for card in cards:
        if card.suit is not None:
            words = _("{card} is one card, but a whole rank is needed here. Write {rank}.")
            raise refusal(words.format(card=card_label(*card), rank=card_label(card.rank)))
    return [card.rank for card in cards]


def _written_out(ends: re.Match[str]) -> str:
    """J..K as J,Q,K."""
    low, high = map(read_rank, ends.groups())
    _whole_ranks(list(ends.groups()))  # Refuses a suit.
    if low > high:
        words = _("{given} runs downwards, and the ace is high. Write {range}, or list the ranks.")
        upwards = f"{card_label(high)}..{card_label(low)}"
        raise refusal(words.format(given=shown(ends[0]), range=upwards))
    return ",".join(map(card_name, range(low, high + 1)))


def _refuse_possible_range(joined: str) -> None:
    """A hyphen may part ranks, as in 3-5-9, or stand for those between two, as in J-K."""
    ends = [card.rank for card in read_cards([joined])]
    if len(ends) == 2 and abs(ends[0] - ends[1]) > 1:
        first, second = map(card_label, ends)
        low, high = card_label(min(ends)), card_label(max(ends))
        words = _(
            "{first}-{second} may mean two ranks, or every rank from {low} to {high}. "
            "Write {first},{second} for the two, or {low}..{high} for the range."
        )
        raise refusal(words.format(first=first, second=second, low=low, high=high))


@dataclass(frozen=True)
class Points(Kind):
    """The points of every rank from 2 to the ace, as a dict."""

    most: int
    other: int
    """The points of the ranks that are not named, unless `other` is given."""
    word: str | None = None
    """A word that is allowed instead, such as "auto"."""

    def read(self, given: object) -> dict[int, int] | str:
        if self.word and match(str(given), [self.word]):
            return self.word
        points: dict[int | str, int] = {}
        for names, number in self._pairs(given):
            value = int(Number(0, self.most, "point").read(number))
            for key in self._keys(names):
                if points.setdefault(key, value) != value:
                    name = card_name(key) if isinstance(key, int) else key
                    raise InputError(f"{name} is given both {points[key]} and {value}. Keep one.")
        other = points.get("other", self.other)
        return {rank: points.get(rank, other) for rank in RANK_NAMES if rank != JOKER}

    def _pairs(self, given: object) -> list[tuple[str, object]]:
        if isinstance(given, Mapping) and given:
            return [(str(names), number) for names, number in given.items()]
        text = re.sub(f"[{QUOTES}{{}}\\[\\]]", "", bare(",".join(map(str, _entries(given)))))
        text = re.sub(r"([:=] ?\d{1,3}),(000)\b", r"\1\2", text)
        *parts, rest = re.split(r"[:=] ?([^\s,;]+)", text)
        if not parts or rest.strip(",; "):
            raise self._refusal(given)
        return list(zip(parts[::2], parts[1::2], strict=True))

    def _keys(self, names: str) -> list[int | str]:
        if bare(names).strip(",; ") in ("other", "others", "rest", "ovriga", "andra"):
            return ["other"]
        ranks = _whole_ranks([names])
        if not ranks:
            raise InputError(f"Some points have no rank before them. Use {self.allowed()}.")
        if JOKER in ranks:
            raise InputError("This game has no jokers. Remove X.")
        return list(ranks)

    def allowed(self) -> str:
        pairs = f"RANK:POINTS pairs such as 8:25,A:15,other:5, each 0 to {self.most:,}"
        return f"{pairs}, or {self.word}" if self.word else pairs

    def text(self, value: dict[int, int] | str) -> str:
        if isinstance(value, str):
            return value
        other = _commonest(value)
        named = [f"{card_name(rank)}:{n}" for rank, n in value.items() if n != other]
        return ",".join([*named, f"other:{other}"])

    def words(self, value: dict[int, int]) -> str:
        other = _commonest(value)
        phrases = [
            _("{points} for {ranks}").format(
                points=format_number(points),
                ranks=ranks_in_words(rank for rank in value if value[rank] == points),
            )
            for points in sorted(set(value.values()) - {other}, reverse=True)
        ]
        rest = _("{points} for any other card") if phrases else _("{points} for any card")
        return "; ".join([*phrases, rest.format(points=format_number(other))])

    def to_json(self, value: dict[int, int] | str) -> dict[str, int] | str:
        if isinstance(value, str):
            return value
        return {card_name(rank): points for rank, points in value.items()}


def _commonest(points: dict[int, int]) -> int:
    return Counter(points.values()).most_common(1)[0][0]
