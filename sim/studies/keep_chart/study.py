"""The plan of a chart for one table size.

1. Each table plays a few likely swaps of many hands, in rounds, and a model is fitted to that. The
   quick casual table goes first, and the skilled table's model starts from what it taught.
2. Each hand gets the swap that is best on the mean of the tables.
3. Some hands are then played many times on fresh deals. That measures what the chart gains, and
   how far a hand's own figures may be from the model's.
4. Tips are found for the first table.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.streams import deal_key
from vandsim.sim.games.vandtia.known_cards import listed_dealer
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies import StudyOutput, tips
from vandsim.sim.studies.keep_chart.hands import Floats, Hands, Ints
from vandsim.sim.studies.keep_chart.model import Model, Survey, Terms
from vandsim.sim.studies.race import successes

SEATS = 12_000_000
"""Games times players that a table of quick strategies plays by default."""
ROUNDS = ((0.25, 0.04), (0.25, 0.02), (0.3, 0.01))
"""Each round's share of a table's games, and how widely it explores: a swap that seems so far
behind another is picked about a third as often."""
CHECKING, FOR_TIPS = 0.2, 0.5
"""The rest of a table's games, and what the first table plays on top of them."""
ROWS, CANDIDATES = 2**14, 4
"""A round goes through so many hands, with so many swaps of each, again and again."""
IN_A_ROW = 16
"""Deals of one hand at a quick table. Fewer would make more counts to add up for each chunk."""
CHECKED_HANDS, FEWEST_DEALS = 256, 4
WORTHWHILE, CLOSE = 0.001, 0.005
"""A swap must gain so much to replace the usual tip. One that is so close to the best is a tie."""
LEAST_MISFIT = 0.004
"""The model is never taken to be nearer the truth than this."""
ROUGH = 0.015
"""A chart is rough if too few games leave a typical gain with a larger standard error."""
CRITICAL = 1.96
EXAMPLES = 8


@dataclass(frozen=True, eq=False)
class HandByHand:
    """A task that plays `repeats` deals of each row in turn, and starts again after the last.

    A row has a hand's visible cards, and then the swaps to play. The histogram "results" goes by
    swap, counted along the rows.
    """

    match: Match
    aim: str
    rows: Ints
    repeats: int

    @property
    def games_per_deal(self) -> int:
        return int(self.rows.shape[1]) - 1

    def identity(self) -> dict[str, Any]:
        rows = hashlib.sha256(self.rows.astype("<i8").tobytes()).hexdigest()
        return self.match.identity() | {"aim": self.aim, "rows": rows, "in_a_row": self.repeats}

    def prepare(self, on_compile: OnCompile) -> None:
        self.match.prepare(on_compile, Start([0], listed_dealer))

    def play(self, deals: range, control: Control) -> Chunk:
        width = self.games_per_deal
        rows = np.arange(deals.start, deals.stop) // self.repeats % len(self.rows)
        start = Start([0] * width, listed_dealer, data=np.append(deals.start, self.rows[rows]))
        outcomes = self.match.play(deals, control, start)
        values = outcomes.by_deal(successes(outcomes, self.aim))
        swaps = (rows[:, None] * width + np.arange(width)).ravel()
        totals = np.bincount(swaps, values.ravel()).astype(np.int64)
        present, counts = np.flatnonzero(totals), Counts(len(deals))
        counts.add_histogram(
            "results", dict(zip(present.tolist(), totals[present].tolist(), strict=True))
        )
        counts.add_sum("products", np.einsum("di,dj->ij", values, values))
        counts.add_sum("unfinished", values.size - outcomes.column("finished").sum())
        return Chunk(counts)

    def rates(self, counts: Counts) -> tuple[Floats, Ints]:
        """Of the rows that were played: each swap's rate, and the number of deals."""
        passes, rest = divmod(counts.deals, self.repeats * len(self.rows))
        deals = np.clip(rest - self.repeats * np.arange(len(self.rows)), 0, self.repeats)
        deals += passes * self.repeats
        totals = np.zeros(len(self.rows) * self.games_per_deal)
        totals[list(counts.histograms["results"])] = list(counts.histograms["results"].values())
        totals, deals = totals.reshape(len(deals), -1)[deals > 0], deals[deals > 0]
        return totals / (SHARE * deals[:, None]), deals


class Check(NamedTuple):
    """How one table played some hands, with the chart's swap and with the usual tip."""

    rates: Floats
    noise: Floats
    """The covariance that chance gives the two rates of a hand."""
    unfinished: float


class _InterruptedError(Exception):
    pass


def usual_games(tables: Mapping[str, Match]) -> dict[str, float]:
    """What each table plays by default, tips apart."""
    return {n: SEATS / len(x.players) / tips.slowness(x.players) for n, x in tables.items()}


