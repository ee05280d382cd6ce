"""What is believed of every swap: the model's rate, corrected by duels where the race is close."""

import numpy as np

from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints
from vandsim.sim.studies.simulate import Z

LEAST_DOUBT = 0.002**2


class Beliefs:
    def __init__(self, hands: Hands, rates: Floats) -> None:
        self.hands, self.rates = hands, rates.copy()
        self._doubt = np.full(len(rates), LEAST_DOUBT)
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
            self._doubt[:], self._calibrated = max(generous / 2, LEAST_DOUBT), True
        total = self._doubt[leaders] + self._doubt[challengers] + noise
        for swaps, sign in ((leaders, -1), (challengers, 1)):
            trust = self._doubt[swaps] / total
            self.rates[swaps] += sign * trust * surprise
            self._doubt[swaps] *= 1 - trust

    def ties(self) -> Ints:
        """The swaps that cannot be told from their hand's leader."""
        behind, error = self._gaps()
        return np.setdiff1d(np.flatnonzero(behind < Z * error), self.leaders())

    def _gaps(self) -> tuple[Floats, Floats]:
        leader = self.leaders()[self.hands.hand_of]
        return self.rates[leader] - self.rates, np.sqrt(self._doubt[leader] + self._doubt)
