"""A chi-square test that counts are even."""

import math

import numpy as np

SURPRISE = 3.9
"""Standard deviations, for about one false alarm in 20,000."""


def is_uniform(counts, weights=None):
    """Whether `counts` could have fallen at random, in proportion to any `weights`."""
    counts = np.ravel(counts)
    weights = np.ones(len(counts)) if weights is None else np.array(weights)
    expected, freedom = counts.sum() * weights / weights.sum(), len(counts) - 1
    assert expected.min() >= 10, "Too few to tell."
    chi_square = ((counts - expected) ** 2 / expected).sum()
    spread = 2 / (9 * freedom)  # Wilson and Hilferty: its cube root is nearly normal
    return (chi_square / freedom) ** (1 / 3) < 1 - spread + SURPRISE * math.sqrt(spread)
