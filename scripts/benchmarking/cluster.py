"""Dask workers on loopback against as many local threads."""

import importlib.util
import logging
from collections.abc import Iterator
from typing import Any

from benchmarking import hardware
from benchmarking.contest import Simulate, compared
from benchmarking.sampling import Scale, games_lasting
from benchmarking.table import CannotMeasureError, Row

SECONDS = 30
LOOPBACK = "127.0.0.1"


def against_threads(scale: Scale) -> Iterator[Row]:
    hardware.require_two_cores()
    if not importlib.util.find_spec("distributed"):
        raise CannotMeasureError("Dask is not installed")
    seconds, local = SECONDS * scale.share, Simulate("vandtia", 2, threads=2)
    games = games_lasting(seconds, local)
    with _two_workers() as workers:
        remote = Simulate("vandtia", 2, threads=None, scheduler=workers.scheduler_address)
        remote(games // 30 + 1)
        on_workers = remote(games)
    measure = f"Vändtia, 2 players: two Dask workers against two threads, {seconds:g} s"
    yield compared(measure, [on_workers], [local(games)], 0.85)


def _two_workers() -> Any:
    distributed = importlib.import_module("distributed")
    return distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.ERROR,
    )
