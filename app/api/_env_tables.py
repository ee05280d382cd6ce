"""What the two environments share: seeded games that are stepped by actions, and their rewards."""

import copy
import secrets
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vandsim.api._inputs import read_seed
from vandsim.api._run import FRESH_SEEDS, current_listener
from vandsim.api.game import under_watchdog
from vandsim.sim.engine.encoding import Encoder, Masks, Observations
from vandsim.sim.engine.lane import NO_MOVE
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.text.errors import InputError


class EnvTables:
    """`count` tables of `match`, at which the players in `outside` are moved by actions.

    They deal the games of a run in order: 0, 1, 2 and so on, counting from the last seeding.
    """

    def __init__(self, match: Match, count: int, outside: Iterable[int]) -> None:
        self.tables = Tables(match, count, outside, current_listener().compiling)
        self.tables.reseed(secrets.randbelow(FRESH_SEEDS))
        self.encoder = Encoder(match.lineup(), current_listener().compiling)
        self.every, self._next_game, self._is_dealt = np.arange(count), 0, False

    def __deepcopy__(self, memo: object) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), tables=copy.deepcopy(self.tables))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"encoder": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, encoder=Encoder(state["tables"].match.lineup()))

    def reseed(self, seed: int) -> None:
        self.tables.reseed(read_seed(int(seed) if isinstance(seed, np.integer) else seed))
        self._next_game = 0

    def deal(self, which: Column) -> None:
        first, self._next_game = self._next_game, self._next_game + len(which)
        numbers = np.arange(first, self._next_game)
        under_watchdog(self.tables, lambda: self.tables.deal(numbers, which))
        self._is_dealt = True

    def moves(self, actions: ArrayLike, which: Column) -> Column:
        """The moves at these tables, given an action for every table.

        Raises:
            InputError: One of them is not legal.
        """
        self.check_dealt()
        try:
            moves = self.encoder.moves(self.tables.rows, self.every, actions)[which]
        except InputError as error:
            raise InputError(f"step was given {error}.") from None
        if moves.min(initial=0) == NO_MOVE:
            index = int(which[np.argmax(moves == NO_MOVE)])
            refusal = self.encoder.refusal(self.tables.view(index), np.asarray(actions)[index])
            where = f"In environment {index}, you" if len(self.every) > 1 else "You"
            raise InputError(f"{where} chose {refusal}.")
        return moves

    def make(self, moves: Column, which: Column) -> None:
        under_watchdog(self.tables, lambda: self.tables.advance(which, moves))

    def check_dealt(self) -> None:
        if not self._is_dealt:
            raise InputError("No game has been dealt yet. Call reset first.")

    def observe(self, which: Column) -> tuple[Observations, Masks]:
        """From the seat that is to move at each of these tables."""
        self.check_dealt()
        return self.encoder.observe(self.tables.rows, which)

    def observe_idle(self, which: Column, player: int) -> Observations:
        return self.encoder.observe_idle(self.tables.rows, which, player)

    def results(self, which: Column, player: int) -> tuple[NDArray[np.float64], Masks]:
        """For games that are over: the player's rewards, and whether the rules ended each game.

        A win is 1, and the losers share -1. A game that is stopped at its turn limit gives 0.
        """
        finished, ahead, level = (
            self.tables.outcomes.column(*field)[which]
            for field in (("finished", 0), ("ahead", player), ("level", player))
        )
        seats = self.tables.cache.seats
        rewards = (seats * (ahead == 0) / level - 1) / (seats - 1)
        return np.where(finished, rewards, 0.0), finished == 1
