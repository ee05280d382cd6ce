"""What a reader is shown of a result, before it is laid out as text or as a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vandsim.reports.charts import Chart
from vandsim.reports.tables import Table
from vandsim.sim.options.rulebook import RuleSet


@dataclass(frozen=True, kw_only=True)
class Report:
    kind: str
    setting: str
    headline: str
    warnings: Sequence[str]
    charts: Sequence[Chart]
    tables: Sequence[Table]
    notes: Sequence[str]
    commands: Mapping[str, list[str]]
    rules: Mapping[str, RuleSet]
    strategies: Sequence[Mapping[str, Any]]
    version: str
    partial: bool
    provenance: str
    command: str
