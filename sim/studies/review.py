"""Judging the decisions of a game in progress, from what the player could see.

A decision is rated by one race, against the opponents who are really seated. What a move cost is
then measured on other deals, so that a lucky sample is not taken for a better move. The seeds come
from the turn alone, so a view always gets the same answer, wherever the hidden cards lie.

An endgame that the game's solver can do quickly is also judged exactly, unless it is lost whatever
the player does: then the race tells which move gives the most hope.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import SHARE, Outcomes
from vandsim.sim.engine.seating import entry, is_among, with_entry
from vandsim.sim.engine.stepping import ASK, Tables
from vandsim.sim.games.registry import has_part, part_of
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.positions.decision import Decision
from vandsim.sim.positions.standings import Mean, Standings
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies import race

EFFORT = 1_000_000
"""The budget for rating a decision, and for measuring what a move cost."""
MOST_VISITS = 1_000_000
"""The states that a solver may test for a decision."""
REVIEW_SHARES = 5
"""A review rates all of a game's decisions with so many times the budget for one."""
MOST_DECISIONS = 100
"""A review judges only the last so many. With more, each would get too few games."""
CLOSER_LOOKS = 6
"""How many of its moves a review measures with at least half of `EFFORT`."""
LONG_GAME = 1500
"""With more turns than this to go, the budget allows too few games, so only the round is played."""
SOLVER = "solver.exact_moves"
CLEAR = 3.0
"""A cost is believed when it is this many standard errors."""
COACH_THRESHOLD, REVIEW_THRESHOLD = 0.03, 0.01
TABLE = "seated"


class MoveMade(NamedTuple):
    table: Any
    """As it stood when the player was asked."""
    move: int


@dataclass(frozen=True)
class Rating:
    """What is known of every legal move at one decision. An option is a place in `moves`.

    Attributes:
        exact: Each option's chance against best play, or nothing if that is not to be used.
        is_of_round: Whether the chances are those of the present round, and not of the game.
    """

    judge: "Judge"
    decision: Decision
    raced: race.Race
    standings: Standings
    exact: Sequence[float]
    is_of_round: bool

    @property
    def moves(self) -> Sequence[int]:
        return self.raced.start.first_moves

    @property
    def order(self) -> list[int]:
        """The options, the best first. The race orders those that are equal against best play."""
        order = self.standings.order
        return sorted(order, key=lambda option: -self.exact[option]) if self.exact else order

    def seeming_cost(self, move: int) -> float:
        """By the figures that chose the best move, which overstate it."""
        chances = self.exact or self.standings.means().values
        return float(chances[self.order[0]] - chances[self.moves.index(move)])

    def verdict(self, move: int, share: float = 1) -> "Verdict":
        """What `move` costs, measured with this share of the usual budget."""
        best, option = self.order[0], self.moves.index(move)
        if option == best:
            return Verdict(self, option)
        if self.exact:
            is_a_fair_gamble = self.standings.means().gap(option, best).value >= 0
            cost = 0 if is_a_fair_gamble and self.exact[best] < 1 else self.seeming_cost(move)
            return Verdict(self, option, Mean(cost))
        match, start = self.raced.tables[TABLE], self.raced.start
        duel = replace(
            self.raced,
            tables={TABLE: replace(match, seed=~match.seed)},
            start=replace(start, first_moves=[self.moves[best], move]),
            aim=self.standings.aim,
            favourite=0,
        )
        return Verdict(self, option, _run(duel, 2 * share).means(duel.aim).gap(0, 1))


class Verdict(NamedTuple):
    """What an option cost, beside the one that was rated best, which may be the same."""

    rating: Rating
    option: int
    cost: Mean = Mean()

    def is_mistake(self, threshold: float) -> bool:
        return self.cost.value > CLEAR * self.cost.error and self.cost.value >= threshold


class Review(NamedTuple):
    """One seat's game."""

    judge: "Judge"
    seat: int
    decisions: int
    """Those with more than one legal move. The last `MOST_DECISIONS` were judged."""
    mistakes: list[Verdict]
    """The costliest first."""
    cost: Mean
    """Of all the decisions together. It is negative if the player chose better than the judge."""
    even_chance: float
    result: float | None
    """1 if the aim was reached, a share of it in a tie, and None if the game was not finished."""

    @property
    def luck(self) -> float | None:
        return None if self.result is None else self.result - self.even_chance + self.cost.value


