"""The parameters that are tuned, and the search over them."""

import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.players.parameters import LARGEST, Parameter, declared
from vandsim.sim.players.player import Player
from vandsim.sim.players.sources import plain
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.spelling import listed, match, shown

BUDGETS = ("playouts",)
"""More of these is always better, and slower, so they are tuned only on request."""
STEPS_IN_A_RANGE = 5
LEAST_WHOLE_STEP = 0.25
"""A whole number whose steps shrank further would never change again."""


@dataclass(frozen=True)
class TunedParameter:
    """The search sees it on a scale where 0 is its `start`, and 1 a sensible step."""

    name: str
    start: Parameter
    low: float = -math.inf
    high: float = math.inf

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.start, float)

    @property
    def step(self) -> float:
        span = self.high - self.low
        step = span / STEPS_IN_A_RANGE if span < LARGEST else abs(self.start) / 2 or 1
        return max(step, 0.5 if span < 3 else 1) if self.is_whole else step

    @property
    def least_step(self) -> float:
        return LEAST_WHOLE_STEP / self.step if self.is_whole else 0

    @property
    def bounds(self) -> tuple[float, float]:
        """A whole number at either limit gets as much room as one between them."""
        slack = 0.5 * self.is_whole
        low, high = self.low - slack - self.start, self.high + slack - self.start
        return low / self.step, high / self.step

    def value_at(self, place: float) -> Parameter:
        """Rounded to what could matter, so that it reads well."""
        low, high = max(self.low, -LARGEST), min(self.high, LARGEST)
        value = self.start + place * self.step
        if self.is_whole:
            return type(self.start)(min(max(round(value), math.ceil(low)), math.floor(high)))
        decimals = 2 - math.floor(math.log10(self.step))
        return float(min(max(round(value, decimals), low), high)) + 0.0  # never -0.0


def values_at(tuned: Sequence[TunedParameter], point: Iterable[float]) -> dict[str, Parameter]:
    return {
        parameter.name: parameter.value_at(float(x))
        for parameter, x in zip(tuned, point, strict=False)
    }


def choose_parameters(player: Player, names: Sequence[str] = ()) -> list[TunedParameter]:
    """Those that are named, or else all that the strategy's own decisions declare."""
    own = _own_parameters(player)
    if names:
        wanted = {_known(name, [*own, *player.chances], player) for name in names}
    else:
        wanted = set(own) - set(BUDGETS)
    tuned = [_tuned_parameter(player, name) for name in player.parameters if name in wanted]
    if fixed := [
        parameter.name for parameter in tuned if parameter.low == parameter.high and names
    ]:
        raise InputError(f"RANGES in {player.name} leaves {listed(fixed)} no room to be tuned.")
    if not (tuned := [parameter for parameter in tuned if parameter.low < parameter.high]):
        raise InputError(
            f"{player.label} has nothing to tune. Give a decision a parameter with a default, as "
            "in `def play(view, caution=1.0)`, or name one with --parameter: it has "
            f"{listed([*own, *player.chances])}."
        )
    return tuned


def _own_parameters(player: Player) -> list[str]:
    """Less those that only a borrowed decision would have used."""
    namespace = player.source.namespace()
    made = [name for name in player.decisions if name not in player.borrowed]
    return list(dict.fromkeys(name for each in made for name in declared(plain(namespace[each]))))


def _known(name: str, choices: list[str], player: Player) -> str:
    if found := name if name in choices else match(name, choices):
        return found
    hint = suggestion(name, choices)
    raise InputError(f"{player.label} uses no parameter called {shown(name)}. {hint}")


def _tuned_parameter(player: Player, name: str) -> TunedParameter:
    start = player.parameters[name]
    usual = (0, 1) if isinstance(start, bool) or name in player.chances else (-math.inf, math.inf)
    return TunedParameter(
        name, start, *player.ranges.get(name, (1, math.inf) if name in BUDGETS else usual)
    )


Point = NDArray[np.float64]
SETTLED_SHARE = 0.2
"""The part of the generations, counted from the end, whose centres make the answer."""


def population_for(tuned: int) -> int:
    """Twice the usual size, since a win rate is a noisy measure."""
    return 2 * (4 + int(3 * math.log(tuned)))


class Evolution:
    """CMA-ES, seeded and silent, over points with a coordinate for each tuned parameter."""

    def __init__(self, tuned: Sequence[TunedParameter], seed: int) -> None:
        population = population_for(len(tuned))
        # CMA-ES needs two dimensions, so a lone parameter gets an idle companion.
        tuned = [*tuned, TunedParameter("", 0.0, -1, 1)][: max(len(tuned), 2)]
        generator = np.random.default_rng(seed)
        options = {
            "bounds": [
                list(side) for side in zip(*(parameter.bounds for parameter in tuned), strict=True)
            ],
            "minstd": [parameter.least_step for parameter in tuned],
            "popsize": population,
            "maxstd_boundrange": 1,
            "randn": lambda *shape: generator.standard_normal(shape),
            "seed": math.nan,
            "CMA_mirrors": 0,
            "signals_filename": "",
            "verbose": -9,
        }
        self._centres = [np.zeros(len(tuned))]
        with _without_warnings():
            import cma

            self._search = cma.CMAEvolutionStrategy(self._centres[0], 1.0, options)

    def ask(self) -> list[Point]:
        with _without_warnings():
            return list(self._search.ask())

    def tell(self, points: list[Point], wins: Sequence[int]) -> None:
        with _without_warnings():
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
def _without_warnings() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield
