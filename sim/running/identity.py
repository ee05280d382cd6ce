"""Telling whether two runs are the same, and saying how they differ."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

MAX_NAMED = 4
MAX_SHOWN_CHARACTERS = 60


def fingerprint(data: object) -> str:
    """Sixteen hexadecimal digits that change when the JSON `data` does."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def describe_changes(old: dict[str, Any], new: dict[str, Any]) -> str:
    """What differs, such as "seed was 1, now 2", or an empty text."""
    changes = list(dict.fromkeys(_changes("", old, json.loads(json.dumps(new)))))
    if len(changes) > MAX_NAMED:
        changes[MAX_NAMED:] = [f"and {len(changes) - MAX_NAMED} more"]
    return "; ".join(changes)


def _changes(name: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in _telling_keys(old, new):
            path = f"{name}.{key}" if name and not name.endswith(".sources") else key
            yield from _changes(path, old.get(key), new.get(key))
    elif _is_records(old) and _is_records(new) and len(old) == len(new):
        for number, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from _changes(f"{name}[{number}]", before, after)
    elif any(isinstance(value, str) and "\n" in value for value in (old, new)):
        yield f"{name} has been edited"
    else:
        yield f"{name} was {_shown(old)}, now {_shown(new)}"


def _telling_keys(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """The keys that differ, less those whose difference only follows from another's."""
    keys = [key for key in old | new if old.get(key) != new.get(key)]
    for cause in ("kind", "game", "label"):
        if cause in keys:
            return [cause]
    return [key for key in keys if key != "fingerprint"] or keys


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict | list) for item in value)


def _shown(value: Any) -> str:
    if value is None:
        return "not set"
    if isinstance(value, dict) and (title := value.get("label", value.get("name"))):
        return _shown(title)
    if isinstance(value, list):
        text = f"[{', '.join(_shown(item) for item in value)}]"
    elif isinstance(value, str) and value.isprintable():
        text = value
    else:
        text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= MAX_SHOWN_CHARACTERS else f"{text[:MAX_SHOWN_CHARACTERS]}..."
