"""All that is known of a run, as plain data, and the file `run.json` that keeps it.

The file has the fields of `Record`, its `format` and its `checksum`. A strategy has its `label`,
`parameters`, `sources`, `path`, and the `digests` that identify it. A set of counts has `deals`,
`sums`, `histograms` and `peaks`, all of them integers. A whole win or last place counts 2520, so
that ties divide exactly, and `x_squared` is the sum of the squares of each deal's `x`. `compare`
and `design` keep each table's counts under its number, as in `0/turns`, with the differences from
the base on each deal under `change_in_x`.
"""

import hashlib
import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from vandsim.sim.engine.counts import Counts
from vandsim.sim.migrations.saved_runs import FORMAT, migrate_record
from vandsim.sim.text.errors import InputError

FILE_NAME = "run.json"
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What code raises when data is not as it was written."""


@dataclass(frozen=True, kw_only=True)
class Record:
    version: str
    """Of the vandsim that played the games."""
    kind: str
    """The command that made it, such as "simulate"."""
    game: str
    players: int
    rules: dict[str, Any]
    strategies: list[dict[str, Any]]
    seed: int
    settings: dict[str, Any]
    """What else decided which games were played."""
    partial: bool
    command: list[str]
    timing: dict[str, Any]
    findings: dict[str, Any]
    """What the study learnt that is not a count."""
    counts: dict[str, Counts]

    def to_json(self) -> dict[str, Any]:
        data = {"format": FORMAT} | {
            field.name: getattr(self, field.name) for field in fields(self)
        }
        data["counts"] = {name: counts.to_json() for name, counts in self.counts.items()}
        plain: dict[str, Any] = json.loads(json.dumps(data, allow_nan=False))
        return plain | {"checksum": checksum(plain)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The record in `data`, which may be of any format up to the current one."""
        for field in fields(cls):
            if field.name not in data:
                raise ValueError(f"{field.name} is missing")
            if type(data[field.name]) is not getattr(field.type, "__origin__", field.type):
                raise ValueError(f"{field.name} is of the wrong type")
        if data.get("checksum") != checksum(data):
            raise ValueError("its contents do not match its checksum")
        migrate_record(data)
        values = {field.name: data[field.name] for field in fields(cls)}
        values["counts"] = {name: Counts.from_json(each) for name, each in data["counts"].items()}
        return cls(**values)

    def text(self) -> str:
        """One field to a line: easy to look into, without a line for every count."""
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in self.to_json().items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def read(cls, folder: Path) -> Self:
        content = _file_content(folder)
        try:
            data = json.loads(content)
        except MALFORMED:
            raise damaged(folder, "it is not valid JSON") from None
        if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
            raise damaged(folder, "it names no format version")
        if data["format"] > FORMAT:
            raise InputError(
                f"The run in {folder} has format {data['format']}, from a newer vandsim; this one "
                f"reads up to format {FORMAT}. Upgrade vandsim to open it."
            )
        try:
            return cls.from_json(data)
        except MALFORMED as error:
            raise damaged(folder, str(error)) from None


def checksum(data: dict[str, Any]) -> str:
    """Tells damage, such as one changed digit, from a true record. It is not a signature."""
    content = {key: value for key, value in data.items() if key != "checksum"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def damaged(folder: Path, cause: str) -> InputError:
    return InputError(
        f"{folder / FILE_NAME} is damaged: {cause}. "
        "Restore it from a copy, or repeat the run's command with --resume."
    )


def _file_content(folder: Path) -> bytes:
    try:
        return (folder / FILE_NAME).read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        if not folder.is_dir():
            raise InputError(f"There is no folder {folder}. Name one written by --out.") from None
        if any(folder.glob("checkpoint*")):
            fix = "Its run has not finished: repeat that command with --resume."
        else:
            fix = "Name a folder written by --out."
        raise InputError(f"{folder} holds no {FILE_NAME}. {fix}") from None
    except OSError as error:
        raise InputError(f"Cannot read {folder / FILE_NAME}: {error.strerror}.") from None
