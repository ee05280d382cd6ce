"""Saved batches. See `saved_runs` for the formats."""

from typing import Any


def identity_from_1(identity: dict[str, Any]) -> None:
    for simulation in identity["settings"]["simulations"]:
        simulation["aim"] = "win"
