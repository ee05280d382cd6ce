"""Tasks in which the deal's number picks the hand, so that one sweep covers thousands of them."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import Outcomes
from vandsim.sim.games.vandtia.known_cards import listed_dealer
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies.keep_chart.hands import Ints
from vandsim.sim.studies.race import count_options, successes


@dataclass(frozen=True, eq=False)
class _Listed:
    match: Match
    aim: str
    rows: Ints
    """Each has a hand's visible cards, and then the swaps to play."""

    @property
    def games_per_deal(self) -> int:
        return int(self.rows.shape[1]) - 1

    def identity(self) -> dict[str, Any]:
        rows = hashlib.sha256(self.rows.astype("<i8").tobytes()).hexdigest()
        return self.match.identity() | {"aim": self.aim, "hands": rows}

    def prepare(self, on_compile: OnCompile) -> None:
        self.match.prepare(on_compile, Start([0], listed_dealer))

    def _outcomes(self, deals: range, rows: Ints, control: Control) -> Outcomes:
        data = np.append(deals.start, self.rows[rows])
        start = Start([0] * self.games_per_deal, listed_dealer, data=data)
        return self.match.play(deals, control, start)


@dataclass(frozen=True, eq=False)
class RowByRow(_Listed):
    """Plays `repeats` deals of each row in turn, and starts again after the last.

    Its histograms go by swap, counted along the rows. The first swap of a row has the "sums" and
    "squares" of its results, and each other has those of its differences from the first.
    """

    repeats: int
    with_squares: bool = True

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"repeats": self.repeats, "squares": self.with_squares}

    def play(self, deals: range, control: Control) -> Chunk:
        rows = np.arange(deals.start, deals.stop) // self.repeats % len(self.rows)
        outcomes = self._outcomes(deals, rows, control)
        values = outcomes.by_deal(successes(outcomes, self.aim))
        values[:, 1:] -= values[:, :1].copy()
        starts = np.flatnonzero(np.diff(rows, prepend=-1))
        present, place = np.unique(rows[starts], return_inverse=True)
        keys = (present[:, None] * self.games_per_deal + np.arange(self.games_per_deal)).ravel()
        counts = Counts(len(deals))
        for name in ("sums", "squares") if self.with_squares else ("sums",):
            totals = np.zeros((len(present), self.games_per_deal), np.int64)
            terms = values if name == "sums" else values**2
            np.add.at(totals, place, np.add.reduceat(terms, starts))
            counts.histograms[name] = dict(zip(keys.tolist(), totals.ravel().tolist(), strict=True))
        return Chunk(counts)

    def deals_of(self, counts: Counts) -> Ints:
        """How many of the first `counts.deals` fell to each row."""
        rounds, rest = divmod(counts.deals, self.repeats * len(self.rows))
        last = np.clip(rest - self.repeats * np.arange(len(self.rows)), 0, self.repeats)
        deals: Ints = rounds * self.repeats + last
        return deals

    def table_of(self, counts: Counts, name: str) -> Ints:
        """One of the histograms, in the shape of the swaps."""
        histogram = counts.histograms.get(name, {})
        table = np.zeros(len(self.rows) * self.games_per_deal, np.int64)
        table[list(histogram)] = list(histogram.values())
        return table.reshape(len(self.rows), -1)


@dataclass(frozen=True, eq=False)
class AsDealt(_Listed):
    """Meets each hand as often as a real deal does.

    Its counts are those of a race, and what each hand's first swap gained over its second.
    """

    ways: Ints
    """The odds of each row."""

    def play(self, deals: range, control: Control) -> Chunk:
        rows = dealt_hands(self.ways, self.match.seed, deals)
        outcomes = self._outcomes(deals, rows, control)
        counts, values = count_options(outcomes), outcomes.by_deal(successes(outcomes, self.aim))
        gains = values[:, 0] - values[:, 1]
        present, place = np.unique(rows[gains != 0], return_inverse=True)
        for name, terms in (("total", gains), ("squares", gains**2)):
            totals = np.zeros(len(present), np.int64)
            np.add.at(totals, place, terms[gains != 0])
            counts.histograms[name] = dict(zip(present.tolist(), totals.tolist(), strict=True))
        counts.add_sum("by_hand", len(deals))
        return Chunk(counts)


def dealt_hands(ways: Ints, seed: int, deals: range) -> Ints:
    """The hand of each deal, drawn with the odds `ways`."""
    # Each step of this generator's counter gives four words.
    generator = np.random.Philox(key=seed % 2**64, counter=deals.start)
    words = generator.random_raw(4 * len(deals))[::4] % np.uint64(ways.sum())
    return np.searchsorted(np.cumsum(ways), words.astype(np.int64), side="right")


def take_gain(counts: Counts, among: NDArray[np.bool_]) -> dict[str, Any]:
    """Remove the gains by hand from the counts of `AsDealt`, and add up those `among` some hands.

    The first release's checkpoints have no gains by hand, so "deals" may be fewer than all, or 0.
    """
    gain = {"deals": int(counts.sums.pop("by_hand", [0])[0])}
    for name in ("total", "squares"):
        gain[name] = sum(x for hand, x in counts.histograms.pop(name, {}).items() if among[hand])
    return gain
