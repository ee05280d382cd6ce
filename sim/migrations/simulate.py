"""Saved simulations. See `saved_runs` for the formats."""

from typing import Any


def identity_from_1(identity: dict[str, Any]) -> None:
    identity["settings"] |= {"aim": "win"}
    identity["settings"].setdefault("save_moves", False)
