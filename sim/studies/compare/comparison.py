"""One line-up under several sets of rules, on the same deals.

The counts of rule set `n` stand under the prefix "n". Number 0 is the base. They are a simulation's
counts, and besides those:

- the measures of `Comparison._edges`, with their squares;
- `change_in_X`, for those and for `PAIRED`: the per-deal difference from the base, with its square;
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
from vandsim.sim.engine.tally import add_moments, prepare_tally
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies.measures import MEASURES, aim_identity, tally_for, teams
from vandsim.sim.studies.simulate import deals_after_pilot, pilot_deals, pilot_seed, widest_variance

PAIRED = ("turns", "unfinished", "events", "wins", "lasts")
GROUPS = 20
"""A deal's group is its number modulo this, so it does not depend on how the run was cut up."""
LENGTH_BITS = 5
"""Within a group, a length is rounded down to so many leading bits, which keeps the counts few."""

USUAL_SIZES = (200_000, 100_000, 50_000, 20_000, 10_000, 5000, 2000, 1000, 500)
"""The first gives every change in a rate to about ±0.4 in 100, where 1 is worth telling."""
TURN_BUDGET = 10**9
"""A run of no given size plays the largest usual size that should take no more turns than this."""
PILOT_GAMES = 100


class Comparison:
    """A task that plays each deal under every set of rules.

    Args:
        line_ups: One for each of `rule_sets`, in place of `players`. They form the same teams.
    """

    def __init__(
        self,
        rule_sets: Sequence[RuleSet],
        players: Sequence[Player],
        seed: int,
        fixed_seats: bool = False,
        line_ups: Sequence[Sequence[Player]] = (),
        aim: str = WIN,
    ) -> None:
        self.matches = [
            Match(rules, tuple(seated), seed, fixed_seats)
            for rules, seated in zip(rule_sets, line_ups or [players] * len(rule_sets), strict=True)
        ]
        self.base, self.aim = self.matches[0], aim
        self.teams = list(teams([player.label for player in players]).values())
        self.tables = len(rule_sets)
        self.games_per_deal = self.base.games_per_deal * self.tables
        self._line_ups = {"line_ups": [list(each) for each in line_ups]} if line_ups else {}

    def identity(self) -> dict[str, Any]:
        own = {"variants": [match.rules for match in self.matches[1:]], "teams": self.teams}
        return self.base.identity() | own | self._line_ups | aim_identity(self.aim)

    def prepare(self, on_compile: OnCompile) -> None:
        for match in self.matches:
            match.prepare(on_compile)
        prepare_tally(self.base.rules.game, self.base.rules.players, on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        whole, base = Counts(), None
        for number, match in enumerate(self.matches):
            counts, by_deal = self._measured(match.play(deals, control))
            base = base or by_deal
            for name in by_deal if number else ():
                add_moments(counts, f"change_in_{name}", by_deal[name] - base[name])
            whole.include(str(number), counts)
        return Chunk(whole)

    def pilot(self, runner: Runner, deals: int, label: str = "Sizing the run") -> Counts:
        """The counts of some deals that are no part of the result."""
        return runner.sweep(self._changed(seed=pilot_seed(self.base.seed)), range(deals), label)

    def sweep(self, runner: Runner, games: int, label: str = "Playing") -> Counts:
        """Play at least `games` under each set of rules."""
        deals = -(-games // self.base.games_per_deal)
        sized = self._changed(games=deals * self.base.games_per_deal)
        return runner.sweep(sized, range(deals), label)

    def turns_a_game(self, counts: Counts) -> float:
        """Those of one game under every set of rules."""
        turns = sum(counts.sums[f"{number}/turns"][0] for number in range(self.tables))
        return max(float(turns / (counts.deals * self.base.games_per_deal)), 1)

    def _changed(self, **fields: Any) -> "Comparison":
        changed = copy.copy(self)
        changed.matches = [replace(match, **fields) for match in self.matches]
        changed.base = changed.matches[0]
        return changed

    def _measured(self, outcomes: Outcomes) -> tuple[Counts, dict[str, Column]]:
        """The counts of one set of rules, and the measures of each deal that are to be paired."""
        tallied = tally_for(self.aim, self.base.rules.game, outcomes)
        counts, by_deal = tallied.counts, tallied.by_deal
        edges = self._edges(by_deal, outcomes.copies)
        for name, rows in edges.items():
            add_moments(counts, name, rows)
        _add_groups(counts, outcomes, by_deal)
        counts.add_sum(
            "unfinished_turns", outcomes.column("turns") @ (1 - outcomes.column("finished"))
        )
        counts.add_peak("most_events", (int(by_deal["events"].max()),))
        return counts, {name: by_deal[name] for name in PAIRED} | edges

    def _edges(self, by_deal: dict[str, Column], copies: int) -> dict[str, Column]:
        """By the aim: each strategy's places, and what a seat gains on the average one.

        The edges are multiplied by the number of seats, which keeps them whole.
        """
        name, sign = MEASURES[self.aim]
        places, whole = by_deal[name], SHARE * (copies - by_deal["unfinished"])
        return {
            f"strategy_{name}": np.stack([places[team].sum(axis=0) for team in self.teams]),
            "starter_edge": sign * (len(places) * by_deal[f"starter_{name}"] - whole),
            "seat_edges": sign * (len(places) * by_deal[f"seat_{name}"] - whole),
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
    """`games` is for each set of rules. With no size given, it is chosen to keep the run short."""
    if games is not None:
        return comparison.sweep(runner, games)
    copies = comparison.base.games_per_deal
    pilot = comparison.pilot(runner, pilot_deals(precision) if precision else PILOT_GAMES // copies)
    if runner.interrupted:
        return Counts()
    if precision:
        parts = [pilot.part(str(number)) for number in range(comparison.tables)]
        spread = max(each for part in parts for each in _variances(part, comparison))
        return comparison.sweep(runner, copies * deals_after_pilot(precision, spread, pilot.deals))
    turns = comparison.turns_a_game(pilot)
    affordable = (size for size in USUAL_SIZES if size * turns <= TURN_BUDGET)
    return comparison.sweep(runner, next(affordable, USUAL_SIZES[-1]))


def _variances(counts: Counts, comparison: Comparison) -> Iterator[float]:
    """The variance per deal of every figure that is given in percentage points."""
    seats, copies = comparison.base.rules.players, comparison.base.games_per_deal
    whole = SHARE * copies
    yield widest_variance(counts, copies)
    # Skill is a rate stretched by seats / (seats - 1).
    stretch = seats / (seats - 1) if len(comparison.teams) > 1 else 1
    scales = {"unfinished": copies, "wins": whole / stretch, "lasts": whole / stretch}
    scales |= dict.fromkeys(("starter_edge", "seat_edges"), whole * seats)
    for measure, scale in scales.items():
        name = f"change_in_{measure}"
        sums, squared = counts.sums.get(name, ()), counts.sums.get(f"{name}_squared", ())
        for total, squares in zip(sums, squared, strict=True):
            yield (squares * counts.deals - total**2) / (counts.deals * scale) ** 2
