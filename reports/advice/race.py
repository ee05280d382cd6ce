"""What `keep` and `advise` share: options that were played on the same deals, and ranked."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.reports.advice.reasons import OUT_OF_REACH, reason_for, reasons_in_a_row
from vandsim.reports.charts import NEUTRAL, colour, plot_method
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import level_name, strategy_names
from vandsim.reports.layout.report import Chart, Phrase, Section
from vandsim.reports.layout.tables import Cell, Column, Table
from vandsim.reports.layout.wording import IN_100, LINES, MARGINS, PERCENT, games_text, sentences
from vandsim.reports.runs.result import Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics.intervals import ZERO, Estimate
from vandsim.reports.statistics.ranking import PlayedRanking, RankedOption, Ranking
from vandsim.sim.options.aims import AIMS, NOT_LAST, WIN
from vandsim.sim.options.levels import CASUAL, MIXED, SKILLED
from vandsim.sim.positions.reasons import Grounds
from vandsim.sim.positions.standings import TOLERANCE, Standings
from vandsim.sim.studies.race import SETTLED, SPENT
from vandsim.sim.text.language import N_, _, listed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

OUTCOMES = {WIN: N_("you win {rate} of games"), NOT_LAST: N_("you come last in {rate} of games")}
BY_LEVEL = {
    WIN: N_("You win {casual} of games among casual players, and {skilled} among skilled ones."),
    NOT_LAST: N_(
        "You come last in {casual} of games among casual players, and {skilled} among skilled ones."
    ),
}
MOST_DRAWN, MOST_EXPLAINED = 8, 3


class Choice(NamedTuple):
    """An option as a reader is shown it."""

    phrase: Phrase
    words: str
    chance: str
    """The figure that leads under the aim: of winning, or of coming last."""
    gap: str
    """That less the best option's, with its margin. It is empty for the best."""
    tied: bool
    reason: str


