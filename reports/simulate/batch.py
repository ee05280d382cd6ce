"""What `vandsim.run` returns."""

import math
import re
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import strategy_names
from vandsim.reports.layout.report import Sheet
from vandsim.reports.layout.tables import Column, Table, data_table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    LINES,
    MARGINS,
    NUMBER,
    PERCENT,
    games_text,
    is_code,
    players_text,
    rules_in_words,
    sentences,
)
from vandsim.reports.runs.result import GameAt, PlayedMatch, Result
from vandsim.reports.simulate.notable import notable_among, unfinished_warnings_among
from vandsim.reports.simulate.verdicts import clear_winner, doubt, verdict
from vandsim.reports.statistics.intervals import Estimate, quantile
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.games.registry import Game
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import _, listed, ngettext

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_CHARTED = 20
"""Rows in one chart."""
MOST_RULE_SHEETS = 4


class Simulated(NamedTuple):
    name: str
    rules_label: str
    line_up: str
    rules: RuleSet
    tally: Tally

    @property
    def rules_title(self) -> str:
        """The user's own name for the rules, or else their name at the table."""
        label = self.rules_label
        return rules_in_words(self.rules) if is_code(label, self.rules) else label

    @property
    def title(self) -> str:
        """Its name, with everyday words for each of the parts that `run` may have given it."""
        words = {
            self.rules_label: self.rules_title,
            f"{self.rules.players} players": players_text(self.rules.players),
            self.line_up: self.line_up_title,
            "fixed seats": _("fixed seats"),
        }
        parts = "|".join(map(re.escape, words))
        return re.sub(
            rf"(?:^|(?<=, ))({parts})(?=, | \(\d+\)$|$)", lambda m: words[m[0]], self.name
        )

    @property
    def line_up_title(self) -> str:
        names = [each.kind for each in strategy_names(self.tally.strategies).values()]
        return _(" against ").join(names) if len(names) == 2 else listed(names)

    @property
    def rates(self) -> dict[str, Estimate]:
        """As `Tally.strategy_rates`, but empty where one strategy has every seat."""
        return self.tally.strategy_rates if len(self.tally.teams) > 1 else {}


