"""One house rule, declared once: reading, help, the docs and the rule sheet all come from here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from vandsim.sim.options.kinds import Choice, Flag, Kind, Ranks
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import tidy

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
    automatic: Callable[[Mapping[str, Any], int], int] | None = None
    """Works out the default from the other options and the number of players."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "usual", tuple(dict.fromkeys((self.default, *self.usual))))

    def read(self, given: object) -> Any:
        if isinstance(given, str) and not tidy(given):
            raise InputError(f"{self.name} has no value. Use {self.kind.allowed()}.")
        try:
            return self.kind.read(given)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None

    def default_in_force(self, settings: Mapping[str, Any], players: int) -> Any:
        return self.automatic(settings, players) if self.automatic else self.read(self.default)

    def sentence(self, value: Any) -> str:
        """The rule in plain words; empty if there is nothing to say about this value."""
        text = self.kind.text(value)
        template = self.wording[text if text in self.wording else ANY_VALUE]
        sentence = template.format(self.kind.words(value)) if "{}" in template else template
        return sentence[:1].upper() + sentence[1:]


def flag(name: str, default: bool, explanation: str, *, true: str, false: str) -> Option:
    wording = {"true": true, "false": false}
    return Option(name, Flag(), Flag().text(default), explanation, wording, tuple(wording))


def choice(name: str, explanation: str, **wording: str) -> Option:
    """An option with a sentence for each choice. The first is the default."""
    choices = tuple(wording)
    return Option(name, Choice(choices), choices[0], explanation, wording, choices)


def ranks(name: str, default: str, explanation: str, sentence: str, *usual: str) -> Option:
    return Option(name, Ranks(), default, explanation, {"none": "", ANY_VALUE: sentence}, usual)
