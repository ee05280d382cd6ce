"""What a simulation counts under each aim."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from vandsim.sim.engine.outcomes import SHARE, Column, Outcomes
from vandsim.sim.engine.tally import Tallied, add_moments, tally
from vandsim.sim.options.aims import NOT_LAST, WIN


class Measure(NamedTuple):
    """The places that an aim is judged by."""

    name: str
    """In `Counts`, also after "seat_", "starter_" and "strategy_"."""
    sign: int
    """1 if more of them is better, and -1 if fewer is."""


MEASURES = {WIN: Measure("wins", 1), NOT_LAST: Measure("lasts", -1)}


def tally_for(aim: str, game: str, outcomes: Outcomes) -> Tallied:
    """The engine's tally. For `NOT_LAST` it also has "seat_lasts" and "starter_lasts"."""
    tallied = tally(game, outcomes)
    if aim == NOT_LAST:
        for name, rows in _lasts_by_seat(outcomes).items():
            tallied.by_deal[name] = rows
            add_moments(tallied.counts, name, rows)
    return tallied


def _lasts_by_seat(outcomes: Outcomes) -> dict[str, Column]:
    seats, games = outcomes.layout.seats, len(outcomes.rows)
    by_player = np.concatenate([outcomes.lasts(player) for player in range(seats)])
    numbers, players = np.arange(games), outcomes.column("players").copy()
    places = [*range(seats), outcomes.column("starter")]
    by_game = np.stack([by_player[(players >> 4 * seat & 15) * games + numbers] for seat in places])
    by_deal = sum(by_game[:, copy :: outcomes.copies] for copy in range(outcomes.copies))
    return {"seat_lasts": np.asarray(by_deal)[:-1], "starter_lasts": np.asarray(by_deal)[-1:]}


def placings(outcomes: Outcomes, measure: str, player: int) -> Column:
    """A player's "wins" or "lasts" on each deal."""
    shares = outcomes.wins(player) if measure == "wins" else outcomes.lasts(player)
    totals: Column = outcomes.by_deal(shares).sum(axis=1)
    return totals


def aim_shares(outcomes: Outcomes, aim: str) -> Column:
    """For each game, player 0's part of `SHARE`. An unfinished game has no winner and no last."""
    return outcomes.wins(0) if aim == WIN else SHARE - outcomes.lasts(0)


def teams(labels: Sequence[str]) -> dict[str, list[int]]:
    """The players that each strategy has."""
    return {label: [i for i, each in enumerate(labels) if each == label] for label in labels}


def aim_identity(aim: str) -> dict[str, Any]:
    """What an aim adds to the identity of a task, which counts wins unless it says otherwise."""
    return {} if aim == WIN else {"aim": aim}
