"""A game's options and presets, and turning what a user asks for into the rules in force."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, NamedTuple

from vandsim.sim.options.option import Option
from vandsim.sim.options.reading import RulesLike, check_game, read_changes, read_source
from vandsim.sim.options.rule_set import Changes, Idle, RuleSet, SheetLine
from vandsim.sim.text.cards import MAX_SEATS, MIN_SEATS
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

__all__ = ["Changes", "Option", "Preset", "RuleSet", "Rulebook", "RulesLike", "SheetLine"]


class Preset(NamedTuple):
    summary: str
    changes: str
    """Its differences from the standard rules, as NAME=VALUE pairs."""


@dataclass(frozen=True)
class Rulebook:
    game: str
    options: dict[str, Option]
    presets: dict[str, Preset]
    check: Callable[[RuleSet], None]
    """Raises an InputError for rules that cannot be played."""
    idle: Callable[[RuleSet], Iterable[Idle]]
    """The options that would have no effect if they were changed from their defaults."""
    sheet: Callable[[RuleSet], dict[str, list[str]]]
    """The rules in plain words: the sentences under each heading. Empty ones are left out."""

    def resolve(self, rules: RulesLike = None, changes: Changes = (), *, players: int) -> RuleSet:
        """The rules of a preset, a TOML file or a mapping, with `changes` on top."""
        if isinstance(rules, RuleSet):
            check_game(self, rules.game)
            return rules.changed(changes, players=players)
        preset, given, warnings = read_source(self, rules)
        settings = self._defaults() | read_changes(self, self.presets[preset].changes) | given
        in_force = self.apply(settings, self._chosen(given, _table_size(players)), changes, players)
        return replace(in_force, file_warnings=warnings)

    def apply(
        self, settings: Mapping[str, Any], chosen: Iterable[str], changes: Changes, players: int
    ) -> RuleSet:
        """Change a full set of options, work out the automatic ones, and check the result."""
        players = _table_size(players)
        given = read_changes(self, changes)
        settings = {**settings, **given}
        at_default = {name for name, value in self._defaults().items() if settings[name] == value}
        values = settings | {
            name: self.options[name].default_in_force(settings, players) for name in at_default
        }
        chosen = frozenset({*chosen, *self._chosen(given, players)} - at_default)
        rules = RuleSet(self.game, players, values, settings, chosen, self)
        self.check(rules)
        return rules

    def _chosen(self, given: Mapping[str, Any], players: int) -> set[str]:
        """A full listing, as in a saved run, spells out automatic values that nobody chose."""
        if len(given) < len(self.options):
            return set(given)
        return {
            name
            for name, option in self.options.items()
            if given[name] != option.default_in_force(given, players)
        }

    def _defaults(self) -> dict[str, Any]:
        return {name: option.read(option.default) for name, option in self.options.items()}


def _table_size(players: object) -> int:
    if not isinstance(players, Integral) or not MIN_SEATS <= int(players) <= MAX_SEATS:
        raise InputError(f"A table seats {MIN_SEATS} to {MAX_SEATS} players, not {shown(players)}.")
    return int(players)
