"""One house rule, declared once: reading, help, the docs and the rule sheet all come from here."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack

from vandsim.sim.options.kinds import Choice, Flag, Kind, Ranks
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import capitalised, tidy

if TYPE_CHECKING:
    from vandsim.sim.options.rulebook import RuleSet

ANY_VALUE = "*"


@dataclass(frozen=True)
class Option:
    name: str
    kind: Kind
    default: str
    """As it would be typed."""
    explanation: str
    wording: Mapping[str, str]
    """The rule as a sentence, by the text of its value or `ANY_VALUE`; {} stands for the value."""
    usual: tuple[str, ...] = ()
    """Values worth trying, as they would be typed. The default is the first."""
    automatic: Callable[["RuleSet"], Any] | None = None
    """Works out the default from the players, and from the options that are not automatic."""
    title: str = ""
    """Its short name at the table: "Chancing a card"."""
    question: str = ""
    """What to ask a family: "May a player chance the top card of the stock?"."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The name of playing with a value, keyed as `wording` is: "Chancing a card when stuck"."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "usual", tuple(dict.fromkeys((self.default, *self.usual))))

    def read(self, given: object) -> Any:
        if isinstance(given, str) and not tidy(given):
            raise InputError(f"{self.name} has no value. Use {self.kind.allowed()}.")
        try:
            return self.kind.read(given)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None

    @functools.cached_property
    def default_value(self) -> Any:
        return self.read(self.default)

    def default_in_force(self, rules: "RuleSet") -> Any:
        return self.automatic(rules) if self.automatic else self.default_value

    def sentence(self, value: Any, **places: object) -> str:
        """The rule in plain words; empty if there is nothing to say about this value.

        `places` fill the wording's named places, which depend on other options.
        """
        return self._filled_in(self.wording, value, **places)

    def label(self, value: Any) -> str:
        """A short name for playing with this value. A flag that is on goes by its title."""
        if label := self._filled_in(self.labels, value):
            return label
        if not self.title:
            return f"{self.name}={self.kind.text(value)}"
        return _(self.title) if value is True else f"{_(self.title)}: {self.kind.words(value)}"

    def _filled_in(self, templates: Mapping[str, str], value: Any, **places: object) -> str:
        template = _(templates.get(self.kind.text(value), templates.get(ANY_VALUE, "")))
        text = template.format(self.kind.words(value) if "{}" in template else "", **places)
        return capitalised(text)


class Preset(NamedTuple):
    summary: str
    changes: str
    """Its differences from the standard rules, as NAME=VALUE pairs."""


@dataclass(frozen=True)
class Declarations:
    """A game's options and presets by name: all that is needed to read what a user asks for."""

    game: str
    options: dict[str, Option]
    presets: dict[str, Preset]
    title: str = field(kw_only=True)
    """The game's name as it is written: "Vändtia"."""


class TableWords(TypedDict, total=False):
    """The fields of `Option` that say how players speak of it."""

    title: str
    question: str
    labels: Mapping[str, str]


def flag(
    name: str,
    default: bool,
    explanation: str,
    *,
    true: str,
    false: str,
    **words: Unpack[TableWords],
) -> Option:
    """An option that is on or off, with a sentence for each."""
    wording = {"true": true, "false": false}
    return Option(name, Flag(), Flag().text(default), explanation, wording, tuple(wording), **words)


def choice(
    name: str,
    explanation: str,
    *,
    title: str = "",
    question: str = "",
    labels: Mapping[str, str] | None = None,
    **wording: str,
) -> Option:
    """An option with a sentence for each choice. The first is the default."""
    choices = tuple(wording)
    words = TableWords(title=title, question=question, labels=labels or {})
    return Option(name, Choice(choices), choices[0], explanation, wording, choices, **words)


def ranks(
    name: str,
    default: str,
    explanation: str,
    sentence: str,
    *usual: str,
    **words: Unpack[TableWords],
) -> Option:
    """An option that lists ranks. In `sentence`, {} stands for "an 8 or ace"."""
    wording = {"none": "", ANY_VALUE: sentence}
    return Option(name, Ranks(), default, explanation, wording, usual, **words)
