"""What every study returns. Built from a `Record` alone, it plays nothing and runs no strategy."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from vandsim.reports.charts import NOTEBOOK_WIDTH, Chart, Phrase, colour, drawn, picture
from vandsim.reports.layout.report import Report, Section, Sheet
from vandsim.reports.layout.tables import Table
from vandsim.reports.layout.wording import (
    duration,
    players_text,
    printable,
    round_number,
    rules_in_words,
)
from vandsim.reports.runs.record import Record
from vandsim.reports.runs.saving import REPORT, folder_holding, write_report
from vandsim.reports.runs.workbook import WORKBOOK, workbook
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.kinds import read_switch
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.commands import command_line, flags
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.files import read_folder
from vandsim.sim.text.language import ENGLISH, _, as_data, current_language, in_language

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

KINDS: dict[str, type["Result"]] = {}
"""The subclasses imported so far, by kind."""


class PlayedMatch(NamedTuple):
    """One table of a run: all that `replay` needs to play one of its games again."""

    rules: RuleSet
    strategies: Sequence[Mapping[str, Any]]
    """One for each player, in the order of the line-up, as in `Record.strategies`."""
    seed: int
    fixed_seats: bool
    games: int
    """How many were counted. Their numbers start at 0."""
    aim: str | None = None
    """What the players played for, if that need not be what the rules imply."""


class GameAt(NamedTuple):
    table: str
    """As in `Result.describe_matches`."""
    number: int


class Result(ABC):
    """The answer to a question, with the tables and charts behind it.

    A kind of run fills in the `describe_` methods. They write in whichever language is in force,
    so nothing that is worded may be cached.
    """

    kind: ClassVar[str]

    def __init_subclass__(cls, *, kind: str | None = None) -> None:
        if kind:
            cls.kind, KINDS[kind] = kind, cls

    def __init__(self, record: Record, folder: Path | None = None) -> None:
        self.record = record
        self.folder = folder
        """Where the run is saved, if it is."""
        self.lang: str | None = None
        """Of its text, charts and report, if not the one in force. Data is always in English."""
        self.game = find_game(record.game)
        self.rules = self.game.rulebook.resolve(record.rules, players=record.players)
        self.labels: list[str] = [strategy["label"] for strategy in record.strategies]
        self._place = folder.absolute() if folder else None

    # What a kind of run fills in.

    @abstractmethod
    def describe_headline(self) -> str:
        """The answer and its size, in plain words and without intervals."""

    @abstractmethod
    def describe_json(self) -> dict[str, Any]:
        """The keys of `to_json` that are this kind's own."""

    @abstractmethod
    def describe_tables(self) -> list[Table]: ...

    def describe_doubt(self) -> str:
        """The main reasons not to trust the headline."""
        return ""

    def describe_setting(self) -> list[str]:
        """What the headline is an answer to, in a few phrases of everyday words."""
        return [self.game.title, players_text(self.record.players), rules_in_words(self.rules)]

    def describe_cards(self) -> Mapping[str, Phrase]:
        """Rows of cards that a page shows beside the headline, each under its name."""
        return {}

    def describe_links(self) -> Mapping[str, str]:
        """The names of the files that a page offers beside the headline, by what they are for."""
        return {}

    def describe_method(self) -> list[str]:
        """Sentences on how the answer was found. Only these may name strategies by their labels."""
        return []

    def describe_warnings(self) -> list[str]:
        return []

    def describe_sections(self) -> list[Section]:
        """Where the headline sums up several answers: each one, with what belongs to it."""
        return []

    def describe_charts(self) -> list[Chart]:
        return []

    def describe_notes(self) -> list[str]:
        """Sentences that follow the tables."""
        return []

    def describe_sheets(self) -> list[Sheet]:
        return [Sheet(_("The rules"), self.rules)]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        """The tables whose games can be replayed, by the name that `replay --table` takes."""
        return {}

    def describe_games(self) -> dict[str, GameAt]:
        """Games that are worth replaying, each under what is notable about it."""
        return {}

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        """Other commands to try on a run that is saved in `folder`, each under its purpose."""
        return {}

    def describe_files(self) -> Mapping[str, bytes | str]:
        """More files to save beside the report, by name. The report links to them."""
        return {}

    # What users get.

    @property
    def headline(self) -> str:
        """The answer, in a sentence or two."""
        with self.in_its_language():
            return self.describe_headline()

    @property
    def warnings(self) -> list[str]:
        with self.in_its_language():
            return self._warnings()

    @property
    def seed(self) -> int:
        return self.record.seed

    @property
    def partial(self) -> bool:
        """Whether the run was interrupted."""
        return self.record.partial

    @property
    def command(self) -> str:
        """The command that gives this result again, from any folder."""
        start, words = self.record.command[:2], self.record.command[2:]
        portable = {each["label"]: each["portable_label"] for each in self.record.strategies}
        with self.in_its_language():
            return command_line([*start, *(portable.get(word, word) for word in words)])

    @cached_property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """Every table as a DataFrame, by name."""
        with as_data():
            return {table.name: table.frame() for table in self.describe_tables()}

    @property
    def charts(self) -> list[str]:
        """The names that `plot` takes."""
        return [chart.name for chart in self.describe_charts()]

    def plot(self, name: str | None = None, ax: "Axes | None" = None) -> "Figure":
        """Draw one of `charts`, by default the first, on `ax` or on a new matplotlib figure."""
        with self.in_its_language():
            for chart in self.describe_charts():
                if name in (chart.name, None):
                    return drawn(chart, NOTEBOOK_WIDTH, ax)
        raise InputError(f"There is no chart called {name!r}. {suggestion(str(name), self.charts)}")

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        record = self.record
        start = {"game": record.game, "rules": dict(record.rules), "seed": record.seed}
        end = {"partial": self.partial, "timing": dict(record.timing)}
        with as_data():
            words = {"headline": self.describe_headline(), "warnings": self._warnings()}
            return start | self.describe_json() | words | end

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> Path:
        """Write the run and its report to `folder`, and return the report's path."""
        path, force = read_folder(folder), force is not None and read_switch(force, "force")
        with self.in_its_language(), folder_holding(self.record, path, force=force):
            write_report(type(self)(self.record, path).report_files(), path, force)
        return path / REPORT

    def __repr__(self) -> str:
        words = [f"{self.setting}, seed {self.seed}.", self.headline, *self.warnings]
        return f"<{type(self).__name__}: {printable(' '.join(words))}>"

    def __str__(self) -> str:
        """What the command prints."""
        from vandsim.reports.layout.terminal import as_text

        with self.in_its_language():
            return as_text(self.report())

    def _repr_html_(self) -> str:
        from vandsim.reports.layout.pages import render

        with self.in_its_language():
            return render("notebook.html", report=self.report())

    # For the kinds of run, and for the commands that show and save them.

    @property
    def setting(self) -> str:
        return " · ".join(self.describe_setting())

    def in_its_language(self) -> AbstractContextManager[None]:
        return in_language(self.lang or current_language())

    def colour(self, strategy: str) -> str:
        """The colour that a strategy has in every chart."""
        return colour([*dict.fromkeys(self.labels), strategy].index(strategy))

    def report(self, *, to_send: bool = False) -> Report:
        """All that a reader is shown. One `to_send` does without the run's folder if it can."""
        commands = {why: self._replay(game, to_send) for why, game in self.describe_games().items()}
        commands |= self.describe_commands(self._place) if self._place else {}
        return Report(
            setting=self.setting,
            headline=self.describe_headline(),
            doubt=self.describe_doubt(),
            warnings=self._warnings(),
            cards=self.describe_cards(),
            links=self.describe_links(),
            sections=self.describe_sections(),
            method=self.describe_method(),
            charts=self.describe_charts(),
            tables=self.describe_tables(),
            notes=self.describe_notes(),
            commands={why: command_line(words) for why, words in commands.items() if words},
            sheets=self.describe_sheets(),
            strategies=self.record.strategies,
            version=self.record.version,
            partial=self.partial,
            provenance=self._provenance(),
            command=self.command if _can_be_typed(self.record.strategies) else "",
        )

    def report_files(self) -> dict[str, bytes | str]:
        """The page, the charts, the tables and this kind's own files, by their paths."""
        from vandsim.reports.layout.pages import report_page

        with as_data():
            tables = self.describe_tables()
        with self.in_its_language():
            report, extras = self.report(to_send=True), dict(self.describe_files())
            if current_language() != ENGLISH and tables:
                extras[WORKBOOK] = workbook(tables)
            pictures, drawings = {}, {}
            for chart in report.charts:
                figure = drawn(chart)
                pictures[f"charts/{chart.name}.png"] = picture(figure, "png")
                # Saving has laid it out. Doing that again would take as long as the drawing.
                figure.set_layout_engine("none")
                pictures[f"charts/{chart.name}.svg"] = drawings[chart.name] = picture(figure, "svg")
            page = report_page(report, drawings, list(extras))
        return {**{table.file: table.csv() for table in tables}, **pictures, **extras, REPORT: page}

    def _warnings(self) -> list[str]:
        partial = _("Partial result: the run was interrupted, and this is what it had finished.")
        return [partial] * self.partial + self.describe_warnings()

    def _provenance(self) -> str:
        timing = self.record.timing
        speed, seconds = timing["games_per_second"], timing["compile_seconds"]
        if not speed:
            text = _("Seed {seed}. No new games were needed.")
        elif seconds < 0.5:
            text = _("Seed {seed}. Played at {speed} games a second.")
        else:
            text = _("Seed {seed}. Played at {speed} games a second, after compiling for {time}.")
        return text.format(seed=self.seed, speed=round_number(speed or 0), time=duration(seconds))

    def _replay(self, game: GameAt, to_send: bool) -> Sequence[object]:
        """The words of a command that replays `game` from any folder, if there is one."""
        matches = self.describe_matches()
        match = matches[game.table]
        labels = [each["portable_label"] for each in match.strategies]
        if not _can_be_typed(match.strategies):
            return []
        if self._place and not (to_send and all(map(_needs_no_file, match.strategies))):
            run = [self._place, *flags({"table": game.table if len(matches) > 1 else None})]
        else:
            aim = None if match.aim == aim_for(match.rules) else match.aim
            options = flags({"aim": aim, "fixed_seats": match.fixed_seats, "seed": match.seed})
            run = [match.rules.game, *labels, *rule_flags(match.rules), *options]
        return ["vandsim", "replay", *run, "--game", game.number]


def _can_be_typed(strategies: Sequence[Mapping[str, Any]]) -> bool:
    """Whether a command can name them all, which it cannot if one was a function in Python."""
    return all(s["builtin"] or s["path"] or s["name"].endswith(".py") for s in strategies)


def _needs_no_file(strategy: Mapping[str, Any]) -> bool:
    is_named = strategy["label"].partition(":")[0] == strategy["name"]
    return bool(strategy["builtin"] and is_named and not strategy.get("borrowed"))
