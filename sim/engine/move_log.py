"""Keeping every decision of a run's games, as `--save-moves` does."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Kernel
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.driver import Driver
from vandsim.sim.engine.encoding import Encoder
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.engine.step_kernels import note_move_kernel


class MoveLog(Driver):
    """A driver that waits before every decision, and notes what is seen and what is answered."""

    def __init__(self, buffers: JobBuffers, replay: Callable[[int], str]) -> None:
        super().__init__(buffers, range(buffers.cache.seats), replay)
        buffers.job.observer = buffers.kernel(note_move_kernel)
        self._encoder = Encoder(buffers.lineup, buffers.on_compile)
        self._steps: list[dict[str, NDArray[Any]]] = []

    def resume(self, which: Column, moves: Column, observers: Iterable[Kernel] = ()) -> None:
        before, places = self.rows[which], np.arange(len(which))
        observations, masks = self._encoder.observe(before, places)
        step: dict[str, NDArray[Any]] = {
            "game": which + self.number_of(0),
            "seat": self.column("seat")[which],
            "player": self.deciders_in(which),
            "observation": observations,
            "mask": np.packbits(masks, axis=1),
        }
        super().resume(which, moves, observers)
        if which.size:
            step["action"] = self._encoder.actions(before, places, self.chosen[which])
            self._steps.append(step)

    def columns(self) -> dict[str, NDArray[Any]]:
        """Game by game, in the order of play. The masks are packed, eight actions to a byte."""
        if not self._steps:
            return {}
        joined = {name: np.concatenate([s[name] for s in self._steps]) for name in self._steps[0]}
        order = np.argsort(joined["game"], kind="stable")
        return {name: column[order] for name, column in joined.items()}
