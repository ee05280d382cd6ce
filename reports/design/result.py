"""What `vandsim.design` returns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import NEUTRAL, Chart, colour, plot_method
from vandsim.reports.design.proposals import Measured, Proposal, skill_of
from vandsim.reports.design.telling import DesignWords
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import head_start_names, player_names, without_head_start
from vandsim.reports.layout.report import Report, Section, Sheet
from vandsim.reports.layout.tables import Column, Table, data_table
from vandsim.reports.layout.wording import (
    COUNT,
    LINES,
    MARGINS,
    NUMBER,
    PERCENT,
    WHOLE_PERCENT,
    chance_doubt,
    round_number,
    sentences,
)
from vandsim.reports.runs.result import PlayedMatch, Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics.intervals import quantile
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rule_file import rule_file_text
from vandsim.sim.studies.design.wishes import Wishes
from vandsim.sim.text.commands import command_line, flags
from vandsim.sim.text.language import _

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class DesignResult(Result, kind="design"):
    """The house rules and head starts that come nearest to some wishes."""

    @property
    def aim(self) -> str:
        return str(self.record.settings["aim"])

    @property
    def wishes(self) -> Wishes:
        return Wishes(**self.record.settings["wishes"])

    @cached_property
    def designs(self) -> list[Proposal]:
        """Best first. Each has `changes`, `rules`, `strategies` and `meets_wishes`."""
        return list(map(self._proposal, self.record.findings["designs"]))

    @cached_property
    def now(self) -> Proposal:
        """The table's own rules, measured on the same deals."""
        return self._proposal(self.record.findings["now"])

    @property
    def games(self) -> int:
        """The fresh games of each design."""
        return self.now.tally.games

    @property
    def summary(self) -> "pd.DataFrame":
        """A row for the rules as they are, and one for each design."""
        return self.tables["summary"]

    plot_shares = plot_method("shares")
    plot_lengths = plot_method("lengths")
    plot_trade = plot_method("trade")

    def describe_headline(self) -> str:
        return self._words.headline(self.designs)

    def describe_doubt(self) -> str:
        text = _("The players are models of people, so try a design for an evening and adjust it.")
        return sentences(chance_doubt(*self.designs[0].shares), text)

    def describe_setting(self) -> list[str]:
        return [*super().describe_setting(), self._words.wished()]

    def describe_warnings(self) -> list[str]:
        tally = self.now.tally
        return unfinished_warnings(tally.unfinished_share, self.rules, tally.longest.turns)

    def describe_sections(self) -> list[Section]:
        words = self._words
        return [
            Section(
                words.heading(number),
                words.paragraphs(each),
                brief=words.title(each),
                links={
                    _("Rule sheet to print"): f"design-{number}.pdf",
                    _("Rule file"): f"design-{number}.toml",
                },
            )
            for number, each in self._numbered.items()
        ]

    def describe_files(self) -> Mapping[str, bytes | str]:
        from vandsim.reports.rule_sheet import RuleSheet

        files: dict[str, bytes | str] = {}
        for number, each in self._numbered.items():
            names = head_start_names(each.strategies)
            files[f"design-{number}.toml"] = rule_file_text(each.rules, names)
            files[f"design-{number}.pdf"] = RuleSheet(each.rules, names).pdf()
        return files

    def describe_notes(self) -> list[str]:
        text = _(
            "Skill says how much better play counts, from 0% where all do equally well. It is "
            "measured without head starts, so it shows what the rules themselves do."
        )
        return [text]

    def describe_method(self) -> list[str]:
        text = _(
            "The search tried {designs} designs in about {games} games. The figures come from "
            "{fresh} other games for each design that is shown."
        )
        findings = self.record.findings
        sizes = {
            "designs": COUNT(findings["tried"]),
            "games": round_number(findings["search_games"]),
        }
        return [text.format(fresh=COUNT(self.games), **sizes)]

    def describe_sheets(self) -> list[Sheet]:
        return [Sheet(_("The rules as they are now"), self.rules)]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        return {
            name: PlayedMatch(each.rules, each.line_up, self.seed, False, self.games, self.aim)
            for name, each in self._by_name.items()
        }

    def describe_json(self) -> dict[str, Any]:
        return {
            "aim": self.aim,
            "wishes": self.record.settings["wishes"],
            "now": self._entry(self.now),
            "designs": list(map(self._entry, self.designs)),
            "trade": [
                {"changes": each.changes, "mean_turns": each.turns.value, "skill": each.skill.value}
                for each in self._trade
            ],
        }

    def report(self, *, to_send: bool = False) -> Report:
        text = _("To simulate design {number}")
        commands = {
            text.format(number=n): self._command(each) for n, each in self._numbered.items()
        }
        report = super().report(to_send=to_send)
        return replace(report, commands=commands) if report.command else report

    def describe_tables(self) -> list[Table]:
        trade = [self._trade_table()] if self._trade else []
        return [self._figures_table(), self._summary_table(), *trade]

    def describe_charts(self) -> list[Chart]:
        title, tables = _(FIGURES[self.aim].question), ["figures"]
        charts = [
            Chart("shares", title, self._draw_shares, _(LINES), bool(self.wishes), tables),
            Chart("lengths", _("How long a game takes"), self._draw_lengths, tables=tables),
        ]
        caption = _(
            "Each dot is one rule changed. Further left is shorter, and higher is more skill."
        )
        trade = Chart("trade", _("Length against skill"), self._draw_trade, caption)
        return [trade, *charts] if self._trade else charts

    @property
    def _words(self) -> DesignWords:
        names = player_names([without_head_start(label) for label in self.labels])
        return DesignWords(self.now, self.wishes, names, self.record.settings["changes"])

    @property
    def _numbered(self) -> dict[int, Proposal]:
        """The designs that change anything."""
        now = self.now.changes, self.now.strategies
        return {n: d for n, d in enumerate(self.designs, 1) if (d.changes, d.strategies) != now}

    @property
    def _by_name(self) -> dict[str, Proposal]:
        return {"now": self.now} | {f"design-{n}": each for n, each in self._numbered.items()}

    @property
    def _by_heading(self) -> dict[str, Proposal]:
        headings = {self._words.heading(number): each for number, each in self._numbered.items()}
        return {_("Now"): self.now} | headings

    @cached_property
    def _trade(self) -> list[Measured]:
        """The rules as they are, and then each single change. Empty if there was a wish."""
        found: list[Measured] = []
        for each in self.record.findings["trade"]:
            tally, for_skill = (self._tally("trade", each[key]) for key in ("table", "skill_table"))
            skill = skill_of(for_skill, self.record.findings["yardstick"])
            found.append(
                Measured(each["changes"], self.rules.changed(each["changes"]), tally, skill)
            )
        confirmed = {tuple(each.changes): each for each in (self.now, *self.designs)}
        return [confirmed.get(tuple(each.changes), each) for each in found]

    def _tally(self, sweep: str, number: int, labels: Sequence[str] = ()) -> Tally:
        counts = self.record.counts[sweep].part(str(number))
        return Tally(counts, list(labels or self.labels), aim=self.aim)

    def _proposal(self, found: Mapping[str, Any]) -> Proposal:
        labels = [each["label"] for each in found["strategies"]]
        for_skill = self._tally("games", found["skill_table"])
        return Proposal(
            changes=found["changes"],
            rules=self.game.rulebook.resolve(found["rules"], players=self.record.players),
            tally=self._tally("games", found["table"], labels),
            skill=skill_of(for_skill, self.record.findings["yardstick"]),
            line_up=found["strategies"],
            unmet=found["unmet"],
        )

    def _command(self, design: Proposal) -> str:
        aim = None if self.aim == aim_for(design.rules) else self.aim
        options = flags({"aim": aim, "games": self.games, "seed": self.seed})
        table = [*(each["portable_label"] for each in design.line_up), *rule_flags(design.rules)]
        return command_line(["vandsim", "simulate", self.record.game, *table, *options])

    def _entry(self, design: Proposal) -> dict[str, Any]:
        return {
            "changes": design.changes,
            "strategies": design.strategies,
            "meets_wishes": design.meets_wishes,
            "unmet": design.unmet,
            "skill": design.skill.to_json(),
            "command": self._command(design),
            "rules": design.rules.to_json(),
        } | design.tally.to_json(self.game.events)

    def _figures_table(self) -> Table:
        """For readers: a column for each design, which suits a phone."""
        figure, designs = FIGURES[self.aim], self._by_heading
        headings = [f"{_(figure.heading)}: {name.phrase}" for name in self._words.names]
        headings += [_("Turns on average"), _("19 in 20 end within"), _("Skill")]
        cells = [
            [
                *WHOLE_PERCENT.parts(each.shares, 0),
                COUNT(each.turns.value),
                COUNT(quantile(each.tally.lengths, 95)),
                WHOLE_PERCENT(each.skill.value),
            ]
            for each in designs.values()
        ]
        columns = [
            Column("figure", ""),
            *map(Column, self._by_name, designs, [COUNT] * len(designs)),
        ]
        rows = list(zip(headings, *cells, strict=True))
        return Table("figures", _("Before and after"), columns, rows)

    def _summary_table(self) -> Table:
        key, players = FIGURES[self.aim].key, range(self.record.players)
        keys = ["design", "changes", "strategies", "meets_wishes", "mean_turns", "skill"]
        rows = [
            [
                name,
                " ".join(d.changes),
                " ".join(d.strategies),
                d.meets_wishes,
                d.turns,
                d.skill,
                *d.shares,
            ]
            for name, d in self._by_name.items()
        ]
        return data_table("summary", [*keys, *(f"{key}_{player}" for player in players)], rows)

    def _trade_table(self) -> Table:
        columns = [Column("change"), Column(None, _("Change"))]
        columns += [Column("mean_turns", _("Turns on average"), NUMBER)]
        columns += [Column("skill", _("Skill"), PERCENT)]
        now, *singles = self._trade
        rows = [
            [" ".join(each.changes), self._words.title(each), each.turns, each.skill]
            for each in (now, *sorted(singles, key=lambda each: each.turns.value))
        ]
        return Table("trade", _("Every single change"), columns, rows, _(MARGINS))

    def _draw_shares(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        fair, designs = self.now.tally.fair_share, list(self._by_heading.items())[:2]
        panels = [
            Panel(heading, PERCENT, each.shares, fair, _("a fair share"), adds_up=True)
            for heading, each in designs
        ]
        names, colours = (
            [each.title for each in self._words.names],
            list(map(self.colour, self.labels)),
        )
        return forest_plot(names, *panels, colours=colours, same_scale=True)

    def _draw_lengths(self) -> "Figure":
        from vandsim.reports.charts.distributions import Series, distribution_plot

        series = [
            Series(heading, each.tally.lengths, colour(index - 1) if index else NEUTRAL)
            for index, (heading, each) in enumerate(self._by_heading.items())
        ]
        return distribution_plot(series, _("Turns"))

    def _draw_trade(self) -> "Figure":
        from vandsim.reports.charts.trade import trade_plot

        points = {tuple(each.changes): (each.turns.value, each.skill.value) for each in self._trade}
        named = {self._words.title(d): points[tuple(d.changes)] for d in self._by_name.values()}
        return trade_plot(list(points.values()), named)
