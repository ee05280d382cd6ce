"""One line-up under several sets of rules, on the same deals.

The counts of table `t` stand under the prefix "t". Table 0 is the base. They are a simulation's
counts, and besides those:

- the measures of `_edges`, with their squares;
- `change_in_X`, for each X of `PAIRED`: the per-deal difference from the base, with its square;
- totals by group of deals, for the figures that are not means over deals.
"""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE, Column, Outcomes
from vandsim.sim.engine.tally import add_moments, prepare_tally, tally
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies.simulate import RATES, deals_after_pilot, pilot_deals, pilot_seed, variance

PAIRED = ("turns", "unfinished", "events", "wins", "strategy_wins", "starter_edge", "seat_edges")
GROUPS = 20
"""A deal's group is its number modulo this, so it does not depend on how the run was cut up."""
LENGTH_BITS = 5
"""Within a group, a length is rounded down to so many leading bits, which keeps the counts few."""

USUAL_SIZES = (1_000_000, 500_000, 200_000, 100_000, 50_000, 20_000, 10_000, 5000, 2000, 1000, 500)
TURN_BUDGET = 10**9
"""A run of no given size plays the largest usual size that should take no more turns than this."""
PILOT_GAMES = 100

SKILLED_TURN_BUDGET = 16_000_000
"""The same for a line-up of networks, whose turns take some fifty times as long."""
SKILLED_PILOT_GAMES, FEWEST_SKILLED_GAMES = 20, 100
SKILLED_PART = 100
"""Where a size was asked for, networks play at least one such part of the games."""


