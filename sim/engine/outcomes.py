"""How each game ended: written by the engine, and read as numpy columns."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.structs import Layout, PerSeat, Struct
from vandsim.sim.engine.lane import Lane
from vandsim.sim.engine.seating import entry

SHARE = 2520
"""One whole win or last place. Any number of players up to ten can split it exactly."""
LUCK_SHARE = SHARE << 10
"""One whole win, in finer parts."""
SHARES = (0, *(SHARE // level for level in range(1, 11)))
Column = NDArray[np.int64]
Number = TypeVar("Number", int, Column)


class Outcome(Struct):
    """One game. The last three fields go by player of the line-up, not by seat."""

    turns: int
    finished: int
    first_counter: int
    second_counter: int
    """The game's `Mechanics.counters`."""
    players: int
    starter: int
    luck: int
    """How much player 0 gained by cards turned blind, out of `LUCK_SHARE`, if that was judged."""
    score: PerSeat
    ahead: PerSeat
    """How many did better."""
    level: PerSeat
    """How many did equally well, the player included."""


def record(outcome: Outcome, game: Lane) -> None:
    """Everything but the counters, whose fields each game names."""
    outcome.turns, outcome.finished = game.turns, game.finished
    outcome.players, outcome.starter = game.players, game.starter
    for seat in range(game.seats):
        ahead = level = 0
        for other in range(game.seats):
            ahead += game.standing[other] < game.standing[seat]
            level += game.standing[other] == game.standing[seat]
        player = entry(game.players, seat)
        outcome.score[player] = game.score[seat]
        outcome.ahead[player], outcome.level[player] = ahead, level


def share_of(outcome: Outcome, player: int) -> int:
    """The player's part in each of the places that they tie for."""
    return SHARES[outcome.level[player]] * outcome.finished


def win_of(outcome: Outcome, player: int) -> int:
    return share_of(outcome, player) * (outcome.ahead[player] == 0)


def luck_of(luck: Number) -> Number:
    """An outcome's `luck`, to the nearest part of `SHARE`."""
    parts = LUCK_SHARE // SHARE
    return (luck + parts // 2) // parts


def last_of(outcome: Outcome, player: int) -> int:
    is_last = outcome.ahead[player] + outcome.level[player] == outcome.seats
    return share_of(outcome, player) * is_last


@dataclass(frozen=True)
class Outcomes:
    """The games of some consecutive deals: `copies` in a row for each."""

    layout: Layout[Outcome]
    rows: Column
    deals: range
    copies: int

    def column(self, field: str, player: int = 0) -> Column:
        """One of `Outcome`'s fields for every game."""
        return self.rows[:, self.layout.fields[field][1] + player]

    def column_of(self, field: str, players: Column) -> Column:
        """One of the fields that go by player, for another player in each game."""
        return self.rows[np.arange(len(self.rows)), self.layout.fields[field][1] + players]

    def players_in(self, seat: int) -> Column:
        return self.column("players") >> 4 * seat & 15

    def by_deal(self, values: Column) -> Column:
        return values.reshape(len(self.deals), self.copies)

    def wins(self, player: int) -> Column:
        """Each game's `win_of`."""
        return self._shares(player, self.column("ahead", player) == 0)

    def lasts(self, player: int) -> Column:
        """Each game's `last_of`."""
        beaten_or_level = self.column("ahead", player) + self.column("level", player)
        return self._shares(player, beaten_or_level == self.layout.seats)

    def luck(self) -> Column:
        """Player 0's in each game, out of `SHARE`. Its mean is 0, and it is 0 unless judged."""
        return luck_of(self.column("luck"))

    def _shares(self, player: int, placed: NDArray[np.bool_]) -> Column:
        shares: Column = np.array(SHARES)[self.column("level", player)]
        return shares * placed * self.column("finished")
