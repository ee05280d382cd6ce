"""A saved run's strategies and rule code: whether they have changed, and finding them again."""

import ast
import os
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from vandsim.sim.options.aims import AIMS
from vandsim.sim.options.code import Code
from vandsim.sim.players.files import FileSource
from vandsim.sim.players.fingerprints import (
    Digests,
    changed_keys,
    describe_keys,
    file_digests,
    syntax_digest,
)
from vandsim.sim.players.loading import Loader
from vandsim.sim.players.player import AIM, Player
from vandsim.sim.players.rule_code import RuleCode, replaceable_rules
from vandsim.sim.players.trained import ENDING
from vandsim.sim.text.errors import InputError, RuleWarning
from vandsim.sim.text.files import expanded
from vandsim.sim.text.spelling import shown

Record = Mapping[str, Any]
"""What a saved run keeps of a strategy or of rule code: its `to_json()`."""
STORED_SOURCE = "add --stored-source to run the copy that the run keeps, if you trust it"
DATA_FILES = (
    "A run keeps code, but not the data files or installed modules that it uses: put those back "
    "as they were. To have later runs keep the numbers, write them into the .py file."
)


def changes_since(record: Record, player: Player) -> list[str]:
    """How `player` differs from a saved strategy, in phrases. Empty if it plays the same."""
    lenders = record.get("borrowed", {})
    if lenders.keys() != player.borrowed.keys():
        return ["it borrows other decisions"]
    changes = [
        f"its parameter {name} was {value}, now {player.parameters[name]}"
        for name, value in {**player.defaults, **record["parameters"]}.items()
        if player.parameters.get(name, value) != value
    ]
    if not changes and (keys := _changed_keys(record, player)):
        changes.append(f"there is a change in {describe_keys(keys, record['name'])}")
    return changes + [c for k in lenders for c in changes_since(lenders[k], player.borrowed[k])]


def _changed_keys(record: Record, player: Player) -> list[str]:
    if record["digests"]:
        keys = changed_keys(record["digests"], player.digests)
        # A built-in strategy's revision also stands for those that play its play-outs.
        return [key for key in keys if not (record["builtin"] and key == "value:PLAY_OUT")]
    revised = [key for key in player.digests if key.startswith("built-in:")]
    before, now = (
        _text_digests(each, player) for each in (record["sources"], player.source.texts())
    )
    return changed_keys(before, now) or revised


def _text_digests(texts: Mapping[str, str], player: Player) -> Digests:
    """What identifies a strategy whose record has its text, but no digests."""
    if not player.source.is_from_python:
        return file_digests(texts) if texts else {}
    digests = {}
    for name, text in texts.items():
        try:
            digests[f"function:{name}"] = syntax_digest(ast.parse(textwrap.dedent(text)))
        except SyntaxError:  # a lambda's line may be part of a longer statement
            digests[f"function:{name}"] = text.strip()
    return digests


def warn_if_unconfirmed(record: Record, player: Player) -> None:
    """A record without digests vouches for the code, but not for the data that it loads."""
    values = {key.removeprefix("value:") for key in player.digests if key.startswith("value:")}
    if not record["digests"] and values - player.parameters.keys():
        warnings.warn(
            f"{record['name']} has the code that it had in the run. The run is from an earlier "
            "vandsim, so it cannot be checked that the values which that code uses are the same.",
            RuleWarning,
            stacklevel=2,
        )


