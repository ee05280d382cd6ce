"""Gathering what was said about a position, from a file and from flags on top of it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from vandsim.sim.games.registry import Game, find_game, game_names
from vandsim.sim.positions.brief import OPPONENT, YOU, in_full
from vandsim.sim.positions.fields import (
    Field,
    Whose,
    check,
    entries,
    fields_by_game,
    fields_of,
    number,
)
from vandsim.sim.text.cards import MAX_SEATS, MIN_SEATS, Card
from vandsim.sim.text.errors import InputError, refusal, suggestion
from vandsim.sim.text.language import _, ngettext
from vandsim.sim.text.spelling import bare, counted, match, shown
from vandsim.sim.text.toml import read_toml

PositionLike = str | os.PathLike[str] | Mapping[str, Any] | None

PLAYERS = Field("players", number(MIN_SEATS, MAX_SEATS), "The table size.")
OPPONENT_HEADINGS = ("opponent", "opponents")
RULE_KEYS = ("rules", "rule", "preset")


@dataclass(frozen=True)
class Said:
    """All that the user said about a position. What was left out is None."""

    fields: Mapping[str, Field]
    values: Mapping[str, Any]
    asked_players: int | None
    """The table size, if it was given."""

    @property
    def players(self) -> int:
        """As asked for, or else just enough for everybody who is described."""
        return self.asked_players or min(max([MIN_SEATS, *self._seats().values()]), MAX_SEATS)

    def at_table_of(self, players: int) -> "Said":
        for field, needed in self._seats().items():
            if needed != players and field.whose is Whose.EVERYBODY:
                words = ngettext(
                    "There is {given} number for {players} players.",
                    "There are {given} numbers for {players} players.",
                    needed,
                )
                cause = f"{words} {_('Give one for each, your own first.')}"
                raise refusal(cause.format(given=needed, players=players), check(field.flag))
            if needed > players:
                raise InputError(
                    f"{field.flag} describes {counted(needed - 1, 'opponent')}, "
                    f"but a table of {players} has {players - 1}."
                )
        return replace(self, asked_players=players)

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name)

    def of(self, name: str, seat: int) -> Any:
        """One player's value. The user has seat 0, and `name` is the field without its prefix."""
        if name in self.fields and self.fields[name].whose is Whose.EVERYBODY:
            values, index = self[name], seat
        elif seat:
            values, index = self[f"opponent_{name}"], seat - 1
        else:
            return self[name]
        return values[index] if values and index < len(values) else None

    def cards(self, *names: str) -> list[Card]:
        """All the cards that are named under these fields, for every player."""
        places = [self.of(name, seat) for name in names for seat in range(self.players)]
        return [card for place in places for card in place or ()]

    def typed(self) -> dict[str, Any]:
        """The flags that say the same."""
        given = [field for name, field in self.fields.items() if name in self.values]
        return {field.name: field.typed(self[field.name]) for field in given}

    def _seats(self) -> dict[Field, int]:
        """The table size that each of the values for several players suggests."""
        return {
            field: len(self[name]) + (field.whose is Whose.EACH_OPPONENT)
            for name, field in self.fields.items()
            if name in self.values and field.whose is not Whose.ONE
        }


def read_position(game: Game, source: PositionLike, flags: Mapping[str, Any]) -> Said:
    """`flags` may include `players`. Each replaces what `source` says under the same name."""
    fields = fields_of(game.name)
    known = fields | {PLAYERS.name: PLAYERS}
    values, typed = _read_source(game, known, source), dict[str, Any]()
    for key, given in flags.items():
        if given is not None and (whose := match(key, [YOU, OPPONENT])):
            for name, part in _in_full(known, whose, given, f"--{whose}").items():
                _add(typed, known[name], _read(known[name], part, f"--{whose}"))
        elif given is not None:
            field = _find_field(game, known, key)
            _add(typed, field, _read(field, given, field.flag))
    values |= typed
    values = {name: value for name, value in values.items() if value is not None}
    players = values.pop(PLAYERS.name, None)
    return Said(fields, values, players)


