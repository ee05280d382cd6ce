"""What `vandsim.tournament` returns."""

import itertools
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.result import PlayedMatch, Result
from vandsim.reports.statistics.standings import Standings, Verdict
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import COUNT, NUMBER, PERCENT, POINTS, Unit, small_share
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.studies.tournament import Schedule
from vandsim.sim.text.commands import flags
from vandsim.sim.text.spelling import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class TournamentResult(Result, kind="tournament"):
    """How some strategies rank when each meets all the others."""

    @cached_property
    def standings(self) -> Standings:
        names = [strategy["label"] for strategy in self.record.strategies]
        schedule = Schedule(len(names), self.record.players)
        return Standings(self.record.counts["games"], names, schedule)

    @property
    def games(self) -> int:
        return self.standings.games

    @property
    def unfinished(self) -> int:
        return self.standings.unfinished

    @property
    def ranking(self) -> "pd.DataFrame":
        """Best first: each strategy's win rate, its lead on the next, and whether that is clear."""
        return self.tables["ranking"]

    @property
    def matchups(self) -> "pd.DataFrame":
        """A row for each strategy and opponent."""
        return self.tables["matchups"]

    def plot_ranking(self) -> "Figure":
        return self.plot("ranking")

    def plot_matchups(self) -> "Figure":
        return self.plot("matchups")

    @property
    def headline(self) -> str:
        return self.standings.headline()

    @property
    def setting(self) -> str:
        deals = counted(self.standings.counts.deals, "deal")
        return f"{super().setting}: {counted(self.games, 'game')}, every pair on the same {deals}"

    def describe_json(self) -> dict[str, Any]:
        standings = self.standings
        return {
            "table_size": self.record.players,
            "games": self.games,
            "deals": standings.counts.deals,
            "unfinished": self.unfinished,
            "ranking": [self._ranked(one) for one in standings.order],
            "matchups": [self._met(*pair) for pair in itertools.permutations(standings.order, 2)],
            "neighbours": [self._compared(*pair) for pair in standings.neighbours],
        }

    def describe_warnings(self) -> list[str]:
        standings = self.standings
        pairs = itertools.combinations(standings.order, 2)
        worst = max(pairs, key=lambda pair: standings.unfinished_between(*pair))
        share = standings.unfinished_between(*worst) / standings.pair_games
        if share <= TOO_MANY_UNFINISHED:
            return []
        return [
            f"{small_share(self.unfinished / self.games)} of the games were stopped unfinished, "
            f"most in {self._table_name(list(worst))} ({small_share(share)}). Nobody wins those."
        ]

    def describe_notes(self) -> list[str]:
        openings: dict[Verdict, str] = {
            "tied": "These neighbours cannot be told apart",
            "withheld": "The unfinished games could reverse the order of",
        }
        names, leads, notes = self.standings.names, self.standings.leads, []
        for verdict, opening in openings.items():
            pairs = [pair for pair in self.standings.neighbours if leads[pair].verdict == verdict]
            if pairs:
                notes.append(
                    f"{opening}: {'; '.join(f'{names[a]} and {names[b]}' for a, b in pairs)}."
                )
        return notes

    def describe_tables(self) -> list[Table]:
        makers = (ranking_table, matrix_table, matchups_table)
        return [make(self.standings) for make in makers]

    def describe_charts(self) -> list[Chart]:
        bars = "Lines are 95% intervals. In a long run they are narrower than the dots."
        cells = f"The row's wins against the column. {matchup_caption(self.standings)}"
        return [
            Chart("ranking", "Ranking", self._draw_ranking, bars),
            Chart("matchups", "Who beats whom", self._draw_matchups, cells),
        ]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        games, strategies = (
            self.standings.counts.deals * self.record.players,
            self.record.strategies,
        )
        return {
            self._table_name(table): PlayedMatch(
                self.rules, [strategies[one] for one in table], self.seed, False, games
            )
            for table in self.standings.schedule.tables
        }

    def describe_commands(self) -> dict[str, list[str]]:
        peaks = self.standings.counts.peaks
        turns, *longest = peaks["longest"]
        commands = self._replay(f"The longest game ({turns:,} turns)", *longest)
        if first := peaks.get("first_unfinished"):
            commands |= self._replay("The first unfinished game", *first)
        return commands

    def _replay(self, purpose: str, minus_game: int, minus_table: int) -> dict[str, list[str]]:
        table = self.standings.schedule.tables[-minus_table]
        run = [self.record.game, *(self.standings.names[one] for one in table)]
        run += [*rule_flags(self.rules), *flags({"seed": self.seed})]
        return self.replays({purpose: -minus_game}, run, self._table_name(table))

    def _table_name(self, table: list[int]) -> str:
        return " vs ".join(self.standings.names[one] for one in table[:2])

    def _ranked(self, one: int) -> dict[str, Any]:
        rate = self.standings.win_rate(one)
        return {
            "strategy": self.standings.names[one],
            "win_rate": rate.value,
            "win_rate_ci": rate.ci,
            "unfinished": self.standings.unfinished_of(one),
        }

    def _met(self, one: int, other: int) -> dict[str, Any]:
        rate = self.standings.matchup(one, other)
        return {
            "strategy": self.standings.names[one],
            "opponent": self.standings.names[other],
            "win_rate": rate.value,
            "win_rate_ci": rate.ci,
            "games": self.standings.pair_games,
            "unfinished": self.standings.unfinished_between(one, other),
        }

    def _compared(self, one: int, other: int) -> dict[str, Any]:
        lead = self.standings.leads[one, other]
        return {
            "strategy": self.standings.names[one],
            "next": self.standings.names[other],
            "lead": lead.size.to_json(),
            "p_value": lead.p_value,
            "verdict": lead.verdict,
        }

    @property
    def _ranked_names(self) -> list[str]:
        return [self.standings.names[one] for one in self.standings.order]

    def _draw_ranking(self) -> "Figure":
        from vandsim.reports.charts.forest import Panel, forest_plot

        rates = [self.standings.win_rate(one) for one in self.standings.order]
        label = f"Games won{' per seat' * (self.record.players > 2)} (%)"
        panel = Panel(label, PERCENT, rates, 1 / self.record.players, "fair share")
        names = self._ranked_names
        return forest_plot(names, panel, colours=[self.colour(name) for name in names])

    def _draw_matchups(self) -> "Figure":
        from vandsim.reports.charts.heat_map import heat_map

        ranked = dict(enumerate(self._ranked_names, 1))
        return heat_map(
            [f"{rank}. {name}" for rank, name in ranked.items()],
            [str(rank) for rank in ranked],
            matrix(self.standings),
            PERCENT,
            row_label="Games won by",
            column_label="Against the strategy of this rank",
            centre=1 / self.record.players,
        )


