"""Reading what every study is told, from Python or as typed on the command line."""

import os
import re
import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from vandsim.api._keywords import Folder, RuleKeywords
from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.options.code import Code
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.players.rule_code import RuleCode
from vandsim.sim.running.settings import MAX_GAMES
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.errors import InputError, RuleWarning
from vandsim.sim.text.files import read_folder as read_folder
from vandsim.sim.text.numbers import read_amount, read_whole_number
from vandsim.sim.text.spelling import shown, tidy

Amount = int | float | str

MAX_SEED = 2**63 - 1
FINEST_PRECISION, COARSEST_PRECISION = 0.0001, 50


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
    if (number := read_amount(value)) is None:
        raise InputError(
            f"{shown(value)} is not a number of games. Write it like 1000000, 1e6, 1M or 500k."
        )
    if number > MAX_GAMES:
        raise InputError(f"Too many games: the limit is {MAX_GAMES:,}.")
    if number < 1 or number != int(number):
        raise InputError(
            f"The number of games must be a whole number, at least 1, not {value}. Try 1M."
        )
    return int(number)


def read_precision(value: Amount) -> float:
    # A precision is never in the thousands, so a comma or a point in it marks the decimals.
    text = tidy(str(value)).strip("±% ").replace(",", ".")
    points = float(text) if re.fullmatch(r"\+?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", text) else 0
    if not FINEST_PRECISION <= points <= COARSEST_PRECISION:
        raise InputError(
            f"The precision must be from {FINEST_PRECISION} to {COARSEST_PRECISION} percentage "
            f"points, not {shown(value)}. Try 0.1."
        )
    return points


def read_seed(value: int | str) -> int:
    if (seed := read_whole_number(value, 0, MAX_SEED)) is None:
        raise InputError(
            f"The seed must be a whole number from 0 to {MAX_SEED}, not {shown(value)}."
        )
    return seed


def read_rules(
    game: Game,
    players: int | None,
    shared: RuleKeywords,
    *,
    usual_players: int = MIN_SEATS,
    head_starts: Sequence[int] = (),
    debug: bool = False,
) -> RuleSet:
    """The rules in force, after a warning for each option that has no effect.

    Without `players` the table is as large as the rule file says, or else has `usual_players`.
    `head_starts` are those of the line-up, which is repeated to fill the table.
    """
    rule_set = game.rulebook.resolve(
        shared["rules"],
        shared["rule"],
        players=players,
        usual_players=usual_players,
        head_starts=head_starts,
    )
    rule_set = with_code(rule_set, shared["rule_code"], debug=debug or bool(shared.get("debug")))
    warn_of(rule_set.warnings)
    return rule_set


def with_code(rules: RuleSet, file: Folder | None, *, debug: bool = False) -> RuleSet:
    """The rules with the rule code in `file`, if one is given, in place of any that they have."""
    if file is not None:
        rules = replace(rules, code=RuleCode.read(find_game(rules.game), file, debug=debug))
    elif type(rules.code) is Code:
        rules.code.refuse()
    return rules


def check_inputs_survive(out: Path, inputs: Iterable[object], replaced: Iterable[Path]) -> None:
    """Refuse to save in `out` if that would replace something that the run is read from.

    Args:
        inputs: Players and paths. Anything else, such as a mapping of options, is passed over.
        replaced: What saving would delete or write over.
    """
    doomed = set(map(_real, replaced))
    for each in inputs:
        for path in each.paths if isinstance(each, Player) else [each]:
            if isinstance(path, str | os.PathLike) and _real(path) in doomed:
                raise InputError(
                    f"This run reads {path}, which --out {out} would replace. Choose another --out."
                )


def _real(path: Folder) -> str:
    return os.path.realpath(os.path.expanduser(path))  # noqa: PTH111


def warn_of(sentences: Iterable[str]) -> None:
    """Issue `RuleWarning`s that point at the user's own line."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("vandsim."):
        level, frame = level + 1, frame.f_back
    for sentence in sentences:
        warnings.warn(sentence, RuleWarning, stacklevel=level)
