"""What the two environments share: seeded games that are stepped by actions, and their rewards."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vandsim.api._inputs import read_seed
from vandsim.api._run import FRESH_SEEDS, current_listener
from vandsim.api.game import under_watchdog
from vandsim.sim.engine.encoding import Encoder, Masks, Observations
from vandsim.sim.engine.lane import NO_MOVE, OVER
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE, Column, Outcomes
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.text.errors import InputError


class EnvTables:
    """`count` tables of `match`, at which the players in `outside` are moved by actions.

    They deal the games of a run in order: 0, 1, 2 and so on, counting from the last seeding.
    """

    def __init__(self, match: Match, count: int, outside: Iterable[int]) -> None:
        self._match, self._outside = match, list(outside)
        self.every = np.arange(count)
        self._start(secrets.randbelow(FRESH_SEEDS))
        self.encoder = Encoder(match.lineup(), current_listener().compiling)
        self._is_dealt = False

    def _start(self, seed: int) -> None:
        match, self._next_game = replace(self._match, seed=seed), 0
        self.tables = Tables(match, len(self.every), self._outside, current_listener().compiling)

    def reset(self, seed: int | None) -> None:
        if seed is not None:
            self._start(read_seed(int(seed) if isinstance(seed, np.integer) else seed))
        self.deal(self.every)
        self._is_dealt = True

    def deal(self, which: Column) -> None:
        first, self._next_game = self._next_game, self._next_game + len(which)
        self._advance(self.tables.deal, np.arange(first, self._next_game), which)

    def act(self, actions: ArrayLike) -> None:
        """Take an action at every table, or at none if any of them is not legal."""
        self.check_dealt()
        try:
            moves = self.encoder.moves(self.tables.rows, self.every, actions)
        except InputError as error:
            raise InputError(f"step was given {error}.") from None
        for index in np.flatnonzero(moves == NO_MOVE)[:1]:
            refusal = self.encoder.refusal(self.tables.view(int(index)), np.asarray(actions)[index])
            where = f"In environment {index}, you" if len(moves) > 1 else "You"
            raise InputError(f"{where} chose {refusal}.")
        self._advance(self.tables.apply, moves, self.every)

    def _advance(self, step: Callable[..., object], words: Column, which: Column) -> None:
        under_watchdog(self.tables, lambda: step(words, which))

    def check_dealt(self) -> None:
        if not self._is_dealt:
            raise InputError("No game has been dealt yet. Call reset first.")

    def observe(self, which: Column) -> tuple[Observations, Masks]:
        """From the seat that is to move at each of these tables."""
        self.check_dealt()
        return self.encoder.observe(self.tables.rows, which)

    def observe_idle(self, which: Column, seats: ArrayLike) -> Observations:
        """From seats that are not being asked: during another's turn, or after the game."""
        rows, fields = self.tables.rows[which], self.tables.cache.layouts.tables.fields
        rows[:, fields["seat"][1]], rows[:, fields["phase"][1]] = seats, OVER
        return self.encoder.observe(rows, np.arange(len(rows)))[0]

    def results(self, which: Column, player: int) -> tuple[NDArray[np.float64], Masks]:
        """For games that are over: the player's rewards, and whether the rules ended each game.

        A win is 1, and the losers share -1. A game that is stopped at its turn limit gives 0.
        """
        every = self.tables.outcomes
        outcomes, seats = Outcomes(every.layout, every.rows[which], range(0), 1), every.layout.seats
        is_finished = outcomes.column("finished") == 1
        rewards = (seats * outcomes.wins(player) / SHARE - 1) / (seats - 1)
        return np.where(is_finished, rewards, 0.0), is_finished
