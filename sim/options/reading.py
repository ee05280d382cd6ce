"""Reading presets, rule files and NAME=VALUE pairs into a game's options."""

import importlib
import os
import pkgutil
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from vandsim.sim.options.levels import read_level
from vandsim.sim.options.option import Declarations
from vandsim.sim.text.cards import MAX_SEATS, MIN_SEATS
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.numbers import read_whole_number
from vandsim.sim.text.spelling import bare, match, shown, tidy
from vandsim.sim.text.toml import read_toml

Changes = str | Iterable[str] | Mapping[str, Any]
STANDARD = "standard"

_GAMES = "vandsim.sim.games"
_NOT_OPTIONS = {
    "preset": "preset is not an option. Name a preset with --rules, or in a rule file.",
    "players": "players is not an option. Set the table size with --players.",
    "level": "level is not an option. Set it with --level, or in a rule file.",
    "rule_code": "rule_code is not an option, and a rule file can never name code. Give the "
    "file with --rule-code.",
}


class Request(NamedTuple):
    """What a user asked for."""

    options: dict[str, Any]
    """The value of each option that is set on top of the preset."""
    preset: str = STANDARD
    players: int | None = None
    level: str | None = None
    """Who sits at the table, if a rule file says so."""
    doubts: tuple[str, ...] = ()
    """Warnings of what may have been meant otherwise."""


def read_rules(book: Declarations, rules: object) -> Request:
    """What a preset's name, a rule file, a mapping or NAME=VALUE pairs ask for."""
    if rules is None:
        return Request({})
    if isinstance(rules, Mapping):
        return _read_table(book, rules)
    if not isinstance(rules, str | os.PathLike):
        raise InputError(f"Rules are a preset's name, a file or a mapping, not {shown(rules)}.")
    if isinstance(rules, str) and is_pairs(rules):
        return read_changes(book, rules)
    if os.fspath(rules).lower().endswith(".py"):
        raise InputError(f"{rules} is code, not a rule file. Give it with --rule-code.")
    if isinstance(rules, str) and (match(rules, book.presets) or not _is_path(rules)):
        return Request({}, _find_preset(book, rules, "preset or rule file"))
    table = read_toml(rules, parse_float=str)  # As typed, since 1.000 may mean a thousand.
    if not table:
        return Request({}, doubts=(f"{rules} has no effect: it sets no options.",))
    try:
        return _read_table(book, table)
    except InputError as error:
        raise InputError(f"{rules}: {error}") from None


def read_changes(book: Declarations, changes: Changes | None) -> Request:
    """The value of each option in a mapping, or in texts of NAME=VALUE pairs."""
    if isinstance(changes, Mapping):
        return _read_pairs(book, changes.items())
    if isinstance(changes, bytes) or not isinstance(changes, Iterable | None):
        raise InputError(
            f"A rule is NAME=VALUE text, a list of them or a mapping, not {shown(changes)}."
        )
    texts = [changes or ""] if isinstance(changes, str | None) else changes
    return _read_pairs(book, [pair for text in texts for pair in _split_pairs(book, str(text))])


def is_pairs(text: str) -> bool:
    """Whether `text` is NAME=VALUE pairs, and not the name of a preset or a file."""
    return "=" in text and not (os.path.exists(text) or text.lower().endswith(".toml"))  # noqa: PTH110


def _is_path(text: str) -> bool:
    exists = any(map(os.path.exists, (text, f"{text}.toml")))
    return bool(text.strip()) and (exists or bool(re.search(r"[./\\]", text)))


def _read_table(book: Declarations, table: Mapping[str, Any]) -> Request:
    presets, pairs, players, level = set(), [], None, None
    for key, value in _without_headings(book, table):
        if match(key, ["preset"]):
            presets.add(_find_preset(book, str(value), "preset"))
        elif match(key, ["game"]):
            check_game(book, str(value))
        elif match(key, ["players"]):
            players = read_table_size(value)
        elif match(key, ["level"]):
            level = read_level(value)
        else:
            pairs.append((key, value))
    if len(presets) > 1:
        raise InputError(f"The presets {' and '.join(sorted(presets))} are both named. Keep one.")
    preset = next(iter(presets), STANDARD)
    return _read_pairs(book, pairs)._replace(preset=preset, players=players, level=level)


def read_table_size(players: object) -> int:
    if (seats := read_whole_number(players, MIN_SEATS, MAX_SEATS)) is None:
        raise InputError(f"A table seats {MIN_SEATS} to {MAX_SEATS} players, not {shown(players)}.")
    return seats


