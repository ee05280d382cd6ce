"""Trained strategies: a game's `master`, with the weights in a file that `train` has written."""

import functools
import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vandsim.sim.games.registry import Game
from vandsim.sim.learning.network import Network
from vandsim.sim.players.fingerprints import Digests
from vandsim.sim.players.sources import Source
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import expanded

MASTER = "master"
ENDING = ".npz"


def read_network(path: Path, game: Game) -> Network:
    if game.mechanics.features is None:
        raise InputError(f"{game.title} has no trained players, so {path} cannot be used.")
    return Network.read(expanded(path), game.name, game.mechanics.features.size)


@dataclass(frozen=True)
class TrainedSource(Source):
    """`module` is that of the built-in `master`."""

    module: str
    network: Network
    is_trusted = True

    def namespace(self) -> Mapping[str, Any]:
        return self._namespace

    @functools.cached_property
    def _namespace(self) -> Mapping[str, Any]:
        return vars(importlib.import_module(self.module)) | {"NETWORK": self.network}

    def digests(self) -> Digests:
        return {"value:its weights": self.network.digest}

    def __reduce__(self) -> tuple[Any, ...]:
        return TrainedSource, (self.module, self.network)
