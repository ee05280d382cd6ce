"""What `vandsim.simulate` returns."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.aims import FIGURES, figures_for
from vandsim.reports.layout.names import player_names, seat_name, strategy_names
from vandsim.reports.layout.tables import Cell, Column, Table, data_table
from vandsim.reports.layout.wording import (
    COUNT,
    LINES,
    MARGINS,
    NUMBER,
    PERCENT,
    SCORE,
    counted_name,
    ordinal,
    score_name,
    sentences,
)
from vandsim.reports.runs.result import GameAt, PlayedMatch, Result
from vandsim.reports.simulate.notable import more_turns, notable_among, unfinished_warnings
from vandsim.reports.simulate.verdicts import doubt, seating, verdict
from vandsim.reports.statistics.intervals import quantile
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.options.aims import WIN
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import capitalised

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class SimulationResult(Result, kind="simulate"):
    """How some strategies fared against each other under one set of rules."""

    @cached_property
    def tally(self) -> Tally:
        counts, settings = self.record.counts["games"], self.record.settings
        return Tally(counts, self.labels, settings["fixed_seats"], self.aim)

    @property
    def aim(self) -> str:
        return str(self.record.settings["aim"])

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

    plot_win_rates = plot_method("win_rates")
    plot_last_rates = plot_method("last_rates")
    plot_scores = plot_method("scores")
    plot_places = plot_method("places")
    plot_lengths = plot_method("lengths")
    plot_seats = plot_method("seats")

    def describe_headline(self) -> str:
        return verdict(self.tally)

    def describe_doubt(self) -> str:
        return doubt(self.tally)

    def describe_setting(self) -> list[str]:
        return [*super().describe_setting(), _(FIGURES[self.aim].purpose)]

    def describe_method(self) -> list[str]:
        return [sentences(seating(self.tally), more_turns(self.rules, self.tally.unfinished_share))]

    def describe_json(self) -> dict[str, Any]:
        return {"aim": self.aim} | self.tally.to_json(self.game.events)

    def describe_warnings(self) -> list[str]:
        tally = self.tally
        return unfinished_warnings(tally.unfinished_share, self.rules, tally.longest.turns)

    def describe_matches(self) -> dict[str, PlayedMatch]:
        strategies, fixed_seats = self.record.strategies, self.tally.fixed_seats
        match = PlayedMatch(self.rules, strategies, self.seed, fixed_seats, self.games, self.aim)
        return {"games": match}

    def describe_games(self) -> dict[str, GameAt]:
        return notable_among({"games": self.tally})

    def describe_tables(self) -> list[Table]:
        tally, players = self.tally, list(enumerate(self.labels))
        scores = [
            (number, label, score, games, games / (self.games - self.unfinished))
            for number, label in players
            for score, games in sorted(tally.scores(number).items())
        ]
        lengths = [(turns, n, n / self.games) for turns, n in sorted(tally.lengths.items())]
        return [
            self._players_table(),
            self._seats_table(),
            self._summary_table(),
            self._places_table(),
            data_table("scores", ["player", "strategy", "score", "games", "share"], scores),
            data_table("lengths", ["turns", "games", "share"], lengths),
        ]

    @property
    def _names(self) -> list[str]:
        return [each.title for each in player_names(self.labels)]

    def _players_table(self) -> Table:
        tally, figures = self.tally, figures_for(self.aim)
        columns = [
            Column("player"),
            Column(None, _("Player")),
            Column("strategy", _("Strategy"), is_code=True),
            *(Column(each.key, _(each.heading), PERCENT, adds_up=True) for each in figures),
            Column("mean_score", score_name(self.rules), SCORE),
        ]
        rates = (tally.rates(each.measure) for each in figures)
        cells = zip(self._names, self.labels, *rates, tally.mean_scores, strict=True)
        rows = [(number, *row) for number, row in enumerate(cells)]
        fair = _("A fair share is {share}. Scores are averages over the finished games.")
        caption = sentences(_(MARGINS), fair.format(share=PERCENT(tally.fair_share)))
        return Table("players", _("Players"), columns, rows, caption)

    @property
    def _seat_names(self) -> list[str]:
        return [capitalised(seat_name(n, len(self.labels))) for n in range(len(self.labels))]

    def _seats_table(self) -> Table:
        tally = self.tally
        counted = figures_for(self.aim)[: 1 if self.aim == WIN else 2]
        columns = [Column("seat"), Column(None, _("Seat"))]
        columns += [Column(each.key, _(each.heading), PERCENT, adds_up=True) for each in counted]
        columns.append(Column("advantage"))
        rates = [tally.rates(f"seat_{each.measure}") for each in counted]
        edges = list(map(tally.edge, tally.seat_rates))
        rows = list(zip(range(len(edges)), self._seat_names, *rates, edges, strict=True))
        text = _("Whoever starts wins {starter}. The average seat wins {average}.")
        if self.aim != WIN:
            text = _("Whoever starts comes last in {starter}, and the average seat in {average}.")
        starter = tally.starter_rate
        caption = [text.format(starter=PERCENT(starter), average=PERCENT(tally.even_share))]
        if len(tally.teams) > 1 and starter != tally.seat_rates[0]:
            caption.append(_("A strategy can affect who starts."))
        if len(tally.teams) > 1 and tally.fixed_seats:
            caption.append(_("Seats were fixed, so these figures mix the seat with its strategy."))
        return Table("seats", _("Advantage by seat"), columns, rows, sentences(*caption))

    def _places_table(self) -> Table:
        places = range(1, len(self.labels) + 1)
        columns = [Column("player"), Column("strategy"), Column(None, _("Player"))]
        columns += [Column(f"place_{place}") for place in places]
        columns += [Column(None, ordinal(place), PERCENT) for place in places]
        players = zip(self.labels, self._names, self.tally.places, strict=True)
        rows = [
            (number, label, name, *shares, *map(Cell, PERCENT.parts(shares)))
            for number, (label, name, shares) in enumerate(players)
        ]
        return Table("places", _("Finishing places"), columns, rows, in_terminal=False)

    def _summary_table(self) -> Table:
        tally = self.tally
        cells = {
            Column("games"): tally.games,
            Column("mean_turns", _("Turns on average"), NUMBER): tally.mean("turns"),
            Column("median_turns", _("Half end within"), COUNT): quantile(tally.lengths, 50),
            Column("p95_turns", _("19 in 20 end within"), COUNT): quantile(tally.lengths, 95),
            Column("unfinished", _("Unfinished games"), COUNT): tally.unfinished,
        }
        events = []
        for index, event in enumerate(self.game.events):
            cells[Column(f"mean_{event}")] = times = tally.mean("events", index)
            text = _("{events} in a game: {times}.")
            events.append(text.format(events=counted_name(event), times=NUMBER(times.value)))
        row = list(cells.values())
        return Table("summary", _("Game length"), list(cells), [row], sentences(*events))

    def describe_charts(self) -> list[Chart]:
        charts = []
        for aim in sorted(FIGURES, key=lambda aim: aim != self.aim):
            name, title = f"{FIGURES[aim].key}s", _(FIGURES[aim].question)
            draw = partial(self._draw_rates, aim)
            charts.append(Chart(name, title, draw, _(LINES), aim == self.aim, ["players"]))
        if self.unfinished < self.games:
            title, caption = _("Scores at the end"), _("Finished games only.")
            tables = ["players", "scores"]
            charts.append(Chart("scores", title, self._draw_scores, caption, tables=tables))
        title, tables = _("How long a game takes"), ["summary", "lengths"]
        return [
            *charts,
            Chart("places", _("Finishing places"), self._draw_places, _("Tied places are shared.")),
            Chart("lengths", title, self._draw_lengths, tables=tables),
            Chart("seats", _("Advantage by seat"), self._draw_seats),
        ]

    def _draw_rates(self, aim: str) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        rates, fair = self.tally.rates(FIGURES[aim].measure), self.tally.fair_share
        panel = Panel(_(FIGURES[aim].axis), PERCENT, rates, fair, _("a fair share"), adds_up=True)
        return forest_plot(self._names, panel, colours=list(map(self.colour, self.labels)))

    def _draw_seats(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        tally, axis = self.tally, _(FIGURES[self.aim].axis)
        average = tally.even_share, _("the average seat")
        panel = Panel(axis, PERCENT, tally.seat_rates, *average, adds_up=True)
        return forest_plot(self._seat_names, panel)

    def _draw_scores(self) -> "Figure":
        from vandsim.reports.charts.distributions import Series, scores_plot

        names = strategy_names(self.labels)
        series = [
            Series(names[label].title, self.tally.scores(*team), self.colour(label))
            for label, team in self.tally.teams.items()
        ]
        return scores_plot(series, score_name(self.rules))

    def _draw_places(self) -> "Figure":
        from vandsim.reports.charts.rows import heat_map

        seats = len(self.labels)
        places = [ordinal(place) if seats <= 8 else str(place) for place in range(1, seats + 1)]
        return heat_map(self._names, places, self.tally.places, _("Place, in % of all games"))

    def _draw_lengths(self) -> "Figure":
        from vandsim.reports.charts.distributions import Series, distribution_plot

        return distribution_plot([Series("", self.tally.lengths)], _("Turns"))
