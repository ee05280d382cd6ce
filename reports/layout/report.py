"""What a reader is shown of a result, before it is laid out for the terminal or as a page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.reports.layout.tables import Table
from vandsim.sim.options.rulebook import RuleSet

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Face = tuple[int, int | None]
"""A card's rank, and its suit unless that does not matter."""
Phrase = Sequence[str | Face]
"""Words and cards in a row: `["lay", (8, HEARTS), "and call spades"]`."""


@dataclass(frozen=True)
class Chart:
    name: str
    """What `Result.plot` calls it, and the name of its files."""
    title: str
    draw: Callable[[], "Figure"]
    """Called with the shared style in force. The title is added afterwards."""
    caption: str = ""
    in_report: bool = True
    """If not, it is only saved as pictures."""
    tables: Sequence[str] = ()
    """The names of the tables that hold its figures, if not just the one with its own name."""

    @property
    def table_names(self) -> Sequence[str]:
        return self.tables or [self.name]


class Sheet(NamedTuple):
    """A set of rules to spell out."""

    heading: str
    rules: RuleSet


@dataclass(frozen=True)
class Section:
    """One of several answers that a headline sums up, such as one house rule or one tip."""

    subject: str
    paragraphs: Sequence[str]
    brief: str = ""
    """A few words that follow the subject on a page's first screen, as a link to the section."""
    cards: Mapping[str, Phrase] = field(default_factory=dict)
    """Rows of cards to show in it, each under its name."""
    tables: Sequence[str] = ()
    """The names of the tables that belong in it."""
    links: Mapping[str, str] = field(default_factory=dict)
    """Files that are saved with the report, each under what a reader would call it."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """The parts in the order in which they are read. `Result` says what each of them is."""

    setting: str
    headline: str
    cards: Mapping[str, Phrase]
    links: Mapping[str, str]
    warnings: Sequence[str]
    doubt: str
    sections: Sequence[Section]
    charts: Sequence[Chart]
    tables: Sequence[Table]
    notes: Sequence[str]
    sheets: Sequence[Sheet]
    method: Sequence[str]
    commands: Mapping[str, str]
    """Command lines, each under its purpose."""
    strategies: Sequence[Mapping[str, Any]]
    """As a saved run describes them."""
    version: str
    partial: bool
    provenance: str
    command: str

    def tables_named(self, names: Sequence[str]) -> list[Table]:
        return [table for name in names for table in self.tables if table.name == name]

    @property
    def loose_tables(self) -> list[Table]:
        """The tables of a page that stand neither in a section nor behind a chart."""
        placed = {name for each in self.sections for name in each.tables}
        placed |= {name for each in self.charts if each.in_report for name in each.table_names}
        return [t for t in self.tables if t.in_report and not t.in_method and t.name not in placed]
