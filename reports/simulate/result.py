"""What `vandsim.simulate` returns."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.matches import PlayedMatch
from vandsim.reports.result import Result
from vandsim.reports.simulate import tables
from vandsim.reports.simulate.verdict import verdict
from vandsim.reports.tables import Table
from vandsim.reports.tally import Tally
from vandsim.reports.wording import PERCENT, ordinal
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.text.commands import flags
from vandsim.sim.text.spelling import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

WON = "Games won (% of all)"


class SimulationResult(Result, kind="simulate"):
    """How some strategies fared against each other under one set of rules."""

    @cached_property
    def tally(self) -> Tally:
        labels = [strategy["label"] for strategy in self.record.strategies]
        return Tally(self.record.counts["games"], labels, self.record.settings["fixed_seats"])

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def unfinished(self) -> int:
        return self.tally.unfinished

    @property
    def mean_turns(self) -> float:
        return self.tally.mean("turns").value

    @property
    def players(self) -> "pd.DataFrame":
        """Each player's win rate, last-place rate and mean score, in the order given."""
        return self.tables["players"]

    @property
    def seats(self) -> "pd.DataFrame":
        """Each seat's win rate, whoever sat in it."""
        return self.tables["seats"]

    @property
    def places(self) -> "pd.DataFrame":
        """The share of the games in which each player took each place."""
        return self.tables["places"]

    @property
    def scores(self) -> "pd.DataFrame":
        """How many finished games each player ended with each score."""
        return self.tables["scores"]

    @property
    def lengths(self) -> "pd.DataFrame":
        """How many games took each number of turns."""
        return self.tables["lengths"]

    def plot_win_rates(self) -> "Figure":
        return self.plot("win_rates")

    def plot_scores(self) -> "Figure":
        return self.plot("scores")

    def plot_places(self) -> "Figure":
        return self.plot("places")

    def plot_lengths(self) -> "Figure":
        return self.plot("lengths")

    def plot_seats(self) -> "Figure":
        return self.plot("seats")

    @property
    def headline(self) -> str:
        return verdict(self.tally)

    @property
    def setting(self) -> str:
        seats = "fixed seats" if self.tally.fixed_seats else "seats rotated"
        return f"{super().setting}: {counted(self.games, 'game')}, {seats}"

    def describe_json(self) -> dict[str, Any]:
        return self.tally.to_json(self.game.events)

    def describe_warnings(self) -> list[str]:
        return self.tally.warnings()

    def describe_tables(self) -> list[Table]:
        return [
            tables.players_table(self.tally, self.game),
            tables.seats_table(self.tally),
            tables.summary_table(self.tally, self.game),
            tables.places_table(self.tally),
            tables.scores_table(self.tally),
            tables.lengths_table(self.tally),
        ]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        strategies, fixed_seats = self.record.strategies, self.tally.fixed_seats
        return {"games": PlayedMatch(self.rules, strategies, self.seed, fixed_seats, self.games)}

    def describe_commands(self) -> dict[str, list[str]]:
        run = [self.record.game, *self.tally.strategies, *rule_flags(self.rules)]
        run += flags({"fixed_seats": self.tally.fixed_seats, "seed": self.seed})
        return self.replays(self.tally.notable_games(), run)

    def describe_charts(self) -> list[Chart]:
        bars = "Lines are 95% intervals. In a long run they are narrower than the dots."
        charts = [
            Chart("win_rates", "Who wins", self._draw_win_rates, bars),
            Chart("scores", "Scores at the end", self._draw_scores, "Finished games only."),
            Chart("places", "Finishing places", self._draw_places, "Tied places are shared."),
            Chart("lengths", "How long a game takes", self._draw_lengths, "Unfinished games too."),
            Chart("seats", "Advantage by seat", self._draw_seats),
        ]
        return [c for c in charts if c.name != "scores" or self.unfinished < self.games]

    def _draw_win_rates(self) -> "Figure":
        from vandsim.reports.charts.forest import Panel, forest_plot

        panel = Panel(WON, PERCENT, self.tally.rates("wins"), self.tally.fair_share, "fair share")
        colours = [self.colour(strategy) for strategy in self.tally.strategies]
        return forest_plot(self.tally.names, panel, colours=colours)

    def _draw_seats(self) -> "Figure":
        from vandsim.reports.charts.forest import Panel, forest_plot

        rates = [*self.tally.rates("seat_wins"), self.tally.rate("starter_wins")]
        labels = [*(f"Seat {number}" for number in range(len(rates) - 1)), "Whoever starts"]
        return forest_plot(labels, Panel(WON, PERCENT, rates, self.tally.even_share, "average"))

    def _draw_scores(self) -> "Figure":
        from vandsim.reports.charts.distributions import Series, distribution_plot

        pooled: dict[str, Counter[int]] = {}
        for player, strategy in enumerate(self.tally.strategies):
            pooled.setdefault(strategy, Counter()).update(self.tally.scores(player))
        series = [Series(name, scores, self.colour(name)) for name, scores in pooled.items()]
        return distribution_plot(series, f"Score ({self.game.score_unit})")

    def _draw_places(self) -> "Figure":
        from vandsim.reports.charts.heat_map import heat_map

        names = self.tally.names
        places = [ordinal(place) for place in range(1, len(names) + 1)]
        label = "Place (% of all games)"
        return heat_map(names, places, self.tally.places, PERCENT, column_label=label)

    def _draw_lengths(self) -> "Figure":
        from vandsim.reports.charts.distributions import Series, distribution_plot

        return distribution_plot([Series("Games", self.tally.lengths)], "Length (turns)")