def _read_source(game: Game, fields: Mapping[str, Field], source: PositionLike) -> dict[str, Any]:
    if source is None or isinstance(source, Mapping):
        return _read_table(game, fields, source or {})
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A position is a file or a mapping, not {shown(source)}.")
    if not (table := read_toml(source, parse_float=str)):
        raise InputError(f'{source} says nothing. Write the position in it, as in hand = "8h Ks".')
    try:
        return _read_table(game, fields, table)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _read_table(
    game: Game, fields: Mapping[str, Field], table: Mapping[str, Any]
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, given in _entries(game, fields, table):
        field = _find_field(game, fields, key)
        _add(values, field, _read(field, given, field.name))
    return values


def _add(values: dict[str, Any], field: Field, value: Any) -> None:
    """A thing may be said twice only if it is the same, or of different opponents."""
    old = values.setdefault(field.name, value)
    is_each = field.whose is Whose.EACH_OPPONENT
    pairs = list(zip_longest(old or (), value or ())) if is_each else [(old, value)]
    if any(None not in pair and pair[0] != pair[1] for pair in pairs):
        raise InputError(f"{field.name} is given twice. Give it once.")
    merged = tuple(second if first is None else first for first, second in pairs)
    values[field.name] = (merged or None) if is_each else merged[0]


def _in_full(fields: Mapping[str, Field], whose: str, given: Any, called: str) -> dict[str, Any]:
    try:
        return in_full(fields, whose, given)
    except InputError as error:
        raise InputError(f"{called}: {error}") from None


def _entries(
    game: Game, fields: Mapping[str, Field], table: Mapping[str, Any]
) -> Iterator[tuple[str, Any]]:
    """The keys and values of a file, with its headings and [[opponent]] tables unfolded."""
    for name, value in table.items():
        key = str(name)
        if match(key, ["game"]):
            _check_game(game, str(value))
        elif match(key, RULE_KEYS):
            raise InputError(f"{key} is not part of a position. Give the rules with --rules.")
        elif match(key, [YOU]):
            yield from _in_full(fields, YOU, value, key).items()
        elif match(key, OPPONENT_HEADINGS) and {*map(type, entries(value))} == {str}:
            yield from _in_full(fields, OPPONENT, value, key).items()
        elif match(key, OPPONENT_HEADINGS):
            yield from _opponents(game, fields, value)
        elif isinstance(value, Mapping) and match(key, ["position", *game_names()]):
            _check_game(game, match(key, game_names()) or game.name)
            yield from _entries(game, fields, value)
        else:
            _check_whose(_find_field(game, fields, key), value)
            yield key, value


def _opponents(game: Game, fields: Mapping[str, Field], given: Any) -> Iterator[tuple[str, Any]]:
    tables = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(table, Mapping) for table in tables):
        raise InputError("Describe each opponent under a line that says [[opponent]].")
    theirs = {
        name.removeprefix("opponent_"): name
        for name, field in fields.items()
        if field.whose is Whose.EACH_OPPONENT
    }
    columns: dict[str, list[Any]] = {name: [None] * len(tables) for name in theirs.values()}
    for index, table in enumerate(tables):
        for key, value in table.items():
            if not (found := match(str(key), theirs)):
                fix = _what_was_meant(str(key), fields, theirs)
                raise InputError(f"A {game.title} opponent has no {shown(key)}. {fix}")
            field = fields[theirs[found]]
            _read(replace(field, whose=Whose.ONE), value, f"{found} of opponent {index + 1}")
            columns[field.name][index] = value
    used = {name: column for name, column in columns.items() if column.count(None) < len(tables)}
    yield from (used or columns).items()


def _what_was_meant(key: str, fields: Iterable[str], theirs: Iterable[str]) -> str:
    if match(key, ["hand"]):
        return "Write hand_size for the number of cards, and known for any that you know."
    if match(key, fields):
        return "Move it above the first [[opponent]]."
    return suggestion(bare(key), theirs)


def _check_whose(field: Field, given: Any) -> None:
    """A list of single cards may be one opponent's cards, or one card for each of several."""
    if field.whose is Whose.EACH_OPPONENT and not field.form.is_number:
        each = _read(field, given, field.name) or ()
        if len(each) > 1 and all(cards and len(cards) == 1 for cards in each):
            raise InputError(
                f"{field.name} may mean one opponent or {len(each)}. Write one opponent's cards "
                'as one text, like "K A 2", or give each opponent an [[opponent]] table.'
            )


def _check_game(game: Game, name: str) -> None:
    if (named := find_game(name)) is not game:
        raise InputError(f"This position is from {named.title}, not {game.title}.")


def _find_field(game: Game, fields: Mapping[str, Field], key: str) -> Field:
    if name := match(key, fields):
        return fields[name]
    for other_name, other_fields in fields_by_game().items():
        if name := match(key, other_fields):
            other = find_game(other_name)
            raise InputError(
                f"{name} belongs to a {other.title} position, and {game.title} has no such thing. "
                f"Remove it, or ask about {other.name}."
            )
    raise InputError(
        f"A {game.title} position has no {shown(key)}. {suggestion(bare(key), fields)}"
    )


def _read(field: Field, given: Any, called: str) -> Any:
    try:
        return field.read(given)
    except InputError as error:
        error.args = (f"{called}: {error}",)
        raise
