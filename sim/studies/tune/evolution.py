"""CMA-ES, seeded and silent, over points whose coordinates are the places of knobs."""

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.studies.tune.knobs import Knob

Point = NDArray[np.float64]
SETTLED_SHARE = 0.2
"""The part of the generations, counted from the end, whose centres make the answer."""


def population_for(knobs: int) -> int:
    """Twice the usual size, since a win rate is a noisy measure."""
    return 2 * (4 + int(3 * math.log(knobs)))


class Evolution:
    def __init__(self, knobs: Sequence[Knob], seed: int) -> None:
        population = population_for(len(knobs))
        # CMA-ES needs two dimensions, so a lone knob gets an idle companion.
        knobs = [*knobs, Knob("", 0.0, -1, 1)][: max(len(knobs), 2)]
        generator = np.random.default_rng(seed)
        options = {
            "bounds": [list(side) for side in zip(*(knob.bounds for knob in knobs), strict=True)],
            "minstd": [knob.least_step for knob in knobs],
            "popsize": population,
            "maxstd_boundrange": 1,
            "randn": lambda *shape: generator.standard_normal(shape),
            "seed": math.nan,
            "CMA_mirrors": 0,
            "signals_filename": "",
            "verbose": -9,
        }
        self._centres = [np.zeros(len(knobs))]
        with _hushed():
            import cma

            self._search = cma.CMAEvolutionStrategy(self._centres[0], 1.0, options)

    def ask(self) -> list[Point]:
        with _hushed():
            return list(self._search.ask())

    def tell(self, points: list[Point], wins: Sequence[int]) -> None:
        with _hushed():
            self._search.tell(points, [-float(each) for each in wins])
            self._centres.append(np.array(self._search.result.xfavorite))

    @property
    def centre(self) -> Point:
        return self._centres[-1]

    @property
    def answer(self) -> Point:
        """The mean of the last few centres. The best candidate seen is mostly the luckiest."""
        recent = math.ceil(SETTLED_SHARE * len(self._centres))
        answer: Point = np.mean(self._centres[-recent:], axis=0)
        return answer


@contextmanager
def _hushed() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield
