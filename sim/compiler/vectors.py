"""Operations on short vectors in memory, as plain Python performs them.

`lower_vectors` gives each its compiled form. The integer ones give the same bits on any processor.
"""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.primitives import Address


@dataclass(frozen=True)
class Dense:
    """The shape of a layer, a constant in compiled code. Rows of shorts come in multiples of 16."""

    inputs: int
    outputs: int
    shift: int = 0
    """Sums are divided by two to this power."""


def _array(address: int, kind: Any, length: int) -> NDArray[Any]:
    size = length * np.dtype(kind).itemsize
    return np.frombuffer((ctypes.c_char * size).from_address(address), kind)


def read_short(address: Address, index: int) -> int:
    """One of an array of signed 16-bit numbers."""
    return ctypes.c_int16.from_address(address + 2 * index).value


def write_short(address: Address, index: int, value: int) -> None:
    ctypes.c_int16.from_address(address + 2 * index).value = value


def sum_rows(
    layer: Dense, total: Address, start: Address, rows: Address, listed: Address, count: int
) -> None:
    """`total` becomes `start` plus the `count` rows whose numbers are `listed`. All are 16-bit."""
    table = _array(rows, np.int16, layer.inputs * layer.outputs).reshape(layer.inputs, -1)
    added = table[_array(listed, np.int16, count)].sum(axis=0, dtype=np.int16)
    _array(total, np.int16, layer.outputs)[:] = _array(start, np.int16, layer.outputs) + added


def apply_dense(layer: Dense, result: Address, source: Address, parameters: Address) -> None:
    """A fully connected layer on the positive part of `source`. Results are clipped to 16 bits.

    `parameters` are a 32-bit bias for each output, then for each two inputs and each output, the
    two 16-bit weights.
    """
    biases = _array(parameters, np.int32, layer.outputs)
    weights = _array(parameters + biases.nbytes, np.int16, layer.inputs * layer.outputs)
    active = np.maximum(_array(source, np.int16, layer.inputs), 0).astype(np.int32)
    products = active.reshape(-1, 1, 2) * weights.reshape(-1, layer.outputs, 2)
    sums = biases + products.sum(axis=(0, 2), dtype=np.int32) >> layer.shift
    _array(result, np.int16, layer.outputs)[:] = np.clip(sums, -(2**15), 2**15 - 1)


def add_to_rows(layer: Dense, rows: Address, added: Address, listed: Address, count: int) -> None:
    """The reverse of `sum_rows`, in 32-bit floats: each row that is `listed` gains `added`."""
    table = _array(rows, np.float32, layer.inputs * layer.outputs).reshape(layer.inputs, -1)
    np.add.at(table, _array(listed, np.int16, count), _array(added, np.float32, layer.outputs))


def reverse_dense(
    layer: Dense,
    earlier: Address,
    errors: Address,
    source: Address,
    weights: Address,
    slopes: Address,
) -> None:
    """Back-propagation through `apply_dense`. All is in 32-bit floats, but for its `source`.

    `errors` are those of the layer's results, and `earlier` receives those of its source. `weights`
    has a row for each output. `slopes` is laid out alike, with one more for each bias after that,
    and is added to.
    """
    size, given = layer.inputs * layer.outputs, _array(errors, np.float32, layer.outputs)
    active = np.maximum(_array(source, np.int16, layer.inputs), 0).astype(np.float32)
    _array(slopes, np.float32, size + layer.outputs)[:] += np.append(np.outer(given, active), given)
    rows = _array(weights, np.float32, size).reshape(layer.outputs, -1)
    _array(earlier, np.float32, layer.inputs)[:] = (given[:, None] * rows).sum(axis=0) * (
        active > 0
    )
