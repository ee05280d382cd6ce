"""Handing deals out to a crew, and taking the results back in order."""

from collections import deque
from collections.abc import Iterator

from vandsim.sim.running.crew import Crew, Job, Played
from vandsim.sim.running.interruption import Interruption
from vandsim.sim.running.pace import Pace
from vandsim.sim.running.task import Task

BUSY_JOBS_PER_THREAD = 2
"""One being played and one waiting, so that no thread idles while results are added up."""
HELD_JOBS_PER_THREAD = 8
"""Those and the finished ones that wait for an earlier job. This bounds memory."""


def play_in_order(
    crew: Crew, task: Task, deals: range, pace: Pace, interruption: Interruption
) -> Iterator[Played]:
    """Yield consecutive results until the deals are played or the user interrupts.

    A fault is raised in its turn, so of several the earliest is reported.
    """
    held: deque[Job[Played]] = deque()
    unmeasured: list[Job[Played]] = []
    while deals or held:
        busy = []
        for job in unmeasured:
            if not job.done:
                busy.append(job)
            elif job.failed:
                deals = range(0)
            else:
                pace.record(job.result())
        unmeasured = busy
        threads = max(1, crew.threads)
        wanted = threads * (BUSY_JOBS_PER_THREAD if pace.measured else 1)
        room = min(wanted - len(busy), threads * HELD_JOBS_PER_THREAD - len(held))
        while deals and room > 0 and not interruption.requested:
            size = pace.size(len(deals), threads)
            held.append(crew.play(task, deals[:size]))
            unmeasured.append(held[-1])
            deals, room = deals[size:], room - 1
        if interruption.requested:
            for job in held:
                job.stop()
            return
        if held[0].done:
            yield held.popleft().result()
        else:
            crew.wait()
