"""The simplest strategy in ordinary Python."""

from typing import Any


def decide(observations: Any, masks: Any) -> Any:
    return masks.argmax(axis=1)
