"""A game's rulebook, and the rules in force at one table, which it works out."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from vandsim.sim.options import code, reading
from vandsim.sim.options.code import Code
from vandsim.sim.options.option import Declarations, Option, Preset
from vandsim.sim.options.reading import Changes, read_table_size
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.spelling import match

__all__ = ["Changes", "Idle", "Option", "Preset", "RuleSet", "Rulebook", "RulesLike", "SheetLine"]

SHORTEST_LISTING = 19
"""The fewest options that a run saved by any release lists."""


class SheetLine(NamedTuple):
    heading: str
    text: str
    differs: bool
    """Whether the rules that it is compared with say something else."""


class Idle(NamedTuple):
    """An option that changes nothing under the other rules."""

    option: str
    reason: str
    part: str = ""
    """The idle part of its value, if not all of it."""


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
    doubts: Mapping[str, list[str]] = field(default_factory=dict, compare=False, repr=False)
    """As in `reading.Request`."""
    code: Code | None = None
    """The table's own rule code, if it has any."""
    level: str | None = field(default=None, compare=False)
    """How well the table's people play, if its rule file says so."""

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
        """A sentence for each option that may have been misread, or was set to no effect."""
        doubts = tuple(sentence for each in self.doubts.values() for sentence in each)
        doubts += self.code.warnings if self.code else ()
        return doubts + tuple(
            f"{idle.option}={idle.part or self.text(idle.option)} has no effect: {idle.reason}."
            for idle in self.rulebook.idle(self)
            if idle.option in self.chosen
        )

    def changed(self, changes: Changes = (), *, players: int | None = None) -> "RuleSet":
        """These rules with other options or at another table; automatic values follow."""
        table = self.players if players is None else players
        rules = self.rulebook.apply(self.settings, self.chosen, changes, table)
        return replace(
            rules, doubts={**self.doubts, **rules.doubts}, code=self.code, level=self.level
        )

    def variant(self, variant: "RulesLike") -> "RuleSet":
        """The rules to compare with these. A preset or a file replaces them; pairs change them.

        A mapping changes them too, unless it names a preset to start from.
        """
        if isinstance(variant, str) and reading.is_pairs(variant):
            return self.changed(variant)
        if isinstance(variant, Mapping) and not any(match(str(key), ["preset"]) for key in variant):
            return self.changed(variant)
        return self.rulebook.resolve(variant, players=self.players)

    def text(self, name: str) -> str:
        """An option's value as it is typed after NAME=."""
        return self.rulebook.options[name].kind.text(self.values[name])

    def to_json(self) -> dict[str, Any]:
        """Every option in force and any rule code, in a form that `Rulebook.resolve` reads back."""
        options = self.rulebook.options
        data = {name: options[name].kind.to_json(value) for name, value in self.values.items()}
        return data | ({code.KEY: self.code.to_json()} if self.code else {})

    def differences(self) -> dict[str, str]:
        """The options that are not what the standard rules would give at this table."""
        return {
            name: self.text(name)
            for name, option in self.rulebook.options.items()
            if self.values[name] != option.default_in_force(self.settings, self.players)
        }

    def sheet(self, base: "RuleSet | None" = None) -> list[SheetLine]:
        """The rules in plain words, in the order of play, marked where they are not as in `base`.

        By default that is the standard rules.
        """
        usual = (base or self.rulebook.resolve(players=self.players))._sections()
        return [
            SheetLine(heading, text, text not in usual.get(heading, ()))
            for heading, sentences in self._sections().items()
            for text in sentences
            if text
        ]

    def _sections(self) -> dict[str, list[str]]:
        own = {code.HEADING: self.code.sentences()} if self.code else {}
        return self.rulebook.sheet(self) | own

    def sentence(self, name: str) -> str:
        """What one option says, in plain words."""
        return self.rulebook.options[name].sentence(self.values[name], **self.rulebook.places(self))


RulesLike = str | os.PathLike[str] | Mapping[str, Any] | RuleSet | None


@dataclass(frozen=True)
class Rulebook(Declarations):
    """A game's options and presets, with what only the game knows of them."""

    check: Callable[[RuleSet], None]
    """Raises an InputError for rules that cannot be played."""
    idle: Callable[[RuleSet], Iterable[Idle]]
    """The options that would have no effect if they were changed from their defaults."""
    sheet: Callable[[RuleSet], dict[str, list[str]]]
    """The rules in plain words: the sentences under each heading. Empty ones are left out."""
    commonest: tuple[str, ...] = ()
    """The ten or so options that most tables change, which `rules --ask` asks about first."""
    places: Callable[[RuleSet], Mapping[str, object]] = lambda rules: {}
    """What fills the named places in the options' wording."""

    def resolve(
        self,
        rules: RulesLike = None,
        changes: Changes = (),
        *,
        players: int | None,
        usual_players: int = MIN_SEATS,
    ) -> RuleSet:
        """The rules of a preset, a TOML file or a mapping, with `changes` on top.

        Without `players` the table is as large as the file says, or else has `usual_players`.
        """
        if isinstance(rules, RuleSet):
            reading.check_game(self, rules.game)
            return rules.changed(changes, players=players)
        if isinstance(rules, Mapping) and isinstance(saved := rules.get(code.KEY), Mapping):
            options = {name: value for name, value in rules.items() if name != code.KEY}
            in_force = self.resolve(options, changes, players=players, usual_players=usual_players)
            return replace(in_force, code=Code(saved))
        asked = reading.read_rules(self, rules)
        seats = read_table_size(asked.players or usual_players if players is None else players)
        of_preset = reading.read_changes(self, self.presets[asked.preset].changes).options
        settings = self._defaults() | of_preset | asked.options
        in_force = self.apply(settings, self._chosen(asked.options, seats), changes, seats)
        return replace(in_force, doubts={**asked.doubts, **in_force.doubts}, level=asked.level)

    def apply(
        self, settings: Mapping[str, Any], chosen: Iterable[str], changes: Changes, players: int
    ) -> RuleSet:
        """Change a full set of options, work out the automatic ones, and check the result."""
        players = read_table_size(players)
        given, doubts, *_ = reading.read_changes(self, changes)
        settings = {**settings, **given}
        at_default = {name for name, value in self._defaults().items() if settings[name] == value}
        values = settings | {
            name: self.options[name].default_in_force(settings, players) for name in at_default
        }
        chosen = frozenset({*chosen, *self._chosen(given, players)} - at_default)
        rules = RuleSet(self.game, players, values, settings, chosen, self, doubts)
        self.check(rules)
        return rules

    def _chosen(self, given: Mapping[str, Any], players: int) -> set[str]:
        """A full listing, as in a saved run, spells out automatic values that nobody chose."""
        if len(given) < min(len(self.options), SHORTEST_LISTING):
            return set(given)
        settings = self._defaults() | dict(given)
        return {
            name
            for name, value in given.items()
            if value != self.options[name].default_in_force(settings, players)
        }

    def _defaults(self) -> dict[str, Any]:
        return {name: option.default_value for name, option in self.options.items()}
