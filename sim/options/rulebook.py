"""A game's rulebook, and the rules in force at one table, which it works out."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from vandsim.sim.options import code, reading
from vandsim.sim.options.code import Code
from vandsim.sim.options.option import Declarations, Option, Preset
from vandsim.sim.options.reading import Changes, read_table_size
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _, listed
from vandsim.sim.text.spelling import match

__all__ = ["Changes", "Idle", "Option", "Preset", "RuleSet", "Rulebook", "RulesLike", "SheetLine"]

HEAD_STARTS = "head_starts"
"""The key under which they stand among the options, in JSON."""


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
    doubts: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """As in `reading.Request`."""
    code: Code | None = None
    """The table's own rule code, if it has any."""
    level: str | None = field(default=None, compare=False)
    """How well the table's people play, if its rule file says so."""
    is_seated: bool = field(default=True, compare=False, repr=False)
    """Whether somebody has said how many play. If not, `players` is only the usual number."""
    head_starts: tuple[int, ...] = field(default=(), compare=False)
    """How many cards fewer each player of the line-up is dealt. Empty if all are 0."""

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
        doubts = self.doubts + (self.code.warnings if self.code else ())
        return doubts + tuple(
            f"{idle.option}={idle.part or self.text(idle.option)} has no effect: {idle.reason}."
            for idle in self.rulebook.idle(self)
            if idle.option in self.chosen
        )

    def changed(self, changes: Changes = (), *, players: int | None = None) -> "RuleSet":
        """These rules with other options or at another table; automatic values follow."""
        rules = self._with(reading.read_changes(self.rulebook, changes).options)
        if players is not None:
            seats = read_table_size(players)
            head_starts = self.head_starts if seats == self.players else ()
            rules = replace(rules, players=seats, is_seated=True, head_starts=head_starts)
        return rules._worked_out()

    def with_head_starts(self, head_starts: Iterable[int]) -> "RuleSet":
        """These rules for a line-up with these head starts, from which `decks=auto` follows."""
        wanted = _head_starts(head_starts)
        return (
            self if wanted == self.head_starts else replace(self, head_starts=wanted)._worked_out()
        )

    def _with(self, options: Mapping[str, Any]) -> "RuleSet":
        """A draft of these rules, in which `values` are still as they were set."""
        settings = {**self.settings, **options}
        draft = replace(self, values=settings, settings=settings, chosen=self.chosen.union(options))
        if 2 * len(options) <= len(settings):
            return draft
        # A full listing, as in a saved run, spells out automatic values that nobody chose.
        automatic = {
            name: option.default_value
            for name, option in self.rulebook.options.items()
            if settings[name] == option.default_in_force(draft)
        }
        return replace(draft, settings=settings | automatic)

    def _worked_out(self) -> "RuleSet":
        """These rules with `values` as they follow from `settings`, if they can be played."""
        book, draft = self.rulebook, replace(self, values=self.settings)
        if self.head_starts and not book.head_start:
            raise InputError(f"{book.title} has no head starts.")
        at_default = {
            name: option.default_in_force(draft)
            for name, option in book.options.items()
            if self.settings[name] == option.default_value
        }
        rules = replace(
            self, values={**self.settings, **at_default}, chosen=self.chosen.difference(at_default)
        )
        book.check(rules)
        return rules

    def variant(self, variant: "RulesLike") -> "RuleSet":
        """The rules to compare with these. A preset or a file replaces them; pairs change them.

        A mapping changes them too, unless it names a preset to start from.
        """
        if isinstance(variant, str) and reading.is_pairs(variant):
            return self.changed(variant)
        if isinstance(variant, Mapping) and not any(match(str(key), ["preset"]) for key in variant):
            return self.changed(variant)
        return self.rulebook.resolve(variant, players=self.players, head_starts=self.head_starts)

    def text(self, name: str) -> str:
        """An option's value as it is typed after NAME=."""
        return self.rulebook.options[name].kind.text(self.values[name])

    def pair(self, name: str) -> str:
        """An option as it is typed: "skip=8"."""
        return f"{name}={self.text(name)}"

    def label(self, name: str) -> str:
        """An option as it is said at the table: "An 8 skips a player"."""
        return self.rulebook.options[name].label(self.values[name])

    def clash(self, names: Sequence[str], reason: str, fix: str = "") -> InputError:
        """The refusal of one option, or of several together. `reason` and `fix` are translated."""
        words = _("{rules} cannot be played together: {reason}.")
        if len(names) == 1:
            words = _("{rules} cannot be played: {reason}.")
        rules = listed(_("“{words}”").format(words=self.label(name)) for name in names)
        fix = fix or _("Change {options}.").format(options=listed(map(self.pair, names), "or"))
        return refusal(words.format(rules=rules, reason=reason), fix)

    def to_json(self) -> dict[str, Any]:
        """Every option in force and any rule code, in a form that `Rulebook.resolve` reads back."""
        options = self.rulebook.options
        data = {name: options[name].kind.to_json(value) for name, value in self.values.items()}
        data |= {HEAD_STARTS: list(self.head_starts)} if self.head_starts else {}
        return data | ({code.KEY: self.code.to_json()} if self.code else {})

    def differences(self) -> dict[str, str]:
        """The options that are not what the standard rules would give at this table."""
        return {
            name: self.text(name)
            for name, option in self.rulebook.options.items()
            if self.values[name] != option.default_in_force(self)
        }

    def sheet(self, base: "RuleSet | None" = None, names: Sequence[str] = ()) -> list[SheetLine]:
        """The rules in plain words, in the order of play, marked where they are not as in `base`.

        By default that is the standard rules. `names` say who has each of the head starts, as in
        "the beginner", in the order of the line-up.
        """
        usual = (base or self.rulebook.resolve(players=self.players))._sections(names)
        return [
            SheetLine(heading, text, text not in usual.get(heading, ()))
            for heading, sentences in self._sections(names).items()
            for text in sentences
            if text
        ]

    def _sections(self, names: Sequence[str]) -> dict[str, list[str]]:
        sections = self.rulebook.sheet(self)
        sections[next(iter(sections))] += self.head_start_sentences(names)
        return sections | ({_(code.HEADING): self.code.sentences()} if self.code else {})

    def head_start_sentences(self, names: Sequence[str] = ()) -> list[str]:
        """What each player with a head start is dealt. `names` are as for `sheet`."""
        numbered = [_("player {number}").format(number=n + 1) for n in range(self.players)]
        sentences = (
            self.rulebook.head_start(self, head_start).format(player=name)
            for name, head_start in zip(names or numbered, self.head_starts, strict=False)
            if head_start and self.rulebook.head_start
        )
        return list(dict.fromkeys(sentences))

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
    head_start: Callable[[RuleSet, int], str] | None = None
    """Says what a {player} with a head start is dealt. None if the game has no head starts."""

    def resolve(
        self,
        rules: RulesLike = None,
        changes: Changes = (),
        *,
        players: int | None,
        usual_players: int = MIN_SEATS,
        head_starts: Sequence[int] = (),
    ) -> RuleSet:
        """The rules of a preset, a TOML file or a mapping, with `changes` on top.

        Without `players` the table is as large as the file says, or else has `usual_players`.
        `head_starts` are those of a line-up, which is repeated to fill the table.
        """
        if isinstance(rules, RuleSet):
            reading.check_game(self, rules.game)
            in_force = rules.changed(changes, players=players)
            return in_force.with_head_starts(
                _filled(head_starts, in_force.players) or in_force.head_starts
            )
        saved: dict[str, Any] = {}
        if isinstance(rules, Mapping):  # as `RuleSet.to_json` gives it, it may hold more
            kinds = {code.KEY: Mapping, HEAD_STARTS: list}
            saved = {k: rules[k] for k, kind in kinds.items() if isinstance(rules.get(k), kind)}
            rules = {name: value for name, value in rules.items() if name not in saved}
        asked = reading.read_rules(self, rules)
        seats = read_table_size(asked.players or usual_players if players is None else players)
        settings = {name: option.default_value for name, option in self.options.items()}
        settings |= reading.read_changes(self, self.presets[asked.preset].changes).options
        draft = RuleSet(
            self.game,
            seats,
            settings,
            settings,
            frozenset(),
            self,
            asked.doubts,
            code=Code(saved[code.KEY]) if code.KEY in saved else None,
            level=asked.level,
            is_seated=bool(players or asked.players),
            head_starts=_head_starts(_filled(head_starts or saved.get(HEAD_STARTS, ()), seats)),
        )
        return draft._with(asked.options).changed(changes)


def _filled(head_starts: Sequence[int], seats: int) -> list[int]:
    return [head_starts[seat % len(head_starts)] for seat in range(seats)] if head_starts else []


def _head_starts(given: Iterable[int]) -> tuple[int, ...]:
    head_starts = tuple(given)
    return head_starts if any(head_starts) else ()
