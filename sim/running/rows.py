"""Per-game rows as Parquet parts, which sort by name into the order of their deals."""

import importlib
from pathlib import Path

import numpy as np

from vandsim.sim.running.crew import Rows
from vandsim.sim.text.files import write_atomically

PART_NAME = r"part-[0-9a-f]{16}-\d{20}\.parquet"


def load_writer() -> None:
    """This takes most of a second, which should count against neither the speed nor Ctrl-C."""
    importlib.import_module("pyarrow.parquet")
    importlib.import_module("pyarrow").array(np.zeros(1))  # the first array loads pandas


def write_part(directory: Path, key: str, first_deal: int, rows: list[Rows]) -> Path:
    import pyarrow as pa
    import pyarrow.parquet as pq

    table = pa.concat_tables([pa.table(columns) for columns in rows])
    content = pa.BufferOutputStream()
    pq.write_table(table, content, compression="zstd", use_dictionary=False)
    directory.mkdir(exist_ok=True)
    path = directory / f"part-{key}-{first_deal:020}.parquet"
    write_atomically(path, content.getvalue().to_pybytes())
    return path
