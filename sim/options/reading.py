"""Reading presets, rule files and NAME=VALUE pairs into a game's options."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.sim.games.registry import all_games, find_game
from vandsim.sim.options.rule_set import Changes, RuleSet
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.files import read_toml
from vandsim.sim.text.spelling import bare, match, shown, tidy

if TYPE_CHECKING:
    from vandsim.sim.options.rulebook import Rulebook

RulesLike = str | os.PathLike[str] | Mapping[str, Any] | RuleSet | None
STANDARD = "standard"

_NOT_OPTIONS = {
    "preset": "preset is not an option. Name a preset with --rules, or in a rule file.",
    "players": "players is not an option. Set the table size with --players.",
}


class Source(NamedTuple):
    preset: str
    options: dict[str, Any]
    """The options that are set on top of the preset."""
    warnings: tuple[str, ...] = ()


def read_variant(base: RuleSet, variant: RulesLike) -> RuleSet:
    """The rules to compare with `base`. A preset or a file replaces it; pairs change it.

    A mapping changes `base` too, unless it names a preset to start from.
    """
    if isinstance(variant, str) and _is_pairs(variant):
        return base.changed(variant)
    if isinstance(variant, Mapping) and not any(match(str(key), ["preset"]) for key in variant):
        return base.changed(variant)
    return base.rulebook.resolve(variant, players=base.players)


def read_source(book: "Rulebook", rules: RulesLike) -> Source:
    """What a preset's name, a rule file or a mapping asks for."""
    if rules is None:
        return Source(STANDARD, {})
    if isinstance(rules, Mapping):
        return _read_table(book, rules)
    if not isinstance(rules, str | os.PathLike):
        raise InputError(f"Rules are a preset's name, a file or a mapping, not {shown(rules)}.")
    if isinstance(rules, str):
        if _is_pairs(rules):
            return Source(STANDARD, read_changes(book, rules))
        if match(rules, book.presets) or not _is_path(rules):
            return Source(_find_preset(book, rules, "preset or rule file"), {})
    table = read_toml(rules, parse_float=str)  # As typed, since 1.000 may mean a thousand.
    if not table:
        return Source(STANDARD, {}, (f"{rules} has no effect: it sets no options.",))
    try:
        return _read_table(book, table)
    except InputError as error:
        raise InputError(f"{rules}: {error}") from None


def read_changes(book: "Rulebook", changes: Changes) -> dict[str, Any]:
    """The value of each option in a mapping, or in texts of NAME=VALUE pairs."""
    if isinstance(changes, Mapping):
        return _read_pairs(book, changes.items())
    texts = [changes] if isinstance(changes, str) else changes
    return _read_pairs(book, [pair for text in texts for pair in _split_pairs(book, str(text))])


def _is_pairs(text: str) -> bool:
    return "=" in text and not (os.path.exists(text) or text.lower().endswith(".toml"))  # noqa: PTH110


def _is_path(text: str) -> bool:
    exists = any(map(os.path.exists, (text, f"{text}.toml")))
    return bool(text.strip()) and (exists or bool(re.search(r"[./\\]", text)))


def _read_table(book: "Rulebook", table: Mapping[str, Any]) -> Source:
    presets, pairs = set(), []
    for key, value in _without_headings(book, table):
        if match(key, ["preset"]):
            presets.add(_find_preset(book, str(value), "preset"))
        elif match(key, ["game"]):
            check_game(book, str(value))
        else:
            pairs.append((key, value))
    if len(presets) > 1:
        raise InputError(f"The presets {' and '.join(sorted(presets))} are both named. Keep one.")
    return Source(next(iter(presets), STANDARD), _read_pairs(book, pairs))


def _without_headings(book: "Rulebook", table: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """The entries of a table, with those under a heading such as [rules] or [vandtia]."""
    pairs: list[tuple[str, Any]] = []
    for key, value in table.items():
        is_table = isinstance(value, Mapping)
        if is_table and match(str(key), [game.name for game in all_games()]):
            pairs += [("game", key), *_without_headings(book, value)]
        elif is_table and match(str(key), ["rules", "options", "house_rules", "regler"]):
            pairs += _without_headings(book, value)
        else:
            pairs.append((str(key), value))
    return pairs


def check_game(book: "Rulebook", name: str) -> None:
    game = find_game(name)
    if game.name != book.game:
        raise InputError(f"These rules are for {game.title}, not {find_game(book.game).title}.")


def _find_preset(book: "Rulebook", name: str, sought: str) -> str:
    if preset := match(name, book.presets):
        return preset
    for game in all_games():
        if preset := match(name, game.rulebook.presets):
            raise InputError(
                f"{preset} is a {game.title} preset. "
                f"{find_game(book.game).title} has {', '.join(book.presets)}."
            )
    if option := match(name, book.options):
        raise InputError(f"{option} is an option, not a preset. {_how_to_set(book, option)}")
    raise InputError(
        f"There is no {sought} called {shown(name)}. {suggestion(bare(name), book.presets)}"
    )


def _find_option(book: "Rulebook", name: str) -> str:
    if option := match(name, book.options):
        return option
    if other_thing := match(name, _NOT_OPTIONS):
        raise InputError(_NOT_OPTIONS[other_thing])
    title = find_game(book.game).title
    for game in all_games():
        if option := match(name, game.rulebook.options):
            raise InputError(
                f"{option} is a {game.title} option, which {title} does not have. "
                f"Remove it, or play {game.name}."
            )
    raise InputError(f"{title} has no option {shown(name)}. {suggestion(bare(name), book.options)}")


def _read_pairs(book: "Rulebook", pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, given in pairs:
        option = book.options[_find_option(book, str(key))]
        value = option.read(given)
        if values.setdefault(option.name, value) != value:
            first, second = map(option.kind.text, (values[option.name], value))
            raise InputError(
                f"{option.name} is set twice, to {first} and to {second}. Set it once."
            )
    return values


def _split_pairs(book: "Rulebook", text: str) -> list[tuple[str, str]]:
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


def _start_of_name(book: "Rulebook", text: str) -> int | None:
    """Where the option's name at the end of `text` begins; None for the A of "points=8=25,A=15"."""
    starts = [gap.end() for gap in re.finditer(r"[,; ]+", text)]
    for start in starts:
        if match(text[start:], book.options):
            return start
    looks_like_name = starts and re.fullmatch(r"(?!other)[\w-]{3,}", text[starts[-1] :])
    return starts[-1] if looks_like_name else None


def _why_not_a_pair(book: "Rulebook", text: str) -> str:
    if preset := match(text, book.presets):
        return f"{preset} is a preset, not an option. Use --rules {preset}."
    option = match(text, book.options) or match(re.split("[: ]", text)[0], book.options)
    if option:
        return f"{shown(text)} has no equals sign. {_how_to_set(book, option)}"
    return f"{shown(text)} is not of the form NAME=VALUE. {suggestion(bare(text), book.options)}"


def _how_to_set(book: "Rulebook", option: str) -> str:
    return f"Write {option}=VALUE, with {book.options[option].kind.allowed()}."
