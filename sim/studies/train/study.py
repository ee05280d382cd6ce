"""Training a network for one table, and measuring what that gained."""

import base64
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control, StoppedError
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.learning.network import Network
from vandsim.sim.migrations.networks import migrate_training
from vandsim.sim.options.aims import WIN, aim_for
from vandsim.sim.options.levels import CASUAL
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.loading import Loader
from vandsim.sim.players.player import Player
from vandsim.sim.running.checkpoint import fingerprint, read_checked, write_checked
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings, patience
from vandsim.sim.running.task import T
from vandsim.sim.running.threads import ThreadExecutor
from vandsim.sim.studies.measures import MEASURES
from vandsim.sim.studies.simulate import pilot_seed
from vandsim.sim.studies.train.trainer import EARLIER, ITSELF, STEP_GAMES, Trainer, TrainingTable
from vandsim.sim.studies.tune.study import Trial, fields
from vandsim.sim.text.errors import RunError

ADAPTING_RATE, BEGINNER_RATE = 0.0005, 0.003
RAMP_STEPS = 400
"""A beginner's self-play is brought in over so many steps."""
FIRST_POINT = 32
"""The learning curve has a point after so many steps, and whenever that has doubled."""
CURVE_GAMES, CURVE_DEALS_FROM = 2000, 2**40
FEWEST_CONFIRMING, MOST_CONFIRMING = 2000, 40_000
"""Games for each of the two players. Within these limits, a tenth as many as were trained on."""
SECONDS_BETWEEN_SAVES = 10
NEARLY_DONE = 0.75
"""A finished training that has had this share of its minutes is not extended."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What to train, and for how long.

    Attributes:
        start: A player that has a network.
        is_beginner: Whether that network is untrained.
        against: The strategies to learn to beat. With none, it meets a mixed field.
        games: How many to learn from; or else None, to go on for about `minutes`.
        asked_aim: What to play for, if not what the rules imply.
    """

    loader: Loader
    rules: RuleSet
    start: Player
    is_beginner: bool = False
    against: Sequence[Player] = ()
    games: int | None = None
    minutes: float = 0.0
    asked_aim: str | None = None

    @property
    def aim(self) -> str:
        return aim_for(self.rules, self.asked_aim)

    @cached_property
    def opponents(self) -> Sequence[Player]:
        """Those against whom it is measured."""
        usual = self.loader.load(self.loader.game.reference) if self.is_beginner else self.start
        return self.against or [usual]

    def tables(self) -> list[TrainingTable]:
        line_ups: list[tuple[Sequence[Player | str], float]] = [
            ([self.against[number] for number in each], 1.0)
            for each in (fields(len(self.against), self.rules.players) if self.against else ())
        ]
        if not line_ups:
            load, first = self.loader.load, EARLIER if self.is_beginner else self.start
            mix = ((ITSELF, 0.4), (first, 0.2), (load("expert"), 0.2), (load(CASUAL), 0.2))
            line_ups = [([each] * (self.rules.players - 1), share) for each, share in mix]
        return [TrainingTable(self.rules, each, share, self.aim) for each, share in line_ups]


@dataclass
class Progress:
    """How far a training has come. The checkpoint keeps it."""

    steps: int | None
    """How many there will be. By the clock, that is settled when half the time has passed: the
    rate is constant until then, so the result is that of a run which was given this many."""
    seconds: float = 0.0
    curve: dict[int, Counts] = field(default_factory=dict)
    """The counts of a `Trial` of the network alone, by the number of steps before it."""


