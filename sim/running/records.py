"""A checkpoint's files: JSON with a format version and a checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import write_atomically

FORMAT = 1


def write_record(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps(content)
    head = f'"format": {FORMAT}, "checksum": "{_checksum(text)}"'
    write_atomically(path, f'{{{head}, "content": {text}}}\n')


def read_record(path: Path) -> dict[str, Any]:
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
    return content


def damaged(path: Path) -> InputError:
    return InputError(
        f"Cannot resume: {path} is damaged or missing. "
        "Restore it from a copy, or start again with --force in place of --resume."
    )


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
