"""What every swap is worth at one table, learnt from games with only some of them.

A swap's rate is the sum of a term for its three face-up cards, a term for its three cards in hand,
and a term for each face-up rank with each rank in hand. A larger set of cards takes the mean of its
trios. That is about a thousand terms, and a Gaussian prior ties each to its like: neighbouring
ranks, the same pair, the same weakest card. So a few games give a smooth guess, and many let every
trio speak for itself.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from vandsim.sim.games.vandtia.checks import TURN_EFFECTS, ranks_with_any
from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints

TRIO = 3
REACH = 3.5
"""Ordinary ranks that are this many steps apart are still much alike."""
STEP = 0.012
"""What a face-up card is expected to gain by being one step stronger, at a table of two."""
LEVEL, CARD, PAIR, MIX, WHOLE, OWN = 0.5, 0.03, 0.03, 0.005, 0.013, 0.004
"""How large terms are expected to be at a table of two: the mean rate, one card, a pair, one card
given another, a trio with those like it, and a trio by itself."""
ACROSS, SHARED = 0.004, 0.02
"""The same for a face-up rank with one in hand, and for any rank that is in both places."""
DIFFERENCE, PROPORTION = 0.6, 0.3
"""From one table to another: how large the changes in the terms are expected to be beside the terms
themselves, and by how much all the effects may grow or shrink together."""


class Survey(NamedTuple):
    """Rows of one hand's swaps, each row played on the same deals."""

    swaps: Ints
    rates: Floats
    """In the shape of `swaps`."""
    deals: Ints
    """For each row."""
    gap_noise: float
    """The variance of a game about the mean of its deal."""
    deal_noise: float
    """The variance of that mean."""


class Terms:
    """The terms of every swap, and what is expected of them before any game."""

    def __init__(self, hands: Hands) -> None:
        (up, up_trios), (held, held_trios) = _trios(hands.up), _trios(hands.held)
        ranks, scale = len(hands.order), (2 / hands.rules.players) ** 0.5
        crossed = (hands.up[:, :, None] * ranks + hands.held[:, None, :]).reshape(len(hands.up), -1)
        self.of_swaps = sparse.hstack([up, held, _counted(crossed, ranks**2)], format="csr")
        alike, same = _rank_likeness(hands), np.eye(ranks).ravel()
        across = ACROSS**2 * np.kron(alike, alike) + SHARED**2 * np.outer(same, same)
        sides = (_trio_covariance(hands, trios, alike) for trios in (up_trios, held_trios))
        self.covariance: Floats = scale**2 * linalg.block_diag(*sides, across)
        self.covariance[: len(up_trios), : len(up_trios)] += LEVEL**2
        self.mean: Floats = np.zeros(len(self.covariance))
        strengths = up_trios.sum(axis=1)
        self.mean[: len(up_trios)] = 0.5 + scale * STEP * (strengths - strengths.mean())
        self.level = np.arange(len(self.mean)) < len(up_trios)
        """Adding this to the terms raises every rate alike."""


class Model:
    """The posterior of the terms. One that is made `after` another table's starts from that."""

    def __init__(self, terms: Terms, after: "Model | None" = None) -> None:
        self._terms = terms.of_swaps
        self._prior, self._covariance = terms.mean, terms.covariance
        if after:
            effects = after._values - terms.level * after.rates.mean()
            self._prior = after._values
            together = PROPORTION**2 * np.outer(effects, effects)
            self._covariance = DIFFERENCE**2 * terms.covariance + together
        self._values: Floats = self._prior
        self._products, self._sums = np.zeros_like(self._covariance), np.zeros(len(self._prior))

    @property
    def rates(self) -> Floats:
        """For each swap. They are rounded, so that a processor's last digits decide nothing."""
        rates: Floats = np.round(self._terms @ self._values, 6)
        return rates

    def learn(self, survey: Survey) -> None:
        """The gaps within a row are known better than its mean, so the two are weighed apart."""
        rows, width = survey.swaps.shape
        terms, rates = self._terms[survey.swaps.ravel()], survey.rates.ravel()
        averaging = sparse.kron(sparse.eye(rows), np.full((1, width), 1 / width), format="csr")
        of_gaps = survey.deals / survey.gap_noise
        of_means = survey.deals / survey.deal_noise - width * of_gaps
        for design, values, weights in (
            (terms, rates, np.repeat(of_gaps, width)),
            (averaging @ terms, averaging @ rates, of_means),
        ):
            weighted = (sparse.diags(weights) @ design).T
            self._products += (weighted @ design).toarray()
            self._sums += weighted @ values
        surprise = self._covariance @ (self._sums - self._products @ self._prior)
        self._values = self._prior + np.linalg.solve(self._system(), surprise)

    def variances(self, swaps: Ints, others: Ints) -> tuple[Floats, Floats]:
        """Of the rates of `swaps`, and of their gaps to `others`, if the model were true."""
        posterior = np.linalg.solve(self._system(), self._covariance)

        def variance(terms: sparse.csr_matrix) -> Floats:
            parts = (terms[start : start + 4096] for start in range(0, terms.shape[0], 4096))
            return np.concatenate([np.ravel(x.multiply(x @ posterior).sum(axis=1)) for x in parts])

        return variance(self._terms[swaps]), variance(self._terms[swaps] - self._terms[others])

    def _system(self) -> Floats:
        return np.eye(len(self._prior)) + self._covariance @ self._products


def _trios(cards: Ints) -> tuple[sparse.csr_matrix, Ints]:
    """For each row of cards, the share of its trios that each trio is. And the trios."""
    places = np.array(list(combinations(range(cards.shape[1]), min(cards.shape[1], TRIO))))
    digits = 16 ** np.arange(places.shape[1])
    codes, numbers = np.unique(cards[:, places] @ digits, return_inverse=True)
    shares = _counted(numbers.reshape(len(cards), -1), len(codes)) / len(places)
    return shares, codes[:, None] // digits % 16


def _counted(columns: Ints, width: int) -> sparse.csr_matrix:
    """For each row, how often it names each column."""
    rows = np.repeat(np.arange(len(columns)), columns.shape[1])
    return sparse.csr_matrix(
        (np.ones(columns.size), (rows, columns.ravel())), (len(columns), width)
    )


def _rank_likeness(hands: Hands) -> Floats:
    """Ordinary ranks resemble their neighbours, and a rank with a power is a case of its own."""
    steps, rules = np.arange(len(hands.order)), hands.rules
    special = np.isin(hands.order, list(ranks_with_any(rules, "reset", "burn", "transparent")))
    has_power = np.isin(hands.order, list(ranks_with_any(rules, "lower", *TURN_EFFECTS)))
    near = np.exp(-0.5 * (np.subtract.outer(steps, steps) / REACH) ** 2)
    apart = np.diag(np.where(special, 1, np.where(has_power, 0.5, 0.03)))
    likeness: Floats = near * np.outer(~special, ~special) + apart
    return likeness


def _trio_covariance(hands: Hands, trios: Ints, alike: Floats) -> Floats:
    tallies = hands.tallies(trios)
    repeats = np.maximum(tallies - 1, 0)
    cards, pairs = tallies @ alike @ tallies.T, repeats @ (alike + 1) @ repeats.T / 2
    by_place = [alike[np.ix_(column, column)] for column in trios.T]
    covariance: Floats = (
        CARD**2 * cards
        + PAIR**2 * pairs * (1 + cards / 8)
        + MIX**2 * cards**2
        + WHOLE**2 * (np.prod(by_place, axis=0) + by_place[0] + by_place[-1])
        + OWN**2 * np.eye(len(trios))
    )
    return covariance
