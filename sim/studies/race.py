"""Which of some first moves is best for player 0, found by playing each out on the same deals.

`keep`, `advise`, hints, the coach and the review all rank moves with this race. Every option plays
the first heat. Each later heat is between the leader and the options that are most likely to beat
it, until none can be better by more than `TOLERANCE` or the budget is spent. The leader's own
chance is then measured on fresh deals, since the deals that chose it flatter it. The gaps'
margins hold all at once, by Bonferroni's rule.

The budget counts turns and not seconds, so a seed gives the same answer on any machine.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.options.aims import AIMS, NOT_LAST, WIN
from vandsim.sim.positions.standings import TOLERANCE, Heat, Standings
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies.measures import aim_shares
from vandsim.sim.studies.simulate import WIDEST_VARIANCE, deals_after_pilot, deals_for

BUDGET = 2_100_000
"""The work of a default race, in turns of a game in which a network plays."""
PLAIN_TURN = 1 / 16
"""The work of a turn in a game without a network."""
DEALING_TURNS = 32
"""Dealing and recording a game is counted as so many turns."""
HEAT_SHARES, FINAL_SHARE = (0.25, 0.12, 0.12, 0.12, 0.12, 0.12), 0.15
"""The parts of the budget."""
BENCHMARK_HEATS = 4
"""A benchmark plays in so many heats however it does."""
PILOT_GAMES, FEWEST_DEALS = 32, 8
"""The games that tell how long a game is, and the smallest heat."""
OUT_OF_REACH = 0.001
"""A chance of winning that is not worth playing for."""
SETTLED, SPENT = "settled", "budget"
DEALS_APART = 1 << 44
"""Each table has deals of its own, from a multiple of this. Its pilot has the last of them."""


def successes(outcomes: Outcomes, aim: str) -> Column:
    """`aim_shares` less any luck that a network has judged, so perhaps outside 0 to `SHARE`."""
    return aim_shares(outcomes, aim) - outcomes.luck()


def count_options(outcomes: Outcomes, judged: Sequence[str] = AIMS) -> Counts:
    """For each aim, a sum for each option, and a sum of products for each two options.

    Luck is taken off only for the aims that it was `judged` for. To another it would add noise.
    """
    counts = Counts(len(outcomes.deals))
    for aim in AIMS:
        shares = successes(outcomes, aim) if aim in judged else aim_shares(outcomes, aim)
        values = outcomes.by_deal(shares)
        counts.add_sum(aim, values.sum(axis=0))
        counts.add_sum(f"{aim}_products", np.einsum("di,dj->ij", values, values))
    counts.add_sum("unfinished", outcomes.by_deal(1 - outcomes.column("finished")).sum(axis=0))
    counts.add_sum("turns", outcomes.column("turns").sum())
    return counts


@dataclass(frozen=True)
class PlayOuts:
    """A task that plays each deal once for each of `start.first_moves`."""

    match: Match
    start: Start
    question: Mapping[str, Any]

    @property
    def games_per_deal(self) -> int:
        return len(self.start.first_moves)

    def identity(self) -> dict[str, Any]:
        return self.match.identity() | {
            "question": dict(self.question),
            "moves": [int(move) for move in self.start.first_moves],
            "dealt": [int(word) for word in self.start.data],
        }

    def prepare(self, on_compile: OnCompile) -> None:
        self.match.prepare(on_compile, self.start)

    def play(self, deals: range, control: Control) -> Chunk:
        rules = self.match.rules
        judged = AIMS if rules.players == 2 else [self.match.players[0].aim_under(rules)]
        return Chunk(count_options(self.match.play(deals, control, self.start), judged))


@dataclass(frozen=True)
class Race:
    """A choice between `start.first_moves`, which are its options and are known by their places.

    Attributes:
        tables: Who plays the games out, by name. An option is judged by its mean over them.
        question: Whatever `start.position` stands for, as JSON.
        benchmarks: The options that the answer is compared with, however badly they do.
        favourite: An option that is known to be the best, so that the games only measure.
        certain: By aim, the favourite's chance where that is known too.
    """

    tables: Mapping[str, Match]
    start: Start
    aim: str = WIN
    question: Mapping[str, Any] = field(default_factory=dict)
    benchmarks: Sequence[int] = ()
    favourite: int | None = None
    certain: Mapping[str, float] = field(default_factory=dict)

    @property
    def options(self) -> list[int]:
        return list(range(len(self.start.first_moves)))

    def play_outs(self, table: str, options: Sequence[int]) -> PlayOuts:
        moves = [self.start.first_moves[option] for option in options]
        return PlayOuts(self.tables[table], replace(self.start, first_moves=moves), self.question)


def run(
    runner: Runner,
    race: Race,
    *,
    games: int | None = None,
    precision: float | None = None,
    budget: float = BUDGET,
) -> Standings | None:
    """Rank the options. If none of them can win, they are ranked for not coming last instead.

    Args:
        games: Play so many with every option at each table, and no more.
        precision: Take whatever budget gives the best option's chance this margin, in points.

    Returns None if the runner was interrupted before there was anything to show.
    """
    runner.expect(*(race.play_outs(table, race.options) for table in race.tables))
    standings = _Heats(runner, race).run(games, precision, budget)
    if standings is None or runner.interrupted or race.aim != WIN:
        return standings
    has_third_place = next(iter(race.tables.values())).rules.players > 2
    if has_third_place and standings.means().values.max() < OUT_OF_REACH:
        return _Heats(runner, replace(race, aim=NOT_LAST)).run(games, precision, budget)
    return standings


class _Heats:
    """The state of a race while it is run."""

    def __init__(self, runner: Runner, race: Race) -> None:
        self._runner, self._race = runner, race
        self._heats: list[Heat] = []
        self._next_deal = {table: place * DEALS_APART for place, table in enumerate(race.tables)}
        self._games, self._turns = Counter[str](), Counter[str]()
        self._is_dear = {
            table: any(player.has_network or player.searches for player in match.players)
            for table, match in race.tables.items()
        }

    def run(self, games: int | None, precision: float | None, budget: float) -> Standings | None:
        race, size = self._race, len(self._race.options)
        pairs = math.comb(size, 2)
        if games is not None:
            self._heats = self._play(race.options, dict.fromkeys(race.tables, games))
            return self._standings(race.options, pairs if race.favourite is None else size - 1)
        self._play_pilots()
        if precision is not None:
            needs = dict.fromkeys(race.tables, deals_for(precision, WIDEST_VARIANCE))
            budget = self._work_to_match(needs) * min(size, 3)
        if race.favourite is None and size > 1:
            standings = self._choose(budget, min(TOLERANCE, (precision or math.inf) / 100))
        else:
            self._heats = self._play(race.options, self._deals(budget / 2 / size))
            standings = self._standings(race.options, size - 1)
        if standings is None or not (precision or standings.stop) or race.aim in race.certain:
            return standings
        deals = self._final_deals(standings, precision) if precision else None
        final = self._play([standings.best], deals or self._deals(FINAL_SHARE * budget))
        return standings if self._runner.interrupted else replace(standings, final=final)

    def _choose(self, budget: float, tolerance: float) -> Standings | None:
        """The gaps allow for picking the leader from any pair, and for looking after each heat."""
        entrants = everybody = self._race.options
        size, last = len(everybody), len(HEAT_SHARES) - 1
        comparisons = max(math.comb(size, 2), (size - 1) * len(HEAT_SHARES))
        for number, share in enumerate(HEAT_SHARES):
            self._heats += self._play(entrants, self._deals(share * budget / len(entrants)))
            standings = self._standings(entrants, comparisons)
            if standings is None or self._runner.interrupted:
                return standings
            places = round(size * (2 / size) ** ((number + 1) / last))
            rivals = _rivals(standings, tolerance)[: max(places - 1, 1)]
            benchmarks = self._race.benchmarks if number + 1 < BENCHMARK_HEATS else ()
            entrants = sorted({standings.best, *rivals, *benchmarks})
            if entrants == [standings.best]:
                return replace(standings, stop=SETTLED)
        return standings and replace(standings, stop=SPENT)

    def _standings(self, entrants: Sequence[int], comparisons: int) -> Standings | None:
        """The best is the favourite, or else the one of `entrants` that has the highest mean."""
        race = self._race
        if not self._heats:
            return None
        standings = Standings(race.aim, [*self._heats], race.favourite or 0, comparisons)
        if race.favourite is not None:
            return replace(standings, certain=race.certain)
        return replace(standings, best=max(entrants, key=standings.means().values.__getitem__))

    def _play(self, options: Sequence[int], deals: Mapping[str, int]) -> list[Heat]:
        heats = []
        for table, number in deals.items():
            first = self._next_deal[table]
            label = f"Racing {len(options)}" if len(options) > 1 else "Measuring the best"
            counts = self._sweep(table, options, range(first, first + number), label)
            self._next_deal[table] += number
            heats += [Heat(table, list(options), counts)] * (counts.deals > 0)
        return heats

    def _play_pilots(self) -> None:
        deals = math.ceil(PILOT_GAMES / len(self._race.options))
        for table, first in self._next_deal.items():
            end = first + DEALS_APART
            self._sweep(table, self._race.options, range(end - deals, end), "Trying the games")

    def _sweep(self, table: str, options: Sequence[int], deals: range, label: str) -> Counts:
        counts = self._runner.sweep(self._race.play_outs(table, options), deals, label)
        self._games[table] += counts.deals * len(options)
        self._turns[table] += sum(counts.sums.get("turns", ()))
        return counts

    def _cost(self, table: str) -> float:
        """The work of one game at a table, by the games so far."""
        start = self._race.start
        turns = self._turns[table] / max(self._games[table], 1)
        turns -= start.position.turns if start.position else 0
        return (max(turns, 0) + DEALING_TURNS) * (1 if self._is_dear[table] else PLAIN_TURN)

    @property
    def _deals_for_work(self) -> dict[str, float]:
        """The deals at each table for one unit of work, which make their mean as exact as can be.

        That takes deals in inverse proportion to the square root of a game's cost. So a cheap
        table plays many more games than a dear one, and it spares the dear one the poor options.
        """
        roots = {table: math.sqrt(self._cost(table)) for table in self._race.tables}
        return {table: 1 / (root * sum(roots.values())) for table, root in roots.items()}

    def _deals(self, work: float) -> dict[str, int]:
        """The deals at each table that one option can play with so much work."""
        return {
            table: max(math.ceil(work * deals), FEWEST_DEALS)
            for table, deals in self._deals_for_work.items()
        }

    def _work_to_match(self, needs: Mapping[str, int]) -> float:
        """The work that makes the mean of the tables as exact as so many deals make each table."""
        return sum(needs[t] / deals for t, deals in self._deals_for_work.items()) / len(needs) ** 2

    def _final_deals(self, standings: Standings, precision: float) -> dict[str, int]:
        needs = {}
        for table in standings.tables:
            played = standings.games(standings.best, table)
            variance = played * standings.means(table=table).of(standings.best).error ** 2
            needs[table] = deals_after_pilot(precision, variance, played)
        return self._deals(self._work_to_match(needs))


def _rivals(standings: Standings, tolerance: float) -> list[int]:
    """The options that may beat the best by more than `tolerance`, the likeliest first."""

    def threat(option: int) -> float:
        gap = standings.gap(option)
        return (gap.value - tolerance) / gap.error

    rivals = [option for option in standings.options if standings.could_gain(option) > tolerance]
    return sorted(rivals, key=threat, reverse=True)
