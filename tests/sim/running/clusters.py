"""A real Dask scheduler and workers, each a process of its own, on loopback only."""

import json
import os
import subprocess
import sys
import time

from tests.sim.running.fakes import ROOT

SCHEDULER = """
import asyncio, sys
from distributed import Scheduler

async def main():
    async with Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0",
        scheduler_file=sys.argv[1],
    ) as scheduler:
        await scheduler.finished()

asyncio.run(main())
"""
WORKER_OPTIONS = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --no-dashboard --no-nanny"


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The cluster never got there."
        time.sleep(0.05)


class LoopbackCluster:
    def __init__(self, directory):
        self.directory = directory
        self.processes = []
        self.workers = []

    def __enter__(self):
        from distributed import Client

        file = self.directory / "scheduler.json"
        try:
            self.scheduler = self._start("-c", SCHEDULER, str(file))
            wait_until(lambda: file.exists() and file.read_text().endswith("}"))
            self.address = json.loads(file.read_text())["address"]
            self.client = Client(self.address, set_as_default=False)
        except BaseException:
            self._kill_all()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.client.close(timeout=5)
        finally:
            self._kill_all()

    def staff(self, workers):
        """Start or kill one-thread workers until there are so many."""
        while len(self.workers) > workers:
            self.workers.pop().kill()
        while len(self.workers) < workers:
            self.start_worker()
        wait_until(lambda: len(self.client.nthreads()) == workers)

    def start_worker(self, *options):
        options = [*WORKER_OPTIONS.split(), "--nthreads", "1", *options]
        options += ["--local-directory", str(self.directory)]
        self.workers.append(self._start("-m", "dask", "worker", self.address, *options))

    def _start(self, *arguments):
        with (self.directory / "cluster.log").open("a") as log:
            process = subprocess.Popen(
                [sys.executable, *arguments],
                cwd=self.directory,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    def _kill_all(self):
        for process in self.processes:
            process.kill()
            process.wait()