@dataclass(frozen=True)
class Judge:
    """Rates moves by playing them out. Several threads may use it at once.

    Attributes:
        seated: The line-up of the game, who play the other seats.
        players: For each of them, who plays their cards out when their own move is judged.
    """

    rules: RuleSet
    seated: Sequence[Player]
    players: Sequence[Player]
    aim: str

    def prepare(self, on_compile: OnCompile) -> None:
        for first in range(self.rules.players):
            order = [*range(first, self.rules.players), *range(first)]
            self._match(order, 0).prepare(on_compile, Start([0]))
        if has_part(self.rules.game, SOLVER):
            part_of(self.rules.game, SOLVER, needed_by="play").prepare(self.rules, on_compile)

    def rate(self, table: Any, share: float = 1) -> Rating:
        """Rank the legal moves, with this share of the usual budget."""
        decision = Decision.of(self.rules, snapshot(table), self.aim)
        if decision.is_winning_out_of_reach:
            decision = replace(decision, aim=NOT_LAST)
        moves, game = [move for move, _then in decision.moves], snapshot(table)
        seats = [(game.seat + offset) % game.seats for offset in range(game.seats)]
        match = self._match([entry(game.players, seat) for seat in seats], -1 - game.turns)
        for player, seat in enumerate(seats):  # the mover is player 0
            game.players = with_entry(game.players, seat, player)
        game.stop_when_out = 1
        is_of_round = hasattr(game, "round") and self._game_length - game.turns > LONG_GAME
        if is_of_round:
            _keep_to_the_round(game)
        raced = race.Race(
            {TABLE: match},
            Start(moves, position=game),
            decision.aim,
            favourite=decision.way_out,
            certain=decision.certain,
        )
        exact = [] if decision.certain else self._exact(decision, moves, share)
        return Rating(self, decision, raced, _run(raced, share), exact, is_of_round)

    def review(self, seat: int, moves: Sequence[MoveMade], outcomes: Outcomes) -> Review:
        """Judge the moves of `seat`, in a game whose outcome is the only one of `outcomes`."""
        every = [m for m in moves if len(Decision.of(self.rules, m.table, self.aim).moves) > 1]
        choices = every[-MOST_DECISIONS:]
        share = min(REVIEW_SHARES / max(len(choices), 1), 1)
        rated = [(self.rate(made.table, share), made.move) for made in choices]
        rated.sort(key=lambda each: -each[0].seeming_cost(each[1]))
        verdicts = [
            rating.verdict(move, max(share, 1 / 2) if place < CLOSER_LOOKS else share)
            for place, (rating, move) in enumerate(rated)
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

    def _match(self, order: Sequence[int], seed: int) -> Match:
        """`order` has places in the line-up, from the mover's round the table."""
        players = (self.players[order[0]], *(self.seated[place] for place in order[1:]))
        return Match(self.rules, players, seed, fixed_seats=True)

    @cached_property
    def _game_length(self) -> int:
        """The turns of one whole game, as a rough guide to any other."""
        return int(self._match(range(self.rules.players), -1).play(range(1)).column("turns")[0])

    def _exact(self, decision: Decision, moves: Sequence[int], share: float) -> list[float]:
        if not has_part(self.rules.game, SOLVER):
            return []
        chances: list[float] | None = part_of(self.rules.game, SOLVER, needed_by="play").chances(
            self.rules,
            decision.game,
            moves,
            for_the_win=decision.aim == WIN,
            most_visits=int(share * MOST_VISITS),
        )
        return chances if chances and any(chances) else []


def _keep_to_the_round(game: Any) -> None:
    """Make the present round a whole game, which all who have not dropped out begin level."""
    game.stop_after_round = 1
    for seat in range(game.seats):
        if not is_among(game.dropped, seat):
            game.score[seat] = 0


def _run(raced: race.Race, share: float) -> Standings:
    with Runner(RunSettings()) as runner:
        standings = race.run(runner, raced, budget=share * EFFORT)
    if standings is None or runner.interrupted:
        raise KeyboardInterrupt
    return standings
