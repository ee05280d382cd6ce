"""Results, their targets, and the table that shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import quantiles

HEADINGS = ("Measure", "Result", "Middle half", "Target", "Verdict")


class CannotMeasureError(Exception):
    """This machine lacks something that a section needs."""


@dataclass(frozen=True)
class Target:
    text: str
    is_met: bool


@dataclass(frozen=True)
class Row:
    measure: str
    result: str
    target: Target | None = None
    instead: str = ""
    """Stands in place of a verdict, where none can be given."""
    rounds: Sequence[float] = ()
    """The ratios of which the result is the median."""

    def cells(self, *, judging: bool) -> tuple[str, ...]:
        found = self.measure, self.result, middle_half(self.rounds)
        if self.target is None:
            return *found, "", self.instead
        verdict = ("met" if self.target.is_met else "missed") if judging else "not judged"
        return *found, self.target.text, self.instead or verdict


def middle_half(ratios: Sequence[float]) -> str:
    """The quartiles, which show how far a noisy machine has blurred the median."""
    if len(ratios) < 2:
        return ""
    lower, _, upper = quantiles(ratios, method="inclusive")
    return f"{lower:.2f} to {upper:.2f}"


def at_least(value: float, least: float | None, unit: str = "×") -> Target | None:
    return None if least is None else Target(f"≥ {least:g}{unit}", value >= least)


def at_most(value: float, most: float | None, unit: str) -> Target | None:
    return None if most is None else Target(f"≤ {most:g}{unit}", value <= most)


def render(found: Sequence[Row | str], *, markdown: bool, judging: bool) -> str:
    """The rows as one table, then the notes."""
    rows = [each.cells(judging=judging) for each in found if isinstance(each, Row)]
    table = (_markdown if markdown else _aligned)([HEADINGS, *rows]) if rows else []
    notes = [each for each in found if isinstance(each, str)]
    return "\n\n".join("\n".join(part) for part in (table, notes) if part)


def _markdown(rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"| {' | '.join(cells)} |" for cells in (rows[0], ["---"] * len(HEADINGS), *rows[1:])]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in rows]