class BatchResult(Result, kind="run"):
    """The simulations of a batch file."""

    @cached_property
    def simulations(self) -> list[Simulated]:
        """In the file's order. An interrupted run lacks those that it had not begun."""
        found = []
        for index, each in enumerate(
            self.record.settings["simulations"][: len(self.record.counts)]
        ):
            counts = self.record.counts[str(index)]
            tally = Tally(counts, each["strategies"], each["fixed_seats"], each["aim"])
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

    plot_lengths = plot_method("lengths")
    plot_starters = plot_method("starters")
    plot_win_rates = plot_method("win_rates")
    plot_last_rates = plot_method("last_rates")

    def describe_headline(self) -> str:
        if len(self.simulations) == 1:
            return verdict(self.simulations[0].tally)
        by_length = sorted(self.simulations, key=lambda each: each.tally.mean("turns").value)
        first, last = by_length[0], by_length[-1]
        least, most = first.tally.mean("turns"), last.tally.mean("turns")
        if least.high >= most.low:
            text = _("No simulation has clearly longer games: they take {low} to {high} turns.")
        else:
            text = _("Games take from {low} turns ({shortest}) to {high} ({longest}).")
        low, high = NUMBER.apart(least.value, most.value)
        names = {"shortest": first.title, "longest": last.title}
        return sentences(text.format(low=low, high=high, **names), self._on_winners())

    def _on_winners(self) -> str:
        """Names the strategy that has a clear lead in most simulations, if any has one."""
        winners = [clear_winner(each.tally) for each in self.simulations if each.rates]
        if not any(winners):
            return _("No strategy has a clear lead.") if winners else ""
        name = max(filter(None, winners), key=winners.count)
        text = _("{Player} clearly does best in {led} of {all} contests.")
        return text.format(
            Player=strategy_names(self.labels)[name].opening,
            led=winners.count(name),
            all=len(winners),
        )

    def describe_doubt(self) -> str:
        if len(self.simulations) == 1:
            return doubt(self.simulations[0].tally)
        margin = max(each.tally.mean("turns").margin for each in self.simulations)
        text = _("By chance, a length may be off by up to {margin} turns.")
        return text.format(margin=NUMBER.size(margin)) if math.isfinite(margin) else ""

    def describe_setting(self) -> list[str]:
        """Says what all the simulations have in common, since their names leave that out."""
        rows = [
            (players_text(e.rules.players), e.rules_title, e.line_up_title)
            for e in self.simulations
        ]
        common = [column[0] for column in zip(*rows, strict=True) if len(set(column)) == 1]
        planned = len(self.record.settings["simulations"])
        text = ngettext("{planned} simulation", "{planned} simulations", planned)
        if len(rows) < planned:
            text = _("{begun} of {planned} simulations")
        size = text.format(begun=len(rows), planned=planned)
        return [self.game.title, *common, size]

    def describe_method(self) -> list[str]:
        return [_("The simulations played {games} in all.").format(games=games_text(self.games))]

    def describe_json(self) -> dict[str, Any]:
        return {
            "simulations": [
                {"name": each.name, "rules": each.rules.to_json(), "aim": each.tally.aim}
                | {"headline": verdict(each.tally)}
                | each.tally.to_json(self.game.events)
                for each in self.simulations
            ]
        }

    def describe_warnings(self) -> list[str]:
        return unfinished_warnings_among({e.title: (e.rules, e.tally) for e in self.simulations})

    def describe_sheets(self) -> list[Sheet]:
        by_rules = {each.rules: each.rules_title for each in self.simulations}
        if len(by_rules) > MOST_RULE_SHEETS:
            standard = self.game.rulebook.resolve(players=self.record.players)
            by_rules = {standard: rules_in_words(standard)}
        return [
            Sheet(f"{title}, {players_text(rules.players)}", rules)
            for rules, title in by_rules.items()
        ]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        stored = dict(zip(self.labels, self.record.strategies, strict=True))
        matches = {}
        for each in self.simulations:
            tally, line_up = each.tally, [stored[label] for label in each.tally.strategies]
            matches[each.name] = PlayedMatch(
                each.rules, line_up, self.seed, tally.fixed_seats, tally.games, tally.aim
            )
        return matches

    def describe_games(self) -> dict[str, GameAt]:
        return notable_among({each.name: each.tally for each in self.simulations})

    def describe_tables(self) -> list[Table]:
        rows = [
            _combined_row(each, player, self.game)
            for each in self.simulations
            for player in range(each.rules.players)
        ]
        combined = data_table("combined", list(rows[0]), [list(row.values()) for row in rows])
        rates = map(self._rates_table, FIGURES)
        return [self._simulations_table(), *rates, self._rules_table(), combined]

    def _simulations_table(self) -> Table:
        same_size = len({each.tally.games for each in self.simulations}) == 1
        columns = [
            Column("simulation"),
            Column(None, _("Simulation")),
            Column("aim"),
            Column("games", None if same_size else _("Games"), COUNT),
            Column("mean_turns", _("Turns on average"), NUMBER),
            Column("starter_win_rate"),
            Column("starter_edge", _("Worth of starting, in 100 games"), IN_100),
            Column("unfinished", _("Unfinished"), COUNT),
        ]
        rows = []
        for each in self.simulations:
            tally = each.tally
            starting = tally.rate("starter_wins"), tally.starter_edge
            figures = tally.games, tally.mean("turns"), *starting, tally.unfinished
            rows.append([each.name, each.title, tally.aim, *figures])
        return Table("simulations", _("Simulations"), columns, rows, _(MARGINS))

    def _rates_table(self, aim: str) -> Table:
        """It is shown if any contest had this aim."""
        figure = FIGURES[aim]
        columns = [
            Column("simulation"),
            Column(None, _("Simulation")),
            Column("strategy"),
            Column(None, _("Player")),
            Column(figure.key, _(figure.heading), PERCENT),
            Column("fair_share", _("Fair share"), PERCENT),
        ]
        rows = [
            [each.name, each.title, label, name, rate, each.tally.fair_share]
            for each, label, name, rate in self._contests(aim)
        ]
        caption = _("A strategy with several seats is shown by their average.")
        shown = aim in self._contested_aims
        return Table(f"{figure.key}s", _(figure.question), columns, rows, caption, shown, shown)

    @property
    def _contested_aims(self) -> set[str]:
        return {each.tally.aim for each in self.simulations if each.rates}

    def _contests(self, aim: str) -> list[tuple[Simulated, str, str, Estimate]]:
        """Each strategy that met another: where, its label and name, and its figure for `aim`."""
        names = strategy_names(self.labels)
        return [
            (each, label, names[label].title, rate)
            for each in self.simulations
            if each.rates
            for label, rate in each.tally.team_rates(FIGURES[aim].measure).items()
        ]

    def _rules_table(self) -> Table:
        columns = [Column("rules"), Column(None, _("Rules")), Column("option")]
        columns.append(Column("rule", _("The rule")))
        rows = dict.fromkeys(
            (e.rules_label, e.rules_title, f"{option}={text}", _meaning(e.rules, option))
            for e in self.simulations
            for option, text in e.rules.differences().items()
        )
        title = _("Where the rules are not standard")
        return Table("rules", title, columns, list(rows), in_terminal=False, in_report=bool(rows))

    def describe_charts(self) -> list[Chart]:
        def caption(rows: int) -> str:
            cut = _("The first {shown} rows of {all} are shown.").format(
                shown=MOST_CHARTED, all=rows
            )
            return sentences(_(LINES), cut * (rows > MOST_CHARTED))

        each = caption(len(self.simulations))
        starters = sentences(each, _("A strategy can affect who starts."))
        charts = [
            Chart(name, title, draw, text, tables=["simulations"])
            for name, title, draw, text in (
                ("lengths", _("How long a game takes"), self._draw_lengths, each),
                ("starters", _("What it is worth to start"), self._draw_starters, starters),
            )
        ]
        for aim, figure in FIGURES.items() if self._contested_aims else ():
            draw, text = partial(self._draw_rates, aim), caption(len(self._contests(aim)))
            shown = aim in self._contested_aims
            charts.append(Chart(f"{figure.key}s", _(figure.question), draw, text, shown))
        return charts

    def _draw_lengths(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        shown = self.simulations[:MOST_CHARTED]
        panel = Panel(
            _("Turns on average"), NUMBER, [each.tally.mean("turns") for each in shown], 0
        )
        return forest_plot([each.title for each in shown], panel)

    def _draw_starters(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        shown = self.simulations[:MOST_CHARTED]
        edges = [each.tally.starter_edge for each in shown]
        panel = Panel(_("Games gained in 100"), IN_100, edges, 0, _("the average seat"))
        return forest_plot([each.title for each in shown], panel)

    def _draw_rates(self, aim: str) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        rows = self._contests(aim)[:MOST_CHARTED]
        names = [f"{name} ({each.title})" for each, _label, name, _rate in rows]
        panel = Panel(_(FIGURES[aim].axis), PERCENT, [row[-1] for row in rows], 0)
        return forest_plot(names, panel, colours=[self.colour(row[1]) for row in rows])


def _meaning(rules: RuleSet, option: str) -> str:
    return rules.sentence(option) or rules.label(option)


def _combined_row(simulated: Simulated, player: int, game: Game) -> dict[str, object]:
    tally = simulated.tally
    return {
        "simulation": simulated.name,
        "rules": simulated.rules_label,
        "players": simulated.rules.players,
        "line_up": simulated.line_up,
        "aim": tally.aim,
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
