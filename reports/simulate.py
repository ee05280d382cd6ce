"""What `vandsim.simulate` returns."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.result import PlayedMatch, Result
from vandsim.reports.statistics.intervals import Estimate, average, quantile
from vandsim.reports.statistics.tally import Tally
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import COUNT, NUMBER, PERCENT, POINTS, Unit, ordinal, small_share
from vandsim.sim.games.registry import Game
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
            players_table(self.tally, self.game),
            seats_table(self.tally),
            summary_table(self.tally, self.game),
            places_table(self.tally),
            scores_table(self.tally),
            lengths_table(self.tally),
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


def verdict(tally: Tally) -> str:
    if tally.unfinished == tally.games:
        return "No verdict: not one game finished."
    return _on_starting(tally) if len(set(tally.strategies)) == 1 else _on_strategies(tally)


def _on_strategies(tally: Tally) -> str:
    """Two intervals that do not meet show a difference, however the two rates are correlated."""
    rates = _by_strategy(tally)
    leader, second, *_ = ranking = sorted(rates, key=lambda name: -rates[name].value)
    each = " per seat" if max(map(tally.strategies.count, (leader, second))) > 1 else ""
    figures = f"{PERCENT(rates[leader])} of games{each}, against {PERCENT(rates[second])}"
    rivals = ranking[1:]
    if close := [name for name in rivals if rates[name].high >= rates[leader].low]:
        if close[0] != second:
            figures += f" for {second} and {PERCENT(rates[close[0]])}"
        return f"No clear winner: {leader} wins {figures} for {close[0]}."
    windfall = {name: _unfinished(tally) / tally.strategies.count(name) for name in rivals}
    if any(rates[name].high + windfall[name] >= rates[leader].low for name in rivals):
        return _withheld(tally, f"{leader} wins {figures} for {second}")
    seats = " from these seats" if tally.fixed_seats else ""
    return f"{leader} wins most often{seats}: {figures} for {second}."


def _on_starting(tally: Tally) -> str:
    """With one strategy at the table, all that there is to tell is whether it pays to start."""
    starter, fair = tally.rate("starter_wins"), tally.fair_share
    figures = (
        f"with {tally.strategies[0]} in every seat, whoever starts wins {PERCENT(starter)} "
        f"of games, against a fair share of {PERCENT(fair)}"
    )
    if starter.low > fair:
        return f"It pays to start: {figures}."
    if starter.high + _unfinished(tally) < fair:
        return f"It is worse to start: {figures}."
    if starter.high < fair or starter.low + _unfinished(tally) > fair:
        return _withheld(tally, figures)
    return f"Starting makes no detectable difference: {figures}."


def _by_strategy(tally: Tally) -> dict[str, Estimate]:
    seats: dict[str, list[Estimate]] = {}
    for name, rate in zip(tally.strategies, tally.rates("wins"), strict=True):
        seats.setdefault(name, []).append(rate)
    return {name: average(rates) for name, rates in seats.items()}


def _unfinished(tally: Tally) -> float:
    """The most that finishing every game could add to anyone's win rate."""
    return tally.unfinished_rate.high if tally.unfinished else 0


def _withheld(tally: Tally, figures: str) -> str:
    share = small_share(tally.unfinished / tally.games)
    return f"No verdict: {figures}, but the unfinished games ({share}) could overturn that."


PLAYER = [Column("player", None, COUNT), Column("strategy", "Strategy")]
SHARES = [Column("games", "Games", COUNT), Column("share", "Share", PERCENT)]


def players_table(tally: Tally, game: Game) -> Table:
    columns = [
        *PLAYER,
        Column("win_rate", "Wins", PERCENT),
        Column("last_rate", "Comes last", PERCENT),
        Column("mean_score", f"Mean {game.score_unit}", Unit(decimals=2)),
    ]
    figures = tally.strategies, tally.rates("wins"), tally.rates("lasts"), tally.mean_scores
    rows = [(number, *row) for number, row in enumerate(zip(*figures, strict=True))]
    caption = f"In brackets are 95% intervals. A fair share is {PERCENT(tally.fair_share)}."
    return Table("players", "Players", columns, rows, caption)


def seats_table(tally: Tally) -> Table:
    columns = [
        Column("seat", "Seat", COUNT),
        Column("win_rate", "Wins", PERCENT),
        Column("advantage", "Advantage (points)", POINTS),
    ]
    rows = [
        (number, wins, wins.scaled(1, plus=-tally.even_share))
        for number, wins in enumerate(tally.rates("seat_wins"))
    ]
    starter, even = PERCENT(tally.rate("starter_wins")), PERCENT(tally.even_share)
    caption = f"Whoever starts wins {starter}. The average seat wins {even}."
    seat_0_starts = tally.rate("starter_wins") == tally.rate("seat_wins", 0)
    if len(set(tally.strategies)) > 1 and not seat_0_starts:
        caption += " A strategy can affect who starts."
    if tally.fixed_seats and len(set(tally.strategies)) > 1:
        caption += " Seats were fixed, so these figures mix the seat with its strategy."
    return Table("seats", "Advantage by seat", columns, rows, caption)


def summary_table(tally: Tally, game: Game) -> Table:
    cells = {
        Column("games", None, COUNT): tally.games,
        Column("mean_turns", "Mean turns", NUMBER): tally.mean("turns"),
        Column("median_turns", "Median", COUNT): quantile(tally.lengths, 50),
        Column("p95_turns", "95% within", COUNT): quantile(tally.lengths, 95),
        Column("unfinished", "Unfinished games", COUNT): tally.unfinished,
    }
    for index, event in enumerate(game.events):
        cells[Column(f"mean_{event}", None, NUMBER)] = tally.mean("events", index)
    events = [
        f"{NUMBER.value(tally.mean('events', index))} {event.replace('_', '-')}"
        for index, event in enumerate(game.events)
    ]
    caption = f"A game has {' and '.join(events)} on average."
    return Table("summary", "Game length", list(cells), [list(cells.values())], caption)


def places_table(tally: Tally) -> Table:
    numbers = range(1, len(tally.strategies) + 1)
    columns = [*PLAYER, *(Column(f"place_{n}", ordinal(n), PERCENT) for n in numbers)]
    rows = [(n, strategy, *tally.places[n]) for n, strategy in enumerate(tally.strategies)]
    return Table("places", "Finishing places", columns, rows, in_terminal=False, in_report=False)


def scores_table(tally: Tally) -> Table:
    finished = tally.games - tally.unfinished
    rows = [
        (player, strategy, score, games, games / finished)
        for player, strategy in enumerate(tally.strategies)
        for score, games in sorted(tally.scores(player).items())
    ]
    columns = [*PLAYER, Column("score", "Score", COUNT), *SHARES]
    return Table("scores", "Scores", columns, rows, in_terminal=False, in_report=False)


def lengths_table(tally: Tally) -> Table:
    rows = [(turns, games, games / tally.games) for turns, games in sorted(tally.lengths.items())]
    columns = [Column("turns", "Turns", COUNT), *SHARES]
    return Table("lengths", "Lengths", columns, rows, in_terminal=False, in_report=False)