def _without_headings(book: Declarations, table: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """The entries of a table, with those under a heading such as [rules] or [vandtia]."""
    pairs: list[tuple[str, Any]] = []
    for key, value in table.items():
        is_table = isinstance(value, Mapping)
        if is_table and match(str(key), _game_names()):
            pairs += [("game", key), *_without_headings(book, value)]
        elif is_table and match(str(key), ["rules", "options", "house_rules", "regler"]):
            pairs += _without_headings(book, value)
        else:
            pairs.append((str(key), value))
    return pairs


def check_game(book: Declarations, name: str) -> None:
    """Refuse rules that say that they are for another game."""
    if bare(name) == book.game:
        return
    if bare(name) not in _game_names():
        hint = suggestion(bare(name), _game_names())
        raise InputError(f"There is no game called {shown(name)}. {hint}")
    raise InputError(f"These rules are for {_book_of(bare(name)).title}, not {book.title}.")


def _game_names() -> list[str]:
    folders = pkgutil.iter_modules(importlib.import_module(_GAMES).__path__)
    return sorted(folder.name for folder in folders if folder.ispkg)


def _book_of(game: str) -> Declarations:
    """Another game's, to explain a mistake. The games import this module, so it goes by name."""
    book: Declarations = importlib.import_module(f"{_GAMES}.{game}.game").GAME.rulebook
    return book


def _find_preset(book: Declarations, name: str, sought: str) -> str:
    if preset := match(name, book.presets):
        return preset
    for other in map(_book_of, _game_names()):
        if preset := match(name, other.presets):
            raise InputError(
                f"{preset} is a {other.title} preset. {book.title} has {', '.join(book.presets)}."
            )
    if option := match(name, book.options):
        raise InputError(f"{option} is an option, not a preset. {_how_to_set(book, option)}")
    raise InputError(
        f"There is no {sought} called {shown(name)}. {suggestion(bare(name), book.presets)}"
    )


def _find_option(book: Declarations, name: str) -> str:
    if option := match(name, book.options):
        return option
    if other_thing := match(name, _NOT_OPTIONS):
        raise InputError(_NOT_OPTIONS[other_thing])
    for other in map(_book_of, _game_names()):
        if option := match(name, other.options):
            raise InputError(
                f"{option} is a {other.title} option, which {book.title} does not have. "
                f"Remove it, or play {other.game}."
            )
    hint = suggestion(bare(name), book.options)
    raise InputError(f"{book.title} has no option {shown(name)}. {hint}")


def _read_pairs(book: Declarations, pairs: Iterable[tuple[str, Any]]) -> Request:
    values: dict[str, Any] = {}
    for key, given in pairs:
        option = book.options[_find_option(book, str(key))]
        value = option.read(given)
        if values.setdefault(option.name, value) != value:
            first, second = map(option.kind.text, (values[option.name], value))
            raise InputError(
                f"{option.name} is set twice, to {first} and to {second}. Set it once."
            )
    return Request(values)


def _split_pairs(book: Declarations, text: str) -> list[tuple[str, str]]:
    """Split "no_finish=2, 10 chance card=when stuck" where each new name begins."""
    if not tidy(text):
        return []
    name, *parts = tidy(text).split("=")
    if not parts:
        raise InputError(_why_not_a_pair(book, name))
    pairs, value = [], ""
    for part in parts[:-1]:
        start = _start_of_name(book, part.rstrip())
        if start is None:
            value += f"{part}="
        else:
            pairs.append((name, value + part[:start].rstrip(",; ")))
            name, value = part[start:], ""
    return [*pairs, (name, value + parts[-1].rstrip(",; "))]


def _start_of_name(book: Declarations, text: str) -> int | None:
    """Where the option's name at the end of `text` begins; None for the A of "points=8=25,A=15"."""
    starts = [gap.end() for gap in re.finditer(r"[,; ]+", text)]
    for start in starts:
        if match(text[start:], book.options):
            return start
    looks_like_name = starts and re.fullmatch(r"(?!other)[\w-]{3,}", text[starts[-1] :])
    return starts[-1] if looks_like_name else None


def _why_not_a_pair(book: Declarations, text: str) -> str:
    if preset := match(text, book.presets):
        return f"{preset} is a preset, not an option. Use --rules {preset}."
    option = match(text, book.options) or match(re.split("[: ]", text)[0], book.options)
    if option:
        return f"{shown(text)} has no equals sign. {_how_to_set(book, option)}"
    return f"{shown(text)} is not of the form NAME=VALUE. {suggestion(bare(text), book.options)}"


def _how_to_set(book: Declarations, option: str) -> str:
    return f"Write {option}=VALUE, with {book.options[option].kind.allowed()}."