class Comparison:
    """A task that plays each deal under every set of rules.

    Args:
        line_ups: One for each of `tables`, in place of `players`. They have the same labels.
    """

    def __init__(
        self,
        tables: Sequence[RuleSet],
        players: Sequence[Player],
        seed: int,
        fixed_seats: bool,
        line_ups: Sequence[Sequence[Player]] = (),
    ) -> None:
        self.matches = [
            Match(rules, tuple(seated), seed, fixed_seats)
            for rules, seated in zip(tables, line_ups or [players] * len(tables), strict=True)
        ]
        self.base = self.matches[0]
        self.teams = list(teams([player.label for player in players]).values())
        self.tables = len(tables)
        self.games_per_deal = self.base.games_per_deal * self.tables
        self._line_ups = {"line_ups": [list(each) for each in line_ups]} if line_ups else {}

    def identity(self) -> dict[str, Any]:
        variants = [match.rules for match in self.matches[1:]]
        return self.base.identity() | {"variants": variants, "teams": self.teams} | self._line_ups

    def prepare(self, on_compile: OnCompile) -> None:
        for match in self.matches:
            match.prepare(on_compile)
        prepare_tally(self.base.rules.game, self.base.rules.players, on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        whole, base = Counts(), None
        for table, match in enumerate(self.matches):
            counts, by_deal = self._measured(match.play(deals, control))
            base = base or by_deal
            for name in PAIRED if table else ():
                add_moments(counts, f"change_in_{name}", by_deal[name] - base[name])
            whole.include(str(table), counts)
        return Chunk(whole)

    def pilot(self) -> "Comparison":
        """The same comparison on deals that are no part of the result."""
        return self._changed(seed=pilot_seed(self.base.seed))

    def sweep(self, runner: Runner, deals: int, label: str = "Playing") -> Counts:
        sized = self._changed(games=deals * self.base.games_per_deal)
        return runner.sweep(sized, range(deals), label)

    def _changed(self, **fields: Any) -> "Comparison":
        changed = copy.copy(self)
        changed.matches = [replace(match, **fields) for match in self.matches]
        changed.base = changed.matches[0]
        return changed

    def _measured(self, outcomes: Outcomes) -> tuple[Counts, dict[str, Column]]:
        tallied = tally(self.base.rules.game, outcomes)
        counts, edges = tallied.counts, _edges(tallied.by_deal, outcomes.copies, self.teams)
        for name, rows in edges.items():
            add_moments(counts, name, rows)
        _add_groups(counts, outcomes, tallied.by_deal)
        counts.add_sum(
            "unfinished_turns", outcomes.column("turns") @ (1 - outcomes.column("finished"))
        )
        counts.add_peak("most_events", (int(tallied.by_deal["events"].max()),))
        return counts, tallied.by_deal | edges


def teams(labels: Sequence[str]) -> dict[str, list[int]]:
    """The players that each strategy has."""
    return {label: [i for i, each in enumerate(labels) if each == label] for label in labels}


def _edges(
    by_deal: dict[str, Column], copies: int, teams: Sequence[list[int]]
) -> dict[str, Column]:
    """Each strategy's wins; and wins above the average seat's, times the number of seats."""
    seats = len(by_deal["wins"])
    all_wins = SHARE * (copies - by_deal["unfinished"])
    return {
        "strategy_wins": np.stack([by_deal["wins"][team].sum(axis=0) for team in teams]),
        "starter_edge": seats * by_deal["starter_wins"] - all_wins,
        "seat_edges": seats * by_deal["seat_wins"] - all_wins,
    }


def _add_groups(counts: Counts, outcomes: Outcomes, by_deal: dict[str, Column]) -> None:
    deals = outcomes.deals
    firsts = [(group - deals.start) % GROUPS for group in range(GROUPS)]
    for name in ("scores", "unfinished"):
        totals = [by_deal[name][:, first::GROUPS].sum(axis=1) for first in firsts]
        counts.add_sum(f"{name}_by_group", np.stack(totals, axis=1))
    turns = outcomes.column("turns")
    dropped = np.maximum(np.frexp(turns.astype(np.float64))[1] - LENGTH_BITS, 0)
    groups = np.arange(deals.start, deals.stop) % GROUPS
    keys = outcomes.by_deal(turns >> dropped << dropped) * GROUPS + groups[:, None]
    found, times = np.unique(keys, return_counts=True)
    counts.add_histogram("turns_by_group", dict(zip(found.tolist(), times.tolist(), strict=True)))


def run(
    runner: Runner, comparison: Comparison, *, games: int | None, precision: float | None
) -> Counts:
    """`games` is for each table. With no size given, it is chosen to keep the run short."""
    copies = comparison.base.games_per_deal
    if games is not None:
        return comparison.sweep(runner, -(-games // copies))
    pilot_size = pilot_deals(precision) if precision else PILOT_GAMES // copies
    pilot = runner.sweep(comparison.pilot(), range(pilot_size), "Sizing the run")
    if runner.interrupted:
        return Counts()
    if precision:
        tables = [pilot.part(str(table)) for table in range(comparison.tables)]
        spread = max(each for table in tables for each in _variances(table, comparison))
        return comparison.sweep(runner, deals_after_pilot(precision, spread, pilot.deals))
    turns = _turns_a_game(pilot, comparison)
    affordable = (size for size in USUAL_SIZES if size * turns <= TURN_BUDGET)
    return run(runner, comparison, games=next(affordable, USUAL_SIZES[-1]), precision=None)


def run_skilled(
    runner: Runner, comparison: Comparison, casual_games: int, *, was_asked_for: bool
) -> Counts:
    """Play as many games as the budget allows, and no more than the casual line-up did."""
    copies, games = comparison.base.games_per_deal, casual_games
    if games > FEWEST_SKILLED_GAMES:
        deals = range(-(-SKILLED_PILOT_GAMES // copies))
        pilot = runner.sweep(comparison.pilot(), deals, "Sizing the skilled table")
        if runner.interrupted:
            return Counts()
        affordable = int(SKILLED_TURN_BUDGET / max(_turns_a_game(pilot, comparison), 1))
        affordable -= affordable % 10 ** (len(str(affordable)) - 1)  # a round number
        fewest = max(FEWEST_SKILLED_GAMES, games // SKILLED_PART * was_asked_for)
        games = min(games, max(affordable, fewest))
    return comparison.sweep(runner, -(-games // copies), "Playing the skilled table")


def _turns_a_game(pilot: Counts, comparison: Comparison) -> float:
    """Those of one game at every table."""
    turns = sum(pilot.sums[f"{table}/turns"][0] for table in range(comparison.tables))
    return float(turns / (pilot.deals * comparison.base.games_per_deal))


def _variances(table: Counts, comparison: Comparison) -> Iterator[float]:
    """The variance per deal of every figure that is given in percentage points."""
    seats, copies = comparison.base.rules.players, comparison.base.games_per_deal
    whole = SHARE * copies
    yield from (variance(table, measure, whole) for measure in RATES)
    # Skill is a win rate stretched by seats / (seats - 1).
    stretch = seats / (seats - 1) if len(comparison.teams) > 1 else 1
    scales = {"unfinished": copies, "wins": whole / stretch}
    scales |= dict.fromkeys(("starter_edge", "seat_edges"), whole * seats)
    for measure, scale in scales.items():
        name = f"change_in_{measure}"
        moments = zip(table.sums.get(name, ()), table.sums.get(f"{name}_squared", ()), strict=True)
        for total, squares in moments:
            yield (squares * table.deals - total**2) / (table.deals * scale) ** 2
