"""Saved trainings. See `saved_runs` for the formats."""

from typing import Any


def identity_from_1(identity: dict[str, Any]) -> None:
    """The length is no longer part of what a training is, so that it can be extended."""
    identity["settings"] = {"against": identity["settings"]["against"], "aim": "win"}
