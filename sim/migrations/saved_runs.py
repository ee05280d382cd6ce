"""Saved runs: their `run.json`, and the files of their checkpoints.

| Format | Written by | What is new in it |
|---|---|---|
| 1 | 0.1.0 | |
| 2 | 0.2.0 | Aims, levels and revisions. Every strategy has `digests` and a `portable_label`. |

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
import re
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


def migrate_checkpoint(content: Json, version: int, identity: Json | None) -> None:
    """Bring one file of a checkpoint to the current format. A stretch needs its run's identity."""
    for each in range(version, FORMAT):
        if "identity" in content:
            content.setdefault("libraries", {})
            content.setdefault("revisions", {})
            _migrate_identity(content["identity"], each)
        elif identity and each == 1 and _has_drop_outs(identity):
            content["counts"] = None
        elif identity and content["counts"]:
            _migrate_part(identity["kind"], f"stretch_from_{each}", content)


def _has_drop_outs(identity: Json) -> bool:
    """Format 1 gave the places under `out_at` by the totals, which must not mix with today's."""
    has_three = identity["players"] > 2 or identity["kind"] == "run"
    return has_three and any(part.get("out_at") for part in _mappings_in(identity))


def _migrate_identity(identity: Json, version: int) -> None:
    if version == 1:
        for part in list(_mappings_in(identity)):  # a study may keep strategies in its settings too
            if {"label", "builtin", "fingerprint"} <= part.keys():
                _strategy_from_1(part)
    _migrate_part(identity["kind"], f"identity_from_{version}", identity)


def _migrate_part(kind: str, function: str, data: Json) -> None:
    module = kind.replace("-", "_")
    if module in (each.name for each in pkgutil.iter_modules(migrations.__path__)):
        found = importlib.import_module(f"{migrations.__name__}.{module}")
        if migrate := getattr(found, function, None):
            migrate(data)


def _mappings_in(data: object) -> Iterator[Json]:
    if isinstance(data, dict):
        yield data
        for key, value in data.items():
            yield from () if key == "counts" else _mappings_in(value)
    elif isinstance(data, list):
        for value in data:
            yield from _mappings_in(value)


def _strategy_from_1(strategy: Json) -> None:
    """The earliest records have one fingerprint, which depended on the version of Python.

    Nothing can be compared with that, so a user's strategy gets no digests: its text stands for it.
    """
    built_in = {f"built-in:{strategy['name']}": "1"}
    strategy.setdefault("digests", built_in if strategy["builtin"] else {})
    label = strategy.get("portable_label") or strategy["label"]
    strategy["portable_label"] = _with_revision_1(label)
    strategy.setdefault("path", None)


def _with_revision_1(label: str) -> str:
    """`master` and `grandmaster` have been retrained since, also where they lend a decision."""
    label = re.sub(r"(=\s*(grand)?master)\s*(?=,|$)", r"\1:revision=1", label, flags=re.I)
    name, _, settings = label.partition(":")
    if name.strip().lower() not in ("master", "grandmaster"):
        return label
    return f"{name}:revision=1,{settings}".rstrip(",")
