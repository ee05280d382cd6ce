"""Playing designs, and what their games have shown so far."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies.compare.comparison import Comparison
from vandsim.sim.studies.design.space import Design, Space
from vandsim.sim.studies.design.wishes import Array, Figures, Wishes
from vandsim.sim.studies.measures import MEASURES, teams

MOST_UNFINISHED = 0.001
"""A design may leave no more games unfinished than this, or than the table's own rules do."""


class StoppedEarlyError(Exception):
    """The user interrupted before any more could be learnt."""


class Evidence:
    """The games of designs on the deals of one seed. Each call of `play` takes new deals."""

    def __init__(self, runner: Runner, space: Space, wishes: Wishes, aim: str, seed: int) -> None:
        self.space, self.wishes = space, wishes
        self._runner, self._aim, self._seed = runner, aim, seed
        self._counts: dict[Design, Counts] = defaultdict(Counts)
        self._next_deal = 0
        self.played = 0
        """The games of all designs together."""

    def play(self, tables: Sequence[Design], games: int, label: str) -> Counts:
        """Play different designs as one `Comparison`, whose counts have them by their numbers."""
        space = self.space
        rule_sets = [space.rules(each) or space.base for each in tables]
        line_ups = [space.line_up(each) for each in tables]
        task = Comparison(rule_sets, space.players, self._seed, False, line_ups, self._aim)
        deals = range(self._next_deal, self._next_deal - (-games // space.base.players))
        counts, self._next_deal = self._runner.sweep(task, deals, label), deals.stop
        if not counts.deals:
            raise StoppedEarlyError
        for number, each in enumerate(tables):
            self._counts[each].add(counts.part(str(number)))
        self.played += counts.deals * task.games_per_deal
        return counts

    def games(self, design: Design) -> int:
        return self._counts[design].deals * self.space.base.players if design in self._counts else 0

    def figures(self, design: Design) -> Figures:
        counts, games = self._counts[design], self.games(design)
        long = 2 * (self.wishes.turns or np.inf)
        dragging = sum(times for turns, times in counts.histograms["turns"].items() if turns > long)
        rates, fair = self._rates(design), 1 / self.space.base.players
        yardstick = self._rates(self.space.for_skill(design))[self.yardstick].mean()
        return Figures(
            turns=np.array(max(counts.sums["turns"][0] / games, 1)),
            dragging=np.array(dragging / games),
            skill=np.array((yardstick - fair) / (1 - fair)),
            shares=np.array([rates[team].mean() for team in self.space.teams]),
        )

    @property
    def skill_now(self) -> float:
        return float(self.figures(self.space.now).skill)

    @cached_property
    def yardstick(self) -> list[int]:
        """The players by whom skill is measured: those with most wins, or most last places."""
        table = self.space.for_skill(self.space.now)
        rates, found = self._rates(table), teams([each.label for each in self.space.line_up(table)])
        return max(found.values(), key=lambda team: rates[team].mean())

    def finishes(self, design: Design) -> bool:
        """Whether its unfinished games are few enough, allowing for chance."""
        share_now = self._unfinished(self.space.now) / self.games(self.space.now)
        allowed = max(MOST_UNFINISHED, share_now) * self.games(design)
        return bool(self._unfinished(design) <= allowed + 2 * np.sqrt(allowed))

    def _unfinished(self, design: Design) -> int:
        return int(self._counts[design].sums["unfinished"][0])

    def _rates(self, design: Design) -> Array:
        places = self._counts[design].sums[MEASURES[self._aim].name]
        return np.array(places / (SHARE * self.games(design)), dtype=np.float64)
