"""What a reader is shown of a result, before it is laid out for the terminal or as a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vandsim.reports.charts import Chart
from vandsim.reports.layout.tables import Table
from vandsim.reports.runs.record import Record
from vandsim.sim.options.rulebook import RuleSet


class Sheet(NamedTuple):
    """A set of rules to spell out."""

    heading: str
    rules: RuleSet
    base: RuleSet | None = None
    """What differs from these rules is marked. By default they are the standard ones."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """The parts in the order in which they are read. `Result` says what each of them is."""

    record: Record
    setting: str
    headline: str
    doubt: str
    warnings: Sequence[str]
    answers: Mapping[str, str]
    charts: Sequence[Chart]
    tables: Sequence[Table]
    notes: Sequence[str]
    commands: Mapping[str, str]
    """Command lines, each under its purpose."""
    sheets: Sequence[Sheet]
    provenance: str
    command: str
