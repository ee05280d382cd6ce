"""Judging the decisions of a game, from what the player could see, by play-outs.

Moves are chosen on some deals and measured on others, so that a lucky sample is not taken for a
better move. The work is counted in turns, not seconds, and the play-outs' seed comes from the turn
alone. So a view always gets the same answer, wherever the hidden cards lie.

An endgame that the game's solver can do quickly is judged exactly instead, unless it is lost
whatever the player does: then the play-outs tell which move gives the most hope.
"""

import functools
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.compiler.side_process import usable_cores
from vandsim.sim.compiler.structs import copy_struct, snapshot, struct_at
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import SHARE, Outcomes
from vandsim.sim.engine.seating import entry, with_entry
from vandsim.sim.engine.step_kernels import row_layout
from vandsim.sim.engine.stepping import ASK, Tables
from vandsim.sim.games.registry import has_part, part_of
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.studies.race import successes

EFFORT = 1_000_000
"""Turns to play in measuring a decision's best moves, and half as many in choosing them.

A solver may test as many states."""
REVIEW_EFFORT = 4 * EFFORT
"""Turns to play in choosing the best moves of all of a game's decisions."""
MOST_DECISIONS = 100
"""A review judges only the last so many. With more, each would get too few play-outs."""
HEAD_START = 1.0
"""Over the root of the number of deals, about two standard errors: the lead that a move needs to
rank above the judge's own. On few deals, that one is the better guess."""
FEWEST_DEALS, FEWEST_FRESH_DEALS, MOST_DEALS = 8, 50, 10_000
FIRST_FRESH_DEAL = 10**9
DEALING_TURNS = 5
"""Dealing the unseen cards is counted as so many turns."""
SOLVER = "solver.exact_moves"
HINTS, CLOSER_LOOKS = 3, 6
"""How many moves a hint shows, and how many decisions a review measures with all of `EFFORT`."""
CLEAR = 3.0
"""A difference is believed when it is this many standard errors."""
COACH_THRESHOLD, REVIEW_THRESHOLD = 0.03, 0.01


class Mean(NamedTuple):
    """A chance or a difference in chance, with its standard error."""

    value: float = 0.0
    error: float = 0.0

    @classmethod
    def of(cls, sample: NDArray[np.float64]) -> "Mean":
        return cls(float(sample.mean()), float(sample.std(ddof=1)) / math.sqrt(len(sample)))

    @property
    def is_clear(self) -> bool:
        """Whether it is clearly above zero."""
        return self.value > CLEAR * self.error


class RatedMove(NamedTuple):
    move: int
    chance: Mean
    behind: Mean
    """How much lower the chance is than the first move's."""
    is_exact: bool = False


class MoveMade(NamedTuple):
    table: Any
    """As it stood when the player was asked."""
    move: int


class Verdict(NamedTuple):
    """What a move cost, beside the one that seemed best, which may be the same."""

    made: MoveMade
    better: int
    cost: Mean = Mean()
    is_exact: bool = False

    def is_mistake(self, threshold: float) -> bool:
        return self.cost.is_clear and self.cost.value >= threshold


class Review(NamedTuple):
    """One seat's game. The even chance, less the cost, plus the luck, makes the result."""

    judge: "Judge"
    seat: int
    decisions: int
    """Those with more than one legal move. The last `MOST_DECISIONS` were judged."""
    mistakes: list[Verdict]
    """The costliest first."""
    cost: Mean
    """Of all the decisions together."""
    even_chance: float
    result: float | None
    """1 if the aim was reached, a share of it in a tie, and None if the game was not finished."""

    @property
    def luck(self) -> float | None:
        return None if self.result is None else self.result - self.even_chance + self.cost.value


