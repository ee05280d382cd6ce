"""A linear model of what a swap is worth, small enough to be learnt from few games.

Each term has a prior, so that a rank is taken to follow the order of strength until games say
otherwise. As in `model`, the long sums are numpy's own rather than BLAS's.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.games.vandtia.cards import only
from vandsim.sim.games.vandtia.table import encode
from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints

LARGE, MEDIUM, SMALL, SLOPE = 0.04, 0.012, 0.005, 0.003
"""How large terms are expected to be, as chances of winning at a table of two."""
STEP = 0.012
"""What a face-up card is expected to gain by being one step stronger."""
GAP_NOISE, RATE_NOISE = 0.15, 0.25
"""The variance of a game about its deal's mean, and about its hand's."""


class Regression:
    """Learns from rows of swaps, each row being of one hand and played on the same deals."""

    def __init__(self, hands: Hands, players: int) -> None:
        spreads, columns = zip(*_terms(hands), strict=True)
        scale = (2 / players) ** 0.5
        self._terms = np.stack(columns, axis=1)
        self._penalties = np.diag((scale * np.array(spreads)) ** -2)
        self._gaps = self._penalties.copy(), self._penalties[0] * STEP * scale
        """The normal equations for the differences between a hand's swaps."""
        self._rates = self._penalties / 4, np.zeros(len(spreads))
        """And for the rates themselves, which are used only to tell strong hands from weak."""

    def learn(self, swaps: Ints, rates: Floats, deals: Ints) -> None:
        """`rates` has the shape of `swaps`, and `deals` has a number for each row."""
        terms = self._terms[swaps].astype(float)
        means = terms.mean(axis=1)
        centred = (terms - means[:, None]).reshape(swaps.size, -1)
        _add(self._gaps, centred, rates.ravel(), np.repeat(deals, swaps.shape[1]) / GAP_NOISE)
        _add(self._rates, means, rates.mean(axis=1), deals / RATE_NOISE)

    def worths(self) -> Floats:
        """For each swap, its rate less an amount that is the same throughout a hand."""
        return self._fitted(self._gaps)

    def rates(self) -> Floats:
        return self._fitted(self._rates)

    def errors(self, swaps: Ints, others: Ints) -> Floats:
        """The standard errors of the differences in worth between two swaps of each hand."""
        gaps = (self._terms[swaps] - self._terms[others]).astype(float)
        spread = np.einsum("hi,ij->hj", gaps, np.linalg.inv(self._gaps[0]))
        errors: Floats = np.sqrt(np.einsum("hj,hj->h", spread, gaps))
        return errors

    def _fitted(self, equations: tuple[Floats, Floats]) -> Floats:
        # Rounded, so that a CPU's last digits do not decide which swaps are played.
        coefficients = np.round(np.linalg.solve(*equations), 7)
        fitted: Floats = np.einsum("si,i->s", self._terms, coefficients)
        return fitted


def _add(equations: tuple[Floats, Floats], terms: Floats, values: Floats, weights: Floats) -> None:
    products, sums = equations
    products += np.einsum("si,sj->ij", terms * weights[:, None], terms)
    sums += np.einsum("si,s->i", terms, weights * values)


def _terms(hands: Hands) -> Iterator[tuple[float, NDArray[np.int8]]]:
    """Each term's prior spread, and its value for every swap. The first is the strength face up."""
    for spread, values in _kinds(hands):
        for column in values.reshape(len(hands.up), -1).T:
            yield spread, column.astype(np.int8)


def _kinds(hands: Hands) -> Iterator[tuple[float, NDArray[Any]]]:
    powers, steps = encode(hands.rules, {}).special, np.arange(len(hands.order))
    special = np.array([bool(only(rank) & powers) for rank in hands.order])
    from_middle = steps - len(steps) // 2
    up, held = (hands.tallies(cards).astype(np.int8) for cards in (hands.up, hands.held))
    yield STEP / 2, hands.up.sum(axis=1)
    yield 1.0, np.ones(len(up))
    yield SLOPE, hands.held.sum(axis=1)
    yield LARGE, ((up > 0) & (held > 0))[:, ~special].sum(axis=1)  # what stacking can use
    for cards, tallies in ((hands.up, up), (hands.held, held)):
        repeats = np.maximum(tallies - 1, 0)
        yield LARGE, tallies[:, special]
        yield SMALL, tallies[:, ~special]
        yield SLOPE / 3, (from_middle[cards] ** 2 // 4).sum(axis=1)
        yield MEDIUM, tallies[:, special].sum(axis=1)[:, None] == np.arange(3)
        yield MEDIUM, repeats[:, special]
        yield LARGE, repeats[:, ~special].sum(axis=1)
        yield MEDIUM, (tallies > 2).sum(axis=1)
        yield SLOPE, (repeats * from_middle)[:, ~special].sum(axis=1)
        # The weakest card face up is the one that gets stuck, and the weakest in hand opens.
        yield SLOPE, from_middle[cards[:, [0, -1]]]
        yield SMALL, cards[:, :1] == steps
