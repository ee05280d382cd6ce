"""Training a network: play some games, learn from them, and repeat.

A step's games are cut into a fixed number of jobs, which threads share, and their slopes are added
up in order. So the result depends on the seed and the number of games, and not on the threads.
"""

import functools
import io
import math
import queue
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile, quietly
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE, Outcomes
from vandsim.sim.learning.evaluating import RECORD_TYPE
from vandsim.sim.learning.gradient import Adam, backward_kernel, gradient
from vandsim.sim.learning.network import (
    GLANCE,
    HEADS,
    ODDS,
    Floats,
    Network,
    large_part,
    named,
    rounded,
    shapes_for,
)
from vandsim.sim.migrations.networks import migrate_floats
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.loading import Loader
from vandsim.sim.players.player import Player
from vandsim.sim.players.trained import MASTER

JOBS, JOB_GAMES = 8, 24
STEP_GAMES = JOBS * JOB_GAMES
RECORDS_A_GAME = 5000
"""Room for 3.5 MB on average. A game whose records do not fit teaches nothing."""
TURNS_A_SEAT = 200
"""A game, or a round, that is longer than this is given up, and counts as lost by everybody."""
STEPS_BETWEEN_COPIES = 500
"""How often the network's earlier self is brought up to date."""

RunAll = Callable[[Sequence[Callable[[Control], Floats]]], list[Floats]]
"""Calls some functions, on any threads, and returns their results in order."""

ITSELF, EARLIER = "itself", "earlier"


class TrainingTable(NamedTuple):
    """One kind of game to learn from.

    Attributes:
        opponents: One for each other seat: a player, `ITSELF`, or its `EARLIER` self.
        share: How often the table is chosen, against the others' shares.
        aim: What the network plays for there; by default, what the rules imply.
        learner: The built-in strategy that the network plays as.
    """

    rules: RuleSet
    opponents: Sequence[Player | str]
    share: float = 1.0
    aim: str | None = None
    learner: str = MASTER


def untrained(game: str, inputs: int, seed: int) -> Network:
    """A network of small random weights."""
    random = np.random.default_rng(seed % 2**64)
    floats = np.zeros(sum(map(math.prod, shapes_for(inputs).values())), np.float32)
    for part in (large_part(inputs), GLANCE):
        rows, second, biases, output, _ = map(named(floats).__getitem__, part.shapes)
        rows[:] = random.normal(0, 0.04, rows.shape)
        second[:] = random.normal(0, math.sqrt(2 / part.first), second.shape)
        biases[:] = 0.1
        for head in HEADS:
            output[head + ODDS] = random.normal(0, 0.05, part.second)
    return Network(game, rounded(floats))


def _with_all_units(network: Network, seed: int) -> Floats:
    """A file of format 1 leaves some units at zero, where they could never learn."""
    floats, inputs = network.as_floats(), len(network.weights["rows"])
    own, fresh = named(floats), named(untrained(network.game, inputs, seed).as_floats())
    is_unused = ~own["rows"].any(axis=0)
    own["rows"][:, is_unused] = fresh["rows"][:, is_unused]
    if not own[f"{GLANCE.prefix}rows"].any():
        for name in GLANCE.shapes:
            own[name][:] = fresh[name]
    return floats