@dataclass(frozen=True)
class Judge:
    """Rates moves by letting `player` play every seat to the end of the game."""

    rules: RuleSet
    player: Player

    @property
    def aim(self) -> str:
        """Where play goes on until one player is left, it is not to be that one."""
        plays_on = self.rules.values.get("goal") == "last_left" and self.rules.players > 2
        return NOT_LAST if plays_on else WIN

    @property
    def match(self) -> Match:
        return Match(self.rules, (self.player,) * self.rules.players, 0, fixed_seats=True)

    def prepare(self, on_compile: OnCompile) -> None:
        self.match.prepare(on_compile, Start([0]))
        if has_part(self.rules.game, SOLVER):
            part_of(self.rules.game, SOLVER, needed_by="play").prepare(self.rules, on_compile)

    def view(self, table: Any) -> Any:
        lineup = self.match.lineup()
        return lineup.cache.mechanics.view(table, lineup.rules)

    def own_move(self, table: Any) -> int:
        """What `player` would do."""
        tables = self._tables
        row = struct_at(row_layout(tables.cache.layouts), address_of_array(tables.rows), 0)
        copy_struct(row, table)
        give_key(row, 0)
        return int(tables.apply([ASK])[0])

    @functools.cached_property
    def _tables(self) -> Tables:
        return Tables(self.match, 1, range(self.rules.players))

    def hint(self, table: Any) -> list[RatedMove]:
        """The best few moves, the best first."""
        decision = _Decision(self, table, EFFORT)
        moves = decision.moves
        if exact := decision.exact:
            moves = list(decision.ranking(EFFORT // 2))[:HINTS]
            best = exact[moves[0]]
            return [RatedMove(m, Mean(exact[m]), Mean(best - exact[m]), True) for m in moves]
        if len(moves) > HINTS:
            moves = list(decision.ranking(EFFORT // 2))[:HINTS]
        values = decision.measure(moves, EFFORT)
        order = np.argsort(-values.mean(axis=0), kind="stable")
        return [
            RatedMove(moves[n], Mean.of(values[:, n]), Mean.of(values[:, order[0]] - values[:, n]))
            for n in order
        ]

    def verdict(self, made: MoveMade) -> Verdict:
        decision = _Decision(self, made.table, EFFORT)
        best = next(iter(decision.ranking(EFFORT // 2)))
        return decision.verdict(made, best, EFFORT)

    def review(self, seat: int, moves: Sequence[MoveMade], outcomes: Outcomes) -> Review:
        """Judge the moves of `seat`, in a game whose outcome is the only one of `outcomes`."""
        every = [made for made in moves if len(self.view(made.table).legal_moves()) > 1]
        choices = every[-MOST_DECISIONS:]
        effort = min(REVIEW_EFFORT // max(len(choices), 1), EFFORT)
        asked = [_Decision(self, made.table, effort) for made in choices]
        rankings = [decision.ranking(effort) for decision in asked]
        best = [next(iter(ranking)) for ranking in rankings]
        seeming_costs = {
            n: rankings[n][best[n]] - rankings[n][made.move]
            for n, made in enumerate(choices)
            if made.move != best[n]
        }
        suspects = sorted(seeming_costs, key=lambda n: -seeming_costs[n])[:CLOSER_LOOKS]
        verdicts = [
            asked[n].verdict(choices[n], best[n], EFFORT if n in suspects else effort)
            for n in seeming_costs
        ]
        mistakes = [verdict for verdict in verdicts if verdict.is_mistake(REVIEW_THRESHOLD)]
        cost = Mean(
            sum(verdict.cost.value for verdict in verdicts),
            math.hypot(*(verdict.cost.error for verdict in verdicts)),
        )
        player, seats = entry(int(outcomes.column("players")[0]), seat), self.rules.players
        result = outcomes.wins(player) if self.aim == WIN else SHARE - outcomes.lasts(player)
        return Review(
            self,
            seat,
            len(every),
            sorted(mistakes, key=lambda verdict: -verdict.cost.value),
            cost,
            (1 if self.aim == WIN else seats - 1) / seats,
            int(result[0]) / SHARE if outcomes.column("finished")[0] else None,
        )

    def review_game(
        self, match: Match, number: int, seats: Sequence[int], on_compile: OnCompile
    ) -> list[Review]:
        """Play a numbered game of a match again, and review each of `seats`."""
        self.prepare(on_compile)
        tables, moves = Tables(match, 1, range(len(match.players)), on_compile), []
        tables.deal([number])
        while not tables.over[0]:
            moves.append(MoveMade(tables.table(0), int(tables.apply([ASK])[0])))
        return [
            self.review(seat, [made for made in moves if made.table.seat == seat], tables.outcomes)
            for seat in seats
        ]


class _Decision:
    """One decision, played out with the cards that the mover cannot see dealt afresh.

    Attributes:
        exact: Each move's chance against best play, or nothing if that is not to be used.
    """

    def __init__(self, judge: Judge, table: Any, effort: int) -> None:
        self.moves: list[int] = judge.view(table).legal_moves()
        self._own_move = judge.own_move(table)
        self.exact: dict[int, float] = {}
        if has_part(judge.rules.game, SOLVER):
            chances = part_of(judge.rules.game, SOLVER, needed_by="play").chances(
                judge.rules,
                table,
                self.moves,
                for_the_win=judge.aim == WIN,
                most_visits=effort,
            )
            self.exact = dict(zip(self.moves, chances, strict=True)) if any(chances or ()) else {}
        self._aim, self._match = judge.aim, replace(judge.match, seed=-1 - table.turns)
        self._position = position = snapshot(table)
        for offset in range(table.seats):  # the mover is player 0
            seat = (table.seat + offset) % table.seats
            position.players = with_entry(position.players, seat, offset)
        pilot = self._match.play(range(16), start=Start(self.moves[:1], position=position))
        self._turns = float(pilot.column("turns").mean()) - table.turns + DEALING_TURNS

    def ranking(self, effort: int) -> dict[int, float]:
        """Every move with its rough chance, the best first. Each heat drops the worse half."""
        left, heats = self.moves, math.ceil(math.log2(len(self.moves)))
        totals, chances, played = dict.fromkeys(left, 0.0), dict.fromkeys(left, 0.0), 0
        order = left
        for _heat in range(heats):
            deals = self._deals(effort // heats, len(left), FEWEST_DEALS)
            sums = self._play(left, range(played, played + deals)).sum(axis=0)
            played += deals
            for move, total in zip(left, sums, strict=True):
                totals[move] += total
                chances[move] = totals[move] / played
            own = {self._own_move: chances[self._own_move] + HEAD_START / math.sqrt(played)}
            order = sorted(left, key=(chances | own).__getitem__, reverse=True) + order[len(left) :]
            left = order[: math.ceil(len(left) / 2)]
        if self.exact:  # the play-outs only order moves that are equal against best play
            chances, order = self.exact, sorted(order, key=lambda move: -self.exact[move])
        return {move: chances[move] for move in order}

    def measure(self, moves: Sequence[int], effort: int) -> NDArray[np.float64]:
        """Each move's success in each of some deals that `ranking` does not use."""
        deals = self._deals(effort, len(moves), FEWEST_FRESH_DEALS)
        return self._play(moves, range(FIRST_FRESH_DEAL, FIRST_FRESH_DEAL + deals))

    def verdict(self, made: MoveMade, best: int, effort: int) -> Verdict:
        if best == made.move:
            return Verdict(made, best)
        if self.exact:
            return Verdict(made, best, Mean(self.exact[best] - self.exact[made.move]), True)
        values = self.measure([best, made.move], effort)
        return Verdict(made, best, Mean.of(values[:, 0] - values[:, 1]))

    def _deals(self, effort: int, moves: int, fewest: int) -> int:
        return min(max(int(effort / self._turns / moves), fewest), MOST_DEALS)

    def _play(self, moves: Sequence[int], deals: range) -> NDArray[np.float64]:
        """A row for each deal, and a column for each move."""
        start, size = Start(moves, position=self._position), math.ceil(len(deals) / usable_cores())

        def play(first: int) -> NDArray[np.int64]:
            outcomes = self._match.play(deals[first : first + size], start=start)
            return outcomes.by_deal(successes(outcomes, self._aim))

        with ThreadPoolExecutor() as threads:
            parts = list(threads.map(play, range(0, len(deals), size)))
        return np.concatenate(parts, dtype=np.float64) / SHARE
