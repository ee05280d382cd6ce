"""One line-up under one set of rules, and batches of such simulations."""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.tally import prepare_tally
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies.measures import aim_identity, tally_for
from vandsim.sim.studies.saved_rows import card_rows, game_rows, move_rows
from vandsim.sim.text.errors import InputError

Z = 1.959964
PILOT_DEALS = 2000
MARGIN = 1.1
"""A run's own variance is an estimate too, so play this many times the deals that seem needed."""
RATES = ("wins", "lasts", "seat_wins", "starter_wins", "seat_lasts", "starter_lasts")
"""The measures that a precision applies to, where they are counted."""
WIDEST_VARIANCE = 0.25
"""No rate varies more from deal to deal."""


class Simulation:
    """A task that plays one line-up under one set of rules."""

    def __init__(
        self,
        rules: RuleSet,
        players: Sequence[Player],
        seed: int,
        fixed_seats: bool = False,
        save_games: bool = False,
        save_moves: bool = False,
        aim: str = WIN,
    ) -> None:
        self.match = Match(rules, tuple(players), seed, fixed_seats)
        self.games_per_deal = self.match.games_per_deal
        self.save_games, self.save_moves, self.aim = save_games, save_moves, aim

    def of_length(self, deals: int) -> "Simulation":
        """The same, knowing how many deals it is to play."""
        sized = copy.copy(self)
        sized.match = replace(self.match, games=deals * self.games_per_deal)
        return sized

    def identity(self) -> dict[str, Any]:
        rows = {"save_games": self.save_games} | ({"save_moves": True} if self.save_moves else {})
        return self.match.identity() | rows | aim_identity(self.aim)

    def prepare(self, on_compile: OnCompile) -> None:
        self.match.prepare(on_compile)
        prepare_tally(self.match.rules.game, self.match.rules.players, on_compile)
        if self.save_games:
            card_rows(self.match, range(0), on_compile)
        if self.save_moves:
            self.match.play_with_moves(range(0), Control(), on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        game, games, moves = self.match.rules.game, None, None
        if self.save_moves:
            outcomes, log = self.match.play_with_moves(deals, control)
            moves = move_rows(game, outcomes, log)
        else:
            outcomes = self.match.play(deals, control)
        if self.save_games:
            games = game_rows(game, outcomes) | card_rows(self.match, deals)
        return Chunk(tally_for(self.aim, game, outcomes).counts, games, moves)


def run(
    runner: Runner,
    simulation: Simulation,
    *,
    games: int | None,
    precision: float | None,
    label: str = "Playing",
) -> Counts:
    if games is None:
        match, seed = simulation.match, pilot_seed(simulation.match.seed)
        pilot = Simulation(match.rules, match.players, seed, match.fixed_seats, aim=simulation.aim)
        counts = runner.sweep(pilot, range(pilot_deals(precision or 1)), "Sizing the run")
        if runner.interrupted:
            return Counts()
        spread = widest_variance(counts, simulation.games_per_deal)
        deals = deals_after_pilot(precision or 1, spread, counts.deals)
    else:
        deals = -(-games // simulation.games_per_deal)
    return runner.sweep(simulation.of_length(deals), range(deals), label)


def pilot_seed(seed: int) -> int:
    """A seed that no user can give, so that a pilot's deals are never part of the result."""
    return ~seed


def pilot_deals(precision: float) -> int:
    """No more than the run itself could need."""
    return min(PILOT_DEALS, deals_for(precision, WIDEST_VARIANCE))


def widest_variance(counts: Counts, games_per_deal: int) -> float:
    """The largest variance per deal among all the rates of a simulation."""
    counted = (measure for measure in RATES if measure in counts.sums)
    return max(variance(counts, measure, SHARE * games_per_deal) for measure in counted)


def variance(counts: Counts, measure: str, whole: int) -> float:
    """The largest variance per deal among the rates of a measure. Where no deal differed from
    another, intervals count each deal as one game, so this does too."""
    found = []
    for total, squares in zip(counts.sums[measure], counts.sums[f"{measure}_squared"], strict=True):
        rate = total / (counts.deals * whole)
        spread = (squares * counts.deals - total**2) / (counts.deals * whole) ** 2
        found.append(spread or rate * (1 - rate))
    return float(max(found))


def deals_after_pilot(precision: float, variance: float, pilot: int) -> int:
    """As `deals_for`, allowing for a pilot of so many deals having met too few rare outcomes."""
    at_most = variance + Z * math.sqrt(variance / pilot) + Z**2 / pilot
    return deals_for(precision, min(at_most, max(variance, WIDEST_VARIANCE)))


def deals_for(precision: float, variance: float) -> int:
    """Enough deals for a 95% interval of ±`precision` percentage points on a rate."""
    width = precision / 100
    return math.ceil(MARGIN * Z**2 * (variance / width**2 + 1 / width))


class BatchStep(NamedTuple):
    name: str
    simulation: Simulation
    games: int | None
    precision: float | None


def run_batch(runner: Runner, steps: Sequence[BatchStep]) -> list[Counts]:
    """The counts of each step, or after an interruption of those that had got under way."""
    for step in steps:
        if not all(player.source.is_built_in for player in step.simulation.match.players):
            _try_out(runner, step)
    found = []
    for number, (_, simulation, games, precision) in enumerate(steps, 1):
        label = f"Simulation {number} of {len(steps)}"
        counts = run(runner, simulation, games=games, precision=precision, label=label)
        if not counts.deals:
            break
        found.append(counts)
    return found


def _try_out(runner: Runner, step: BatchStep) -> None:
    """A strategy that does not compile should stop the batch at once, not hours into it."""
    try:
        runner.sweep(step.simulation, range(1), "Checking the strategies")
    except InputError as error:
        raise InputError(f"In {step.name}: {error}") from None
