"""The rules in force at one table."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from vandsim.sim.options.rulebook import Rulebook

Changes = str | Iterable[str] | Mapping[str, Any]


class SheetLine(NamedTuple):
    heading: str
    text: str
    differs: bool
    """Whether the standard rules say something else."""


class Idle(NamedTuple):
    """An option that changes nothing under the other rules."""

    option: str
    reason: str
    part: str = ""
    """The idle part of its value, if not all of it."""


class Code(Protocol):
    """A table's own rules, as a Python file. Two are equal when their code is."""

    @property
    def name(self) -> str:
        """The file's path, as it was given."""

    @property
    def functions(self) -> Mapping[str, Callable[..., Any]]:
        """The rules that it replaces, such as `fits`, by name."""

    def to_json(self) -> dict[str, Any]:
        """What a saved run keeps of it."""


@dataclass(frozen=True)
class RuleSet:
    """Made by `Rulebook.resolve`. Two are equal when they play alike, however they were given."""

    game: str
    players: int
    values: Mapping[str, Any]
    """Every option, with the automatic ones worked out."""
    settings: Mapping[str, Any] = field(compare=False, repr=False)
    """Every option as it was set, so perhaps still "auto"."""
    chosen: frozenset[str] = field(compare=False, repr=False)
    """The options that the user set, rather than a preset or a default."""
    rulebook: "Rulebook" = field(compare=False, repr=False)
    file_warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    code: Code | None = None
    """The table's own rule code, if it has any."""

    def __getitem__(self, name: str) -> Any:
        return copy.copy(self.values[name])

    def __hash__(self) -> int:
        return hash((self.game, self.players, *map(self.text, self.values)))

    @property
    def functions(self) -> Mapping[str, Callable[..., Any]]:
        """The plain functions of the rule code, by name. Empty without rule code."""
        return self.code.functions if self.code else {}

    @property
    def warnings(self) -> tuple[str, ...]:
        """A sentence for each option that the user set to no effect."""
        return self.file_warnings + tuple(
            f"{idle.option}={idle.part or self.text(idle.option)} has no effect: {idle.reason}."
            for idle in self.rulebook.idle(self)
            if idle.option in self.chosen
        )

    def changed(self, changes: Changes = (), *, players: int | None = None) -> "RuleSet":
        """These rules with other options or at another table; automatic values follow."""
        table = self.players if players is None else players
        rules = self.rulebook.apply(self.settings, self.chosen, changes, table)
        return replace(rules, code=self.code)

    def text(self, name: str) -> str:
        """An option's value as it is typed after NAME=."""
        return self.rulebook.options[name].kind.text(self.values[name])

    def to_json(self) -> dict[str, Any]:
        """Every option in force, in a form that `Rulebook.resolve` reads back."""
        options = self.rulebook.options
        return {name: options[name].kind.to_json(value) for name, value in self.values.items()}

    def differences(self) -> dict[str, str]:
        """The options that are not what the standard rules would give at this table."""
        return {
            name: self.text(name)
            for name, option in self.rulebook.options.items()
            if self.values[name] != option.default_in_force(self.settings, self.players)
        }

    def sheet(self) -> list[SheetLine]:
        """The rules in plain words, in the order of play."""
        standard = self.rulebook.sheet(self.rulebook.resolve(players=self.players))
        return [
            SheetLine(heading, text, text not in standard.get(heading, ()))
            for heading, sentences in self.rulebook.sheet(self).items()
            for text in sentences
            if text
        ]

    def sentence(self, name: str) -> str:
        """What one option says, in plain words."""
        return self.rulebook.options[name].sentence(self.values[name])
