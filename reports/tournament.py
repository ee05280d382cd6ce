"""What `vandsim.tournament` returns."""

import itertools
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.tables import Column, Table, data_table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    LINES,
    MARGINS,
    PERCENT,
    WHOLE_PERCENT,
    chance_doubt,
    games_text,
    sentences,
)
from vandsim.reports.runs.result import GameAt, PlayedMatch, Result
from vandsim.reports.simulate.notable import limit_reached, notable_games
from vandsim.reports.statistics.standings import Standings
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED
from vandsim.sim.studies.tournament import Schedule
from vandsim.sim.text.language import N_, _, listed, pgettext

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

CLEAR = {"ahead": N_("yes"), "tied": N_("no"), "withheld": N_("no verdict")}
MOST_IN_A_TERMINAL = 10


class TournamentResult(Result, kind="tournament"):
    """How some strategies rank when each meets all the others."""

    @cached_property
    def standings(self) -> Standings:
        schedule = Schedule(len(self.labels), self.record.players)
        return Standings(self.record.counts["games"], self.labels, schedule)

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

    plot_ranking = plot_method("ranking")
    plot_matchups = plot_method("matchups")

    def describe_headline(self) -> str:
        standings = self.standings
        if self.unfinished == self.games:
            return _("No verdict: not one game finished.")
        best, second = standings.order[:2]
        if rivals := standings.rivals("tied"):
            text = _("No clear winner: {best} wins {rate} of its games, but ties with {rivals}.")
        elif rivals := standings.rivals("withheld"):
            text = _(
                "No verdict: {best} wins {rate} of its games, but the unfinished games could "
                "overturn its lead over {rivals}."
            )
        else:
            text = _(
                "{best} ranks first: it wins {rate} of its games, against {other} for {rivals}."
            )
        rate, other = PERCENT.apart(*(standings.win_rate(one).value for one in (best, second)))
        names = {"best": self.labels[best], "rivals": listed(rivals) or self.labels[second]}
        per_seat = _("The rates are per seat.") * (self.record.players > 2)
        return sentences(text.format(rate=rate, other=other, **names), per_seat)

    def describe_doubt(self) -> str:
        chance = chance_doubt(*map(self.standings.win_rate, self.standings.order[:2]))
        return sentences(chance, _("With other strategies in the field, the order may differ."))

    def describe_setting(self) -> list[str]:
        return [
            *super().describe_setting(),
            games_text(self.games),
            _("every pair on the same deals"),
        ]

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
        one, other = max(pairs, key=lambda pair: standings.unfinished_between(*pair))
        worst = standings.unfinished_between(one, other) / standings.pair_games
        if worst <= TOO_MANY_UNFINISHED:
            return []
        text = _(
            "{share} of the games were stopped unfinished, most between {one} and {other} "
            "({worst}), and nobody wins those."
        ).format(
            share=PERCENT.size(self.unfinished / self.games),
            one=self.labels[one],
            other=self.labels[other],
            worst=PERCENT.size(worst),
        )
        return [sentences(text, limit_reached(self.rules, standings.counts.peaks["longest"][0]))]

    def describe_notes(self) -> list[str]:
        texts = {
            "tied": _("These neighbours cannot be told apart: {pairs}."),
            "withheld": _("The unfinished games could reverse the order of these: {pairs}."),
        }
        pairs: dict[str, list[str]] = {}
        for pair in self.standings.neighbours:
            names = listed(self.labels[one] for one in pair)
            pairs.setdefault(self.standings.leads[pair].verdict, []).append(names)
        return [
            text.format(pairs="; ".join(pairs[key])) for key, text in texts.items() if key in pairs
        ]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        games, stored = self.standings.counts.deals * self.record.players, self.record.strategies
        return {
            self._table_name(table): PlayedMatch(
                self.rules, [stored[one] for one in table], self.seed, False, games
            )
            for table in self.standings.schedule.tables
        }

    def describe_games(self) -> dict[str, GameAt]:
        def game_at(minus_game: int, minus_table: int) -> GameAt:
            return GameAt(
                self._table_name(self.standings.schedule.tables[-minus_table]), -minus_game
            )

        peaks = self.standings.counts.peaks
        (turns, *longest), first = peaks["longest"], peaks.get("first_unfinished")
        return notable_games(turns, game_at(*longest), game_at(*first) if first else None)

    def describe_tables(self) -> list[Table]:
        standings = self.standings
        keys = ["strategy", "opponent", "win_rate", "games", "unfinished"]
        rows = [
            (
                *(self.labels[one] for one in pair),
                standings.matchup(*pair),
                standings.pair_games,
                standings.unfinished_between(*pair),
            )
            for pair in itertools.permutations(standings.order, 2)
        ]
        return [self._ranking_table(), self._matrix_table(), data_table("matchups", keys, rows)]

    def describe_charts(self) -> list[Chart]:
        return [
            Chart("ranking", _("Ranking"), self._draw_ranking, _(LINES)),
            Chart("matchups", _("Who beats whom"), self._draw_matchups, self._matrix_caption()),
        ]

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

    def _ranking_table(self) -> Table:
        standings = self.standings
        columns = [
            Column("rank"),
            Column("strategy"),
            Column(None, _("Strategy")),
            Column("win_rate", _("Wins"), PERCENT),
            Column("lead", _("Lead in 100 games"), IN_100),
            Column("clear", pgettext("of a lead", "Clear")),
            Column("unfinished", _("Unfinished") if self.unfinished else None, COUNT),
        ]
        leads = [standings.leads[pair] for pair in standings.neighbours]
        gaps = [*((lead.size, _(CLEAR[lead.verdict])) for lead in leads), (None, None)]
        rows = [
            (*names, standings.win_rate(one), *gap, standings.unfinished_of(one))
            for one, names, gap in zip(standings.order, self._ranked_names, gaps, strict=True)
        ]
        text = _(
            "Wins are per seat, against all the others, and a fair share is {share}. A lead on the "
            "next is clear if it stands after allowing for the number of comparisons."
        )
        caption = sentences(_(MARGINS), text.format(share=PERCENT(1 / self.record.players)))
        return Table("ranking", _("Ranking"), columns, rows, caption)

    def _matrix_table(self) -> Table:
        ranks = range(1, len(self.labels) + 1)
        unit = PERCENT if len(ranks) < 7 else WHOLE_PERCENT
        columns = [Column("rank"), Column("strategy"), Column(None, _("Strategy"))]
        columns += [Column(f"against_{rank}", str(rank), unit) for rank in ranks]
        rows = [(*names, *row) for names, row in zip(self._ranked_names, self._matrix, strict=True)]
        title, fits = _("Who beats whom"), len(ranks) <= MOST_IN_A_TERMINAL
        return Table("matrix", title, columns, rows, self._matrix_caption(), fits, in_report=False)

    @property
    def _ranked_names(self) -> list[tuple[int, str, str]]:
        """Each strategy's rank, its label, and the two together."""
        labels = [self.labels[one] for one in self.standings.order]
        return [(rank, label, f"{rank}. {label}") for rank, label in enumerate(labels, 1)]

    @property
    def _matrix(self) -> list[list[float | None]]:
        """Each strategy's win rate against each other, in the order of the ranking."""
        order, matchup = self.standings.order, self.standings.matchup
        return [[None if a == b else matchup(a, b).value for b in order] for a in order]

    def _matrix_caption(self) -> str:
        pairs = itertools.permutations(self.standings.order, 2)
        return sentences(
            _("Each row has a strategy's wins against the strategy of each rank."),
            _("They are per seat, with half the seats each.") * (self.record.players > 2),
            chance_doubt(*(self.standings.matchup(*pair) for pair in pairs)),
        )

    def _draw_ranking(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        rates = [self.standings.win_rate(one) for one in self.standings.order]
        label = _("Games won per seat") if self.record.players > 2 else _("Games won")
        panel = Panel(label, PERCENT, rates, 1 / self.record.players, _("a fair share"))
        names = [self.labels[one] for one in self.standings.order]
        return forest_plot(names, panel, colours=list(map(self.colour, names)))

    def _draw_matchups(self) -> "Figure":
        from vandsim.reports.charts.rows import heat_map

        names = [each[2] for each in self._ranked_names]
        ranks = [str(each[0]) for each in self._ranked_names]
        label = _("Games won against each rank, in %")
        return heat_map(names, ranks, self._matrix, label, centre=1 / self.record.players)
