"""Reading a batch file into a list of simulations, all of them checked."""

import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from vandsim.api._inputs import Size, read_folder, read_seed, read_size, warn_of, with_code
from vandsim.api._seating import usual_strategies
from vandsim.api.lineup import line_up, load_players
from vandsim.api.simulate import DEFAULT_GAMES
from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.options.aims import read_aim
from vandsim.sim.options.kinds import Flag
from vandsim.sim.options.rulebook import RuleSet, RulesLike
from vandsim.sim.players.parameters import split_label
from vandsim.sim.players.player import Player
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.spelling import bare, match, shown, tidy
from vandsim.sim.text.toml import read_toml
from vandsim.strategies import built_in

MAX_SIMULATIONS = 500
FILE_KEYS = ("game", "seed", "out", "simulation")
RULE_KEYS = ("rules", "rule", "rule_code")
TABLE_KEYS = ("players", "strategies", "fixed_seats", "aim")
ENTRY_KEYS = (*RULE_KEYS, *TABLE_KEYS, "games", "precision", "name")
Settings = Mapping[str, Any]


class Entry(NamedTuple):
    """One simulation."""

    title: str
    """The name that the file gives it, if any."""
    rules_label: str
    line_up: str
    rules: RuleSet
    players: list[Player]
    fixed_seats: bool
    size: Size
    aim: str | None
    """If the file names one."""


@dataclass(frozen=True)
class Batch:
    game: Game
    seed: int | None
    out: Path
    entries: list[Entry]


def read_batch(path: Path, *, debug: bool = False) -> Batch:
    data = read_toml(path, parse_float=str)  # As typed, since 1.000 may mean a thousand.
    with _at(str(path)):
        shared = _known(data, (*FILE_KEYS, *ENTRY_KEYS))
        if "game" not in shared:
            raise InputError('The game is missing. Start the file with game = "vandtia".')
        game = find_game(str(shared["game"]))
        seed = read_seed(shared["seed"]) if "seed" in shared else None
        out = path.parent / read_folder(str(shared.get("out", f"{path.stem}-results")))
        grids = list(_grids(shared))
        if (count := sum(math.prod(map(len, axes)) for _, _, axes in grids)) > MAX_SIMULATIONS:
            raise InputError(
                f"It asks for {count:,} simulations, and the limit is {MAX_SIMULATIONS}. "
                "Shorten its lists, or split it into several files."
            )
        reader = _Reader(game, path.parent, debug)
        entries = [
            reader.entry(place, settings, *cell)
            for place, settings, axes in grids
            for cell in product(*axes)
        ]
    warn_of(
        f"{path}: {each}" for each in dict.fromkeys(w for e in entries for w in e.rules.warnings)
    )
    return Batch(game, seed, out, entries)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}" if place else str(error)) from None


