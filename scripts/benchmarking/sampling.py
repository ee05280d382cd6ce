"""Timing contestants in turn, so that a machine's changing speed falls on all of them alike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

FEWEST_GAMES = 4
MOST_GROWTH = 16
TRIAL_SECONDS = 0.1


@dataclass(frozen=True)
class Scale:
    rounds: int
    seconds: float
    """The length of an ordinary sample."""
    share: float
    """Of the sizes that the targets name, such as a million games or 30 seconds."""


FULL = Scale(rounds=5, seconds=0.4, share=1)
QUICK = Scale(rounds=1, seconds=0.02, share=0.01)


@dataclass(frozen=True)
class Speed:
    """How many there were of each in a second."""

    games: float
    turns: float = math.nan
    decisions: float = math.nan


Contestant = Callable[[int], Speed]
"""Plays so many games."""


def games_lasting(seconds: float, contestant: Contestant) -> int:
    """Finding out also compiles the contestant and warms it up."""
    games, trial = FEWEST_GAMES, min(seconds, max(TRIAL_SECONDS, seconds / 30))
    while True:
        speed = contestant(games).games
        if speed * trial <= 2 * games:  # long enough, unless the machine stalled: so look again
            speed = max(speed, contestant(games).games)
        if speed * trial <= 2 * games:
            return max(math.ceil(speed * seconds), FEWEST_GAMES)
        games = min(math.ceil(speed * trial), games * MOST_GROWTH)


def interleaved(
    scale: Scale, *contestants: Contestant, longer: float = 1, games: int = 0
) -> list[list[Speed]]:
    """Each contestant's speed in each round. Every other round runs them backwards.

    A run lasts `longer` times the usual, unless its number of `games` is given.
    """
    sizes = [games or games_lasting(scale.seconds * longer, each) for each in contestants]
    speeds: list[list[Speed]] = [[] for _ in contestants]
    order = list(range(len(contestants)))
    for _ in range(scale.rounds):
        for index in order:
            speeds[index].append(contestants[index](sizes[index]))
        order.reverse()
    return speeds


def rate(speeds: Sequence[Speed], unit: str = "games") -> float:
    return float(median(getattr(speed, unit) for speed in speeds))


def ratios(speeds: Sequence[Speed], others: Sequence[Speed], unit: str = "games") -> list[float]:
    """One for each round."""
    pairs = zip(speeds, others, strict=True)
    return [getattr(speed, unit) / getattr(other, unit) for speed, other in pairs]
