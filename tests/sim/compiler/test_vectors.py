"""The vector operations give the same numbers compiled as in plain Python."""

import numpy as np
import pytest

from vandsim.sim.compiler.kernels import load_kernel
from vandsim.sim.compiler.primitives import read_word
from vandsim.sim.compiler.vectors import Dense, add_to_rows, apply_dense, reverse_dense, sum_rows

ROWS, DENSE = Dense(50, 48), Dense(48, 16, shift=10)


def forward(at, _, __):
    sum_rows(ROWS, read_word(at, 0), read_word(at, 1), read_word(at, 2), read_word(at, 3), 7)
    apply_dense(DENSE, read_word(at, 4), read_word(at, 0), read_word(at, 5))
    return 0


def backward(at, _, __):
    earlier, errors, source = read_word(at, 0), read_word(at, 1), read_word(at, 2)
    reverse_dense(DENSE, earlier, errors, source, read_word(at, 3), read_word(at, 4))
    add_to_rows(ROWS, read_word(at, 5), earlier, read_word(at, 6), 3)
    return 0


def called(function, arrays):
    copies = [each.copy() for each in arrays]
    addresses = np.array([each.ctypes.data for each in copies])
    function(addresses.ctypes.data, 0, 0)
    return copies


@pytest.mark.parametrize("largest", [300, 30_000], ids=["usual", "overflowing"])
def test_the_integer_layers(largest):
    shorts = np.random.default_rng(1).integers(-largest, largest, (6, 2400), dtype=np.int16)
    shorts[3] %= 50
    plain = called(forward, shorts)
    assert np.array_equal(called(load_kernel(forward), shorts), plain)
    rows = shorts[2].reshape(50, 48)[shorts[3, :7]]
    assert np.array_equal(plain[0][:48], (shorts[1, :48] + rows.sum(axis=0)).astype(np.int16))
    assert not np.array_equal(plain[4], shorts[4])


def test_back_propagation():
    floats = list(np.random.default_rng(2).normal(size=(6, 2400)).astype(np.float32))
    floats[1][::3] = 0
    floats[2] = (100 * floats[2]).astype(np.int16)
    arrays = [*floats, np.array([4, 49, 4], np.int16)]
    compiled = called(load_kernel(backward), arrays)
    for found, expected in zip(compiled, called(backward, arrays), strict=True):
        assert found == pytest.approx(expected, abs=1e-3)
    passed_back = floats[1][:16] @ floats[3][: 16 * 48].reshape(16, 48) * (floats[2][:48] > 0)
    assert compiled[0][:48] == pytest.approx(passed_back, abs=1e-4)
