"""Playing in a second process, since a process compiles for only one kind of processor."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

from benchmarking.sampling import Contestant

Placing = Callable[[Contestant], Contestant]


@contextmanager
def process_with(variables: dict[str, str]) -> Iterator[Placing]:
    """Gives a function that moves a contestant to a process with these environment variables."""
    with ProcessPoolExecutor(1, get_context("spawn"), _set_variables, (variables,)) as process:
        yield lambda contestant: lambda games: process.submit(contestant, games).result()


def _set_variables(variables: dict[str, str]) -> None:
    os.environ.update(variables)
