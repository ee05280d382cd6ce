"""The plan of a chart: choose on some deals, and measure on others.

1. A survey plays every swap of every hand, and a model is fitted to it.
2. Heats play off the swaps that the model finds close.
3. A trial plays the chart, the usual tip and the rules of thumb on ordinary deals.
4. Each hand's choice is measured against the usual tip, and withdrawn unless it beats that.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.streams import deal_key
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Task
from vandsim.sim.studies.keep_chart.evidence import beats_the_tip, gain_groups
from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints
from vandsim.sim.studies.keep_chart.model import Estimates, fitted_rates
from vandsim.sim.studies.keep_chart.simple_rules import points, rules_of_thumb
from vandsim.sim.studies.keep_chart.tasks import AsDealt, RowByRow, take_gain

SURVEY, HEAT, TRIAL, GAINS, RATES = 0.3, 0.06, 0.05, 0.35, 0.06
"""Shares of the games. There are `HEATS` heats."""
HEATS = 4
IN_A_ROW = 32
"""Deals of one hand in the survey. Fewer would make more counts to add up for each job."""
FEWEST_DEALS, FEWEST_TRIAL_DEALS = 2, 1000
EXAMPLES = 8
TIMING_STEPS, TIMING_SECONDS = (4, 32, 256, 2048, 16384), 0.25
CHART, TIP, POINTS, FIRST_RULE = range(4)
"""The options of the trial. Each rule of thumb is played together with those before it."""
MEASURES = ("deals", "rate", "rate_squared", "gain", "gain_squared")


def games_needed(games: int, hands: int) -> int:
    """About how many a chart plays when it is given `games`: every hand must have a few."""
    return max(games, 4 * FEWEST_DEALS * hands)


class _InterruptedError(Exception):
    pass


@dataclass
class ChartStudy:
    """After `run`, `counts` and `findings` have what is to be recorded."""

    runner: Runner
    match: Match
    aim: str
    hands: Hands
    on_timed: Callable[[float], None]
    """Is told the games a second early on, and may raise to call the chart off."""
    counts: dict[str, Counts] = field(default_factory=dict)
    findings: dict[str, Any] = field(default_factory=dict)
    _sweeps: int = 0
    _games: int = 0

    fewest_deals: ClassVar[int] = FEWEST_DEALS
    """For a hand, in measuring."""

    def run(self, games: int) -> None:
        with suppress(_InterruptedError):
            self._play(games)
        self.counts["played"] = Counts(self._games)

    def _play(self, games: int) -> None:
        estimates = Estimates(self.hands, self._survey(games * SURVEY))
        for number in range(1, HEATS + 1):
            self._heat(estimates, games * HEAT, f"Heat {number} of {HEATS}")
        trial = self.counts["trial"] = self._trial(estimates, games * TRIAL)
        best = self._measure(estimates, estimates.leaders(), games * GAINS, games * RATES)
        if (gain := take_gain(trial, best != self.hands.tips))["deals"]:
            self.findings["gains"] = {"chart": gain | {"share": 1}}
        else:  # The first release played the trial, and it tells only of the swaps as chosen.
            self._record_swaps(estimates, estimates.leaders())
            del self.findings["gain_groups"]

    def _survey(self, games: float) -> Floats:
        rates, deals = np.zeros((2, len(self.hands.up)))
        groups = list(self.hands.by_size())[::-1]
        for number, swaps in enumerate(groups, 1):
            # In a scrambled order, so that a small survey is a fair sample of the hands.
            swaps = swaps[np.argsort(np.arange(len(swaps)) * 2654435761 % 2**32)]
            task = RowByRow(self._fresh(), self.aim, self._rows(swaps), IN_A_ROW, False)
            wanted = max(round(games * len(swaps) / len(rates)), FEWEST_DEALS)
            counts = self._timed_start(task, wanted) if number == 1 else Counts()
            label = f"Survey {number} of {len(groups)}"
            counts.add(self._sweep(task, wanted, label, start=counts.deals))
            sums, deals[swaps] = task.table_of(counts, "sums"), task.deals_of(counts)[:, None]
            sums[:, 1:] += sums[:, :1]
            rates[swaps] = sums / SHARE / np.maximum(deals[swaps], 1)
        return fitted_rates(self.hands, rates, deals, self._check)

    def _timed_start(self, task: Task, most: int) -> Counts:
        """Play the first deals in growing steps, until the speed can be told."""
        counts, is_told = Counts(), False
        for stop in TIMING_STEPS:
            counts.add(self._sweep(task, min(stop, most), "Timing", start=counts.deals))
            speed = self.runner.timing()["games_per_second"]  # 0 if a checkpoint had them all
            is_enough = self._games > speed * TIMING_SECONDS or stop == TIMING_STEPS[-1]
            if speed and is_enough and not is_told:
                self.on_timed(speed)
                is_told = True
        return counts

    def _heat(self, estimates: Estimates, games: float, label: str) -> None:
        duels = estimates.duels(len(self.hands) // 4)
        deals, sums, squares = self._evenly(duels, games, label)
        gaps, squared = sums[:, 1] / (SHARE * deals), squares[:, 1] / (SHARE**2 * deals)
        # A duel of few deals borrows its variance from the others.
        variance = (squared * deals + 10 * max(squared.mean(), 0.01)) / (deals + 10)
        estimates.learn(duels, gaps, variance / deals)

    def _trial(self, estimates: Estimates, games: float) -> Counts:
        card_points, by_points = points(self.hands, estimates.rates)
        rules, by_rules = rules_of_thumb(self.hands, estimates.rates, self._check)
        swaps = np.stack([estimates.leaders(), self.hands.tips, by_points, *by_rules], axis=1)
        task = AsDealt(self._fresh(), self.aim, self._rows(swaps), self.hands.ways)
        wanted = max(round(games / task.games_per_deal), FEWEST_TRIAL_DEALS)
        counts = self._sweep(task, wanted, "Trying the chart")
        self.findings |= {"worth": card_points, "rules_of_thumb": rules}
        return counts

    def _measure(self, estimates: Estimates, chosen: Ints, on_gains: float, on_rest: float) -> Ints:
        """Play each hand's `chosen` swap. Returns it where it beats the tip, and else the tip."""
        tips = self.hands.tips
        table = np.zeros((len(MEASURES), len(self.hands)), np.int64)
        for among, swaps, games, label in (
            (chosen != tips, np.stack([chosen, tips], axis=1), on_gains, "Measuring the gains"),
            (chosen == tips, chosen[:, None], on_rest, "Measuring the other hands"),
        ):
            if among.any():
                deals, sums, squares = self._evenly(swaps[among], games, label)
                table[:3, among] = np.full(len(sums), deals), sums[:, 0], squares[:, 0]
                table[3:, among] = -sums[:, 1:].sum(axis=1), squares[:, 1:].sum(axis=1)
        measured = self.counts["hands"] = Counts(int(table[0].sum()))
        for name, values in zip(MEASURES, table, strict=True):
            measured.add_sum(name, values)
        groups = gain_groups(estimates.rates[chosen] - estimates.rates[tips], table[0])
        best = np.where(beats_the_tip(groups, table[3], table[4]), chosen, tips)
        self.findings["gain_groups"] = groups.tolist()
        self._record_swaps(estimates, best)
        return best

    def _record_swaps(self, estimates: Estimates, best: Ints) -> None:
        tips = self.hands.tips
        # Picked by the estimates, since the largest measured gains owe something to luck.
        cost = self.hands.chances * (estimates.rates[best] - estimates.rates[tips])
        worst: dict[bytes, int] = {}  # one hand for each thing that the tip would put up
        for hand in np.argsort(-cost, kind="stable").tolist():
            if best[hand] != tips[hand]:
                worst.setdefault(self.hands.up[tips[hand]].tobytes(), hand)
        self.findings |= {
            "best": (best - tips).tolist(),
            "ties": np.setdiff1d([*estimates.ties(), *estimates.leaders()], best).tolist(),
            "tip_worst": list(worst.values())[:EXAMPLES],
        }

    def _evenly(self, swaps: Ints, games: float, label: str) -> tuple[int, Ints, Ints]:
        """Give each row of swaps as many deals. Returns that number, the sums and the squares."""
        deals = max(round(games / swaps.size), self.fewest_deals)
        task = RowByRow(self._fresh(), self.aim, self._rows(swaps), deals)
        counts = self._sweep(task, deals * len(swaps), label)
        return deals, task.table_of(counts, "sums"), task.table_of(counts, "squares")

    def _rows(self, swaps: Ints) -> Ints:
        visible = self.hands.visible[self.hands.hand_of[swaps[:, 0]]]
        return np.column_stack([self.hands.sets(visible), self.hands.sets(self.hands.up[swaps])])

    def _fresh(self) -> Match:
        """A match with deals that no other sweep has."""
        self._sweeps += 1
        return replace(self.match, seed=deal_key(self.match.seed, self._sweeps))

    def _sweep(self, task: Task, stop: int, label: str, start: int = 0) -> Counts:
        counts = self.runner.sweep(task, range(start, stop), label)
        self._games += counts.deals * task.games_per_deal
        self._check()
        return counts

    def _check(self) -> None:
        if self.runner.interrupted:
            raise _InterruptedError