def _known(table: Settings, keys: Sequence[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = match(typed, keys) or match(typed.removesuffix("s"), {"simulation"} & {*keys})
        if key is None and match(typed, FILE_KEYS):
            raise InputError(f"{typed} holds for the whole file. Move it to the top.")
        if key is None:
            raise InputError(f"There is no setting {shown(typed)}. {suggestion(bare(typed), keys)}")
        if key in found:
            raise InputError(f"{key} is set twice. Set it once.")
        found[key] = value
    return found


def _grids(shared: Settings) -> Iterator[tuple[str, Settings, list[list[Any]]]]:
    """Where each block is, its settings, and its lists of rules, table sizes and line-ups."""
    blocks = shared.get("simulation", [{}])
    blocks = [blocks] if isinstance(blocks, dict) else blocks
    if not isinstance(blocks, list) or not blocks or not all(isinstance(b, dict) for b in blocks):
        raise InputError("Start each simulation with a line [[simulation]].")
    for number, block in enumerate(blocks, 1):
        place = f"simulation {number}" if "simulation" in shared else ""
        with _at(place):
            own = _known(block, ENTRY_KEYS)
            replaced = {"games", "precision"} if own.keys() & {"games", "precision"} else set()
            settings = {key: value for key, value in shared.items() if key not in replaced} | own
            for key in ("rules", "players", "strategies"):
                if settings.get(key) == []:
                    raise InputError(f"{key} is an empty list. Fill it in, or remove the line.")
            rules = _as_list(settings.get("rules", "standard"))
            axes = [rules, _sizes(settings.get("players")), _line_ups(settings.get("strategies"))]
        yield place, settings, axes


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _sizes(given: Any) -> list[Any]:
    sizes = re.split("[,; ]+", tidy(given)) if isinstance(given, str) else _as_list(given)
    return [int(each) if re.fullmatch("[0-9]{1,9}", str(each)) else each for each in sizes]


def _line_ups(given: Any) -> list[list[str]]:
    """A list of names is one line-up, and a list of such lists is several."""
    if given is None:
        return [[]]
    if isinstance(given, str):
        return [re.split(r",?\s+", tidy(given))]
    several = isinstance(given, list) and all(isinstance(each, list) for each in given)
    line_ups: list[Any] = given if several else [given]
    if not all(isinstance(e, list) and e and all(isinstance(n, str) for n in e) for e in line_ups):
        raise InputError(
            'strategies must be one line-up, like ["lowest", "random"], or a list of them, like '
            '[["lowest", "random"], ["lowest"]].'
        )
    return line_ups


class _Reader:
    """Makes entries, with every path taken from the batch file's folder."""

    def __init__(self, game: Game, folder: Path, debug: bool) -> None:
        self._game, self._folder, self._debug = game, folder, debug
        self._loaded: dict[str, Player] = {}

    def entry(
        self, place: str, settings: Settings, rules: Any, players: Any, names: list[str]
    ) -> Entry:
        title, changes = (
            " ".join(str(settings.get("name", "")).split()),
            _changes(settings.get("rule", [])),
        )
        place += f" ({shown(title)})" * bool(place and title)
        with _at(place):
            size = read_size(settings.get("games"), settings.get("precision"), DEFAULT_GAMES)
            with _at("fixed_seats"):
                fixed_seats = bool(Flag().read(settings.get("fixed_seats", False)))
            aim = read_aim(settings["aim"]) if "aim" in settings else None
        players = len(names) if players is None and len(names) > 1 else players
        code = settings.get("rule_code")
        label = " ".join([_rules_label(rules), *changes, *([str(code)] if code else [])])
        cell = f"rules {shown(label)}, players {shown(players or MIN_SEATS)}"
        cell += f", {shown(' '.join(names))}" * bool(names)
        with _at(f"{place}, {cell}" if place else cell):
            given = [self._player(name) for name in names]
            rule_set = self._game.rulebook.resolve(
                self._rules(rules),
                changes,
                players=players,
                head_starts=[each.head_start for each in given],
            )
            names = names or list(usual_strategies(self._game, rule_set))
            seated = line_up(self._game, given or list(map(self._player, names)), rule_set.players)
            rule_set = with_code(
                rule_set, self._path(str(code)) if code else None, debug=self._debug
            )
        return Entry(title, label, " v ".join(names), rule_set, seated, fixed_seats, size, aim)

    def _rules(self, given: Any) -> RulesLike:
        if not isinstance(given, str) or match(given, self._game.rulebook.presets):
            return given  # type: ignore[no-any-return]
        path = self._path(given)
        is_file = given.lower().endswith(".toml") or any(
            map(os.path.isfile, (path, f"{path}.toml"))
        )
        return (
            Path(path) if is_file or ("=" not in given and re.search(r"[./\\]", given)) else given
        )

    def _player(self, label: str) -> Player:
        if label not in self._loaded:
            name, settings = split_label(label)
            pairs = ",".join(f"{key}={self._strategy(value)}" for key, value in settings.items())
            moved = self._strategy(name) + f":{pairs}" * bool(pairs)
            (self._loaded[label],) = load_players(self._game, [moved], debug=self._debug)
        return self._loaded[label]

    def _strategy(self, name: str) -> str:
        path, is_built_in = self._path(name), match(name, built_in(self._game.name))
        is_folder = os.path.isdir(path) and not is_built_in  # noqa: PTH112
        return path if is_folder or name.lower().endswith((".py", ".toml", ".npz")) else name

    def _path(self, name: str) -> str:
        """A file may have been written on Windows, and be run elsewhere."""
        return str(self._folder / os.path.expanduser(name.strip().replace("\\", "/")))  # noqa: PTH111


def _rules_label(rules: Any) -> str:
    return " ".join(_changes(rules)) or "standard"


def _changes(given: Any) -> list[str]:
    """Options as NAME=VALUE texts, from texts or from a table."""
    if isinstance(given, dict):
        return [f"{name}={_typed(value)}" for name, value in given.items()]
    return [str(each) for each in _as_list(given)]


def _typed(value: Any) -> str:
    if isinstance(value, dict):
        return ",".join(f"{key}:{each}" for key, each in value.items())
    if isinstance(value, list):
        return ",".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)
