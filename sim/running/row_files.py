"""Saved rows as Parquet: the games of `--save-games`, and the decisions of `--save-moves`."""

import importlib
import shutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from vandsim.sim.running.task import GAMES, MOVES, Rows, TimedChunk
from vandsim.sim.text.files import write_atomically

PREFIXES = {GAMES: "part", MOVES: "moves"}
"""How the files of each folder are named."""
PART_NAME = r"(part|moves)-[0-9a-f]{16}-\d{20}\.parquet"
ROWS_IN_GROUP = {GAMES: None, MOVES: 2048}
"""Parquet spends four bytes on each entry of a mask while it writes a group of rows."""


def load_writer() -> None:
    """This takes most of a second, which should count against neither the speed nor Ctrl-C."""
    importlib.import_module("pyarrow.parquet")
    importlib.import_module("pyarrow").array(np.zeros(1))  # the first array loads pandas


def part_path(folder: Path, name: str) -> Path:
    return folder / (MOVES if name.startswith(PREFIXES[MOVES]) else GAMES) / name


def write_part(
    folder: Path, kind: str, key: str, first_deal: int, rows: Sequence[Rows], like: Path | None
) -> Path:
    """Write one file of rows. The files sort by name into the order of the deals.

    Args:
        folder: The run's.
        kind: `GAMES` or `MOVES`.
        key: The name of the task in the checkpoint.
        like: An earlier file, whose columns this one must have for the folder to read as one table.
            A run that an earlier vandsim began has fewer.
    """
    import pyarrow.parquet as pq

    table = _joined(rows)
    if like:
        table = table.select(pq.read_schema(like).names)
    path = part_path(folder, f"{PREFIXES[kind]}-{key}-{first_deal:020}.parquet")
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, _encoded(kind, table))
    return path


def _joined(rows: Sequence[Rows]) -> Any:
    import pyarrow as pa

    return pa.concat_tables([pa.table(columns) for columns in rows])


def _encoded(kind: str, table: Any) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    content = pa.BufferOutputStream()
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": kind == GAMES}
    pq.write_table(table, content, ROWS_IN_GROUP[kind], **options)
    return bytes(content.getvalue().to_pybytes())


class SizeForecast:
    """Says once, from the first few chunks of a long run, how much room its rows will take.

    Args:
        folder: The run's.
        deals: How many are to be played.
        note: Is given the sentence.
    """

    SAMPLE_DEALS, SAMPLE_BYTES = 100, 2**18
    """The sample has at least so many of both, unless that takes too long."""
    SAMPLE_SECONDS = 2.0

    def __init__(self, folder: Path, deals: int, note: Callable[[str], None]) -> None:
        self._folder, self._deals, self._note = folder, deals, note
        self._sample: TimedChunk | None = TimedChunk()
        self._due = time.monotonic() + self.SAMPLE_SECONDS

    def add(self, chunk: TimedChunk) -> None:
        if (sample := self._sample) is None or not chunk.rows:
            return
        sample.counts.deals += chunk.counts.deals
        sample.rows += chunk.rows
        is_enough = sample.counts.deals >= self.SAMPLE_DEALS and sample.nbytes >= self.SAMPLE_BYTES
        if is_enough or (time.monotonic() > self._due and sample.counts.deals > 1):
            self._sample = None
            if 2 * sample.counts.deals < self._deals:
                self._tell(sample)

    def _tell(self, sample: TimedChunk) -> None:
        sizes, scale, parts = [], self._deals / sample.counts.deals, []
        for kind, rows in sample.rows_by_kind().items():
            table = _joined(rows)
            sizes.append(scale * (len(_encoded(kind, table)) - len(_encoded(kind, table[:1]))))
            parts.append(
                f"{_size_text(sizes[-1])} for the {kind} ({_rounded(scale * len(table))} rows)"
            )
        free = shutil.disk_usage(self._folder).free
        lack = f" The disk has only {_size_text(free)} free." if sum(sizes) > free else ""
        self._note(f"Saving will take about {' and '.join(parts)}.{lack}")


def _rounded(number: float) -> str:
    """To two digits."""
    return f"{float(f'{number:.2g}'):,.10g}"


def _size_text(size: float) -> str:
    power = min(max(len(str(int(size))) - 1, 3) // 3, 4)
    return f"{_rounded(size / 1000**power)} {' kMGT'[power]}B"
