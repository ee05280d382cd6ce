"""Trained files and the state of a training, from format 1.

That format had a narrower first layer, fewer inputs, one aim and no glance, and its players took no
sure ways out. Weights of zero stand in for what it lacked, so it plays exactly as it did.
"""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
Shapes = Mapping[str, tuple[int, ...]]
INPUTS = {"vandtia": 900, "vandatta": 800}


def _first_shapes(game: str) -> Shapes:
    return {
        "rows": (INPUTS[game], 96),
        "second": (32, 96),
        "second_biases": (32,),
        "output": (8, 32),
        "output_biases": (8,),
    }


def migrate_network(
    facts: dict[str, Any], arrays: Mapping[str, NDArray[Any]], shapes: Shapes
) -> tuple[dict[str, Any], Mapping[str, NDArray[Any]]]:
    """A trained file's facts and weights, with the current `shapes`."""
    if facts["format"] > 1:
        return facts, arrays
    old = {
        name: arrays[name].reshape(shape) for name, shape in _first_shapes(facts["game"]).items()
    }
    return facts | {"takes_ways_out": False, "digest": _digest(old)}, _widened(old, shapes)


def migrate_training(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 named its training in a way that cannot be repeated. Its folder vouches for it."""
    return {"training": None} | state


def migrate_floats(floats: NDArray[np.float32], game: str, shapes: Shapes) -> NDArray[np.float32]:
    """One of a training's arrays, which has a float for each weight."""
    first = _first_shapes(game)
    ends = np.cumsum([np.prod(shape) for shape in first.values()])
    if len(floats) != ends[-1]:
        return floats
    parts = zip(first, np.split(floats, ends[:-1]), strict=True)
    widened = _widened({name: part.reshape(first[name]) for name, part in parts}, shapes)
    return np.concatenate([part.reshape(-1) for part in widened.values()])


def _widened(old: Arrays, shapes: Shapes) -> Arrays:
    new = {}
    for name, shape in shapes.items():
        new[name] = np.zeros(shape, old[name.removeprefix("glance_")].dtype)
        if name in old:
            new[name][tuple(map(slice, old[name].shape))] = old[name]
    for name in ("output", "output_biases"):
        new[name][2:4] = new[name][:2]  # it plays alike for both aims
    return new


def _digest(old: Arrays) -> str:
    """That by which saved runs know these weights."""
    parts = [bytes(192)]
    for name in ("second", "output"):
        pairs = old[name].reshape(len(old[name]), -1, 2).transpose(1, 0, 2)
        parts += [old[f"{name}_biases"].tobytes(), pairs.tobytes()]
    return hashlib.sha256(b"".join([*parts, bytes(32), old["rows"].tobytes()])).hexdigest()[:32]
