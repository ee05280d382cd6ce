"""What `vandsim.run` returns."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.reports.charts import Chart
from vandsim.reports.notable import notable_replays, unfinished_warnings
from vandsim.reports.result import PlayedMatch, Result
from vandsim.reports.simulate import verdict
from vandsim.reports.statistics.intervals import Estimate, average, quantile
from vandsim.reports.statistics.tally import Tally
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import COUNT, NUMBER, PERCENT, POINTS
from vandsim.sim.games.registry import Game
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.compare import teams
from vandsim.sim.text.spelling import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_CHARTED = 60
"""Rows in one chart."""
MOST_RULE_SHEETS = 4


class Simulated(NamedTuple):
    name: str
    rules_label: str
    line_up: str
    rules: RuleSet
    tally: Tally

    @property
    def win_rates(self) -> dict[str, Estimate]:
        """By strategy, for one of its players. Empty where one strategy has every seat."""
        rates, seated = self.tally.rates("wins"), teams(self.tally.strategies)
        by_strategy = {name: average([rates[i] for i in team]) for name, team in seated.items()}
        return by_strategy if len(seated) > 1 else {}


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
            simulations_table(self.simulations),
            win_rates_table(self.simulations),
            rules_table(self.simulations),
            combined_table(self.simulations, self.game),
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


SIMULATION = Column("simulation", "Simulation")


def simulations_table(simulations: Sequence[Simulated]) -> Table:
    same_size = len({each.tally.games for each in simulations}) == 1
    columns = [
        SIMULATION,
        Column("games", None if same_size else "Games", COUNT),
        Column("mean_turns", "Mean turns", NUMBER),
        Column("starter_win_rate", "Starter wins", PERCENT),
        Column("unfinished", "Unfinished", COUNT),
    ]
    rows = [
        [name, tally.games, tally.mean("turns"), tally.rate("starter_wins"), tally.unfinished]
        for name, *_, tally in simulations
    ]
    return Table("simulations", "Simulations", columns, rows, "In brackets are 95% intervals.")


def win_rates_table(simulations: Sequence[Simulated]) -> Table:
    columns = [SIMULATION, Column("strategy", "Strategy"), Column("win_rate", "Wins", PERCENT)]
    columns.append(Column("fair_share", "Fair share", PERCENT))
    rows = [
        [each.name, strategy, rate, each.tally.fair_share]
        for each in simulations
        for strategy, rate in each.win_rates.items()
    ]
    caption = "A strategy with several seats is shown by their average."
    return Table("win_rates", "Who wins", columns, rows, caption, bool(rows), bool(rows))


def combined_table(simulations: Sequence[Simulated], game: Game) -> Table:
    """Everything in one table, with a row for each player of each simulation."""
    texts = ("simulation", "rules", "line_up", "strategy")
    rows = [
        _combined_row(each, player, game)
        for each in simulations
        for player in range(each.rules.players)
    ]
    columns = [Column(key, None, None if key in texts else NUMBER) for key in rows[0]]
    cells = [list(row.values()) for row in rows]
    return Table("combined", "Combined", columns, cells, in_terminal=False, in_report=False)


def _combined_row(simulated: Simulated, player: int, game: Game) -> dict[str, object]:
    tally = simulated.tally
    return {
        "simulation": simulated.name,
        "rules": simulated.rules_label,
        "players": simulated.rules.players,
        "line_up": simulated.line_up,
        "player": player,
        "strategy": tally.strategies[player],
        "win_rate": tally.rate("wins", player),
        "last_rate": tally.rate("lasts", player),
        "mean_score": tally.mean_scores[player],
        "games": tally.games,
        "unfinished": tally.unfinished,
        "mean_turns": tally.mean("turns"),
        "median_turns": quantile(tally.lengths, 50),
        "p95_turns": quantile(tally.lengths, 95),
        "starter_win_rate": tally.rate("starter_wins"),
        **{f"mean_{event}": tally.mean("events", index) for index, event in enumerate(game.events)},
    }


def rules_table(simulations: Sequence[Simulated]) -> Table:
    columns = [Column("rules", "Rules"), Column("option", "Option"), Column("rule", "The rule")]
    rows = dict.fromkeys(
        (each.rules_label, f"{option}={text}", each.rules.sentence(option) or None)
        for each in simulations
        for option, text in each.rules.differences().items()
    )
    title = "Where the rules are not standard"
    return Table("rules", title, columns, list(rows), in_terminal=False, in_report=bool(rows))
