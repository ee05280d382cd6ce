"""The tables of a comparison."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from vandsim.reports.compare.variants import Variant, Variants
from vandsim.reports.compare.verdicts import Status, Topic
from vandsim.reports.layout.aims import FIGURES, figures_for
from vandsim.reports.layout.names import Name, seat_name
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
from vandsim.reports.statistics.intervals import ZERO, Estimate, quantile
from vandsim.reports.statistics.pairing import Change
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.levels import CASUAL, SKILLED, table_title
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
    shown: Change | None = None
    """What a reader sees in place of `change`."""

    @property
    def data(self) -> list[Any]:
        return [self.key, self.change.before, self.change.after, self.change.difference]

    @property
    def cells(self) -> list[Cell]:
        """The change is shown as the difference of the two figures that stand beside it."""
        change, unit = self.shown or self.change, self.change_unit
        decimals = unit.decimals_for([change.difference]) if unit.decimals else 0
        shown = cell(unit, change.difference, decimals)
        if change.before is not None and change.after is not None:
            gap = self.unit.gap(change.before, change.after, decimals)
            shown = shown._replace(text=unit.value(gap, decimals))
        return [*(cell(self.unit, each, decimals) for each in (change.before, change.after)), shown]


def variant_table_name(variants: Variants, name: str) -> str:
    return f"variant_{1 + [each.name for each in variants.listing].index(name)}"


def comparison_tables(variants: Variants) -> list[Table]:
    titles, few = variants.titles(), len(variants.listing) <= FEW
    figures = {each.name: list(_lines(each, variants.players())) for each in variants.listing}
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
            _variant_table(variant_table_name(variants, name), titles[name], lines, in_terminal=few)
            for name, lines in figures.items()
        ),
        _overview_table(variants),
        _rules_table(variants),
        data_table(
            "differences", ["variant", "measure", "base", "value", "difference"], differences
        ),
        data_table("lengths", ["variant", "turns", "games", "share"], lengths),
        data_table("scores", ["variant", "strategy", "score", "games", "share"], scores),
    ]


def tables_of_both(casual: Variants, skilled: Variants) -> list[Table]:
    """The casual table's, and the skilled one's summary and changes under names of their own."""

    def labelled(table: Table, level: str) -> Table:
        return replace(table, title=f"{table.title} ({table_title(level).lower()})")

    own = {table.name: table for table in comparison_tables(skilled)}
    twins = {
        variant_table_name(casual, e.name): variant_table_name(skilled, e.name)
        for e in casual.listing
    }
    tables = []
    for table in comparison_tables(casual):
        twin = own[twins.get(table.name, table.name)]
        if table.name not in (*twins, "summary", "differences"):
            tables.append(table)
            continue
        added = replace(twin, name=f"{SKILLED}_{table.name}")
        tables += [labelled(table, CASUAL), labelled(added, SKILLED)]
    return tables


def _lines(variant: Variant, names: Mapping[str, Name]) -> Iterator[Line]:
    pairing = variant.pairing
    yield Line("mean_turns", _("Turns on average"), pairing.mean_turns, NUMBER, CHANGE)
    yield Line("median_turns", _("Half end within"), pairing.median_turns, COUNT, WHOLE_CHANGE)
    yield Line("p95_turns", _("19 in 20 end within"), pairing.p95_turns, COUNT, WHOLE_CHANGE)
    yield Line("unfinished_rate", _("Unfinished"), pairing.unfinished, PERCENT, IN_100)
    for figure in figures_for(pairing.base.aim) if pairing.stronger else ():
        if variant.rules.players > 2 or figure.key == "win_rate" or pairing.base.aim != WIN:
            for label, change in pairing.team_rates(figure.measure).items():
                heading = f"{_(figure.heading)}: {names[label].phrase}"
                yield Line(f"{figure.key}:{label}", heading, change, PERCENT, IN_100)
    if pairing.stronger:
        yield Line("skill", _("Skill"), pairing.skill, PERCENT, IN_100)
    figure, tallies = FIGURES[pairing.base.aim], (pairing.base, pairing.variant)

    def edge_line(key: str, who: str, edge: Change, before: Estimate, after: Estimate) -> Line:
        """The data has the edge, and a reader the plainer rate that it comes from."""
        rate = Change(before.value, after.value, (edge.difference or ZERO).scaled(figure.sign))
        return Line(key, f"{_(figure.heading)}: {who}", edge, PERCENT, IN_100, rate)

    starting = (each.starter_rate for each in tallies)
    yield edge_line("starter_edge", _("whoever starts"), pairing.starter_edge, *starting)
    for seat, edge in enumerate(pairing.seat_edges):
        rates = (each.seat_rates[seat] for each in tallies)
        yield edge_line(f"seat_edge:{seat}", seat_name(seat, variant.rules.players), edge, *rates)
    for label, team in pairing.base.teams.items():
        heading = f"{score_name(variant.rules)}: {names[label].phrase}"
        yield Line(f"mean_score:{label}", heading, pairing.mean_score(team), SCORE, CHANGE)
    for event, change in zip(find_game(variant.rules.game).events, pairing.events, strict=True):
        yield Line(event, counted_name(event), change, NUMBER, CHANGE)


def _variant_table(name: str, title: str, lines: list[Line], *, in_terminal: bool) -> Table:
    """Each row has units of its own, so readers get ready cells."""
    columns = [Column("label", "")]
    columns += [Column(key) for key in ("measure", "base", "value", "difference")]
    columns += [Column(None, heading, NUMBER) for heading in (_("Before"), _("After"), _("Change"))]
    rows = [[line.label, *line.data, *line.cells] for line in lines]
    return Table(name, title, columns, rows, in_terminal=in_terminal, in_report=False)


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
        Column(None, _("Worth of starting"), IN_100),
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
            Cell(_("unchanged") if verdict.is_untested else _("no verdict"))
            if verdict.is_untested or verdict.having(Status.WITHHELD, topic)
            else change
            for topic, change in changes.items()
        ]
        data = [*changes.values(), pairing.unfinished.difference, verdict.effect, texts[name]]
        rows.append([name, *data, titles[name], *shown])
    base = _(
        "Under the base rules a game takes {turns} turns, and starting is worth {edge} in 100."
    )
    caption = sentences(
        base.format(
            turns=NUMBER(first.mean_turns.before or 0), edge=IN_100(first.starter_edge.before or 0)
        ),
        _("Skill is {skill}.").format(skill=PERCENT(first.skill.before or 0))
        * bool(first.stronger),
    )
    return Table("summary", _("Changes from the base rules"), columns, rows, caption, in_terminal)


def _overview_table(variants: Variants) -> Table:
    columns = [Column("variant"), Column(None, _("Variant"))]
    columns += [
        Column("mean_turns", _("Turns on average"), NUMBER),
        Column("median_turns", _("Half end within"), COUNT),
        Column("p95_turns", _("19 in 20 end within"), COUNT),
    ]
    titles = variants.titles()
    rows = [
        [name, titles[name], tally.mean("turns"), *(quantile(tally.lengths, p) for p in (50, 95))]
        for name, tally in variants.tallies.items()
    ]
    return Table("length_summary", _("Game length"), columns, rows, in_terminal=False)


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
    return Table(
        "rules", title, columns, rows, in_terminal=False, in_method=bool(rows), in_report=False
    )
