"""Saved runs: their `run.json`, and the files of their checkpoints.

| Format | Written by | What is new in it |
|---|---|---|
| 1 | 0.1.0 | |
| 2 | 0.2.0 | Every strategy has `digests`, a `path` and a `portable_label`. Studies have an aim. |

What all kinds of run share is migrated here. What is particular to one kind is in the module of
this package that is named after it, such as `keep_chart`, if there is one. It may define three
functions for each format N, which change their argument to format N + 1:

- `identity_from_N(identity)` gets `kind`, `game`, `players`, `rules`, `strategies`, `seed` and
  `settings`. They head a checkpoint, and are also the first part of a record.
- `record_from_N(record)` then gets all of a `run.json`, with `counts` and `findings`.
- `stretch_from_N(stretch)` gets the `counts` of some deals in a checkpoint. If they cannot be
  converted it sets them to None, and resuming plays those deals again.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any

from vandsim.sim import migrations

FORMAT = 2
Json = dict[str, Any]


def migrate_record(record: Json) -> None:
    """Bring the contents of a `run.json` to the current format."""
    for version in range(record["format"], FORMAT):
        _migrate_identity(record, version)
        _migrate_part(record["kind"], f"record_from_{version}", record)


def migrate_checkpoint(content: Json, version: int, kind: str) -> None:
    """Bring one file of a checkpoint, which belongs to a run of `kind`, to the current format."""
    for each in range(version, FORMAT):
        if "identity" in content:
            content.setdefault("libraries", {})
            _migrate_identity(content["identity"], each)
        else:
            _migrate_part(kind, f"stretch_from_{each}", content)


def _migrate_identity(identity: Json, version: int) -> None:
    if version == 1:
        for strategy in list(_strategies_in(identity)):
            _strategy_from_1(strategy)
    _migrate_part(identity["kind"], f"identity_from_{version}", identity)


def _migrate_part(kind: str, function: str, data: Json) -> None:
    module = kind.replace("-", "_")
    if module in (each.name for each in pkgutil.iter_modules(migrations.__path__)):
        found = importlib.import_module(f"{migrations.__name__}.{module}")
        if migrate := getattr(found, function, None):
            migrate(data)


def _strategies_in(data: object) -> Iterator[Json]:
    """The records of strategies at any depth: a study may also keep some in its settings."""
    if isinstance(data, dict):
        if {"label", "builtin", "fingerprint"} <= data.keys():
            yield data
        for key, value in data.items():
            yield from () if key == "counts" else _strategies_in(value)
    elif isinstance(data, list):
        for value in data:
            yield from _strategies_in(value)


def _strategy_from_1(strategy: Json) -> None:
    """The earliest records have one fingerprint, which depended on the version of Python.

    Nothing can be compared with that, so a user's strategy gets no digests: its text stands for it.
    """
    built_in = {f"built-in:{strategy['name']}": "1"}
    strategy.setdefault("digests", built_in if strategy["builtin"] else {})
    strategy.setdefault("portable_label", strategy["label"])
    strategy.setdefault("path", None)