def run(
    runner: Runner, sizes: Mapping[int, Mapping[str, Match]], aim: str, games: int | None
) -> StudyOutput:
    """Chart each table size as if it were alone, with an equal share of any `games`.

    Returns:
        For each size that was begun, the count "SIZE/played". For each that was finished, findings
        under its number, and the counts of its tips.
    """
    output = StudyOutput({}, {})
    for size, tables in sizes.items():
        study = _Study(runner, tables, aim, games and games / len(sizes))
        runner.progress.note(f"Charting {len(study.hands):,} hands for {size} players.")
        try:
            found = study.run()
        except _InterruptedError:
            break
        finally:
            output.counts[f"{size}/played"] = Counts(study.games)
        output.findings[str(size)] = found.findings
        output.counts.update({f"{size}/{name}": each for name, each in found.counts.items()})
    return output


class _Study:
    def __init__(
        self, runner: Runner, tables: Mapping[str, Match], aim: str, games: float | None
    ) -> None:
        self.runner, self.tables, self.aim = runner, tables, aim
        self.first = next(iter(tables))
        self.hands, usual = Hands(tables[self.first].rules), usual_games(tables)
        scale = games / (sum(usual.values()) + FOR_TIPS * usual[self.first]) if games else 1
        self.budget = {name: scale * each for name, each in usual.items()}
        self.games = self._stages = 0

    def run(self) -> StudyOutput:
        hands, terms = self.hands, Terms(self.hands)
        any_row = self._rows(hands.tips[:1, None])
        self.runner.expect(*(HandByHand(x, self.aim, any_row, 1) for x in self.tables.values()))
        models: dict[str, Model] = {}
        for name in self.tables:
            models[name] = Model(terms, models.get(self.first))
            for number, (share, width) in enumerate(ROUNDS, 1):
                label = f"Survey {number} of {len(ROUNDS)}, {name} table"
                models[name].learn(self._survey(name, _mean_rates(models), share, width, label))
        rates = _mean_rates(models)
        leaders = hands.best(rates)
        best = np.where(rates[leaders] - rates[hands.tips] < WORTHWHILE, hands.tips, leaders)
        findings = self._figures(models, best)
        for_tips = max(round(FOR_TIPS * self.budget[self.first]), 1)
        found = tips.run(self.runner, {self.first: self.tables[self.first]}, self.aim, for_tips)
        if not found:
            raise _InterruptedError
        self.games += found.findings["games"]
        return StudyOutput(found.counts, findings | {"tips": found.findings})

    def _survey(self, table: str, rates: Floats, share: float, width: float, label: str) -> Survey:
        """Different swaps of hands as they are dealt, drawn by softmax from their `rates`."""
        hands, match = self.hands, self._fresh(table)
        places = np.arange(int(hands.sizes.max()))
        dealt = hands.dealt(ROWS, match.seed)
        exists = places < hands.sizes[dealt, None]
        swaps = (hands.tips[dealt, None] + places % hands.sizes[dealt, None]).astype(np.int64)
        words = np.random.Philox(key=(match.seed + 1) % 2**64).random_raw(swaps.shape)
        gumbel = -np.log(-np.log((words % np.uint64(2**32) + 0.5) / 2**32))
        order = np.argsort(np.where(exists, -rates[swaps] - width * gumbel, np.inf), kind="stable")
        count = min(CANDIDATES, len(places))
        swaps = np.take_along_axis(swaps, order[:, :count], axis=1)[hands.sizes[dealt] >= count]
        repeats = IN_A_ROW if tips.slowness(match.players) == 1 else 1
        task = HandByHand(match, self.aim, self._rows(swaps), repeats)
        counts = self._sweep(task, max(round(self.budget[table] * share / count), 64), label)
        measured, deals = task.rates(counts)
        moments = counts.sums["products"].astype(float) / (SHARE**2 * counts.deals)
        mean = np.average(measured.mean(axis=1), weights=deals)
        gap_noise = (moments.diagonal().mean() - moments.mean()) * count / (count - 1)
        noises = (max(each, 0.01) for each in (gap_noise, moments.mean() - mean**2))
        return Survey(swaps[: len(deals)], measured, deals, *noises)

    def _check(self, table: str, pairs: Ints) -> Check:
        deals = max(round(self.budget[table] * CHECKING / pairs.size), FEWEST_DEALS)
        task = HandByHand(self._fresh(table), self.aim, self._rows(pairs), deals)
        counts = self._sweep(task, deals * len(pairs), f"Checking the chart, {table} table")
        rates = task.rates(counts)[0]
        moments = counts.sums["products"].astype(float) / (SHARE**2 * counts.deals)
        noise = (moments - rates.T @ rates / len(rates)) / (deals - 1)
        return Check(rates, noise, counts.sums["unfinished"][0] / (2 * counts.deals))

    def _figures(self, models: Mapping[str, Model], best: Ints) -> dict[str, Any]:
        hands, usual, rates = self.hands, self.hands.tips, _mean_rates(models)
        gains, checked = rates[best] - rates[usual], hands.dealt(CHECKED_HANDS, self._fresh().seed)
        pairs = np.stack([best, usual], axis=1)[checked]
        checks = [self._check(name, pairs) for name in self.tables]
        missed = np.mean([each.rates for each in checks], axis=0) - rates[pairs]
        noise = np.sum([each.noise for each in checks], axis=0) / len(checks) ** 2
        of_rates, of_gains = np.sum([x.variances(best, usual) for x in models.values()], axis=0)
        of_rates, of_gains = of_rates / len(models) ** 2, of_gains / len(models) ** 2
        gap, departs = np.array([1, -1]), best != usual
        rate_margins = _margins(of_rates, checked, missed[:, 0], noise[0, 0])
        # Where the chart gives the tip the two games are one, so all the noise is in the others.
        among = departs[checked]
        gap_noise = gap @ noise @ gap / max(among.mean(), 1 / CHECKED_HANDS)
        gain_margins = departs * _margins(of_gains, checked[among], missed[among] @ gap, gap_noise)
        # The model's own gain over all hands, put right by what it missed in those checked.
        gain = hands.chances @ gains + (missed @ gap).mean()
        margin = CRITICAL * (missed @ gap).std(ddof=1) / CHECKED_HANDS**0.5
        close = np.flatnonzero(rates > rates[best][hands.hand_of] - CLOSE)
        levels = {f"{name}_rate": _listed(x.rates[best].clip(0, 1)) for name, x in models.items()}
        return {
            "rules": hands.rules.to_json(),
            "gain_over_tip": [gain, gain - margin, gain + margin],
            "unfinished": max(each.unfinished for each in checks),
            "best": (best - usual).tolist(),
            "ties": np.setdiff1d(close, [*best, *usual[gains > gain_margins]]).tolist(),
            "tip_worst": _worst_for_the_tip(hands, gains * (gains > gain_margins)),
            "gains": _listed(gains + np.outer([0, -1, 1], gain_margins)),
            "rates": _listed((rates[best] + np.outer([0, -1, 1], rate_margins)).clip(0, 1)),
            "is_rough": bool(
                np.median(of_gains[departs] if departs.any() else of_rates) > ROUGH**2
            ),
            "are_own_figures": True,
            "columns": levels if len(levels) > 1 else {},
        }

    def _rows(self, swaps: Ints) -> Ints:
        visible = self.hands.visible[self.hands.hand_of[swaps[:, 0]]]
        return np.column_stack([self.hands.sets(visible), self.hands.sets(self.hands.up[swaps])])

    def _fresh(self, table: str | None = None) -> Match:
        """A match with deals that no other stage has, nor the tips."""
        self._stages += 1
        match = self.tables[table or self.first]
        return replace(match, seed=deal_key(deal_key(match.seed, 0), self._stages))

    def _sweep(self, task: HandByHand, deals: int, label: str) -> Counts:
        counts = self.runner.sweep(task, range(deals), label)
        self.games += counts.deals * task.games_per_deal
        if self.runner.interrupted:
            raise _InterruptedError
        return counts


