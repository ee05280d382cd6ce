"""What runs on a cluster's worker: the same threads, watchdog and chunks as in a local run."""

import functools
import pickle
from typing import cast

from vandsim.sim.running.crew import Played
from vandsim.sim.running.task import Task
from vandsim.sim.running.threads import Threads
from vandsim.sim.text.errors import InputError, RunError


def serve(pickled_task: bytes, deals: range | None, patience: float) -> bytes:
    """Pickle what came of `deals`, or with none the names of what had to be compiled.

    An error is sent back as an answer, so that Dask does not log it as a crash of its own.
    """
    answer: Played | list[str] | Exception
    try:
        task, compiled = _prepared(pickled_task)
        if deals is None:
            answer = compiled.copy()
            compiled.clear()
        else:
            answer = _play(task, deals, patience)
    except (InputError, RunError) as error:
        answer = error
    return pickle.dumps(answer)


@functools.lru_cache(maxsize=8)
def _prepared(pickled_task: bytes) -> tuple[Task, list[str]]:
    task = cast(Task, pickle.loads(pickled_task))
    compiled: list[str] = []
    task.prepare(compiled.append)
    return task, compiled


def _play(task: Task, deals: range, patience: float) -> Played:
    crew = Threads(1, patience)
    try:
        job = crew.play(task, deals)
        while not job.done:
            crew.wait()
        return job.result()
    finally:
        crew.close()