class Trainer:
    """Improves a copy of a network, one `step` at a time.

    Args:
        start: The network to begin from.
        loader: That of the game's players.
        tables: What to play.
        seed: Of the deals and of the choice of tables.
        rate: The size of the steps. They shrink through the second half of the training.
        ramp_steps: Bring self-play in over so many, since two beginners never finish a game.
        job_games: The games in each of a step's jobs, 60 at most.
    """

    def __init__(
        self,
        start: Network,
        loader: Loader,
        tables: Sequence[TrainingTable],
        seed: int,
        rate: float,
        ramp_steps: int = 0,
        job_games: int = JOB_GAMES,
    ) -> None:
        self.network, self._earlier = (Network(start.game, dict(start.weights)) for _ in range(2))
        self._adam, self._seed, self._rate = Adam(_with_all_units(start, seed)), seed, rate
        self._job_games = job_games
        networks = {ITSELF: self.network, EARLIER: self._earlier}
        own = functools.cache(lambda name, role: loader.from_network(role, networks[name], role))

        def match_at(table: TrainingTable) -> Match:
            aim, seated = aim_for(table.rules, table.aim), [ITSELF, *table.opponents]
            players = [
                own(each, table.learner) if isinstance(each, str) else each for each in seated
            ]
            return Match(_shortened(table.rules), [each.for_aim(aim) for each in players], seed)

        self._matches = [match_at(table) for table in tables]
        self._shares = np.array([table.share for table in tables])
        self._is_self_play = np.array(
            [all(isinstance(e, str) for e in t.opponents) for t in tables]
        )
        self._ramp_steps = 0 if self._is_self_play.all() else ramp_steps
        self._spare_records: queue.SimpleQueue[NDArray[Any]] = queue.SimpleQueue()

    @property
    def steps(self) -> int:
        return self._adam.steps

    def prepare(self, on_compile: OnCompile = quietly) -> None:
        """Load all the machine code."""
        for match in self._matches:
            match.prepare_to_log(on_compile)
        for part in (large_part(len(self.network.weights["rows"])), GLANCE):
            backward_kernel(part)

    def step(self, progress: float, run_all: RunAll) -> None:
        """Learn from about `STEP_GAMES` games. If this raises, nothing has changed.

        Args:
            progress: How much of the whole training is done, from 0 to 1.
            run_all: Plays the jobs.
        """
        ramp = min(self.steps / self._ramp_steps, 1) if self._ramp_steps else 1
        shares = self._shares * np.where(self._is_self_play, ramp, 1)
        random = np.random.default_rng([self._seed % 2**64, self.steps])
        chosen = random.choice(len(shares), JOBS, p=shares / shares.sum())
        numbers = range(self.steps * JOBS, (self.steps + 1) * JOBS)
        jobs = [functools.partial(self._job, *each) for each in zip(chosen, numbers, strict=True)]
        slopes = np.sum(run_all(jobs), axis=0)
        warming_up = min((self.steps + 1) / 20, 1)
        self._adam.step(slopes, self._rate * warming_up * min(2 * (1 - progress) + 0.01, 1))
        self.network.update(rounded(self._adam.weights))
        if self.steps % STEPS_BETWEEN_COPIES == 0:
            self._earlier.update(self.network.weights)

    def _job(self, table: int, number: int, control: Control) -> Floats:
        match = self._matches[table]
        first = number * self._job_games
        deals = range(first, first + round(self._job_games / match.games_per_deal))
        try:
            room = self._spare_records.get_nowait()
        except queue.Empty:
            room = np.empty(RECORDS_A_GAME * self._job_games, RECORD_TYPE)
        outcomes, records, is_whole = match.play_logged(deals, control, room)
        slopes = gradient(
            records, np.where(is_whole[:, None, None], _results(outcomes), -1), self._adam.weights
        )
        self._spare_records.put(room)
        return slopes

    def state(self) -> bytes:
        """All that `restore` needs to carry on exactly, as an .npz archive."""
        adam, content = self._adam, io.BytesIO()
        arrays = np.stack([adam.weights, adam.means, adam.squares, self._earlier.as_floats()])
        np.savez(content, arrays=arrays, steps=adam.steps)
        return content.getvalue()

    def restore(self, state: bytes) -> None:
        adam = self._adam
        with np.load(io.BytesIO(state), allow_pickle=False) as saved:
            game, shapes = self.network.game, shapes_for(len(self.network.weights["rows"]))
            arrays = [migrate_floats(each, game, shapes) for each in saved["arrays"]]
            adam.weights[:], adam.means[:], adam.squares[:], earlier = arrays
            adam.steps = int(saved["steps"])
        self.network.update(rounded(adam.weights))
        self._earlier.update(rounded(earlier))


def _shortened(rules: RuleSet) -> RuleSet:
    return rules.changed({"turn_limit": min(rules["turn_limit"], TURNS_A_SEAT * rules.players)})


def _results(outcomes: Outcomes) -> Floats:
    """For each game and player: the share of the win, and that of not coming last."""
    finished = SHARE * outcomes.column("finished")
    players = range(outcomes.layout.seats)
    shares = [(outcomes.wins(each), finished - outcomes.lasts(each)) for each in players]
    return np.transpose(shares, (2, 0, 1)).astype(np.float32) / np.float32(SHARE)