def _mean_rates(models: Mapping[str, Model]) -> Floats:
    rates: Floats = np.mean([model.rates for model in models.values()], axis=0)
    return rates


def _margins(variances: Floats, checked: Ints, missed: Floats, noise: float) -> Floats:
    """Each hand's margin: the model's own doubt, and the misfit that the `checked` hands show.

    That is what they were `missed` by, beyond the model's doubt and their `noise`. It is itself
    uncertain, so one standard error is added to it.
    """
    squares, misfit = missed**2, LEAST_MISFIT**2
    if len(checked) > 1:
        excess = squares.mean() - noise - variances[checked].mean()
        misfit += max(excess + squares.std(ddof=1) / len(squares) ** 0.5, 0)
    return CRITICAL * np.sqrt(variances + misfit)


def _worst_for_the_tip(hands: Hands, gains: Floats) -> list[int]:
    """Common hands that gain much, one for each set of cards that the usual tip would put up."""
    worst: dict[bytes, int] = {}
    for hand in np.argsort(-hands.chances * gains, kind="stable")[: np.count_nonzero(gains)]:
        worst.setdefault(hands.up[hands.tips[hand]].tobytes(), int(hand))
    return list(worst.values())[:EXAMPLES]


def _listed(rates: Floats) -> Any:
    return (np.round(rates, 4) + 0.0).tolist()
