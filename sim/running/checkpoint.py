"""The deals that a folder's run has played, so that none need be played twice.

They are kept as stretches: consecutive deals of one task, with their counts and their rows, one
file each. A task's stretches never overlap. A sweep is answered from those that lie within it,
and plays the gaps, so a longer sweep extends a shorter one.

Rows are written before the stretch that lists them. A part that no stretch lists is therefore
left from a crash, and is deleted on resuming.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from vandsim.sim.engine.counts import Counts
from vandsim.sim.running.crew import Rows
from vandsim.sim.running.identity import fingerprint
from vandsim.sim.running.ledger import Ledger
from vandsim.sim.running.records import damaged, read_record, write_record
from vandsim.sim.running.rows import PART_NAME, write_part
from vandsim.sim.text.errors import InputError, RunError

STRETCH_NAME = r"[0-9a-f]{16}-\d+\.json"


@dataclass(frozen=True)
class Stretch:
    task: str
    start: int
    stop: int
    sweep: str
    """Stands for the sweep that played it, and for all that the study asked before that one."""
    parts: dict[str, int] = field(default_factory=dict)
    """The files of its rows, and their sizes."""


def files_named(directory: Path, pattern: str) -> list[Path]:
    if not directory.is_dir():
        return []
    return sorted(path for path in directory.iterdir() if re.fullmatch(pattern, path.name))


class Checkpoint:
    """Empty until `load` is called. `before_saving` is called ahead of every write."""

    def __init__(self, folder: Path, before_saving: Callable[[], None]) -> None:
        self.folder = folder
        self.directory = folder / "checkpoint"
        self.games = folder / "games"
        self._before_saving = before_saving
        self._stretches: dict[str, dict[int, Stretch]] = {}
        self._used: set[tuple[str, int]] = set()
        self._history = ""

    def holds_games(self) -> bool:
        return bool(files_named(self.directory, STRETCH_NAME))

    def load(self) -> None:
        listed = set()
        for path in files_named(self.directory, STRETCH_NAME):
            stretch = Stretch(**read_record(path)["stretch"])
            self._stretches.setdefault(stretch.task, {})[stretch.start] = stretch
            for name, size in stretch.parts.items():
                part = self.games / name
                if not part.is_file() or part.stat().st_size != size:
                    raise damaged(part)
                listed.add(name)
        for part in files_named(self.games, PART_NAME):
            if part.name not in listed:
                part.unlink()

    def erase(self) -> None:
        for path in files_named(self.directory, STRETCH_NAME) + files_named(self.games, PART_NAME):
            path.unlink()

    def plan(self, task: str, deals: range, games_per_deal: int) -> list[Counts | Ledger]:
        """`deals` in order: the counts of those that are stored, and a ledger for each gap."""
        sweep = fingerprint([self._history, task, deals.start])
        stretches = [stretch for _, stretch in sorted(self._stretches.get(task, {}).items())]
        reached = max((each.stop for each in stretches if each.sweep == sweep), default=deals.stop)
        if reached > deals.stop:
            raise InputError(
                f"The run in {self.folder} is longer than this one: a stage of it has already "
                f"played {(reached - deals.start) * games_per_deal:,} games where this one asks "
                f"for {len(deals) * games_per_deal:,}. Resume with at least as many games as "
                "before, or choose another folder."
            )
        self._history = fingerprint([sweep, deals.stop])
        steps: list[Counts | Ledger] = []
        position = deals.start
        for stretch in stretches:
            if stretch.stop <= deals.start or stretch.start >= deals.stop:
                continue
            if stretch.start < deals.start or stretch.stop > deals.stop:
                # An earlier stage has grown, and this one has moved. Counts cannot be split.
                self._drop(stretch)
                continue
            if position < stretch.start:
                steps.append(self._ledger(task, range(position, stretch.start), sweep))
            steps.append(Counts.from_json(read_record(self._path(stretch))["counts"]))
            self._used.add((task, stretch.start))
            position = stretch.stop
        if position < deals.stop:
            steps.append(self._ledger(task, range(position, deals.stop), sweep))
        return steps

    def drop_unused_rows(self) -> None:
        """Once a study is finished, remove rows that only an earlier form of it asked for."""
        for stretches in self._stretches.values():
            for stretch in list(stretches.values()):
                if self._used and stretch.parts and (stretch.task, stretch.start) not in self._used:
                    self._drop(stretch)

    def _ledger(self, task: str, deals: range, sweep: str) -> Ledger:
        saved = Stretch(task, deals.start, deals.start, sweep)

        def store(counts: Counts, rows: list[Rows]) -> None:
            nonlocal saved
            try:
                saved = self._extend(saved, counts, rows)
            except OSError as error:
                raise self._unsaved(error) from None

        return Ledger(deals, store)

    def _extend(self, saved: Stretch, counts: Counts, rows: list[Rows]) -> Stretch:
        self._before_saving()
        stretch = replace(saved, stop=saved.start + counts.deals)
        if rows:
            part = write_part(self.games, saved.task, saved.stop, rows)
            stretch = replace(stretch, parts=saved.parts | {part.name: part.stat().st_size})
        write_record(self._path(stretch), {"stretch": asdict(stretch), "counts": counts.to_json()})
        self._stretches.setdefault(stretch.task, {})[stretch.start] = stretch
        self._used.add((stretch.task, stretch.start))
        return stretch

    def _drop(self, stretch: Stretch) -> None:
        try:
            self._path(stretch).unlink(missing_ok=True)
            for part in files_named(self.games, PART_NAME):
                if part.name in stretch.parts:
                    part.unlink()
        except OSError as error:
            raise self._unsaved(error) from None
        del self._stretches[stretch.task][stretch.start]

    def _path(self, stretch: Stretch) -> Path:
        return self.directory / f"{stretch.task}-{stretch.start}.json"

    def _unsaved(self, error: OSError) -> RunError:
        return RunError(
            f"Cannot save the run in {self.folder}: {error.strerror or error}. "
            "Put that right, then repeat the command with --resume."
        )
