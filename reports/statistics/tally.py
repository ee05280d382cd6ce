"""The estimates that the counts of one simulated table give."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.studies.compare import teams

TOO_MANY_UNFINISHED = 0.01


class Longest(NamedTuple):
    turns: int
    game: int


@dataclass(frozen=True)
class Tally:
    counts: Counts
    strategies: list[str]
    """One for each player, in the order given."""
    fixed_seats: bool = False

    @property
    def games_per_deal(self) -> int:
        return 1 if self.fixed_seats else len(self.strategies)

    @property
    def games(self) -> int:
        return self.counts.deals * self.games_per_deal

    @property
    def unfinished(self) -> int:
        return int(self.counts.sums["unfinished"][0])

    @property
    def unfinished_share(self) -> float:
        return self.unfinished / self.games

    @property
    def teams(self) -> dict[str, list[int]]:
        """The players that each strategy has."""
        return teams(self.strategies)

    @property
    def fair_share(self) -> float:
        return 1 / len(self.strategies)

    @property
    def even_share(self) -> float:
        """What each seat would win if none had an advantage, since nobody wins unfinished games."""
        return self.fair_share * (1 - self.unfinished_share)

    @property
    def names(self) -> list[str]:
        """The strategies, with the player's number on those that play more than once."""
        return [
            f"{name} #{number}" if self.strategies.count(name) > 1 else name
            for number, name in enumerate(self.strategies)
        ]

    def rate(self, measure: str, index: int = 0) -> Estimate:
        """Of "wins", "lasts", "seat_wins" or "starter_wins", as a share of all games."""
        scale = SHARE * self.games_per_deal
        return intervals.rate(Sample.of(self.counts, measure, index, scale=scale))

    def rates(self, measure: str) -> list[Estimate]:
        return [self.rate(measure, index) for index in range(len(self.strategies))]

    @property
    def strategy_rates(self) -> dict[str, Estimate]:
        """Each strategy's win rate, for one of its players."""
        rates = self.rates("wins")
        return {
            name: intervals.average([rates[i] for i in team]) for name, team in self.teams.items()
        }

    def mean(self, measure: str, index: int = 0) -> Estimate:
        """Of "turns" or "events", per game."""
        found = intervals.mean(Sample.of(self.counts, measure, index, scale=self.games_per_deal))
        return Estimate(found.value, max(found.low, 0), found.high)

    @property
    def unfinished_rate(self) -> Estimate:
        return intervals.rate(Sample.of(self.counts, "unfinished", scale=self.games_per_deal))

    @property
    def mean_scores(self) -> list[float | None]:
        """Over the finished games, if there were any."""
        finished = self.games - self.unfinished
        return [total / finished if finished else None for total in self.counts.sums["scores"]]

    @property
    def places(self) -> list[list[float]]:
        """For each player, the share of all games in which they took each place."""
        return [[each / (SHARE * self.games) for each in row] for row in self.counts.sums["places"]]

    @property
    def lengths(self) -> dict[int, int]:
        return self.counts.histograms["turns"]

    def scores(self, *players: int) -> dict[int, int]:
        """How often these players, between them, ended a finished game with each score."""
        pooled: Counter[int] = Counter()
        for player in players:
            pooled.update(self.counts.histograms.get(f"score_{player}", {}))
        return dict(pooled)

    @property
    def longest(self) -> Longest:
        turns, minus_game = self.counts.peaks["longest"]
        return Longest(turns, -minus_game)

    @property
    def first_unfinished(self) -> int | None:
        first = self.counts.peaks.get("first_unfinished")
        return -first[0] if first else None

    def to_json(self, events: tuple[str, ...]) -> dict[str, Any]:
        players = zip(self.rates("wins"), self.rates("lasts"), self.mean_scores, strict=True)
        return {
            "games": self.games,
            "deals": self.counts.deals,
            "unfinished": self.unfinished,
            **_keyed("mean_turns", self.mean("turns")),
            "median_turns": intervals.quantile(self.lengths, 50),
            "p95_turns": intervals.quantile(self.lengths, 95),
            "players": [
                {"strategy": name, **_keyed("win_rate", wins), **_keyed("last_rate", lasts)}
                | {"mean_score": score}
                for name, (wins, lasts, score) in zip(self.strategies, players, strict=True)
            ],
            "seats": [_keyed("win_rate", wins) for wins in self.rates("seat_wins")],
            "starter": _keyed("win_rate", self.rate("starter_wins")),
            "events": {name: self.mean("events", i).to_json() for i, name in enumerate(events)},
            "longest_game": {"game": self.longest.game, "turns": self.longest.turns},
            "first_unfinished_game": self.first_unfinished,
        }


def _keyed(name: str, estimate: Estimate) -> dict[str, Any]:
    return {name: estimate.value, f"{name}_ci": estimate.ci}
