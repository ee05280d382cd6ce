"""What `vandsim.run` returns."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.matches import PlayedMatch
from vandsim.reports.notable import notable_replays, unfinished_warnings
from vandsim.reports.result import Result
from vandsim.reports.run import tables
from vandsim.reports.run.tables import Simulated
from vandsim.reports.simulate.verdict import verdict
from vandsim.reports.tables import Table
from vandsim.reports.tally import Tally
from vandsim.reports.wording import NUMBER, PERCENT, POINTS
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.spelling import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_CHARTED = 60
"""Rows in one chart."""
MOST_RULE_SHEETS = 4


class BatchResult(Result, kind="run"):
    """The simulations of a batch file."""

    @cached_property
    def simulations(self) -> list[Simulated]:
        """In the file's order. An interrupted run lacks those that it had not begun."""
        found = []
        for index, each in enumerate(
            self.record.settings["simulations"][: len(self.record.counts)]
        ):
            tally = Tally(self.record.counts[str(index)], each["strategies"], each["fixed_seats"])
            rules = self.game.rulebook.resolve(each["rules"], players=len(tally.strategies))
            found.append(
                Simulated(each["name"], each["rules_label"], each["line_up"], rules, tally)
            )
        return found

    @property
    def combined(self) -> "pd.DataFrame":
        """A row for each player of each simulation."""
        return self.tables["combined"]

    @property
    def games(self) -> int:
        """Of all the simulations together."""
        return sum(each.tally.games for each in self.simulations)

    def plot_lengths(self) -> "Figure":
        return self.plot("lengths")

    def plot_starters(self) -> "Figure":
        return self.plot("starters")

    def plot_win_rates(self) -> "Figure":
        return self.plot("win_rates")

    @property
    def headline(self) -> str:
        if len(self.simulations) == 1:
            return verdict(self.simulations[0].tally)
        turns = {each.name: each.tally.mean("turns").value for each in self.simulations}
        shortest, *_, longest = sorted(turns, key=turns.__getitem__)
        return (
            f"In {len(turns)} simulations, a game took on average from {NUMBER(turns[shortest])} "
            f"turns ({shortest}) to {NUMBER(turns[longest])} ({longest})."
        )

    @property
    def setting(self) -> str:
        """Says what all the simulations have in common, since their names leave that out."""
        rows = [
            (f"rules {each.rules_label}", f"{each.rules.players} players", each.line_up)
            for each in self.simulations
        ]
        common = [column[0] for column in zip(*rows, strict=True) if len(set(column)) == 1]
        planned = len(self.record.settings["simulations"])
        begun = f"{len(rows)} of " * (len(rows) < planned) + counted(planned, "simulation")
        return f"{', '.join([self.game.title, *common])}: {counted(self.games, 'game')} in {begun}"

    @property
    def _tallies(self) -> dict[str, Tally]:
        return {each.name: each.tally for each in self.simulations}

    def describe_json(self) -> dict[str, Any]:
        return {
            "simulations": [
                {"name": each.name, "rules": each.rules.to_json(), "headline": verdict(each.tally)}
                | each.tally.to_json(self.game.events)
                for each in self.simulations
            ]
        }

    def describe_warnings(self) -> list[str]:
        return unfinished_warnings(self._tallies)

    def describe_tables(self) -> list[Table]:
        return [
            tables.simulations_table(self.simulations),
            tables.win_rates_table(self.simulations),
            tables.rules_table(self.simulations),
            tables.combined_table(self.simulations, self.game),
        ]

    def describe_rules(self) -> dict[str, RuleSet]:
        sheets = {
            f"The rules: {each.rules_label}, for {each.rules.players} players": each.rules
            for each in self.simulations
        }
        if len(sheets) <= MOST_RULE_SHEETS:
            return sheets
        standard = self.game.rulebook.resolve(players=self.record.players)
        return {f"The standard rules, for {standard.players} players": standard}

    def describe_matches(self) -> dict[str, PlayedMatch]:
        stored = {each["label"]: each for each in self.record.strategies}
        return {
            name: PlayedMatch(
                rules,
                [stored[s] for s in tally.strategies],
                self.seed,
                tally.fixed_seats,
                tally.games,
            )
            for name, _, _, rules, tally in self.simulations
        }

    def describe_commands(self) -> dict[str, list[str]]:
        return notable_replays(self, self._tallies)

    def describe_charts(self) -> list[Chart]:
        def caption(rows: int) -> str:
            cut = f" The first {MOST_CHARTED} rows of {rows} are shown." * (rows > MOST_CHARTED)
            return f"Lines are 95% intervals. In a long run they are narrower than the dots.{cut}"

        each = caption(len(self.simulations))
        charts = [
            Chart("lengths", "How long a game takes", self._draw_lengths, each),
            Chart(
                "starters",
                "What it is worth to start",
                self._draw_starters,
                f"{each} A strategy can affect who starts.",
            ),
        ]
        if rows := sum(len(simulated.win_rates) for simulated in self.simulations):
            charts.append(Chart("win_rates", "Who wins", self._draw_win_rates, caption(rows)))
        return charts

    def _draw_lengths(self) -> "Figure":
        from vandsim.reports.charts.forest import Panel, forest_plot

        shown = self.simulations[:MOST_CHARTED]
        panel = Panel("Mean length (turns)", NUMBER, [e.tally.mean("turns") for e in shown], 0)
        return forest_plot([each.name for each in shown], panel)

    def _draw_starters(self) -> "Figure":
        from vandsim.reports.charts.forest import Panel, forest_plot

        shown = self.simulations[:MOST_CHARTED]
        edges = [e.tally.rate("starter_wins").scaled(1, plus=-e.tally.even_share) for e in shown]
        panel = Panel("Starter's wins above the average seat's (points)", POINTS, edges, 0)
        return forest_plot([each.name for each in shown], panel)

    def _draw_win_rates(self) -> "Figure":
        from vandsim.reports.charts.forest import Panel, forest_plot

        rows = [(e.name, *pair) for e in self.simulations for pair in e.win_rates.items()]
        names, strategies, rates = zip(*rows[:MOST_CHARTED], strict=True)
        labels = [f"{strategy} ({name})" for name, strategy in zip(names, strategies, strict=True)]
        panel = Panel("Games won by one seat (% of all)", PERCENT, rates, 0)
        return forest_plot(labels, panel, colours=[self.colour(each) for each in strategies])
