"""What every study returns. Built from a `Record` alone, it plays nothing and runs no strategy.

A kind of run subclasses `Result` in `vandsim.reports.<kind>`, which is where `load` looks for it.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from vandsim.reports.charts import Chart, colour, picture
from vandsim.reports.record import Record
from vandsim.reports.report import Report
from vandsim.reports.saving import REPORT, folder_holding, write_report
from vandsim.reports.tables import Table
from vandsim.reports.wording import duration, printable, roughly
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rules_name
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import InputError, suggestion

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

KINDS: dict[str, type["Result"]] = {}
"""The subclasses imported so far, by kind."""


class PlayedMatch(NamedTuple):
    rules: RuleSet
    strategies: Sequence[Mapping[str, Any]]
    """One for each player, in the order of the line-up, as in `Record.strategies`."""
    seed: int
    fixed_seats: bool
    games: int
    """How many were counted. Their numbers start at 0."""


class Result(ABC):
    """The answer to a question, with the tables and charts behind it."""

    kind: ClassVar[str]

    def __init_subclass__(cls, *, kind: str | None = None) -> None:
        if kind:
            cls.kind, KINDS[kind] = kind, cls

    def __init__(self, record: Record, folder: Path | None = None) -> None:
        self.record = record
        self.folder = folder
        """Where the run is saved, if it is."""
        self.game = find_game(record.game)
        self.rules = self.game.rulebook.resolve(record.rules, players=record.players)

    # What a kind of run fills in.

    @property
    @abstractmethod
    def headline(self) -> str:
        """The answer, in a sentence or two."""

    @abstractmethod
    def describe_json(self) -> dict[str, Any]:
        """The keys of `to_json` that are this kind's own."""

    @abstractmethod
    def describe_tables(self) -> list[Table]: ...

    def describe_charts(self) -> list[Chart]:
        return []

    def describe_warnings(self) -> list[str]:
        return []

    def describe_notes(self) -> list[str]:
        """Sentences that follow the tables."""
        return []

    def describe_commands(self) -> dict[str, list[str]]:
        """Commands to try next, such as replays, each under what it would show."""
        return {}

    def describe_rules(self) -> dict[str, RuleSet]:
        """The rules that a report spells out, each under a heading."""
        return {"The rules": self.rules}

    def describe_matches(self) -> dict[str, PlayedMatch]:
        """The tables whose games can be replayed, by the name that `replay --table` takes."""
        return {}

    def describe_files(self) -> Mapping[str, bytes | str]:
        """More files to save beside the report, by name. The report links to them."""
        return {}

    @property
    def setting(self) -> str:
        """What was played, in a line."""
        return f"{self.game.title}, {self.record.players} players, {rules_name(self.rules)}"

    def colour(self, strategy: str) -> str:
        """The colour that a strategy has in every chart."""
        labels = dict.fromkeys(each["label"] for each in self.record.strategies)
        return colour([*labels, strategy].index(strategy))

    def replays(
        self, games: Mapping[str, int], run: list[str], table: str | None = None
    ) -> dict[str, list[str]]:
        """For `describe_commands`. `run` is how `replay` is told of this run if it is not saved."""
        saved = [str(self.folder), *(["--table", table] if table else [])]
        start = ["vandsim", "replay", *(saved if self.folder else run)]
        return {purpose: [*start, "--game", str(number)] for purpose, number in games.items()}

    # What users get.

    @property
    def seed(self) -> int:
        return self.record.seed

    @property
    def partial(self) -> bool:
        """Whether the run was interrupted."""
        return self.record.partial

    @property
    def command(self) -> str:
        """The command that gives this result again."""
        return command_line(self.record.command)

    @property
    def warnings(self) -> list[str]:
        partial = "Partial result: the run was interrupted, and this is only what it had finished."
        return [partial] * self.partial + self.describe_warnings()

    @property
    def provenance(self) -> str:
        """The seed and the speed."""
        timing = self.record.timing
        speed, seconds = timing["games_per_second"], timing["compile_seconds"]
        if not speed:
            return f"Seed {self.seed}. No new games were needed."
        compiling = f", after compiling for {duration(seconds)}" if seconds >= 0.5 else ""
        return f"Seed {self.seed}. Played at {roughly(speed)} games a second{compiling}."

    @cached_property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """Every table as a DataFrame, by name."""
        return {table.name: table.frame() for table in self.describe_tables()}

    @property
    def charts(self) -> list[str]:
        """The names that `plot` takes."""
        return [chart.name for chart in self.describe_charts()]

    def plot(self, name: str | None = None) -> "Figure":
        """One of `charts`, by default the first, as a matplotlib figure."""
        for chart in self.describe_charts():
            if name in (chart.name, None):
                return chart.figure()
        raise InputError(f"There is no chart called {name!r}. {suggestion(str(name), self.charts)}")

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        record = self.record
        start = {"game": record.game, "rules": dict(record.rules), "seed": record.seed}
        words = {"headline": self.headline, "warnings": self.warnings, "partial": self.partial}
        return start | self.describe_json() | words | {"timing": dict(record.timing)}

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> Path:
        """Write the run and its report to `folder`, and return the report's path."""
        path = Path(folder).expanduser()
        with folder_holding(self.record, path, force=force):
            write_report(type(self)(self.record, path).report_files(), path)
        return path / REPORT

    def report(self) -> Report:
        """All that a reader is shown."""
        return Report(
            kind=self.kind,
            setting=self.setting,
            headline=self.headline,
            warnings=self.warnings,
            charts=self.describe_charts(),
            tables=self.describe_tables(),
            notes=self.describe_notes(),
            commands=self.describe_commands(),
            rules=self.describe_rules(),
            strategies=self.record.strategies,
            version=self.record.version,
            partial=self.partial,
            provenance=self.provenance,
            command=self.command,
        )

    def report_files(self) -> dict[str, bytes | str]:
        """The page, the charts, the tables and this kind's own files, by their paths."""
        from vandsim.reports.pages import report_page

        report, extras = self.report(), self.describe_files()
        files: dict[str, bytes | str] = {f"tables/{t.name}.csv": t.csv() for t in report.tables}
        drawings = {}
        for chart in report.charts:
            figure = chart.figure()
            files[f"charts/{chart.name}.png"] = picture(figure, "png")
            # Saving has laid it out. Doing that again would take as long as the drawing.
            figure.set_layout_engine("none")
            files[f"charts/{chart.name}.svg"] = drawings[chart.name] = picture(figure, "svg")
        return {**files, **extras, REPORT: report_page(report, drawings, list(extras))}

    def __repr__(self) -> str:
        words = [f"{self.setting}, seed {self.seed}.", self.headline, *self.warnings]
        return f"<{type(self).__name__}: {printable(' '.join(words))}>"

    def __str__(self) -> str:
        """What the command prints."""
        from vandsim.reports.terminal import as_text

        return as_text(self.report())

    def _repr_html_(self) -> str:
        from vandsim.reports.pages import render

        return render("notebook.html", result=self.report())