CLEAR = {"ahead": "yes", "tied": "no", "withheld": "no verdict"}
WHOLE_PERCENT = Unit(100, "%", decimals=0)
MOST_IN_A_TERMINAL = 10


def ranking_table(standings: Standings) -> Table:
    columns = [
        Column("rank", "Rank", COUNT),
        Column("strategy", "Strategy"),
        Column("win_rate", "Wins", PERCENT),
        Column("lead", "Lead on next (points)", POINTS),
        Column("clear", "Clear"),
        Column("unfinished", "Unfinished" if standings.unfinished else None, COUNT),
    ]
    leads = [standings.leads[pair] for pair in standings.neighbours]
    gaps = [*((lead.size, CLEAR[lead.verdict]) for lead in leads), (None, None)]
    rows = [
        (rank, standings.names[one], standings.win_rate(one), *gap, standings.unfinished_of(one))
        for rank, (one, gap) in enumerate(zip(standings.order, gaps, strict=True), 1)
    ]
    seats = standings.schedule.seats
    caption = (
        f"In brackets are 95% intervals. Wins are{' per seat,' * (seats > 2)} against all the "
        f"others, and a fair share is {PERCENT(1 / seats)}. A lead is clear if it stands after "
        "allowing for the number of comparisons."
    )
    return Table("ranking", "Ranking", columns, rows, caption)


def matrix(standings: Standings) -> list[list[float | None]]:
    """Each strategy's win rate against each other, in the order of the ranking."""
    return [
        [None if one == other else standings.matchup(one, other).value for other in standings.order]
        for one in standings.order
    ]


def matrix_table(standings: Standings) -> Table:
    ranks = range(1, len(standings.names) + 1)
    unit = PERCENT if len(ranks) < 7 else WHOLE_PERCENT
    columns = [Column("rank", "Rank", COUNT), Column("strategy", "Strategy")]
    columns += [Column(f"against_{rank}", f"v {rank}", unit) for rank in ranks]
    rows = [
        (rank, standings.names[one], *rates)
        for rank, one, rates in zip(ranks, standings.order, matrix(standings), strict=True)
    ]
    caption = f"The row's wins against the strategy of each rank. {matchup_caption(standings)}"
    fits = len(ranks) <= MOST_IN_A_TERMINAL
    return Table("matrix", "Matchups", columns, rows, caption, in_terminal=fits, in_report=False)


def matchup_caption(standings: Standings) -> str:
    pairs = itertools.permutations(standings.order, 2)
    margin = NUMBER(100 * max(standings.matchup(*pair).margin for pair in pairs), 2)
    each = "They are per seat, with half the seats each. " * (standings.schedule.seats > 2)
    return f"{each}The widest 95% interval is ±{margin} points."


def matchups_table(standings: Standings) -> Table:
    columns = [
        Column("strategy", "Strategy"),
        Column("opponent", "Against"),
        Column("win_rate", "Wins", PERCENT),
        Column("games", "Games", COUNT),
        Column("unfinished", "Unfinished", COUNT),
    ]
    rows = [
        (
            *(standings.names[one] for one in pair),
            standings.matchup(*pair),
            standings.pair_games,
            standings.unfinished_between(*pair),
        )
        for pair in itertools.permutations(standings.order, 2)
    ]
    return Table("matchups", "Every matchup", columns, rows, in_terminal=False, in_report=False)
