"""Calling the `decide` strategies of a line-up, and checking what they answer.

An answer is left in its game's `move`. The engine then asks the player as it asks any other, and
the player's compiled part hands that move back.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.compiler.structs import struct_at
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.encoding import Encoder
from vandsim.sim.engine.faults import describe_error
from vandsim.sim.engine.job import StoppedError
from vandsim.sim.engine.lane import FIRST_SCALAR_PHASE, NO_MOVE
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.engine.step_kernels import row_layout
from vandsim.sim.players.batched import BatchedSource
from vandsim.sim.players.player import Player
from vandsim.sim.text.errors import InputError, StrategyError

Blame = Callable[[int, str, str], StrategyError]
"""Makes the error for a row's index, a culprit and what it did."""


class BatchCaller:
    """It serves one job, whose `control` it shows a `decide` that never answers."""

    def __init__(self, buffers: JobBuffers) -> None:
        self._lineup = lineup = buffers.lineup
        self._control, self._layout = buffers.control, row_layout(lineup.cache.layouts)
        self._encoder = Encoder(lineup, buffers.on_compile)
        self._owners: list[tuple[BatchedSource, Player]] = []
        self._owner_of = np.full((lineup.cache.seats, FIRST_SCALAR_PHASE), -1)
        """By player and phase: an index into `_owners`, or -1 where compiled code decides."""
        for place in range(lineup.cache.seats):
            for decision in lineup.cache.mechanics.decisions:
                self._owner_of[place, decision.phase] = self._owner(
                    lineup.players[place], decision.name
                )

    def _owner(self, player: Player, decision: str) -> int:
        source = player.source_of(decision)
        if not isinstance(source, BatchedSource):
            return -1
        if not any(source is known for known, _ in self._owners):
            self._owners.append((source, player.borrowed.get(decision, player)))
        return next(index for index, (known, _) in enumerate(self._owners) if known is source)

    def prepare_moves(self, rows: Column, which: Column, blame: Blame) -> None:
        """Of the rows in `which`, have a move chosen at those where a `decide` is to move."""
        players, seat, phase, move = (
            rows[:, self._layout.fields[name][1]] for name in ("players", "seat", "phase", "move")
        )
        owners = self._owner_of[players[which] >> 4 * seat[which] & 15, phase[which]]
        for index, (source, player) in enumerate(self._owners):
            if (own := which[owners == index]).size:
                move[own] = self._ask(source, player, rows, own, blame)

    def _ask(
        self, source: BatchedSource, player: Player, rows: Column, which: Column, blame: Blame
    ) -> Column:
        encoder, culprit = self._encoder, f"The decide function of {player.label}"
        arrays: list[Any] = [*encoder.observe(rows, which)]
        arrays += [encoder.randoms(rows, which)] if source.takes_randoms else []
        stuck = f"never answered for {len(which):,} games. If it is slow, raise VANDSIM_PATIENCE"
        with source.lock:
            if self._control.stopped:
                raise StoppedError
            decide = source.load()
            if not player.debug:
                self._control.explain_stall = lambda: blame(int(which[0]), culprit, stuck)
            try:
                answer = decide(*arrays)
            except (Exception, SystemExit) as error:
                place = 0 if player.debug else _first_failing(decide, arrays)
                deed = describe_error(error, "", within=source.file_names)
                raise blame(int(which[place]), culprit, deed) from error
            finally:
                self._control.explain_stall = None
        try:
            moves = encoder.moves(rows, which, answer)
        except InputError as error:
            raise blame(int(which[0]), culprit, f"returned {error}") from None
        for place in np.flatnonzero(moves == NO_MOVE)[:1]:
            table = struct_at(self._layout, address_of_array(rows[which[place]]), 0)
            view = self._lineup.cache.mechanics.view(table, self._lineup.rules)
            refusal = encoder.refusal(view, np.asarray(answer)[place])
            raise blame(int(which[place]), culprit, f"chose {refusal}")
        return moves


def _first_failing(decide: Callable[..., Any], arrays: list[Any]) -> int:
    """The first row that makes `decide` raise an exception, found by halving a batch that does."""
    low, high = 0, len(arrays[0])
    while high - low > 1:
        middle = (low + high) // 2
        try:
            decide(*(array[low:middle] for array in arrays))
        except (Exception, SystemExit):
            high = middle
        else:
            low = middle
    return low
