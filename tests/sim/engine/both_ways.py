"""Calling a small function both as plain Python and as machine code."""

import numpy as np

from vandsim.sim.compiler.kernels import load_kernel
from vandsim.sim.compiler.primitives import write_word

ROOM = 64


def both_ways(function):
    """`function` takes two words and returns a tuple of words. The result does the same, and
    checks that machine code agrees."""

    def write_results(first, second, results_at):
        results = function(first, second)
        for index in range(len(results)):
            write_word(results_at, index, results[index])
        return len(results)

    kernel = load_kernel(write_results)

    def call(first, second=0):
        results = np.zeros(ROOM, np.int64)
        compiled = results[: kernel(first, second, results.ctypes.data)].tolist()
        assert compiled == list(function(first, second))
        return compiled

    return call
