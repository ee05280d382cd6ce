"""The deals that a folder's run has played, so that none need be played twice.

They are kept as stretches: consecutive deals of one task, with their counts and their rows, one
file each. A task's stretches never overlap. A sweep is answered from those that lie within it,
and plays the gaps, so a longer sweep extends a shorter one.

Rows are written before the stretch that lists them. A part that no stretch lists is therefore
left from a crash, and is deleted on resuming.
"""

import hashlib
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from vandsim.sim.engine.counts import Counts
from vandsim.sim.migrations.saved_runs import FORMAT, migrate_checkpoint
from vandsim.sim.running.row_files import PART_NAME, part_path, write_part
from vandsim.sim.running.task import GAMES, MOVES, Rows, TimedChunk
from vandsim.sim.text.errors import InputError, RunError
from vandsim.sim.text.files import write_atomically

STRETCH_NAME = r"[0-9a-f]{16}-\d+\.json"


SAVE_SECONDS, MAX_SAVE_SECONDS = 2.0, 15.0
MAX_SAVING_SHARE = 0.05
"""Large counts or a slow disk make saves rarer, so that they take no more of the time."""
MAX_UNSAVED_BYTES = 24 * 2**20

Store = Callable[[Counts, dict[str, list[Rows]]], None]
"""Keeps all the counts so far, and by kind the rows that are new since it was last called."""


class CheckpointWriter:
    """Adds up the chunks of `deals` in order, and gives them to `store` every few seconds.

    Without a `store` it only counts, and rows are dropped.
    """

    def __init__(self, deals: range, store: Store | None = None) -> None:
        self.deals = deals
        self.counts = Counts()
        self._store = store
        self._unsaved = TimedChunk()
        self._unsaved_bytes = 0
        self._saved_deals = 0
        self._due = time.monotonic() + SAVE_SECONDS

    def add(self, chunk: TimedChunk) -> None:
        self.counts.add(chunk.counts)
        if self._store is None:
            return
        self._unsaved.rows += chunk.rows
        self._unsaved_bytes += chunk.nbytes
        if time.monotonic() >= self._due or self._unsaved_bytes >= MAX_UNSAVED_BYTES:
            self.save()

    def save(self) -> None:
        if self._store is None or self.counts.deals == self._saved_deals:
            return
        began = time.monotonic()
        self._store(self.counts, self._unsaved.rows_by_kind())
        self._unsaved.rows, self._unsaved_bytes, self._saved_deals = [], 0, self.counts.deals
        now = time.monotonic()
        pause = max(SAVE_SECONDS, (now - began) / MAX_SAVING_SHARE)
        self._due = now + min(pause, MAX_SAVE_SECONDS)

    def try_to_save(self) -> None:
        """Save what can be saved of a run that is failing, without hiding why it fails."""
        with suppress(RunError):
            self.save()


@dataclass(frozen=True)
class Stretch:
    task: str
    start: int
    stop: int
    sweep: str
    """Stands for the sweep that played it, and for all that the study asked before that one."""
    parts: dict[str, int] = field(default_factory=dict)
    """The files of its rows, and their sizes."""


