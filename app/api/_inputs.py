"""Reading what every study is told, from Python or as typed on the command line."""

import math
import os
import re
import sys
import warnings
from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from vandsim.sim.games.registry import Game
from vandsim.sim.options.rulebook import Changes, RuleSet, RulesLike
from vandsim.sim.running.settings import MAX_GAMES
from vandsim.sim.text.errors import InputError, RuleWarning
from vandsim.sim.text.spelling import shown, tidy

Amount = int | float | str
Folder = str | os.PathLike[str]

MAX_SEED = 2**63 - 1
FINEST_PRECISION, COARSEST_PRECISION = 0.0001, 50
SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
GROUPED = r"[1-9]\d{0,2}([, ]\d{3})+"
AMOUNT = r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,5})?) ?([kmbg]?)"


class Size(NamedTuple):
    """At most one of the two is set."""

    games: int | None
    precision: float | None


def read_size(games: Amount | None, precision: Amount | None, default: int | None = None) -> Size:
    """`default` is the number of games if neither is given."""
    if games is not None and precision is not None:
        raise InputError("Give --games or --precision, not both.")
    if precision is not None:
        return Size(None, read_precision(precision))
    return Size(default if games is None else read_games(games), None)


def read_games(value: Amount) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = Decimal(int(value))
    else:
        number = _typed_amount(value)
    if number > MAX_GAMES:
        raise InputError(f"Too many games: the limit is {MAX_GAMES:,}.")
    if number < 1 or number != int(number):
        raise InputError(
            f"The number of games must be a whole number, at least 1, not {value}. Try 1M."
        )
    return int(number)


def _typed_amount(value: object) -> Decimal:
    text = tidy(str(value)).lower().replace("_", "")
    text = re.sub("[, ]", "", text) if re.fullmatch(GROUPED, text) else text.replace(",", ".")
    found = re.fullmatch(AMOUNT, text)
    # To some, 5.000 is five thousand.
    if not found or re.fullmatch(r"\d+\.000", text):
        raise InputError(
            f"{shown(value)} is not a number of games. Write it like 1000000, 1e6, 1M or 500k."
        )
    return Decimal(found[1]) * SUFFIXES[found[2]]


def read_precision(value: Amount) -> float:
    try:
        points = float(tidy(str(value)).strip("±% ").replace(",", "."))
    except ValueError:
        points = math.nan
    if not FINEST_PRECISION <= points <= COARSEST_PRECISION:
        raise InputError(
            f"The precision must be from {FINEST_PRECISION} to {COARSEST_PRECISION} percentage "
            f"points, not {shown(value)}. Try 0.1."
        )
    return points


def read_seed(value: int | str) -> int:
    text = str(value).strip()
    if not re.fullmatch("[0-9]{1,19}", text) or int(text) > MAX_SEED:
        raise InputError(
            f"The seed must be a whole number from 0 to {MAX_SEED}, not {shown(value)}."
        )
    return int(text)


def read_folder(value: Folder) -> Path:
    name = os.fspath(value) if isinstance(value, str | os.PathLike) else ""
    if not name.strip() or "\0" in name:
        raise InputError(f"{shown(value)} is not the name of a folder.")
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise InputError(f"Cannot tell whose home folder {shown(name)} is in.") from None


def read_rules(game: Game, rules: RulesLike, rule: Changes, players: int) -> RuleSet:
    """The rules in force, after a warning for each option that has no effect."""
    rule_set = game.rulebook.resolve(rules, rule, players=players)
    warn_of(rule_set.warnings)
    return rule_set


def warn_of(sentences: Iterable[str]) -> None:
    """Issue `RuleWarning`s that point at the user's own line."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("vandsim."):
        level, frame = level + 1, frame.f_back
    for sentence in sentences:
        warnings.warn(sentence, RuleWarning, stacklevel=level)
