"""A logistic model of what a swap is worth, which lets similar hands share their games.

Beside a level for each hand, it has a term for the set of cards face up, one for the set in hand,
and terms for cards of the two sets taken together. Pairs and triples need no terms of their own.
The sums are numpy's own rather than BLAS's, whose results depend on the number of threads.
"""

from collections.abc import Callable, Iterator

import numpy as np

from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints
from vandsim.sim.studies.simulate import Z

SIMPLE_SPREAD, SET_SPREAD, JOINT_SPREAD = 1.0, 0.1, 0.02
"""How large, in log odds, the terms of each kind are expected to be before any game is played."""
REFITS, STEPS = 3, 30

CheckInterrupt = Callable[[], None]
"""Is called often during long sums, and may raise to abandon them."""


def fitted_rates(
    hands: Hands, rates: Floats, deals: Floats, check_interrupt: CheckInterrupt
) -> Floats:
    """Smooth `rates`, each seen in so many `deals`, and fill in the swaps that have none."""
    terms, penalties = _terms(hands)
    coefficients, odds = np.zeros(len(penalties)), np.zeros(len(rates))
    for _ in range(REFITS):
        expected = _levelled(hands, odds, rates, deals)
        weights = deals * expected * (1 - expected)
        errors = (rates - expected) / (expected * (1 - expected))
        pull = _gathered(terms, weights * hands.centred(errors, weights), len(coefficients))
        coefficients += _solve(
            hands, terms, weights, penalties, pull - penalties * coefficients, check_interrupt
        )
        odds = coefficients[terms].sum(axis=0)
    return _levelled(hands, odds, rates, deals)


def _terms(hands: Hands) -> tuple[Ints, Floats]:
    """For each swap, a column with the numbers of its terms; and each term's penalty."""
    rows: list[Ints] = []
    penalties: list[float] = []
    for spread, keys in _kinds(hands):
        distinct, numbers = np.unique(np.concatenate(keys), return_inverse=True)
        rows += list(numbers.reshape(len(keys), -1) + len(penalties))
        penalties += [spread**-2] * len(distinct)
    return np.array(rows), np.array(penalties)


def _kinds(hands: Hands) -> Iterator[tuple[float, list[Ints]]]:
    up, held = hands.up.T, hands.held.T
    yield SIMPLE_SPREAD, list(up)
    yield SIMPLE_SPREAD, [held[0]]
    for cards in (hands.up, hands.held):
        yield SIMPLE_SPREAD, [(np.diff(cards) == 0).sum(axis=1)]
        yield SET_SPREAD, [hands.sets(cards)]
    yield JOINT_SPREAD, [16 * one + other for one in up for other in held]
    # The weakest card face up is the one that gets stuck, and the weakest in hand opens.
    yield JOINT_SPREAD, [16 * up[0] + held[0]]
    yield JOINT_SPREAD, [16 * up[0] + held[-1]]
    yield JOINT_SPREAD, [256 * up[0] + 16 * up[1] + held[-1]]


def _levelled(hands: Hands, odds: Floats, rates: Floats, deals: Floats) -> Floats:
    """The rates that `odds` give, once each hand's level agrees with its games."""
    overall = (np.sum(rates * deals) + 1) / (np.sum(deals) + 2)
    # A few imagined deals at the overall rate steady the hands that have had few, or none.
    weights, wanted = deals + 1, rates * deals + overall
    odds = hands.centred(odds, weights)
    for _ in range(8):
        expected = 1 / (1 + np.exp(-odds))
        lacking = np.add.reduceat(wanted - weights * expected, hands.tips)
        slope = np.add.reduceat(weights * expected * (1 - expected), hands.tips)
        odds = odds + np.clip(lacking / slope, -1, 1)[hands.hand_of]
    levelled: Floats = np.clip(1 / (1 + np.exp(-odds)), 1e-4, 1 - 1e-4)
    return levelled


def _gathered(terms: Ints, values: Floats, size: int) -> Floats:
    """For each term, the sum of the values of the swaps that have it."""
    sums: Floats = np.sum([np.bincount(row, values, size) for row in terms], axis=0)
    return sums


def _solve(
    hands: Hands,
    terms: Ints,
    weights: Floats,
    penalties: Floats,
    pull: Floats,
    check_interrupt: CheckInterrupt,
) -> Floats:
    """Penalised least squares within the hands, by conjugate gradients."""
    scale = _gathered(terms, weights, len(pull)) + penalties
    answer, direction, before = np.zeros(len(pull)), np.zeros(len(pull)), 1.0
    for _ in range(STEPS):
        check_interrupt()
        size = float(np.sum(pull * pull / scale))
        if size < 1e-6:
            break
        direction, before = pull / scale + direction * size / before, size
        moved = hands.centred(sum(direction[row] for row in terms), weights)  # type: ignore[arg-type]
        push = _gathered(terms, weights * moved, len(pull)) + penalties * direction
        step = size / np.sum(direction * push)
        answer, pull = answer + step * direction, pull - step * push
    return answer


LEAST_VARIANCE = 0.002**2


class Estimates:
    """Every swap's estimated rate: the model's, corrected by duels where the race is close."""

    def __init__(self, hands: Hands, rates: Floats, variance: float = 0) -> None:
        self.hands, self.rates = hands, rates.copy()
        self._variance = np.full(len(rates), max(variance, LEAST_VARIANCE))
        """The variance of each rate."""
        self._calibrated = False

    def leaders(self) -> Ints:
        return self.hands.best(self.rates)

    def duels(self, most: int) -> Ints:
        """Rows of a hand's leader and its challenger, for the hands where most may be gained."""
        leaders, (behind, error) = self.leaders(), self._gaps()
        promise = np.log(error) - behind / error
        promise[leaders] = -np.inf
        challengers = self.hands.best(promise)
        chosen = np.sort(np.argsort(-promise[challengers], kind="stable")[:most])
        return np.stack([leaders[chosen], challengers[chosen]], axis=1)

    def learn(self, duels: Ints, gaps: Floats, noise: Floats) -> None:
        """`gaps` are what the challengers gained, and `noise` the variance of that."""
        leaders, challengers = duels.T
        surprise = gaps - (self.rates[challengers] - self.rates[leaders])
        if not self._calibrated:  # the first duels show how far the model is from the truth
            excess = surprise**2 - noise
            generous = np.mean(excess) + np.std(excess) / np.sqrt(len(excess))
            self._variance[:], self._calibrated = max(generous / 2, LEAST_VARIANCE), True
        total = self._variance[leaders] + self._variance[challengers] + noise
        for swaps, sign in ((leaders, -1), (challengers, 1)):
            trust = self._variance[swaps] / total
            self.rates[swaps] += sign * trust * surprise
            self._variance[swaps] *= 1 - trust

    def ties(self) -> Ints:
        """The swaps that cannot be told from their hand's leader."""
        behind, error = self._gaps()
        return np.setdiff1d(np.flatnonzero(behind < Z * error), self.leaders())

    def _gaps(self) -> tuple[Floats, Floats]:
        leader = self.leaders()[self.hands.hand_of]
        return self.rates[leader] - self.rates, np.sqrt(self._variance[leader] + self._variance)
