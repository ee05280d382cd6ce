"""What is kept of played games: whole numbers that add up exactly, in any order and at any size."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass
class Counts:
    """Totals over some deals. Everything in it is a Python integer, so nothing overflows."""

    deals: int = 0
    sums: dict[str, NDArray[np.object_]] = field(default_factory=dict)
    """Arrays that add element by element."""
    histograms: dict[str, dict[int, int]] = field(default_factory=dict)
    """Sparse tables that add key by key."""
    peaks: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Records, such as the longest game, of which the greatest is kept."""

    def add_sum(self, name: str, values: ArrayLike) -> None:
        exact = np.atleast_1d(values).astype(object)
        self.sums[name] = self.sums[name] + exact if name in self.sums else exact

    def add_histogram(self, name: str, frequencies: dict[int, int]) -> None:
        histogram = self.histograms.setdefault(name, {})
        for value, times in frequencies.items():
            histogram[value] = histogram.get(value, 0) + times

    def add_peak(self, name: str, peak: tuple[int, ...]) -> None:
        self.peaks[name] = max(self.peaks.get(name, peak), peak)

    def add(self, other: "Counts") -> None:
        self.deals += other.deals
        for name, values in other.sums.items():
            self.add_sum(name, values)
        for name, frequencies in other.histograms.items():
            self.add_histogram(name, frequencies)
        for name, peak in other.peaks.items():
            self.add_peak(name, peak)

    def include(self, prefix: str, part: "Counts") -> None:
        """Hold the counts of one of several tables that played the same deals."""
        self.deals = part.deals
        self.sums |= {f"{prefix}/{name}": value for name, value in part.sums.items()}
        self.histograms |= {f"{prefix}/{name}": value for name, value in part.histograms.items()}
        self.peaks |= {f"{prefix}/{name}": value for name, value in part.peaks.items()}

    def part(self, prefix: str) -> "Counts":
        """The counts that were included under `prefix`."""

        def under(named: dict[str, Any]) -> dict[str, Any]:
            start = f"{prefix}/"
            return {k.removeprefix(start): v for k, v in named.items() if k.startswith(start)}

        return Counts(self.deals, under(self.sums), under(self.histograms), under(self.peaks))

    def to_json(self) -> dict[str, Any]:
        return {
            "deals": self.deals,
            "sums": {name: self.sums[name].tolist() for name in sorted(self.sums)},
            "histograms": {
                name: [list(pair) for pair in sorted(self.histograms[name].items())]
                for name in sorted(self.histograms)
            },
            "peaks": {name: list(self.peaks[name]) for name in sorted(self.peaks)},
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            data["deals"],
            {name: np.array(values, dtype=object) for name, values in data["sums"].items()},
            {name: dict(pairs) for name, pairs in data["histograms"].items()},
            {name: tuple(peak) for name, peak in data["peaks"].items()},
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and self.to_json() == other.to_json()
