"""Compiling what a run needs on all its cores."""

import functools
import io
import pickle
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from vandsim.sim.compiler.side_process import offering_help, usable_cores
from vandsim.sim.engine.kernels import quietly
from vandsim.sim.options.code import Code
from vandsim.sim.players.player import Player
from vandsim.sim.players.sources import BuiltInSource
from vandsim.sim.players.trained import TrainedSource


class Preparable(Protocol):
    """A task or a match."""

    def prepare(self, on_compile: Callable[[str], None]) -> None: ...


def compiling_together(
    tasks: Sequence[Preparable], threads: int | None = None
) -> AbstractContextManager[None]:
    """If a kernel is missing within the block, side processes compile those of all `tasks`."""

    def pickled_work() -> bytes:
        work = [functools.partial(task.prepare, quietly) for task in tasks]
        try:
            _WithoutUsersCode(pickled := io.BytesIO()).dump(work)
        except Exception as error:  # pickle has many ways to refuse
            raise pickle.PicklingError from error
        return pickled.getvalue()

    return offering_help(pickled_work, min(threads or usable_cores(), usable_cores()))


class _WithoutUsersCode(pickle.Pickler):
    """A user's code stays in this process, since loading it may take long, or do anything.

    A built-in strategy takes the place of a user's, so that the rest can still be compiled.
    """

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Code):
            raise pickle.PicklingError("Every kernel depends on the rule code.")
        if isinstance(thing, Player) and not isinstance(
            thing.source, BuiltInSource | TrainedSource
        ):
            return _itself, (thing.mistake_player,)
        return NotImplemented


def _itself(player: Player) -> Player:
    return player