class RaceResult(Result):
    """Options are known by their index, which is their place among the race's first moves."""

    plot_options = plot_method("options")

    @abstractmethod
    def option_phrase(self, index: int) -> Phrase:
        """An option in words and cards."""

    @abstractmethod
    def option_words(self, index: int) -> str:
        """An option as what to do, such as "lay 9 9"."""

    @cached_property
    def ranking(self) -> Ranking:
        assert self.played is not None
        return self.played

    @cached_property
    def played(self) -> PlayedRanking | None:
        """The ranking by the games, if any were played."""
        if "race" not in self.record.findings:
            return None
        return PlayedRanking(Standings.from_record(self.record.counts, self.record.findings))

    @property
    def options(self) -> "pd.DataFrame":
        """Each option's rates and its gap to the best, with their intervals."""
        return self.tables["options"]

    @property
    def reason(self) -> str:
        """Why the best option is the best, from what can be seen in the cards."""
        with self.in_its_language():
            return self.option_reason(self.ranking.best.index)

    def choices(self) -> list[Choice]:
        """Every option, best first, in the language in force."""
        return [
            Choice(
                self.option_phrase(option.index),
                self.option_words(option.index),
                " ".join(self._rate_cell(option)).strip(),
                " ".join(self._gap_cell(option)).strip(),
                option.tied,
                self.option_reason(option.index),
            )
            for option in self.ranking.options
        ]

    def option_reason(self, index: int, praised: set[str] | None = None) -> str:
        """`praised` is as for `reason_for`."""
        return reason_for(index, self._grounds, self.option_words, self.rules, praised)

    def describe_setting(self) -> list[str]:
        level, opponents = self.record.settings["level"], self.labels[1:]
        names = listed(name.phrase for name in strategy_names(opponents).values())
        company = level_name(level) if level else _("against {players}").format(players=names)
        purpose = [_(FIGURES[self.ranking.aim].purpose)] * (self.record.players > 2)
        return [*super().describe_setting(), *[company] * bool(opponents), *purpose]

    def describe_sections(self) -> list[Section]:
        best = [option.index for option in self.ranking.options[:MOST_EXPLAINED]]
        reasons = reasons_in_a_row(best, self.option_words, self.option_reason)
        sections = [Section(_("Why"), reasons, self.option_reason(best[0]))]
        if levels := self._on_levels():
            mean = _("The answer goes by the mean of the two.")
            paragraph = sentences(levels, *map(self._preference, self._levels), mean)
            sections.append(Section(_("Your table"), [paragraph], levels))
        return sections

    @abstractmethod
    def headline_rival(self) -> RankedOption | None:
        """The option over which the headline gives the best one's gain, if there is one."""

    def describe_doubt(self) -> str:
        rate = self.figure(self.ranking.best.index)
        if not rate.margin:
            return ""
        text = _("By chance, the {rate} may be off by up to {margin} games in 100.")
        margins = {"margin": IN_100.size(max(rate.value - rate.low, rate.high - rate.value))}
        if (other := self.headline_rival()) and other.gap and not other.tied:
            text = _(
                "By chance, the {rate} may be off by up to {margin} games in 100, and the gain by "
                "up to {gain}."
            )
            margins["gain"] = IN_100.size(other.gap.margin)
        return sentences(
            text.format(rate=self.shown(rate), **margins),
            self._on_stopping(),
            _("Simulated players played the games out, and people may play differently."),
        )

    def describe_warnings(self) -> list[str]:
        played = self._ranking_if_played
        return unfinished_warnings(played.unfinished / played.games, self.rules) if played else []

    def describe_method(self) -> list[str]:
        if (played := self._ranking_if_played) is None:
            return []
        seats, lines = self.record.players, []
        for place, table in enumerate(played.standings.tables):
            own, *others = self.labels[place * seats :][:seats]
            games = sum(played.standings.games(each.index, table) for each in played.options)
            text = _("{own} played your cards against {others} in {games}.")
            others_text = listed(dict.fromkeys(others))
            lines.append(text.format(own=own, others=others_text, games=games_text(games)))
        if played.standings.stop == SPENT:
            lines.append(_("To play more games, give --precision, such as --precision 0.3."))
        return lines

    # For the two kinds of result.

    def figure(self, index: int, aim: str | None = None, table: str | None = None) -> Estimate:
        """The chance of winning, or under the other aim that of coming last."""
        aim, played = aim or self.ranking.aim, self.played
        rate = played.rate(index, aim, table) if table and played else self.ranking.rate(index, aim)
        return rate if aim == WIN else rate.scaled(-1, plus=1)

    def shown(self, figure: Estimate) -> str:
        return PERCENT.value(figure, self._decimals)

    def outcome(self) -> str:
        """What the best option brings, to follow a colon: "you win 54.2% of games"."""
        rate = self.shown(self.figure(self.ranking.best.index))
        return _(OUTCOMES[self.ranking.aim]).format(rate=rate)

    def on_the_aim(self) -> str:
        return "" if self.ranking.aim == self.record.settings["aim"] else _(OUT_OF_REACH)

    def lead_over(self, index: int) -> str:
        """The games in 100 by which the best is better than an option, as the table has it."""
        return IN_100.size(self._shown_gap(index))

    def seems_worse(self, option: RankedOption) -> bool:
        """Whether an option's gap would matter if it were real."""
        return option.gap is not None and option.gap.value < -TOLERANCE

    def race_json(self, names: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """`names` has, for each index, the keys that say which option it is."""
        played = self._ranking_if_played
        return {
            "players": self.record.players,
            "strategies": self.labels[: self.record.players],
            "level": self.record.settings["level"],
            "aim": self.ranking.aim,
            "options": [dict(names[o.index]) | self._option_json(o) for o in self.ranking.options],
            "stop": played and played.standings.stop,
            "games": played.games if played else 0,
            "unfinished": played.unfinished if played else 0,
        }

    def options_table(self, columns: Sequence[Column], names: Sequence[Sequence[Any]]) -> Table:
        """`names` has, for each index, the cells of the `columns` that say which option it is."""
        aim, options = self.ranking.aim, self.ranking.options
        (other,) = set(AIMS) - {aim}
        other_heading = _(FIGURES[other].heading) if self.record.players > 2 else None
        cells: dict[Column, list[Any]] = {
            Column(None, _(FIGURES[aim].heading), PERCENT): [*map(self._rate_cell, options)],
            Column(None, _("Gap in 100 games"), IN_100): [*map(self._gap_cell, options)],
            Column(None, other_heading, PERCENT): [
                Cell(self.shown(self.figure(each.index, other))) for each in options
            ],
            Column("win_rate" if aim == WIN else "not_last_rate"): [each.rate for each in options],
            Column("gap_to_best"): [each.gap for each in options],
            Column("tied_with_best"): [each.tied for each in options],
            Column("verdict", ""): [*map(self._verdict, options)],
            Column("games"): [each.games for each in options],
        }
        for table in (None, *self._levels):
            for each in AIMS:
                key = f"{table}_{FIGURES[each].key}" if table else FIGURES[each].key
                cells.setdefault(Column(key), [self.figure(o.index, each, table) for o in options])
        cells[Column("reason")] = [self.option_reason(each.index) for each in options]
        rows = zip(options, *cells.values(), strict=True)
        return Table(
            "options",
            _("Every option"),
            [*columns, *cells],
            [[*names[option.index], *row] for option, *row in rows],
            self._caption(),
        )

    def options_chart(self, title: str, marked: int | None = None) -> Chart:
        """The best options, and the one with the index `marked` wherever it ranks."""
        options = self.ranking.options
        drawn = [o for place, o in enumerate(options) if place < MOST_DRAWN or o.index == marked]

        def draw() -> "Figure":
            from vandsim.reports.charts.rows import Panel, forest_plot

            axis = _(FIGURES[self.ranking.aim].axis)
            panel = Panel(axis, PERCENT, [self.figure(each.index) for each in drawn])
            colours = [
                colour(1) if each.index == marked else colour(0) if each.tied else NEUTRAL
                for each in drawn
            ]
            return forest_plot([self.option_phrase(o.index) for o in drawn], panel, colours=colours)

        cut = _("{shown} of {all} options are shown.").format(shown=len(drawn), all=len(options))
        caption = sentences(
            _("The best is at the top. It is blue, as is any that may be as good."),
            _(LINES) if self._ranking_if_played else "",
            cut * (len(drawn) < len(options)),
        )
        return Chart("options", title, draw, caption)

    @cached_property
    def _grounds(self) -> Grounds:
        return Grounds.from_json(self.record.findings["reasons"])

    @property
    def _ranking_if_played(self) -> PlayedRanking | None:
        return self.played if self.ranking is self.played else None

    @property
    def _levels(self) -> list[str]:
        """The tables whose figures are given apart."""
        played = self._ranking_if_played
        return played.standings.tables if played and self.record.settings["level"] == MIXED else []

    @cached_property
    def _decimals(self) -> int:
        return PERCENT.decimals_for([self.ranking.best.rate])

    def _shown_gap(self, index: int) -> float:
        best, own = (self.figure(each).value for each in (self.ranking.best.index, index))
        return IN_100.gap(best, own, self._decimals)

    def _rate_cell(self, option: RankedOption) -> Cell:
        """Only the best has its margin here. That of the others is the margin of their gap."""
        figure = self.figure(option.index)
        has_margin = option.gap is None and figure.margin
        return Cell(
            self.shown(figure), PERCENT.interval(figure, self._decimals) if has_margin else ""
        )

    def _gap_cell(self, option: RankedOption) -> Cell:
        if option.gap is None:
            return Cell("")
        gap = option.gap.scaled(FIGURES[self.ranking.aim].sign)
        margin = IN_100.interval(gap, self._decimals) if gap.margin else ""
        return Cell(IN_100.value(self._shown_gap(option.index), self._decimals), margin)

    def _verdict(self, option: RankedOption) -> str:
        return _("best") if option.gap is None else _("tie") * option.tied

    def _option_json(self, option: RankedOption) -> dict[str, Any]:
        def rates(table: str | None) -> dict[str, Any]:
            found = {FIGURES[aim].key: self.figure(option.index, aim, table) for aim in AIMS}
            intervals = {f"{key}_ci": figure.ci for key, figure in found.items()}
            return {key: figure.value for key, figure in found.items()} | intervals

        return {
            **rates(None),
            "gap_to_best": (option.gap or ZERO).to_json(),
            "tied_with_best": option.tied,
            "games": option.games,
            "reason": self.option_reason(option.index),
            **({"levels": {table: rates(table) for table in self._levels}} if self._levels else {}),
        }

    def _on_levels(self) -> str:
        best = self.ranking.best
        if self._levels != [CASUAL, SKILLED] or not best.rate.margin:
            return ""
        rates = {table: self.shown(self.figure(best.index, table=table)) for table in self._levels}
        return _(BY_LEVEL[self.ranking.aim]).format(**rates)

    def _preference(self, table: str) -> str:
        """A sentence, if one table alone clearly prefers another option to the best."""
        assert self.played is not None
        standings = self.played.standings
        gaps = {o: standings.means(table=table).gap(o, standings.best) for o in standings.options}
        clear = [o for o, gap in gaps.items() if gap.value > standings.critical_value * gap.error]
        if not clear or self._grounds.is_decisive:
            return ""
        option = max(clear, key=lambda each: gaps[each].value)
        return _("Among {players} alone, “{option}” is {gain} games in 100 better.").format(
            players=level_name(table),
            option=self.option_words(option),
            gain=IN_100.size(gaps[option].value),
        )

    def _on_stopping(self) -> str:
        stop = self.played and self.played.standings.stop
        if stop == SETTLED:
            return _("The games settled that no other choice is better by over half a game in 100.")
        if stop != SPENT:
            return ""
        most = max(option.gap.high for option in self.ranking.options if option.gap)
        return _(
            "The games ran out before the choice was settled: another could be up to {gain} games "
            "in 100 better."
        ).format(gain=IN_100.size(most))

    def _caption(self) -> str:
        if (played := self._ranking_if_played) is None:
            return ""
        parts = [_(MARGINS), _("A gap is an option’s figure less the best one’s.")]
        if played.ties:
            parts.append(_("A tie is an option that the games did not show to be worse."))
        if len({option.games for option in played.options[1:]}) > 1:
            parts.append(_("Options that were far behind played fewer games."))
        return sentences(*parts)
