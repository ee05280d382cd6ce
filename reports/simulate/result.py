"""What `vandsim.simulate` returns."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.tables import Column, Table, data_table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    LINES,
    MARGINS,
    NUMBER,
    PERCENT,
    SCORE,
    chance_doubt,
    counted_name,
    games_text,
    ordinal,
    score_name,
    sentences,
)
from vandsim.reports.runs.result import GameAt, PlayedMatch, Result
from vandsim.reports.simulate.notable import notable_among, unfinished_warnings
from vandsim.reports.statistics.intervals import quantile
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.text.language import _

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class SimulationResult(Result, kind="simulate"):
    """How some strategies fared against each other under one set of rules."""

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.record.counts["games"], self.labels, self.record.settings["fixed_seats"])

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
    plot_scores = plot_method("scores")
    plot_places = plot_method("places")
    plot_lengths = plot_method("lengths")
    plot_seats = plot_method("seats")

    def describe_headline(self) -> str:
        return verdict(self.tally)

    def describe_doubt(self) -> str:
        return doubt(self.tally)

    def describe_setting(self) -> list[str]:
        return [*super().describe_setting(), games_text(self.games), seating(self.tally)]

    def describe_json(self) -> dict[str, Any]:
        return self.tally.to_json(self.game.events)

    def describe_warnings(self) -> list[str]:
        tally = self.tally
        return unfinished_warnings(tally.unfinished_share, self.rules, tally.longest.turns)

    def describe_matches(self) -> dict[str, PlayedMatch]:
        strategies, fixed_seats = self.record.strategies, self.tally.fixed_seats
        return {"games": PlayedMatch(self.rules, strategies, self.seed, fixed_seats, self.games)}

    def describe_games(self) -> dict[str, GameAt]:
        return notable_among({"games": self.tally})

    def describe_tables(self) -> list[Table]:
        tally, players = self.tally, list(enumerate(self.labels))
        place_keys = [f"place_{number + 1}" for number in range(len(players))]
        places = [(*player, *row) for player, row in zip(players, tally.places, strict=True)]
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
            data_table("places", ["player", "strategy", *place_keys], places),
            data_table("scores", ["player", "strategy", "score", "games", "share"], scores),
            data_table("lengths", ["turns", "games", "share"], lengths),
        ]

    def _players_table(self) -> Table:
        tally = self.tally
        columns = [
            Column("player"),
            Column("strategy", _("Strategy")),
            Column("win_rate", _("Wins"), PERCENT),
            Column("last_rate", _("Comes last"), PERCENT),
            Column("mean_score", score_name(self.rules), SCORE),
        ]
        figures = self.labels, tally.rates("wins"), tally.rates("lasts"), tally.mean_scores
        rows = [(number, *row) for number, row in enumerate(zip(*figures, strict=True))]
        fair = _("A fair share is {share}. Scores are averages over the finished games.")
        caption = sentences(_(MARGINS), fair.format(share=PERCENT(tally.fair_share)))
        return Table("players", _("Players"), columns, rows, caption)

    def _seats_table(self) -> Table:
        tally, starter = self.tally, self.tally.rate("starter_wins")
        columns = [
            Column("seat", _("Seat"), COUNT),
            Column("win_rate", _("Wins"), PERCENT),
            Column("advantage", _("Advantage in 100 games"), IN_100),
        ]
        rows = [
            (number, wins, wins.scaled(1, plus=-tally.even_share))
            for number, wins in enumerate(tally.rates("seat_wins"))
        ]
        text = _("Whoever starts wins {starter}. The average seat wins {average}.")
        caption = [text.format(starter=PERCENT(starter), average=PERCENT(tally.even_share))]
        if len(tally.teams) > 1 and starter != tally.rate("seat_wins", 0):
            caption.append(_("A strategy can affect who starts."))
        if len(tally.teams) > 1 and tally.fixed_seats:
            caption.append(_("Seats were fixed, so these figures mix the seat with its strategy."))
        return Table("seats", _("Advantage by seat"), columns, rows, sentences(*caption))

    def _summary_table(self) -> Table:
        tally = self.tally
        cells = {
            Column("games"): tally.games,
            Column("mean_turns", _("Mean turns"), NUMBER): tally.mean("turns"),
            Column("median_turns", _("Median"), COUNT): quantile(tally.lengths, 50),
            Column("p95_turns", _("95% end within"), COUNT): quantile(tally.lengths, 95),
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
        charts = [
            Chart("win_rates", _("Who wins"), self._draw_win_rates, _(LINES)),
            Chart("scores", _("Scores at the end"), self._draw_scores, _("Finished games only.")),
            Chart("places", _("Finishing places"), self._draw_places, _("Tied places are shared.")),
            Chart("lengths", _("How long a game takes"), self._draw_lengths),
            Chart("seats", _("Advantage by seat"), self._draw_seats),
        ]
        return [c for c in charts if c.name != "scores" or self.unfinished < self.games]

    def _draw_win_rates(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        rates, fair = self.tally.rates("wins"), self.tally.fair_share
        panel = Panel(_("Games won"), PERCENT, rates, fair, _("a fair share"))
        return forest_plot(self.tally.names, panel, colours=list(map(self.colour, self.labels)))

    def _draw_seats(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        rates = [*self.tally.rates("seat_wins"), self.tally.rate("starter_wins")]
        seats = [_("Seat {seat}").format(seat=seat) for seat in range(len(self.labels))]
        panel = Panel(_("Games won"), PERCENT, rates, self.tally.even_share, _("the average seat"))
        return forest_plot([*seats, _("Whoever starts")], panel)

    def _draw_scores(self) -> "Figure":
        from vandsim.reports.charts.distributions import Series, distribution_plot

        series = [
            Series(name, self.tally.scores(*team), self.colour(name))
            for name, team in self.tally.teams.items()
        ]
        return distribution_plot(series, score_name(self.rules))

    def _draw_places(self) -> "Figure":
        from vandsim.reports.charts.rows import heat_map

        seats = len(self.labels)
        places = [ordinal(place) if seats <= 8 else str(place) for place in range(1, seats + 1)]
        return heat_map(self.tally.names, places, self.tally.places, _("Place, in % of all games"))

    def _draw_lengths(self) -> "Figure":
        from vandsim.reports.charts.distributions import Series, distribution_plot

        return distribution_plot([Series("", self.tally.lengths)], _("Turns"))


def seating(tally: Tally) -> str:
    return _("fixed seats") if tally.fixed_seats else _("seats rotated")


def verdict(tally: Tally) -> str:
    """The answer that one table's games give. It claims only what the intervals bear out."""
    if tally.unfinished == tally.games:
        return _("No verdict: not one game finished.")
    return _on_starting(tally) if len(tally.teams) == 1 else _on_strategies(tally)


