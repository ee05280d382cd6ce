"""The estimates that the counts of one simulated table give."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.aims import WIN
from vandsim.sim.studies.measures import MEASURES, teams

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
    aim: str = WIN

    @property
    def measure(self) -> str:
        """The places that the aim is judged by: "wins" or "lasts"."""
        return MEASURES[self.aim].name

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
        """Each seat's share if none had an advantage, since unfinished games have no places."""
        return self.fair_share * (1 - self.unfinished_share)

    def rate(self, measure: str, index: int = 0) -> Estimate:
        """Of "wins" or "lasts", also after "seat_" or "starter_", as a share of all games."""
        scale = SHARE * self.games_per_deal
        return intervals.rate(Sample.of(self.counts, measure, index, scale=scale))

    def rates(self, measure: str) -> list[Estimate]:
        return [self.rate(measure, index) for index in range(len(self.strategies))]

    def team_rates(self, measure: str) -> dict[str, Estimate]:
        """Each strategy's rate, for one of its players."""
        rates = self.rates(measure)
        return {
            name: intervals.average([rates[i] for i in team]) for name, team in self.teams.items()
        }

    @property
    def strategy_rates(self) -> dict[str, Estimate]:
        """The same, by the aim."""
        return self.team_rates(self.measure)

    @property
    def ranked(self) -> list[str]:
        """The strategies, best first by the aim."""
        rates, sign = self.strategy_rates, MEASURES[self.aim].sign
        return sorted(rates, key=lambda name: -sign * rates[name].value)

    @property
    def starter_rate(self) -> Estimate:
        """By the aim."""
        return self.rate(f"starter_{self.measure}")

    @property
    def starter_edge(self) -> Estimate:
        return self.edge(self.starter_rate)

    def edge(self, rate: Estimate) -> Estimate:
        """How much better by the aim a seat with this rate does than the average one."""
        sign = MEASURES[self.aim].sign
        return rate.scaled(sign, plus=-sign * self.even_share)

    @property
    def seat_rates(self) -> list[Estimate]:
        """By the aim."""
        return self.rates(f"seat_{self.measure}")

    def mean(self, measure: str, index: int = 0) -> Estimate:
        """Of "turns" or "events", per game."""
        found = intervals.mean(Sample.of(self.counts, measure, index, scale=self.games_per_deal))
        return Estimate(found.value, max(found.low, 0), found.high)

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
            **keyed(mean_turns=self.mean("turns")),
            "median_turns": intervals.quantile(self.lengths, 50),
            "p95_turns": intervals.quantile(self.lengths, 95),
            "players": [
                {"strategy": name, **keyed(win_rate=wins, last_rate=lasts)} | {"mean_score": score}
                for name, (wins, lasts, score) in zip(self.strategies, players, strict=True)
            ],
            "seats": [self._rates_json("seat", seat) for seat in range(len(self.strategies))],
            "starter": self._rates_json("starter", 0),
            "events": {name: self.mean("events", i).to_json() for i, name in enumerate(events)},
            "longest_game": {"game": self.longest.game, "turns": self.longest.turns},
            "first_unfinished_game": self.first_unfinished,
        }

    def _rates_json(self, whose: str, index: int) -> dict[str, Any]:
        rates = keyed(win_rate=self.rate(f"{whose}_wins", index))
        if self.aim != WIN:
            rates |= keyed(last_rate=self.rate(f"{whose}_lasts", index))
        return rates


def keyed(**estimates: Estimate) -> dict[str, Any]:
    """As JSON has them: each value under its name, and its interval under that and "_ci"."""
    data: dict[str, Any] = {}
    for name, estimate in estimates.items():
        data |= {name: estimate.value, f"{name}_ci": estimate.ci}
    return data
