"""The tables of a comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from vandsim.reports.compare.verdicts import LENGTH, SKILL, STARTER, Verdict
from vandsim.reports.simulate import SHARES
from vandsim.reports.statistics.pairing import Change, Pairing
from vandsim.reports.statistics.tally import Tally
from vandsim.reports.tables import Cell, Column, ShownColumn, Table
from vandsim.reports.wording import CHANGE, COUNT, NOTHING, NUMBER, PERCENT, POINTS, Unit, printable
from vandsim.sim.games.registry import Game
from vandsim.sim.options.rulebook import RuleSet

RELATIVE = Unit(100, "%", signed=True)
PTS = Unit(100, " pt", signed=True)
TOPICS = {"relative_turns": LENGTH, "starter_edge": STARTER, "skill": SKILL}
VARIANT = Column("variant", "Variant")
TERMS = (
    "Brackets and ± give 95% intervals. A point (pt) is a percentage point. An edge is the wins "
    "above the average seat's."
)


class Variant(NamedTuple):
    name: str
    rules: RuleSet
    verdict: Verdict

    @property
    def pairing(self) -> Pairing:
        return self.verdict.pairing


class Line(NamedTuple):
    """One figure of a variant."""

    key: str
    label: str
    change: Change
    unit: Unit
    change_unit: Unit


@dataclass(frozen=True)
class MeasureTable(Table):
    """A table in which each row has units of its own."""

    lines: Sequence[Line] = ()

    def shown(self) -> list[ShownColumn]:
        cells = zip(*map(_shown_line, self.lines), strict=True)
        columns = [column for column in self.columns if column.heading]
        return [
            ShownColumn(column.heading or "", bool(column.unit), list(each))
            for column, each in zip(columns, cells, strict=True)
        ]


@dataclass(frozen=True)
class BriefTable(Table):
    """A table that gives intervals as ± a margin, so that each row fits on one line."""

    verdicts: Sequence[Verdict] = ()
    """One for each row."""

    def shown(self) -> list[ShownColumn]:
        return [
            ShownColumn(
                column.heading,
                bool(column.unit),
                [_brief(column, *each) for each in zip(values, self.verdicts, strict=True)],
            )
            for column, values in self._by_column(self.rows)
            if column.heading
        ]


def _brief(column: Column, value: Any, verdict: Verdict) -> Cell:
    if column.unit is None:
        return Cell(printable(value))
    if verdict.withholds(TOPICS[column.key]):
        return Cell("withheld")
    margin = max(value.high - value.value, value.value - value.low)
    return Cell(column.unit.value(value, 2), f"±{Unit(100).bare(margin, 2)}")


def _shown_line(line: Line) -> list[Cell]:
    change, unit = line.change.difference, line.change_unit
    decimals = min(unit.decimals_for([change]), 2) if unit.decimals else 0
    levels = [
        Cell(NOTHING if value is None else line.unit.value(value, decimals))
        for value in (line.change.before, line.change.after)
    ]
    if change is None:
        return [Cell(printable(line.label)), *levels, Cell(NOTHING)]
    decimals = unit.decimals_for([change]) if unit.decimals else 0
    difference = Cell(unit.value(change, decimals), unit.interval(change, decimals))
    return [Cell(printable(line.label)), *levels, difference]


def lines(pairing: Pairing, game: Game) -> Iterator[Line]:
    whole, score = Unit(signed=True, decimals=0), Unit(decimals=2)
    yield Line("mean_turns", "Mean turns", pairing.mean_turns, NUMBER, CHANGE)
    yield Line("median_turns", "Median turns", pairing.median_turns, COUNT, whole)
    yield Line("p95_turns", "95% end within", pairing.p95_turns, COUNT, whole)
    yield Line("unfinished_rate", "Unfinished", pairing.unfinished, PERCENT, PTS)
    yield Line("starter_edge", "Starter's edge", pairing.starter_edge, PTS, PTS)
    for seat, change in enumerate(pairing.seat_edges):
        yield Line(f"seat_edge:{seat}", f"Seat {seat}'s edge", change, PTS, PTS)
    if pairing.stronger:
        yield Line("skill", "Skill", pairing.skill, PERCENT, PTS)
        for name, change in pairing.strategy_win_rates.items():
            yield Line(f"win_rate:{name}", f"Wins: {name}", change, PERCENT, PTS)
    for name, team in pairing.teams.items():
        label = f"{game.score_unit.capitalize()}: {name}"
        yield Line(f"mean_score:{name}", label, pairing.mean_score(team), score, CHANGE)
    for event, change in zip(game.events, pairing.events, strict=True):
        yield Line(event, event.replace("_", "-").capitalize(), change, NUMBER, CHANGE)


def _row(line: Line) -> list[Any]:
    return [line.key, line.change.before, line.change.after, line.change.difference]


def variant_table(number: int, variant: Variant, game: Game, *, in_terminal: bool) -> Table:
    figures = list(lines(variant.pairing, game))
    columns = [
        Column("label", "Figure"),
        Column("measure", None),
        Column("base", "Base", NUMBER),
        Column("value", "Variant", NUMBER),
        Column("difference", "Difference", CHANGE),
    ]
    rows = [[line.label, *_row(line)] for line in figures]
    name, title = f"variant_{number}", variant.name
    return MeasureTable(name, title, columns, rows, in_terminal=in_terminal, lines=figures)


def differences_table(variants: Sequence[Variant], game: Game) -> Table:
    columns = [VARIANT, Column("measure", None)]
    columns += [Column(key, None, NUMBER) for key in ("base", "value", "difference")]
    rows = [[each.name, *_row(line)] for each in variants for line in lines(each.pairing, game)]
    return _data("differences", columns, rows)


def summary_table(variants: Sequence[Variant], *, in_terminal: bool) -> Table:
    first = variants[0].pairing
    columns = [
        VARIANT,
        Column("relative_turns", "Length", RELATIVE),
        Column("starter_edge", "Starter's edge (points)", POINTS),
        Column("skill", "Skill (points)" if first.stronger else None, POINTS),
        Column("unfinished_rate", None, POINTS),
        Column("effect", None, NUMBER),
        Column("verdict", None),
    ]
    rows = []
    for name, _, verdict in variants:
        pairing = verdict.pairing
        changes = pairing.relative_turns, pairing.starter_edge, pairing.skill, pairing.unfinished
        rows.append([name, *(each.difference for each in changes), verdict.effect, verdict.text])
    caption = (
        f"Under the base rules a game takes {NUMBER(first.mean_turns.before or 0)} turns, and the "
        f"starter's edge is {POINTS(first.starter_edge.before or 0)} points."
    )
    if first.stronger:
        caption += f" Skill is {PERCENT(first.skill.before or 0)}."
    title, verdicts = "Changes from the base", [each.verdict for each in variants]
    return BriefTable("summary", title, columns, rows, caption, in_terminal, verdicts=verdicts)


def rules_table(base: RuleSet, variants: Sequence[Variant]) -> Table:
    columns = [VARIANT, Column("option", "Option"), Column("base", "Base")]
    columns += [Column("value", "Changed to"), Column("rule", "The rule then")]
    rows = [
        [name, option, base.text(option), rules.text(option), rules.sentence(option) or None]
        for name, rules, _ in variants
        for option in rules.values
        if rules[option] != base[option]
    ]
    title = "What the variants change"
    return Table("rules", title, columns, rows, in_terminal=False, in_report=bool(rows))


def lengths_table(tallies: dict[str, Tally]) -> Table:
    rows = [
        [name, turns, games, games / tally.games]
        for name, tally in tallies.items()
        for turns, games in sorted(tally.lengths.items())
    ]
    return _data("lengths", [VARIANT, Column("turns", None, COUNT), *SHARES], rows)


def scores_table(tallies: dict[str, Tally]) -> Table:
    rows = [
        [name, strategy, score, games, games / (len(team) * (tally.games - tally.unfinished))]
        for name, tally in tallies.items()
        for strategy, team in Pairing(tally, tally).teams.items()
        for score, games in sorted(pooled_scores(tally, team).items())
    ]
    columns = [VARIANT, Column("strategy", None), Column("score", None, COUNT), *SHARES]
    return _data("scores", columns, rows)


def pooled_scores(tally: Tally, players: Sequence[int]) -> dict[int, int]:
    pooled: dict[int, int] = {}
    for player in players:
        for score, games in tally.scores(player).items():
            pooled[score] = pooled.get(score, 0) + games
    return pooled


def _data(name: str, columns: Sequence[Column], rows: Sequence[Sequence[Any]]) -> Table:
    return Table(name, name.capitalize(), columns, rows, in_terminal=False, in_report=False)