class Checkpoint:
    """Empty until `load` is called. `before_saving` is called ahead of every write."""

    def __init__(self, folder: Path, before_saving: Callable[[], None]) -> None:
        self.folder = folder
        self.directory = folder / "checkpoint"
        self.row_folders = (folder / GAMES, folder / MOVES)
        self._before_saving = before_saving
        self._stretches: dict[str, dict[int, Stretch]] = {}
        self._used: set[tuple[str, int]] = set()
        self._history = ""
        self._identity: dict[str, Any] = {}

    def holds_games(self) -> bool:
        return bool(files_named(self.directory, STRETCH_NAME))

    def load(self, identity: dict[str, Any]) -> None:
        """Take stock of the stretches of the run that has this identity."""
        listed, self._identity = set(), identity
        for path in files_named(self.directory, STRETCH_NAME):
            content = read_checked(path, identity)
            if content["counts"] is None:
                path.unlink()
                continue
            stretch = Stretch(**content["stretch"])
            self._stretches.setdefault(stretch.task, {})[stretch.start] = stretch
            for name, size in stretch.parts.items():
                part = part_path(self.folder, name)
                if not part.is_file() or part.stat().st_size != size:
                    raise damaged(part)
                listed.add(name)
        for part in self._parts():
            if part.name not in listed:
                part.unlink()

    def erase(self) -> None:
        for path in files_named(self.directory, STRETCH_NAME) + self._parts():
            path.unlink()

    def plan(self, task: str, deals: range, games_per_deal: int) -> list[Counts | CheckpointWriter]:
        """`deals` in order: the counts of those that are stored, and a writer for each gap."""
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
        steps: list[Counts | CheckpointWriter] = []
        position = deals.start
        for stretch in stretches:
            if stretch.stop <= deals.start or stretch.start >= deals.stop:
                continue
            if stretch.start < deals.start or stretch.stop > deals.stop:
                # An earlier stage has grown, and this one has moved. Counts cannot be split.
                self._drop(stretch)
                continue
            if position < stretch.start:
                steps.append(self._writer(task, range(position, stretch.start), sweep))
            content = read_checked(self._path(stretch), self._identity)
            steps.append(Counts.from_json(content["counts"]))
            self._used.add((task, stretch.start))
            position = stretch.stop
        if position < deals.stop:
            steps.append(self._writer(task, range(position, deals.stop), sweep))
        return steps

    def drop_unused_rows(self) -> None:
        """Once a study is finished, remove rows that only an earlier form of it asked for."""
        for stretches in self._stretches.values():
            for stretch in list(stretches.values()):
                if self._used and stretch.parts and (stretch.task, stretch.start) not in self._used:
                    self._drop(stretch)

    def _writer(self, task: str, deals: range, sweep: str) -> CheckpointWriter:
        saved = Stretch(task, deals.start, deals.start, sweep)

        def store(counts: Counts, rows: dict[str, list[Rows]]) -> None:
            nonlocal saved
            try:
                saved = self._extend(saved, counts, rows)
            except OSError as error:
                raise self._unsaved(error) from None

        return CheckpointWriter(deals, store)

    def _extend(self, saved: Stretch, counts: Counts, rows: dict[str, list[Rows]]) -> Stretch:
        self._before_saving()
        stretch = replace(saved, stop=saved.start + counts.deals)
        for kind, parts in rows.items():
            like = self._first_part(saved.task, kind)
            part = write_part(self.folder, kind, saved.task, saved.stop, parts, like)
            stretch = replace(stretch, parts=stretch.parts | {part.name: part.stat().st_size})
        write_checked(self._path(stretch), {"stretch": asdict(stretch), "counts": counts.to_json()})
        self._stretches.setdefault(stretch.task, {})[stretch.start] = stretch
        self._used.add((stretch.task, stretch.start))
        return stretch

    def _parts(self) -> list[Path]:
        return [part for folder in self.row_folders for part in files_named(folder, PART_NAME)]

    def _first_part(self, task: str, kind: str) -> Path | None:
        names = (name for each in self._stretches.get(task, {}).values() for name in each.parts)
        paths = (part_path(self.folder, name) for name in names)
        return next((path for path in paths if path.parent.name == kind), None)

    def _drop(self, stretch: Stretch) -> None:
        try:
            self._path(stretch).unlink(missing_ok=True)
            for part in self._parts():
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


def fingerprint(data: object) -> str:
    """Sixteen hexadecimal digits that change when the JSON `data` does."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def files_named(directory: Path, pattern: str) -> list[Path]:
    if not directory.is_dir():
        return []
    return sorted(path for path in directory.iterdir() if re.fullmatch(pattern, path.name))


def write_checked(path: Path, content: dict[str, Any]) -> None:
    """Write `content` as JSON, with a format version and a checksum."""
    text = json.dumps(content)
    head = f'"format": {FORMAT}, "checksum": "{_checksum(text)}"'
    write_atomically(path, f'{{{head}, "content": {text}}}\n')


def read_checked(path: Path, identity: dict[str, Any] | None = None) -> dict[str, Any]:
    """What `write_checked` wrote, in the current format. A stretch needs its run's `identity`."""
    try:
        record = json.loads(path.read_bytes())
        newer = record["format"] > FORMAT
        sound = newer or record["checksum"] == _checksum(json.dumps(record["content"]))
    except OSError as error:
        raise InputError(f"Cannot read the checkpoint {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(path) from None
    if newer:
        raise InputError(
            f"The checkpoint {path} was written by a newer vandsim. Upgrade to resume it."
        )
    if not sound:
        raise damaged(path)
    content: dict[str, Any] = record["content"]
    migrate_checkpoint(content, record["format"], identity)
    return content


def damaged(path: Path) -> InputError:
    return InputError(
        f"Cannot resume: {path} is damaged or missing. "
        "Restore it from a copy, or start again with --force in place of --resume."
    )


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
