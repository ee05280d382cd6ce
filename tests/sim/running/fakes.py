"""Small tasks that stand in for the engine. A deal's result depends on its number alone."""

import time
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control, StoppedError
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import ProgressListener, RunSettings
from vandsim.sim.running.task import Chunk
from vandsim.sim.text.errors import StrategyError

ROOT = Path(__file__).parents[3]


@dataclass(frozen=True)
class Dice:
    """Each game is a throw of a die."""

    seed: int = 1
    games_per_deal: int = 2
    save_games: bool = False
    deal_seconds: float = 0.0
    compile_seconds: float = 0.0
    faults: tuple[int, ...] = ()
    stuck_at: int | None = None

    def identity(self):
        return {name: asdict(self)[name] for name in ("seed", "games_per_deal", "save_games")}

    def prepare(self, on_compile):
        if self.compile_seconds:
            on_compile("dice")
            time.sleep(self.compile_seconds)

    def play(self, deals, control):
        if faults := [deal for deal in self.faults if deal in deals]:
            raise StrategyError(f"The die broke in deal {max(faults)}.")
        if self.stuck_at is not None and self.stuck_at in deals:
            control.explain_stall = lambda: StrategyError(f"Stuck in deal {self.stuck_at}.")
            time.sleep(60)
        self._take_time(len(deals) * self.deal_seconds, control)
        games = np.arange(deals.start * self.games_per_deal, deals.stop * self.games_per_deal)
        throws = (games * 2_654_435_761 + self.seed * 977) // 128 % 6
        counts = Counts(len(deals))
        counts.add_sum("pips", [int(throws.sum()), int(games.sum())])
        counts.add_histogram("throws", dict(enumerate(np.bincount(throws, minlength=6).tolist())))
        counts.add_peak("best", (int(throws.max()), -int(games[throws.argmax()])))
        return Chunk(counts, {"game": games, "throw": throws} if self.save_games else None)

    def _take_time(self, seconds, control):
        control.explain_stall = lambda: StrategyError("Slow, but not stuck.")
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if control.stopped:
                raise StoppedError
            control.words[Control.PROGRESS] += 1
            time.sleep(min(left, 0.01))
        control.explain_stall = None


def truth(task, deals):
    """What `deals` come to when played in one piece, with no runner."""
    return Dice(**task.identity()).play(deals, Control())


class Spy:
    """Wraps a task, and notes what it is asked to do."""

    def __init__(self, task):
        self.task, self.games_per_deal, self.identity = task, task.games_per_deal, task.identity
        self.chunks, self.prepared = [], 0

    def prepare(self, on_compile):
        self.prepared += 1
        self.task.prepare(on_compile)

    def play(self, deals, control):
        self.chunks.append(deals)
        return self.task.play(deals, control)

    @property
    def deals(self):
        return sum(map(len, self.chunks))


class After(ProgressListener):
    """Does something, once, when so many games are done."""

    def __init__(self, games, action=None):
        self.games, self.action = games, action

    def advanced(self, games_done):
        if self.action and games_done >= self.games:
            action, self.action = self.action, None
            action()


class Notes(ProgressListener):
    def __init__(self):
        self.text = ""

    def note(self, text):
        self.text += text


def runner_with(folder=None, progress=None, **settings):
    return Runner(RunSettings(progress=progress or ProgressListener(), **settings), folder)


def run_in(path, *sweeps, identity=None, stop_after=None, **options):
    """The counts of each (task, deals) of a study that is saved in `path`."""
    listener = After(stop_after)
    with (
        RunFolder(path, identity or {"seed": 1}, **options) as folder,
        runner_with(threads=2, folder=folder, progress=listener) as runner,
    ):
        listener.action = runner.interrupt if stop_after else None
        return [runner.sweep(task, deals) for task, deals in sweeps]


def assert_saved(path, counts, task, deals):
    """The counts, and the rows in the folder, are those of `deals` played in one piece."""
    import pandas as pd

    expected = truth(task, deals)
    assert counts == expected.counts
    pd.testing.assert_frame_equal(pd.read_parquet(path / "games"), pd.DataFrame(expected.rows))
