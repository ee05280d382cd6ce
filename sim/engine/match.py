"""A match: rules, players and a seed, from which any numbered deal can be played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Interpreted
from vandsim.sim.compiler.structs import address_of, copy_struct
from vandsim.sim.engine.bench import Bench
from vandsim.sim.engine.faults import Faults
from vandsim.sim.engine.job import DONE, POSITION
from vandsim.sim.engine.lane import Lane
from vandsim.sim.engine.outcomes import Outcomes
from vandsim.sim.engine.play_outs import position_dealer
from vandsim.sim.engine.workshop import Maker, OnCompile, quietly
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.task import Control, StoppedError

Observer = Callable[[Any, Any], None]
"""Is shown a game's table and rules before each move or chore, and at the end."""


@dataclass(frozen=True)
class Start:
    """Another beginning than a fresh deal. Each deal is played once for each of `first_moves`."""

    first_moves: Sequence[int]
    """What player 0 does at its first decision. They must be legal, as nothing checks them."""
    dealer: Maker = position_dealer
    """Fills the lane `DEALT`; see `Job.dealer`. By default, from `position`."""
    position: Lane | None = None
    """Is put in the lane `POSITION`. Its `players` must say where everybody sits."""
    data: Sequence[int] | NDArray[np.int64] = ()
    """Is put at `Job.dealer_data`."""


@dataclass(frozen=True)
class Match:
    rules: RuleSet
    players: Sequence[Player]
    seed: int
    fixed_seats: bool = False

    @property
    def games_per_deal(self) -> int:
        return 1 if self.fixed_seats else len(self.players)

    def identity(self) -> dict[str, Any]:
        return {
            "game": self.rules.game,
            "rules": self.rules.to_json(),
            "strategies": [player.fingerprint for player in self.players],
            "seed": self.seed,
            "fixed_seats": self.fixed_seats,
        }

    def prepare(self, on_compile: OnCompile, start: Start | None = None) -> None:
        self._bench(range(0), Control(), start, on_compile)

    def play(
        self, deals: range, control: Control | None = None, start: Start | None = None
    ) -> Outcomes:
        """Play each deal in rotation, or as `start` says. From three seats up, the order varies."""
        control = control or Control()
        return self._run(self._bench(deals, control, start), deals, control, start)

    def watch(
        self,
        deals: range,
        observer: Observer,
        start: Start | None = None,
        control: Control | None = None,
    ) -> Outcomes:
        """As `play`, but one game at a time, and slowly. A table's `number` counts from 0."""
        control = control or Control()
        bench = self._bench(deals, control, start, remembering=True)

        def show(job: int, lane: int, _: int) -> int:
            observer(bench.table(lane), bench.rules)
            return DONE

        showing = Interpreted(show)
        bench.job.observer, bench.job.width = showing.address, 1
        bench.kernels[showing.address] = showing
        return self._run(bench, deals, control, start)

    def _bench(
        self,
        deals: range,
        control: Control,
        start: Start | None,
        on_compile: OnCompile = quietly,
        *,
        remembering: bool = False,
    ) -> Bench:
        copies = len(start.first_moves) if start else self.games_per_deal
        games = len(deals) * copies
        bench = Bench(self.rules, self.players, games, control, on_compile, remembering=remembering)
        job = bench.job
        job.seed, job.deal, job.copies = self.seed, deals.start, copies
        job.shuffles_seats = not self.fixed_seats and len(self.players) > 2
        if self._is_debugged:  # so that what strategies print comes game by game
            job.width = min(job.width, 1)
        if start:
            job.dealer = bench.address_for(start.dealer, on_compile)
            job.first_moves, job.dealer_data = bench.hold(start.first_moves), bench.hold(start.data)
        if start and start.position:
            copy_struct(bench.table(POSITION), start.position)
        return bench

    @property
    def _is_debugged(self) -> bool:
        return any(player.debug for player in self.players)

    def _run(self, bench: Bench, deals: range, control: Control, start: Start | None) -> Outcomes:
        faults = Faults(self, bench, deals.start * bench.job.copies, replayable=not start)
        if not self._is_debugged and not isinstance(bench.engine, Interpreted):
            control.explain_stall, control.fine_progress = faults.stall, faults.progress
        try:
            status = bench.engine(address_of(bench.job))
            if status != DONE:
                raise StoppedError if control.stopped else faults.explain(status)
        finally:
            control.explain_stall, control.fine_progress = None, int
        return Outcomes(bench.shop.shapes.outcome, bench.rows, deals, bench.job.copies)