def doubt(tally: Tally) -> str:
    if tally.unfinished == tally.games:
        return ""
    if len(tally.teams) == 1:
        text = _("The bot {name} played every seat; people may play differently.")
        chance = chance_doubt(tally.rate("starter_wins"))
        return sentences(chance, text.format(name=tally.strategies[0]))
    fixed = _("Seats were fixed, so a good seat can pass for a good strategy.")
    return sentences(chance_doubt(*tally.strategy_rates.values()), fixed * tally.fixed_seats)


def clear_winner(tally: Tally) -> str | None:
    """The strategy that `verdict` says wins most often, if any."""
    return None if _close_rivals(tally, _windfall(tally)) else _by_wins(tally)[0]


def _by_wins(tally: Tally) -> list[str]:
    rates = tally.strategy_rates
    return sorted(rates, key=lambda name: -rates[name].value)


def _close_rivals(tally: Tally, windfall: float) -> list[str]:
    """Those whose intervals would meet the leader's if they won `windfall` more of the games.

    Two intervals that do not meet show a difference, however the two rates are correlated.
    """
    rates, (leader, *rivals) = tally.strategy_rates, _by_wins(tally)
    reach = {name: rates[name].high + windfall / len(tally.teams[name]) for name in rivals}
    return [name for name in rivals if reach[name] >= rates[leader].low]


def _on_strategies(tally: Tally) -> str:
    rates, teams = tally.strategy_rates, tally.teams
    leader, *rivals = _by_wins(tally)
    if close := _close_rivals(tally, 0):
        text = _("No clear winner: {leader} ({rate}) and {rival} ({other}) are too close to call.")
    elif close := _close_rivals(tally, _windfall(tally)):
        text = _(
            "No verdict: {leader} wins {rate} of games and {rival} {other}, but the unfinished "
            "games could overturn that."
        )
    else:
        text = _("{leader} wins most often: {rate} of games, against {other} for {rival}.")
    rival = (close or rivals)[0]
    rate, other = PERCENT.apart(rates[leader].value, rates[rival].value)
    per_seat = _("The rates are per seat.") * (len(teams[leader]) + len(teams[rival]) > 2)
    return sentences(text.format(leader=leader, rival=rival, rate=rate, other=other), per_seat)


def _on_starting(tally: Tally) -> str:
    """With one strategy at the table, all that there is to tell is whether it pays to start."""
    starter, fair = tally.rate("starter_wins"), tally.fair_share
    if starter.low > fair:
        opening = _("It pays to start.")
    elif starter.high + _windfall(tally) < fair:
        opening = _("It is worse to start.")
    elif starter.high < fair or starter.low + _windfall(tally) > fair:
        opening = _("No verdict on starting: the unfinished games could overturn it.")
    else:
        opening = _("Starting makes no detectable difference.")
    rate, share = PERCENT.apart(starter.value, fair)
    text = _("Whoever starts wins {rate} of games, and a fair share is {share}.")
    return sentences(opening, text.format(rate=rate, share=share))


def _windfall(tally: Tally) -> float:
    """The most that finishing every game could add to anyone's win rate."""
    return tally.unfinished_rate.high if tally.unfinished else 0
