"""Finding a saved run's strategies again, and making sure that they are the same."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from vandsim.sim.players.files import FileSource
from vandsim.sim.players.loading import Loader
from vandsim.sim.players.player import Player
from vandsim.sim.players.sources import bare_code
from vandsim.sim.players.stored import stored_origin
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

Described = Mapping[str, Any]
"""A `Player.to_json()`."""
WAYS_ON = (
    "Name the same strategy after the folder, or add --stored-source to run the copy that the "
    "run keeps, if you trust it."
)


@dataclass(frozen=True)
class Recaller:
    loader: Loader
    folder: Path | None
    """The run's own. No file in it is run, unless it is among `offered`."""
    offered: Sequence[Player] = ()
    """What the user has named to play the game with."""
    stored_source: bool = False

    def recall(self, described: Described) -> Player:
        borrowed = {
            decision: self.recall(lender)
            for decision, lender in described.get("borrowed", {}).items()
        }

        def as_described(player: Player) -> Player | None:
            with suppress(InputError):
                player = player.with_parameters(described["parameters"])
                player = replace(player, label=described["label"], borrowed=borrowed)
                if player.fingerprint == described["fingerprint"]:
                    return player
            return None

        found = next(filter(None, map(as_described, self.offered)), None)
        if found := found or as_described(self._by_name(described)):
            return found
        raise _changed(described)

    def _by_name(self, described: Described) -> Player:
        name, decisions = described["name"], self.loader.decisions
        if described["builtin"]:
            return self.loader.named_built_in(name)
        if not described["sources"] and Path(name).is_dir():  # data that a study has left
            return self.loader.player(name, stored_origin(self.loader.game, Path(name)))
        if not name.lower().endswith(".py"):
            raise InputError(
                f"The strategy {shown(name)} was a function in Python. To replay its games, "
                "pass that function, unchanged, to vandsim.replay after the folder."
            )
        if self.stored_source:
            return self.loader.player(name, FileSource("(stored)", described["sources"], decisions))
        try:
            files = FileSource.read(Path(name), decisions)
        except InputError as error:
            raise InputError(f"{error} {WAYS_ON}") from None
        if any(self._is_in_folder(Path(files.folder, file)) for file in files.texts):
            raise InputError(f"{name} uses code in the run's folder, so it was not run. {WAYS_ON}")
        if bare_code(files.texts) != bare_code(described["sources"]):
            raise _changed(described)
        return self.loader.player(name, files)

    def _is_in_folder(self, file: Path) -> bool:
        return self.folder is not None and file.resolve().is_relative_to(self.folder.resolve())


def _changed(described: Described) -> InputError:
    fix = "Replay it with the vandsim that made the run." if described["builtin"] else WAYS_ON
    return InputError(
        f"The strategy {shown(described['name'])} has changed since the run, so it would play "
        f"another game. {fix}"
    )
