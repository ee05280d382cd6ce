"""Sweeping a task of many tables in blocks of deals.

Setting up a table costs as much as a hundred quick deals. With dozens of tables that alone fills
the time of a job, and the runner would never try more than one deal at once.
"""

from dataclasses import dataclass, replace
from typing import Any

from vandsim.sim.counts import Counts
from vandsim.sim.engine.workshop import OnCompile
from vandsim.sim.running.runner import Runner
from vandsim.sim.task import Chunk, Control, Task


def block_size(*, slow: bool) -> int:
    return 1 if slow else 256


@dataclass(frozen=True)
class Blocks:
    """To the runner, each block is one deal."""

    task: Task
    first_deal: int
    size: int

    @property
    def games_per_deal(self) -> int:
        return self.task.games_per_deal * self.size

    def identity(self) -> dict[str, Any]:
        return self.task.identity() | {"first_deal": self.first_deal, "block": self.size}

    def prepare(self, on_compile: OnCompile) -> None:
        self.task.prepare(on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        start, stop = (self.first_deal + end * self.size for end in (deals.start, deals.stop))
        return Chunk(replace(self.task.play(range(start, stop), control).counts, deals=len(deals)))


def sweep_in_blocks(runner: Runner, task: Task, deals: range, size: int, label: str) -> Counts:
    """The same counts as `runner.sweep` gives."""
    counts, (whole, rest) = Counts(), divmod(len(deals), size)
    for first, length, blocks in ((deals.start, size, whole), (deals.stop - rest, rest, rest > 0)):
        part = runner.sweep(Blocks(task, first, length), range(blocks), label)
        counts.add(replace(part, deals=part.deals * length))
    return counts