@dataclass(frozen=True)
class Finder:
    """Finds the code that a saved run played with.

    Attributes:
        folder: The run's own. No file in it is run, unless it is among `offered`.
        offered: Strategies that the user has named, in case the run's have moved.
        stored_source: Whether to run the copies of files that the run keeps.
    """

    loader: Loader
    folder: Path | None
    offered: Sequence[Player] = ()
    stored_source: bool = False

    def player(self, record: Record) -> Player:
        borrowed = {key: self.player(each) for key, each in record.get("borrowed", {}).items()}

        def as_saved(player: Player) -> Player:
            known = {k: v for k, v in record["parameters"].items() if k in player.parameters}
            player = player.with_parameters({**player.defaults, **known})
            tips = frozenset(record.get("tips", ()))
            aim = record["digests"].get(f"value:{AIM}")
            aim = aim if aim in AIMS else None  # or else it is the digest of a user's own value
            return replace(player, label=record["label"], tips=tips, aim=aim, borrowed=borrowed)

        found = None
        for offer in sorted(self.offered, key=lambda each: each.label != record["label"]):
            with suppress(InputError):
                if not found and not changes_since(record, as_saved(offer)):
                    found = as_saved(offer)
        found = found or as_saved(self._load(record))
        if changes := changes_since(record, found):
            is_revised = any(key.startswith("built-in:") for key in _changed_keys(record, found))
            fix = "Replay it with the vandsim that made the run." if is_revised else DATA_FILES
            raise changed_error(f"The strategy {shown(record['name'])}", changes[0], fix)
        warn_if_unconfirmed(record, found)
        return found

    def rule_code(self, saved: Code, offered: str | os.PathLike[str] | None) -> RuleCode:
        """The code that `saved` describes. `offered` is a file that the user has named for it."""
        game, record, debug = self.loader.game, saved.to_json(), self.loader.debug
        if offered is None:
            rules = list(replaceable_rules(game))
            files = self._files(record, rules, "rule code", "with --rule-code")
            found = RuleCode(game, saved.name, files, debug=debug)
        else:
            found = RuleCode.read(game, offered, debug=debug)
        if keys := changed_keys(record["digests"], found.to_json()["digests"]):
            is_edited = keys[0].startswith("file:")
            fix = f"Name the file as it was, or {STORED_SOURCE}." if is_edited else DATA_FILES
            change = f"there is a change in {describe_keys(keys, found.name)}"
            raise changed_error(f"The rule code {shown(saved.name)}", change, fix)
        return found

    def _load(self, record: Record) -> Player:
        name, loader = record["name"], replace(self.loader, revisions=self._revisions(record))
        if record["builtin"]:
            return loader.from_built_in(name)
        if record["sources"] and name.lower().endswith(".py"):
            files = self._files(record, self.loader.decisions, "strategy", "after the folder")
            return loader.from_file(name, files)
        if name.lower().endswith(ENDING):
            places = self._places(record)
            players = [
                self.loader.from_trained(str(each))
                for each in [*filter(Path.is_file, places)] or places
            ]
            return next((p for p in players if not _changed_keys(record, p)), players[0])
        if not record["sources"] and (folders := list(filter(Path.is_dir, self._places(record)))):
            players = [self.loader.from_folder(str(folder)) for folder in folders]
            return next((p for p in players if not _changed_keys(record, p)), players[0])
        if not record["sources"] and (record["path"] or "/" in name):
            raise InputError(f"There is no folder {name}. Name it after the run's folder.")
        for offer in (each for each in self.offered if each.name == name):
            keys = describe_keys(_changed_keys(record, offer) or ["function:"], name)
            fix = "Pass it as it was."
            raise changed_error(f"The strategy {shown(name)}", f"there is a change in {keys}", fix)
        raise InputError(
            f"The strategy {shown(name)} was a function in Python. To replay its games, "
            "pass that function, unchanged, to vandsim.replay after the folder."
        )

    def _revisions(self, record: Record) -> dict[str, int]:
        """Of the built-in strategies that played for it. Its digests name all that were past 1."""
        return {
            f"{self.loader.game.name}.{name}": int(record["digests"].get(f"built-in:{name}", 1))
            for name in self.loader.built_in
        }

    def _files(self, record: Record, entries: Sequence[str], what: str, how: str) -> FileSource:
        """The record's files, not yet run. They are taken from disk only if their code is the same.

        Args:
            entries: The names of the functions that the game may call.
            what: "strategy" or "rule code", for errors.
            how: How the user can name a file that has moved, for errors.
        """
        places = self._places(record)
        if self.stored_source:
            folders = [place.parent for place in places]
            folder = next((place.parent for place in places if place.is_file()), folders[0])
            return FileSource(str(folder), record["sources"], entries, is_stored=True)
        fix, faults = f"Name the same {what} {how}, or {STORED_SOURCE}.", []
        for place in [each for each in places if os.path.lexists(each)] or places[-1:]:
            try:
                source = FileSource.read(place, entries)
            except InputError as error:
                faults.append(InputError(f"{error} {fix}"))
                continue
            if any(self._is_in_folder(Path(source.folder, file)) for file in source.files):
                fault = f"{record['name']} uses code in the run's folder, so it was not run."
                faults.append(InputError(f"{fault} {fix}"))
            elif keys := changed_keys(file_digests(record["sources"]), file_digests(source.files)):
                change = f"there is a change in {describe_keys(keys, record['name'])}"
                faults.append(changed_error(f"The {what} {shown(record['name'])}", change, fix))
            else:
                return source
        raise faults[0]

    def _places(self, record: Record) -> list[Path]:
        """Where the file or folder was, and where its name leads from the working folder.

        The name may have been typed on Windows, or lead to the home of a user who is not here.
        """
        named = expanded(record["name"].replace("\\", "/"))
        was = Path(record["path"] or named)
        return [named] if was.absolute() == named.absolute() else [was, named]

    def _is_in_folder(self, file: Path) -> bool:
        return self.folder is not None and file.resolve().is_relative_to(self.folder.resolve())


def changed_error(subject: str, change: str, fix: str) -> InputError:
    return InputError(
        f"{subject} has changed since the run, so it would play another game: {change}. {fix}"
    )
