"""Every starting hand and every swap, as arrays."""

import math
from functools import cached_property
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.games.vandtia.cards import copies, count
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.games.vandtia.table import encode
from vandsim.sim.options.rulebook import RuleSet

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


def supply(rules: RuleSet) -> list[int]:
    """How many the pack has of each rank, weakest first."""
    pack = encode(rules, {}).pack
    return [count(pack, rank) for rank in strength_order(rules)]


def how_many(rules: RuleSet) -> tuple[int, int]:
    """The numbers of hands and of swaps, without listing them."""
    up, held = rules["table_cards"], rules["hand_size"]
    hands, swaps = np.zeros(up + held + 1, int), np.zeros((up + 1, held + 1), int)
    hands[0] = swaps[0, 0] = 1
    for most in supply(rules):
        hands = np.convolve(hands, np.ones(most + 1, int))[: len(hands)]
        before, swaps = swaps, np.zeros_like(swaps)
        for a, b in np.ndindex(up + 1, held + 1):
            swaps[a:, b:] += before[: up + 1 - a, : held + 1 - b] * (a + b <= most)
    return int(hands[-1]), int(swaps[-1, -1])


class Hands:
    """Hands and swaps are known by number, and a rank by its *strength*: its place in `order`.

    A hand's swaps have consecutive numbers, strongest first, so its first is the usual tip.
    Stored charts rely on this numbering.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.order = rules, strength_order(rules)
        self._supply = np.array(supply(rules))
        up, size = rules["table_cards"], rules["table_cards"] + rules["hand_size"]
        hands = np.array(list(combinations_with_replacement(range(len(self.order)), size)))
        self.visible: Ints = hands[(self.tallies(hands) <= self._supply).all(axis=1)]
        """For each hand, its strengths in rising order."""
        places = [sorted(each) for each in combinations(reversed(range(size)), up)]
        rest = [[place for place in range(size) if place not in each] for each in places]
        self.hand_of, way = np.nonzero(self._is_distinct(places))
        self.up: Ints = self.visible[self.hand_of[:, None], np.array(places)[way]]
        self.held: Ints = self.visible[self.hand_of[:, None], np.array(rest)[way]]
        self.sizes: Ints = np.bincount(self.hand_of)
        self.tips: Ints = np.cumsum(self.sizes) - self.sizes

    def __len__(self) -> int:
        return len(self.visible)

    def _is_distinct(self, places: list[list[int]]) -> NDArray[np.bool_]:
        """Of equal cards, the last go face up first."""
        equal = self.visible[:, :-1] == self.visible[:, 1:]
        gaps = [[p for p in each if p + 1 not in each and p < equal.shape[1]] for each in places]
        return np.stack([~equal[:, each].any(axis=1) for each in gaps], axis=1)

    def tallies(self, strengths: Ints) -> Ints:
        """For each row, how many cards it has of each strength."""
        return np.stack([(strengths == s).sum(axis=1) for s in range(len(self.order))], axis=1)

    def sets(self, strengths: Ints) -> Ints:
        """Each row as the engine's set of cards."""
        found: Ints = np.array([copies(rank, 1) for rank in self.order])[strengths].sum(axis=-1)
        return found

    @cached_property
    def ways(self) -> Ints:
        """How many sets of cards, told apart by suit and deck, give each hand."""
        tallies = self.tallies(self.visible)
        choices = np.array([[math.comb(n, k) for k in range(10)] for n in self._supply])
        ways: Ints = choices[np.arange(len(self.order)), tallies].prod(axis=1)
        return ways

    def dealt(self, number: int, seed: int) -> Ints:
        """So many hands, each as likely as in a real deal."""
        words = np.random.Philox(key=seed % 2**64).random_raw(number) % np.uint64(self.ways.sum())
        return np.searchsorted(np.cumsum(self.ways), words.astype(np.int64), side="right")

    @property
    def chances(self) -> Floats:
        return self.ways / int(self.ways.sum())

    def best(self, values: NDArray[Any]) -> Ints:
        """For each hand, the first of its swaps with the greatest value."""
        highest = np.maximum.reduceat(values, self.tips)[self.hand_of]
        numbers = np.flatnonzero(values == highest)
        return numbers[np.searchsorted(numbers, self.tips)]
