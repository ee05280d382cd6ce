"""What `vandsim.tournament` returns."""

import itertools
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.aims import FIGURES, figures_for
from vandsim.reports.layout.aims import Figure as Rate
from vandsim.reports.layout.names import player_names
from vandsim.reports.layout.tables import Column, Table, data_table
from vandsim.reports.layout.wording import (
    COUNT,
    LINES,
    MARGINS,
    PERCENT,
    WHOLE_PERCENT,
    chance_doubt,
    games_text,
    sentences,
)
from vandsim.reports.runs.result import GameAt, PlayedMatch, Result
from vandsim.reports.simulate.notable import limit_reached, more_turns, notable_games
from vandsim.reports.statistics.standings import Standings
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED, keyed
from vandsim.sim.options.aims import WIN
from vandsim.sim.studies.tournament import Schedule
from vandsim.sim.text.language import N_, _, listed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

CLEAR = {"ahead": N_("yes"), "tied": N_("no"), "withheld": N_("no verdict")}
MOST_IN_A_TERMINAL, MOST_NAMED = 10, 3


class TournamentResult(Result, kind="tournament"):
    """How some strategies rank when each meets all the others."""

    @cached_property
    def standings(self) -> Standings:
        schedule = Schedule(len(self.labels), self.record.players)
        return Standings(self.record.counts["games"], self.labels, schedule, self.aim)

    @property
    def aim(self) -> str:
        return str(self.record.settings["aim"])

    @property
    def games(self) -> int:
        return self.standings.games

    @property
    def unfinished(self) -> int:
        return self.standings.unfinished

    @property
    def ranking(self) -> "pd.DataFrame":
        """Best first: each strategy's rates, its lead on the next, and whether that is clear."""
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
            text = _("No clear winner: {best} ({rate}) ties with {rivals}.")
        elif rivals := standings.rivals("withheld"):
            text = _(
                "No verdict: the unfinished games could overturn the lead of {best} ({rate}) over "
                "{rivals}."
            )
        elif self.aim == WIN:
            text = _("{Best} ranks first, and wins {rate} of games, against {other} for {rivals}.")
        else:
            text = _(
                "{Best} ranks first, and comes last in {rate} of games, against {other} for "
                "{rivals}."
            )
        rate, other = PERCENT.apart(*(standings.rate(one).value for one in (best, second)))
        name = player_names(self.labels)[best]
        named = listed(map(self._phrase, rivals or [second]))
        if len(rivals) > MOST_NAMED:
            named = _("{number} others").format(number=len(rivals))
        headline = text.format(
            rate=rate, other=other, best=name.phrase, Best=name.opening, rivals=named
        )
        return sentences(headline, _("The rates are per seat.") * (self.record.players > 2))

    def describe_doubt(self) -> str:
        chance = chance_doubt(*map(self.standings.rate, self.standings.order[:2]))
        return sentences(chance, _("With other strategies in the field, the order may differ."))

    def describe_setting(self) -> list[str]:
        field = _("{number} strategies, all against all").format(number=len(self.labels))
        return [*super().describe_setting(), field, _(FIGURES[self.aim].purpose)]

    def describe_method(self) -> list[str]:
        text = _("Every pair shared a table half and half, on the same deals: {games} in all.")
        played = text.format(games=games_text(self.games))
        return [sentences(played, more_turns(self.rules, self.unfinished / self.games))]

    def describe_json(self) -> dict[str, Any]:
        standings = self.standings
        return {
            "aim": self.aim,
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
            "({worst}), and nobody wins or loses those."
        ).format(
            share=PERCENT.size(self.unfinished / self.games),
            one=self._phrase(one),
            other=self._phrase(other),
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
            names = listed(map(self._phrase, pair))
            pairs.setdefault(self.standings.leads[pair].verdict, []).append(names)
        return [
            text.format(pairs="; ".join(pairs[key])) for key, text in texts.items() if key in pairs
        ]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        games, stored = self.standings.counts.deals * self.record.players, self.record.strategies
        return {
            self._table_name(table): PlayedMatch(
                self.rules, [stored[one] for one in table], self.seed, False, games, self.aim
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
        keys = ["strategy", "opponent", *(each.key for each in self._rates), "games", "unfinished"]
        rows = [
            (
                *(self.labels[one] for one in pair),
                *(standings.matchup(*pair, each.measure) for each in self._rates),
                standings.pair_games,
                standings.unfinished_between(*pair),
            )
            for pair in itertools.permutations(standings.order, 2)
        ]
        return [self._ranking_table(), self._matrix_table(), data_table("matchups", keys, rows)]

    def describe_charts(self) -> list[Chart]:
        caption, tables = self._matrix_caption(), ["matrix", "matchups"]
        return [
            Chart("ranking", _("Ranking"), self._draw_ranking, _(LINES)),
            Chart("matchups", _("Who beats whom"), self._draw_matchups, caption, tables=tables),
        ]

    @property
    def _rates(self) -> list[Rate]:
        """Those that were counted, with the aim's first."""
        return [
            each
            for each in figures_for(self.aim)
            if each.measure in self.record.settings["measures"]
        ]

    def _phrase(self, one: int) -> str:
        return player_names(self.labels)[one].phrase

    def _table_name(self, table: list[int]) -> str:
        return " vs ".join(self.standings.names[one] for one in table[:2])

    def _ranked(self, one: int) -> dict[str, Any]:
        rates = {each.key: self.standings.rate(one, each.measure) for each in self._rates}
        return {
            "strategy": self.standings.names[one],
            **keyed(**rates),
            "unfinished": self.standings.unfinished_of(one),
        }

    def _met(self, one: int, other: int) -> dict[str, Any]:
        rates = {each.key: self.standings.matchup(one, other, each.measure) for each in self._rates}
        return {
            "strategy": self.standings.names[one],
            "opponent": self.standings.names[other],
            **keyed(**rates),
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
            Column(None, _("Player")),
            Column("strategy", _("Strategy"), is_code=True),
            *(Column(each.key, _(each.heading), PERCENT) for each in self._rates),
            Column("lead"),
            Column("clear", _("Clear lead on the next")),
            Column("unfinished", _("Unfinished") if self.unfinished else None, COUNT),
        ]
        leads = [standings.leads[pair] for pair in standings.neighbours]
        gaps = [*((lead.size, _(CLEAR[lead.verdict])) for lead in leads), (None, None)]
        rows = [
            (
                *names,
                *(standings.rate(one, each.measure) for each in self._rates),
                *gap,
                standings.unfinished_of(one),
            )
            for one, names, gap in zip(standings.order, self._ranked_names, gaps, strict=True)
        ]
        text = _(
            "Rates are per seat, against all the others, and a fair share is {share}. A lead on "
            "the next is clear if it stands after allowing for the number of comparisons."
        )
        caption = sentences(_(MARGINS), text.format(share=PERCENT(1 / self.record.players)))
        return Table("ranking", _("Ranking"), columns, rows, caption)

    def _matrix_table(self) -> Table:
        ranks = range(1, len(self.labels) + 1)
        unit = PERCENT if len(ranks) < 7 else WHOLE_PERCENT
        columns = [Column("rank"), Column(None, _("Player")), Column("strategy")]
        columns += [Column(f"against_{rank}", str(rank), unit) for rank in ranks]
        rows = [(*names, *row) for names, row in zip(self._ranked_names, self._matrix, strict=True)]
        title, fits = _("Who beats whom"), len(ranks) <= MOST_IN_A_TERMINAL
        return Table("matrix", title, columns, rows, self._matrix_caption(), fits)

    @property
    def _ranked_names(self) -> list[tuple[int, str, str]]:
        """Each strategy's rank, its rank and name together, and its label."""
        names, ranked = player_names(self.labels), enumerate(self.standings.order, 1)
        return [(rank, f"{rank}. {names[one].title}", self.labels[one]) for rank, one in ranked]

    @property
    def _matrix(self) -> list[list[float | None]]:
        """Each strategy's rate against each other, in the order of the ranking."""
        order, matchup = self.standings.order, self.standings.matchup
        return [[None if a == b else matchup(a, b).value for b in order] for a in order]

    def _matrix_caption(self) -> str:
        pairs = itertools.permutations(self.standings.order, 2)
        return sentences(
            _("Each row shows how one player did against the player of each rank."),
            _("They are per seat, with half the seats each.") * (self.record.players > 2),
            chance_doubt(*(self.standings.matchup(*pair) for pair in pairs)),
        )

    def _draw_ranking(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        rates = [self.standings.rate(one) for one in self.standings.order]
        label = _(FIGURES[self.aim].axis)
        panel = Panel(label, PERCENT, rates, 1 / self.record.players, _("a fair share"))
        _ranks, names, labels = zip(*self._ranked_names, strict=True)
        return forest_plot(names, panel, colours=list(map(self.colour, labels)))

    def _draw_matchups(self) -> "Figure":
        from vandsim.reports.charts.rows import heat_map

        names = [each[1] for each in self._ranked_names]
        ranks = [str(each[0]) for each in self._ranked_names]
        label = _("{games} against each rank, in %").format(games=_(FIGURES[self.aim].axis))
        fair = 1 / self.record.players
        return heat_map(names, ranks, self._matrix, label, fair, less_is_better=self.aim != WIN)
