"""Tuned strategies: TOML files that name a strategy and give its parameters."""

import json
import os
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.players.parameters import join_label, split_label
from vandsim.sim.players.player import Player
from vandsim.sim.players.sources import FunctionSource
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.files import expanded
from vandsim.sim.text.spelling import match, shown
from vandsim.sim.text.toml import read_toml

FORMAT = 1
KEYS = ("format", "game", "strategy", "parameters")
ENDINGS = (".py", ".toml", ".npz")


class Tuned(NamedTuple):
    strategy: str
    parameters: dict[str, Any]


def read_tuned(path: Path, game: Game) -> Tuned:
    """The paths in the file lead from its folder."""
    data = _read_keys(path)
    strategy, parameters = data.get("strategy"), data.get("parameters", {})
    if not isinstance(strategy, str) or not strategy.strip():
        raise InputError(
            f'{path} is not a tuned strategy: it needs a line like strategy = "expert".'
        )
    if not isinstance(parameters, dict):
        raise InputError(f"{path} must have its parameters on lines below [parameters].")
    try:
        other = find_game(str(data.get("game", game.name)))
        folder = _real_folder(path)
        label = with_paths(strategy, lambda name: _joined(folder, name))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if other is not game:
        raise InputError(f"{path} was tuned for {other.title}, not {game.title}.")
    return Tuned(label, parameters)


def _read_keys(path: Path) -> dict[str, Any]:
    given = read_toml(path)
    data = {match(key, KEYS) or key: value for key, value in given.items()}
    version = str(data.get("format", FORMAT)).strip()
    if not re.fullmatch(r"[1-9][0-9]{0,5}(\.0)?", version):
        raise InputError(f"{path}: format must be {FORMAT}, not {shown(data['format'])}.")
    if float(version) > FORMAT:
        raise InputError(f"{path} is in a newer format than this vandsim reads. Upgrade vandsim.")
    if len(data) < len(given):
        raise InputError(f"{path} sets something twice, in two spellings. Remove one of the two.")
    for key in (key for key in data if key not in KEYS):
        hint = suggestion(key, KEYS)
        if hint.startswith("Choose"):
            hint = 'A tuned strategy has strategy = "NAME", and its parameters below [parameters].'
        raise InputError(f"{path} has an unknown key, {shown(key)}. {hint}")
    return data


def _real_folder(path: Path) -> Path:
    path = expanded(path)
    return (path.resolve() if path.is_symlink() else path).parent


def _joined(folder: Path, name: str) -> str:
    if _is_toml(name):
        raise InputError("its strategy must be a built-in one or a .py file, not a .toml file.")
    return name if name.startswith("~") else str(folder / name.replace("\\", "/"))


def with_paths(label: str, change: Callable[[str], str]) -> str:
    """A strategy's label, with `change` made to each file's path, a lender's too."""
    name, settings = split_label(label)
    name = change(name) if name.lower().endswith(ENDINGS) else name
    return join_label(name, {key: with_paths(value, change) for key, value in settings.items()})


def paths_in(label: str) -> list[str]:
    name, settings = split_label(label)
    own = [name] if name.lower().endswith(ENDINGS) else []
    return [*own, *(path for value in settings.values() for path in paths_in(value))]


def file_label(player: Player) -> str | None:
    """How a tuned file anywhere can name a player and its lenders, if it can. No parameters."""
    label = join_label(player.name, {key: each.label for key, each in player.borrowed.items()})
    if isinstance(player.source, FunctionSource) or any(map(_is_toml, paths_in(label))):
        return None
    return with_paths(label, lambda name: str(expanded(name).absolute()))


def _is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def seen_from(folder: Path, label: str) -> str:
    """A label whose paths lead from `folder`, with the slashes that every system reads."""

    def relative(name: str) -> str:
        file = expanded(name)
        file = file.parent.resolve() / file.name
        try:
            return Path(os.path.relpath(file, folder.resolve())).as_posix()
        except ValueError:  # on another drive
            return file.as_posix()

    return with_paths(label, relative)


def tuned_text(
    game: str, tuned: Tuned, remarks: Iterable[str], notes: Mapping[str, str], command: str
) -> str:
    """The file. `remarks` and `command` head it, and `notes` stand beside their parameters."""
    lines = [line for remark in remarks for line in textwrap.wrap(remark, 98)]
    lines = [f"# {line}" for line in (*lines, "Made by:", f"  {command}")]
    lines += ["", f"format = {FORMAT}", f"game = {_value(game)}"]
    lines += [f"strategy = {_value(tuned.strategy)}", "", "[parameters]"]
    for name, value in tuned.parameters.items():
        note = f"  # {notes[name]}" if name in notes else ""
        lines.append(f"{name if name.isascii() else _value(name)} = {_value(value)}{note}")
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
