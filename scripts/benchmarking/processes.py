"""The real command, from start to exit: its time, what it compiles, and its memory."""

import importlib.util
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarking import hardware, plug_in
from benchmarking.contest import SEED
from benchmarking.sampling import Scale
from benchmarking.table import CannotMeasureError, Row, Target, at_most
from vandsim.reports.layout.wording import roughly
from vandsim.sim.games.registry import Game, all_games, find_game

VANDSIM = (sys.executable, "-m", "vandsim")
SMALL = 1000
MILLION_TARGETS = {"vandtia": 2.0}
CLOSE_RACE = "7 9 J K A 2"
# A child's peak starts from its parent's, so the parent has to be a small process.
PEAK_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


class Finished(NamedTuple):
    seconds: float
    compiled: int
    """The kernels that it added to its cache, or said that it was compiling."""


def run(arguments: Sequence[str], cache: Path | None = None) -> Finished:
    variables = os.environ | ({"VANDSIM_CACHE": str(cache)} if cache else {})
    before, began = _files_in(cache), time.perf_counter()
    said = _checked([*VANDSIM, *arguments], variables).stderr
    seconds = time.perf_counter() - began
    return Finished(seconds, max(_files_in(cache) - before, said.count(b"Compiling")))


def simulation(game: Game, games: float, first: str = "") -> list[str]:
    seats = first or game.reference, game.reference
    return ["simulate", game.name, *seats, "--games", str(round(games)), "--seed", str(SEED)]


def start(scale: Scale) -> Iterator[Row]:
    million = 1e6 * scale.share
    for game in all_games():
        with tempfile.TemporaryDirectory() as folder:
            cache, name = Path(folder), f"{game.title}, whole process"
            large, small = simulation(game, million), simulation(game, SMALL)
            yield _timed(f"{name}: first run, {roughly(million)} games", [run(large, cache)], 6)
            warm = [run(large, cache) for _ in range(scale.rounds)]
            most = MILLION_TARGETS.get(game.name)
            yield _timed(f"{name}: warm, {roughly(million)} games", warm, most)
            warm = [run(small, cache) for _ in range(scale.rounds)]
            yield _timed(f"{name}: warm, {SMALL:,} games", warm, 2)
            yield _compiling(f"{game.title}: compiled by a warm run", warm)
            other = [run([*small, "--rule", "hand_size=4"], cache)]
            yield _timed(f"{name}: first short run under other rules", other, None)
            changed = [run([*small, "--rule", f"hand_size={size}"], cache) for size in (2, 5)]
            yield _compiling(f"{game.title}: compiled for further changes of that option", changed)
            if game.name == "vandtia":
                first = run(simulation(game, SMALL, plug_in.__file__), cache)
                yield _timed(f"{name}: compiling and running a simple plug-in", [first], 10)


def keep(scale: Scale) -> Iterator[Row]:
    hardware.require_two_cores()
    arguments = ["keep", CLOSE_RACE, "--threads", "2", "--seed", str(SEED)]
    rough = [*arguments, "--precision", "5"]
    run(rough)
    warm = [run(arguments if scale.share == 1 else rough) for _ in range(scale.rounds)]
    yield _timed(f"`keep {CLOSE_RACE}`, whole process: warm, two threads", warm, 10)


def memory(scale: Scale) -> Iterator[Row]:
    if not importlib.util.find_spec("resource"):
        raise CannotMeasureError("this system does not report a process's peak memory")
    game, fewer, more = find_game("vandtia"), 1e7 * scale.share, 1e8 * scale.share
    run(simulation(game, SMALL))  # compiling would set the peak
    low, high = (peak_megabytes(simulation(game, games)) for games in (fewer, more))
    yield Row(
        f"{game.title}: peak memory, {roughly(more)} games against {roughly(fewer)}",
        f"{high / low:.2f}× ({high:.0f} MB)",
        Target("0.9 to 1.1×", abs(high / low - 1) <= 0.1),
    )


def peak_megabytes(arguments: Sequence[str]) -> float:
    return int(_checked([sys.executable, "-c", PEAK_METER, *VANDSIM, *arguments]).stdout) / 1e6


def _checked(
    command: Sequence[str], variables: dict[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    ended = subprocess.run(command, env=variables, capture_output=True, check=False)
    if ended.returncode:
        sys.exit(f"\nvandsim failed: {ended.stderr.decode(errors='replace')}")
    return ended


def _files_in(cache: Path | None) -> int:
    return len(list(cache.iterdir())) if cache else 0


def _timed(measure: str, runs: Sequence[Finished], most: float | None) -> Row:
    seconds = median(each.seconds for each in runs)
    return Row(measure, f"{seconds:.2f} s", at_most(seconds, most, " s"))


def _compiling(measure: str, runs: Sequence[Finished]) -> Row:
    kernels = sum(each.compiled for each in runs)
    return Row(measure, f"{kernels} kernels", Target("0 kernels", kernels == 0))
