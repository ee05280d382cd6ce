"""Timing two contestants in turn, so that a machine's changing speed falls on both alike."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple, TypeVar

from benchmarking.sides import Finished, Side

T = TypeVar("T")
FEWEST, MOST_GROWTH, TRIAL_SECONDS = 4, 16, 0.05
Contestant = Callable[[int], Mapping[str, float]]
"""Plays so many games or steps. Its answer's first entry is how many of those it did a second."""


@dataclass(frozen=True)
class Bench:
    """What every section is given."""

    now: Side
    release: Side
    rounds: int
    seconds: float
    """The length of one sample of a speed."""
    is_short: bool
    """Whether to run each command just once, and only a part of the release's slow chart."""

    @property
    def command_rounds(self) -> int:
        return 1 if self.is_short else min(self.rounds, 3)


class Row(NamedTuple):
    """A line of the table. `ratios` has one for each round, and above 1 `ours` is the better."""

    measure: str
    ours: str
    theirs: str = ""
    ratios: Sequence[float] = ()
    memory: str = ""

    def cells(self) -> tuple[str, ...]:
        ratio = f"{median(self.ratios):.2f}×" if self.ratios else ""
        if len(self.ratios) > 1:
            ratio += f" ({min(self.ratios):.2f} to {max(self.ratios):.2f})"
        return self.measure, self.ours, self.theirs, ratio, self.memory


def in_turn(rounds: int, *works: Callable[[], T]) -> list[list[T]]:
    """Each one's result in each round. Every other round runs them backwards."""
    results: list[list[T]] = [[] for _ in works]
    order = list(zip(works, results, strict=True))
    for _ in range(rounds):
        for work, own in order:
            own.append(work())
        order.reverse()
    return results


def size_lasting(seconds: float, contestant: Contestant) -> int:
    """Finding out also compiles the contestant and warms it up."""
    size, trial = FEWEST, min(seconds, TRIAL_SECONDS)
    while True:
        speed = max(next(iter(contestant(size).values())) for _ in range(2))
        if speed * trial <= 2 * size:
            return max(math.ceil(speed * seconds), FEWEST)
        size = min(math.ceil(speed * trial), size * MOST_GROWTH)


def race(bench: Bench, measure: str, unit: str, sides: Iterable[Contestant], size: int = 0) -> Row:
    """Compare our speed with the other side's, in samples of `size` or else of the usual length."""

    def sampler(contestant: Contestant) -> Callable[[], float]:
        own = size or size_lasting(bench.seconds, contestant)
        if size:
            contestant(size)
        return lambda: contestant(own)[unit]

    speeds = in_turn(bench.rounds, *map(sampler, sides))
    ratios = [own / other for own, other in zip(*speeds, strict=True)]
    own, other = (f"{_roughly(median(each))} {unit}/s" for each in speeds)
    return Row(measure, own, other, ratios)


def timed(measure: str, ours: Sequence[Finished], theirs: Sequence[Finished]) -> Row:
    """Compare two commands by their runs."""
    ratios = [other.seconds / own.seconds for own, other in zip(ours, theirs, strict=True)]
    own, other = (f"{median(run.seconds for run in runs):.1f} s" for runs in (ours, theirs))
    peaks = [max(run.megabytes for run in runs) for runs in (ours, theirs)]
    memory = "{:.0f} and {:.0f} MB".format(*peaks) if all(peaks) else ""
    return Row(measure, own, other, ratios, memory)


def _roughly(number: float) -> str:
    size, letter = (1e6, "M") if number >= 999_500 else (1e3, "k") if number >= 999.5 else (1, "")
    return f"{number / size:.3g}{letter}"
