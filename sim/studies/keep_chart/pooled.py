"""The plan of a chart for a network's games, which are too slow to try every swap.

1. A survey plays a few likely swaps of hands as they are dealt, and a regression is fitted to it.
   Each round picks its swaps by what the rounds before it taught.
2. The choices are measured against the usual tip, and those that do not beat it are withdrawn.
3. The chart, the points and each rule of thumb are tried on the deals that they change.
"""

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.studies.keep_chart.evidence import rate_groups
from vandsim.sim.studies.keep_chart.hands import Floats, Ints
from vandsim.sim.studies.keep_chart.model import Estimates
from vandsim.sim.studies.keep_chart.regression import Regression
from vandsim.sim.studies.keep_chart.simple_rules import points, rules_of_thumb
from vandsim.sim.studies.keep_chart.study import FEWEST_TRIAL_DEALS, ChartStudy
from vandsim.sim.studies.keep_chart.tasks import AsDealt, RowByRow, dealt_hands, take_gain

ROUNDS = (0.12, 0.16, 0.2)
GAINS, RATES, CHART, POINTS, RULES = 0.22, 0.04, 0.07, 0.04, 0.15
"""Shares of the games."""
ROWS, CANDIDATES = 2**14, 4
"""A round goes again and again through so many hands, with so many swaps for each."""
EXPLORING = 0.02
"""A swap that seems this far behind another is picked about a third as often."""


class PooledStudy(ChartStudy):
    """Its count "trial" adds up all of the last stage, whose gains are among the findings."""

    fewest_deals = 1

    def _play(self, games: int) -> None:
        hands, model = self.hands, Regression(self.hands, len(self.match.players))
        for number, share in enumerate(ROUNDS, 1):
            self._round(model, games * share, number)
        worths = model.worths()
        leaders = hands.best(worths)
        errors = model.errors(leaders, hands.tips)
        chosen = np.where(worths[leaders] - worths[hands.tips] > errors, leaders, hands.tips)
        usual_error = np.median(errors[errors > 0]) if errors.any() else 0
        estimates = Estimates(hands, worths, usual_error**2 / 2)
        best = self._measure(estimates, chosen, games * GAINS, games * RATES)
        deals = self.counts["hands"].sums["deals"].astype(np.int64)
        self.findings["rate_groups"] = rate_groups(model.rates()[best], deals).tolist()
        self._try_advice(worths, best, games)

    def _round(self, model: Regression, games: float, number: int) -> None:
        match = self._fresh()
        swaps = self._candidates(model.worths(), match.seed)
        task = RowByRow(match, self.aim, self._rows(swaps), 1, False)
        wanted = max(round(games / task.games_per_deal), 1)
        counts = self._timed_start(task, wanted) if number == 1 else Counts()
        label = f"Survey {number} of {len(ROUNDS)}"
        counts.add(self._sweep(task, wanted, label, start=counts.deals))
        sums, deals = task.table_of(counts, "sums"), task.deals_of(counts)
        sums[:, 1:] += sums[:, :1]
        played = deals > 0
        model.learn(swaps[played], sums[played] / SHARE / deals[played, None], deals[played])

    def _candidates(self, worths: Floats, seed: int) -> Ints:
        """Rows of different swaps of one hand, drawn by softmax from their worths."""
        hands, places = self.hands, np.arange(self.hands.sizes.max())
        count = min(CANDIDATES, len(places))
        dealt = dealt_hands(hands.ways * (hands.sizes >= count), seed, range(ROWS))
        exists = places < hands.sizes[dealt, None]
        swaps = hands.tips[dealt, None] + places * exists
        words = np.random.Philox(key=(seed + 1) % 2**64).random_raw(swaps.shape)
        noise = -np.log(-np.log((words % np.uint64(2**32) + 0.5) / 2**32))
        scores = np.where(exists, worths[swaps] + EXPLORING * noise, -np.inf)
        return np.take_along_axis(swaps, np.argsort(-scores, kind="stable")[:, :count], axis=1)

    def _try_advice(self, worths: Floats, best: Ints, games: int) -> None:
        tips, trial = self.hands.tips, Counts()
        card_points, by_points = points(self.hands, worths)
        rules, by_rules = rules_of_thumb(self.hands, worths, self._check)
        duels = {"chart": (best, tips, CHART), "points": (by_points, tips, POINTS)}
        for number, (before, swaps) in enumerate(zip([tips, *by_rules], by_rules, strict=False)):
            duels[f"rule {number + 1}"] = swaps, before, RULES / len(rules)
        gains = {}
        for name, (swaps, others, part) in duels.items():
            changed, match = swaps != others, self._fresh()
            if changed.any():
                rows = self._rows(np.stack([swaps, others], axis=1))
                task = AsDealt(match, self.aim, rows, self.hands.ways * changed)
                wanted = max(round(games * part / 2), FEWEST_TRIAL_DEALS)
                counts = self._sweep(task, wanted, f"Trying the advice: {name}")
                share = self.hands.chances[changed].sum()
                gains[name] = take_gain(counts, changed) | {"share": share}
                trial.add(counts)
            else:
                gains[name] = {"share": 0}
        self.counts["trial"] = trial
        self.findings |= {"worth": card_points, "rules_of_thumb": rules, "gains": gains}