class Training:
    """One training, on this machine's threads.

    Args:
        state_file: Where to keep the network and its optimiser meanwhile, if anywhere. What it
            holds is carried on with, if `settings` say to resume and it is of the same training.
    """

    def __init__(
        self, runner: Runner, settings: RunSettings, plan: Plan, state_file: Path | None = None
    ) -> None:
        self._runner, self._settings, self._plan, self._file = runner, settings, plan, state_file
        network = plan.start.decider("play").network
        assert network is not None
        self._trainer = Trainer(
            network,
            plan.loader,
            plan.tables(),
            pilot_seed(settings.seed),
            BEGINNER_RATE if plan.is_beginner else ADAPTING_RATE,
            RAMP_STEPS * plan.is_beginner,
        )
        self.progress = Progress(plan.games and -(-plan.games // STEP_GAMES))
        players = [each.fingerprint for each in (plan.start, *plan.against)]
        table = plan.rules.to_json(), plan.rules.players, plan.aim
        self._key = fingerprint([table, players, settings.seed])

    @property
    def games(self) -> int:
        return self._trainer.steps * STEP_GAMES

    def network(self) -> Network:
        """As it stands now."""
        rules, about = self._plan.rules, {"games": self.games, "seed": self._settings.seed}
        table = {"players": rules.players, "rules": rules.differences(), "aim": self._plan.aim}
        return Network(rules.game, dict(self._trainer.network.weights), about | table)

    def player(self, name: str) -> Player:
        return self._plan.loader.from_network(name, self.network())

    def run(self, *, with_curve: bool = True) -> None:
        """Train until it is done, or until the user interrupts."""
        if self._file and self._settings.resume and self._file.is_file():
            self._restore(migrate_training(read_checked(self._file)))
        with closing(ThreadExecutor(self._settings.local_threads, patience())) as threads:
            try:
                self._train(threads, with_curve)
            except StoppedError:
                self._save()

    def confirm(self, trained: Player) -> Counts:
        """The start and `trained` on the same fresh deals."""
        trial = self._trial([self._plan.start, trained], self._settings.seed)
        games = min(max(self.games // 10, FEWEST_CONFIRMING), MOST_CONFIRMING)
        return self._runner.sweep(trial, range(2 * games // trial.games_per_deal), "Confirming")

    def _train(self, threads: ThreadExecutor, with_curve: bool) -> None:
        def run_all(works: Sequence[Callable[[Control], T]]) -> list[T]:
            futures = [threads.submit(work) for work in works]
            while not all(future.done for future in futures):
                if self._runner.interrupted:
                    raise StoppedError
                threads.wait()
            return [future.result() for future in futures]

        trainer, progress = self._trainer, self.progress
        compiled: list[str] = []
        run_all([lambda _: trainer.prepare(compiled.append)])
        for name in compiled:
            self._runner.progress.compiling(name)
        saved, shown = time.monotonic(), 0
        while True:
            is_done = trainer.steps == progress.steps
            is_point = trainer.steps % FIRST_POINT == 0 and trainer.steps.bit_count() <= 1
            if with_curve and (is_done or is_point) and trainer.steps not in progress.curve:
                self._add_point()
                shown = 0
            if is_done or time.monotonic() - saved > SECONDS_BETWEEN_SAVES:
                self._save()
                saved = time.monotonic()
            if is_done:
                return
            shown, began = self._show_progress(shown), time.monotonic()
            trainer.step(trainer.steps / progress.steps if progress.steps else 0, run_all)
            progress.seconds += time.monotonic() - began
            if progress.steps is None and progress.seconds >= 30 * self._plan.minutes:
                progress.steps, shown = self._steps_by_the_clock(), 0

    def _steps_by_the_clock(self) -> int:
        done = self._trainer.steps
        return max(round(done * 60 * self._plan.minutes / self.progress.seconds), done)

    def _show_progress(self, shown: int) -> int:
        """`shown` is the total that the listener has been given, or 0. Returns the new one."""
        steps, progress = self._trainer.steps, self.progress
        if not shown and (progress.steps or steps):
            shown = progress.steps or self._steps_by_the_clock()
            self._runner.progress.started("Training", shown * STEP_GAMES)
        if shown:
            self._runner.progress.advanced(min(steps, shown) * STEP_GAMES)
        return shown

    def _add_point(self) -> None:
        trial = self._trial([self.player("learner")], pilot_seed(self._settings.seed))
        deals = range(CURVE_DEALS_FROM, CURVE_DEALS_FROM + CURVE_GAMES // trial.games_per_deal)
        counts = self._runner.sweep(trial, deals, "Measuring")
        if self._runner.interrupted:
            raise StoppedError
        self.progress.curve[self._trainer.steps] = counts
        measure = MEASURES[self._plan.aim].name
        rate = counts.sums[measure][0] / (SHARE * counts.deals * trial.games_per_deal)
        verb = "wins" if self._plan.aim == WIN else "comes last in"
        self._runner.progress.note(f"After {self.games:,} games it {verb} {rate:.0%}.")

    def _trial(self, candidates: Sequence[Player], seed: int) -> Trial:
        plan = self._plan
        own = [each.for_aim(plan.aim) for each in candidates]
        others = [each.for_aim(plan.aim) for each in plan.opponents]
        return Trial(plan.rules, own, others, seed, plan.aim)

    def _save(self) -> None:
        if self._file is None or not self._file.parent.is_dir():
            return
        state = {
            "training": self._key,
            "steps": self.progress.steps,
            "seconds": self.progress.seconds,
            "curve": [[steps, counts.to_json()] for steps, counts in self.progress.curve.items()],
            "trainer": base64.b64encode(self._trainer.state()).decode(),
        }
        try:
            write_checked(self._file, state)
        except OSError as error:
            raise RunError(f"Cannot save {self._file}: {error.strerror or error}.") from None

    def _restore(self, state: dict[str, Any]) -> None:
        """A training that is now given more games or minutes goes on from where it had come."""
        if state["training"] not in (self._key, None):
            return
        self._trainer.restore(base64.b64decode(state["trainer"]))
        done, steps = self._trainer.steps, state["steps"]
        if self.progress.steps is not None:
            steps = max(self.progress.steps, done)
        elif steps == done and state["seconds"] < NEARLY_DONE * 60 * self._plan.minutes:
            steps = None
        curve = {steps: Counts.from_json(counts) for steps, counts in state["curve"]}
        self.progress = Progress(steps, state["seconds"], curve)
