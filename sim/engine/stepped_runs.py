"""Playing a run's games on `Tables`, so that Python sees the decisions in large batches."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.engine.encoding import Encoder
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.engine.stepping import ASK, Observer, Tables

MOST_TABLES = 2048
"""Games in play at once, and so the most rows that `decide` is given."""
WORTHWHILE_GAMES = 4 * MOST_TABLES
"""With fewer, most calls are made for the last few long games."""


class MoveLog:
    """The decisions of some games: arrays by name, with a row for each decision."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._steps: list[dict[str, NDArray[Any]]] = []

    def ask(self, tables: Tables, which: Column) -> None:
        """As `Tables.ask`, noting the answers."""
        before, places = tables.rows[which], np.arange(len(which))
        observations, masks = self._encoder.observe(before, places)
        step: dict[str, NDArray[Any]] = {
            "game": tables.numbers[which],
            "seat": tables.column("seat")[which],
            "player": tables.deciders[which],
            "observation": observations,
            "mask": np.packbits(masks, axis=1),
        }
        moves = tables.apply(np.full(len(which), ASK), which)
        self._steps.append(step | {"action": self._encoder.actions(before, places, moves)})

    def columns(self) -> dict[str, NDArray[Any]]:
        """Game by game, in the order of play. The masks are packed, eight actions to a byte."""
        if not self._steps:
            return {}
        joined = {name: np.concatenate([s[name] for s in self._steps]) for name in self._steps[0]}
        order = np.argsort(joined["game"], kind="stable")
        return {name: column[order] for name, column in joined.items()}


def play_through(
    tables: Tables,
    games: range,
    first_moves: Sequence[int] = (),
    observer: Observer | None = None,
    log: MoveLog | None = None,
) -> Column:
    """Play these games, each strategy deciding for itself, and return their outcomes' rows.

    A table that has finished takes the next game. `first_moves` are those of a `Start`, and need
    player 0 to be among those that `tables` stops for.
    """
    outcomes = np.empty((len(games), tables.outcomes.rows.shape[1]), np.int64)
    playing, free = np.arange(0), np.arange(len(tables.rows))
    is_forced = np.zeros(len(free), np.bool_)
    waiting = games
    while waiting or playing.size:
        if waiting and free.size:
            free, numbers, waiting = (
                free[: len(waiting)],
                waiting[: len(free)],
                waiting[len(free) :],
            )
            tables.deal(np.arange(numbers.start, numbers.stop), free, observer)
            playing, is_forced[free] = np.concatenate([playing, free]), len(first_moves) > 0
        elif len(first_moves) and (is_due := is_forced & (tables.deciders == 0))[playing].any():
            due = playing[is_due[playing]]
            moves = np.asarray(first_moves)[tables.numbers[due] % len(first_moves)]
            tables.apply(moves, due, observer)
            is_forced[due] = False
        elif log:
            log.ask(tables, playing)
        else:
            tables.ask(playing, observer)
        is_over = tables.over[playing]
        playing, free = playing[~is_over], playing[is_over]
        outcomes[tables.numbers[free] - games.start] = tables.outcomes.rows[free]
    return outcomes
