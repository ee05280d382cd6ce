"""The tables of a comparison."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from vandsim.reports.compare.variants import Variant, Variants
from vandsim.reports.compare.verdicts import Status, Topic
from vandsim.reports.layout.tables import Cell, Column, Table, cell, data_table
from vandsim.reports.layout.wording import (
    CHANGE,
    COUNT,
    IN_100,
    NUMBER,
    PERCENT,
    PERCENT_CHANGE,
    SCORE,
    Unit,
    counted_name,
    score_name,
    sentences,
)
from vandsim.reports.statistics.pairing import Change
from vandsim.sim.games.registry import find_game
from vandsim.sim.text.language import _

FEW = 3
"""So many variants can be shown in full, and laid over the base in one chart."""
WHOLE_CHANGE = Unit(signed=True, decimals=0)


class Line(NamedTuple):
    """One figure of a variant."""

    key: str
    label: str
    change: Change
    unit: Unit
    change_unit: Unit

    @property
    def data(self) -> list[Any]:
        return [self.key, self.change.before, self.change.after, self.change.difference]

    @property
    def cells(self) -> list[Cell]:
        change, unit = self.change, self.change_unit
        decimals = unit.decimals_for([change.difference]) if unit.decimals else 0
        levels = [cell(self.unit, each, min(decimals, 2)) for each in (change.before, change.after)]
        return [*levels, cell(unit, change.difference, decimals)]


def comparison_tables(variants: Variants) -> list[Table]:
    titles, few = variants.titles(), len(variants.listing) <= FEW
    figures = {each.name: list(_lines(each)) for each in variants.listing}
    differences = [[name, *line.data] for name, lines in figures.items() for line in lines]
    lengths = [
        [name, turns, games, games / tally.games]
        for name, tally in variants.tallies.items()
        for turns, games in sorted(tally.lengths.items())
    ]
    scores = [
        [name, strategy, score, games, games / (len(team) * (tally.games - tally.unfinished))]
        for name, tally in variants.tallies.items()
        for strategy, team in tally.teams.items()
        for score, games in sorted(tally.scores(*team).items())
    ]
    return [
        _summary_table(variants, in_terminal=not few),
        *(
            _variant_table(f"variant_{number}", titles[name], lines, in_terminal=few)
            for number, (name, lines) in enumerate(figures.items(), 1)
        ),
        _rules_table(variants),
        data_table(
            "differences", ["variant", "measure", "base", "value", "difference"], differences
        ),
        data_table("lengths", ["variant", "turns", "games", "share"], lengths),
        data_table("scores", ["variant", "strategy", "score", "games", "share"], scores),
    ]


def skilled_tables(casual: list[Table], skilled: Variants) -> list[Table]:
    """The tables `casual`, with the skilled table's summary and data among them."""
    summary, *rest = casual
    own = {table.name: table for table in comparison_tables(skilled)}
    summary = replace(summary, title=_("Changes from the base among casual players"))
    title = _("Changes from the base among skilled players")
    added = replace(own["summary"], name="skilled_summary", title=title, in_terminal=True)
    shown = [added, *rest] if summary.in_terminal else [*rest, added]
    return [summary, *shown, replace(own["differences"], name="skilled_differences")]


