"""vandsim as a contestant, and the row that compares two contestants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import vandsim
from benchmarking.sampling import Speed, rate, ratios
from benchmarking.table import Row, at_least
from vandsim.reports.layout.wording import roughly
from vandsim.sim.games.registry import Game, all_games

SEED = 1
TABLE_SIZES = (2, 4)


@dataclass(frozen=True)
class Simulate:
    """A call of the public `simulate`. By default the reference strategy is in every seat."""

    game: str
    players: int
    strategies: tuple[str, ...] = ()
    rules: str = "standard"
    rule_code: str | None = None
    fixed_seats: bool = False
    threads: int | None = 1
    scheduler: str | None = None

    def __call__(self, games: int) -> Speed:
        found: dict[str, Any] = vandsim.simulate(**vars(self), games=games, seed=SEED).to_json()
        speed, turns = found["timing"]["games_per_second"], found["mean_turns"]
        draws = found["events"].get("draws", {"value": 0})["value"]
        return Speed(speed, speed * turns, speed * (turns + draws))


def tables() -> Iterator[tuple[Game, int, str]]:
    """Each game and table size that is measured, with its name."""
    for game in all_games():
        for players in TABLE_SIZES:
            yield game, players, f"{game.title}, {players} players"


def compared(
    measure: str,
    speeds: Sequence[Speed],
    others: Sequence[Speed],
    least: float | None = None,
    *,
    unit: str = "games",
    instead: str = "",
) -> Row:
    rounds = ratios(speeds, others, unit)
    times = median(rounds)
    result = f"{times:.2f}× ({roughly(rate(speeds, unit))} {unit}/s)"
    return Row(measure, result, at_least(times, least), instead, rounds)
