"""Playing one job's deals on one thread, here or on a worker."""

import time

from vandsim.sim.engine.job import Control, StoppedError
from vandsim.sim.running.crew import Played
from vandsim.sim.running.task import Task
from vandsim.sim.text.errors import StrategyError

MAX_CHUNK_GAMES = 65_536
"""The most that a task is asked to play in one call, which keeps its memory flat.

A task that plays each deal at several tables, one after another, may say how many in `tables`."""


def play_deals(task: Task, deals: range, control: Control) -> Played:
    played = Played()
    began = time.perf_counter()
    size = max(1, MAX_CHUNK_GAMES * getattr(task, "tables", 1) // task.games_per_deal)
    for offset in range(0, len(deals), size):
        if control.stopped:
            raise StoppedError
        part = deals[offset : offset + size]
        try:
            chunk = task.play(part, control)
        except StrategyError as fault:
            earliest = _earliest_fault(task, part, control, fault)
            raise earliest from earliest.__cause__
        played.counts.add(chunk.counts)
        if chunk.rows is not None:
            played.rows.append(chunk.rows)
    played.seconds = time.perf_counter() - began
    return played


def _earliest_fault(
    task: Task, deals: range, control: Control, fault: StrategyError
) -> StrategyError:
    """Games are played side by side, so the fault met first need not be the earliest deal's.

    Halving the deals finds that one, which is the same however the run was cut into chunks.
    """
    if len(deals) == 1:
        return fault
    while deals:
        front = deals[: max(1, len(deals) // 2)]
        try:
            task.play(front, control)
        except StrategyError as earlier:
            if len(front) == 1:
                return earlier
            deals, fault = front, earlier
        else:
            deals = deals[len(front) :]
    return fault