def _lines(variant: Variant) -> Iterator[Line]:
    pairing = variant.pairing
    yield Line("mean_turns", _("Mean turns"), pairing.mean_turns, NUMBER, CHANGE)
    yield Line("median_turns", _("Median turns"), pairing.median_turns, COUNT, WHOLE_CHANGE)
    yield Line("p95_turns", _("95% end within"), pairing.p95_turns, COUNT, WHOLE_CHANGE)
    yield Line("unfinished_rate", _("Unfinished"), pairing.unfinished, PERCENT, IN_100)
    yield Line("starter_edge", _("Starter's edge"), pairing.starter_edge, IN_100, IN_100)
    for seat, change in enumerate(pairing.seat_edges):
        label = _("Seat {seat}'s edge").format(seat=seat)
        yield Line(f"seat_edge:{seat}", label, change, IN_100, IN_100)
    if pairing.stronger:
        yield Line("skill", _("Skill"), pairing.skill, PERCENT, IN_100)
        for name, change in pairing.strategy_win_rates.items():
            label = _("Wins: {name}").format(name=name)
            yield Line(f"win_rate:{name}", label, change, PERCENT, IN_100)
    for name, team in pairing.base.teams.items():
        label = f"{score_name(variant.rules)}: {name}"
        yield Line(f"mean_score:{name}", label, pairing.mean_score(team), SCORE, CHANGE)
    for event, change in zip(find_game(variant.rules.game).events, pairing.events, strict=True):
        yield Line(event, counted_name(event), change, NUMBER, CHANGE)


def _variant_table(name: str, title: str, lines: list[Line], *, in_terminal: bool) -> Table:
    """Each row has units of its own, so readers get ready cells."""
    columns = [Column("label", _("Figure"))]
    columns += [Column(key) for key in ("measure", "base", "value", "difference")]
    columns += [Column(None, heading, NUMBER) for heading in (_("Base"), _("With it"), _("Change"))]
    rows = [[line.label, *line.data, *line.cells] for line in lines]
    return Table(name, title, columns, rows, in_terminal=in_terminal)


def _summary_table(variants: Variants, *, in_terminal: bool) -> Table:
    first, titles, texts = variants.listing[0].pairing, variants.titles(), variants.verdicts()
    keys = [
        "variant",
        "relative_turns",
        "starter_edge",
        "skill",
        "unfinished_rate",
        "effect",
        "verdict",
    ]
    columns = [
        *map(Column, keys),
        Column(None, _("Variant")),
        Column(None, _("Length"), PERCENT_CHANGE),
        Column(None, _("Starter's edge"), IN_100),
        Column(None, _("Skill") if first.stronger else None, IN_100),
    ]
    rows = []
    for name, verdict in ((each.name, each.verdict) for each in variants.listing):
        pairing = verdict.pairing
        changes = {
            Topic.LENGTH: pairing.relative_turns.difference,
            Topic.STARTER: pairing.starter_edge.difference,
            Topic.SKILL: pairing.skill.difference,
        }
        shown = [
            Cell(_("untested") if verdict.is_untested else _("no verdict"))
            if verdict.is_untested or verdict.having(Status.WITHHELD, topic)
            else change
            for topic, change in changes.items()
        ]
        data = [*changes.values(), pairing.unfinished.difference, verdict.effect, texts[name]]
        rows.append([name, *data, titles[name], *shown])
    base = _("Under the base rules a game takes {turns} turns, and the starter's edge is {edge}.")
    caption = sentences(
        base.format(
            turns=NUMBER(first.mean_turns.before or 0), edge=IN_100(first.starter_edge.before or 0)
        ),
        _("Skill is {skill}.").format(skill=PERCENT(first.skill.before or 0))
        * bool(first.stronger),
    )
    return Table("summary", _("Changes from the base"), columns, rows, caption, in_terminal)


def _rules_table(variants: Variants) -> Table:
    base, titles = variants.base, variants.titles()
    columns = [Column("variant"), Column(None, _("Variant")), Column("option", _("Option"))]
    columns += [Column("base", _("Base")), Column("value", _("Changed to"))]
    columns.append(Column("rule", _("The rule then")))
    rows = [
        [
            name,
            titles[name],
            option,
            base.text(option),
            rules.text(option),
            rules.sentence(option) or None,
        ]
        for name, rules in variants.rules.items()
        for option in rules.values
        if rules[option] != base[option]
    ]
    title = _("What the variants change")
    return Table("rules", title, columns, rows, in_terminal=False, in_report=bool(rows))
