"""vandsim against baseline.c: the same games, with rules and strategy written into scalar C."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarking import hardware
from benchmarking.contest import Simulate, compared, tables
from benchmarking.elsewhere import Placing, process_with
from benchmarking.sampling import Scale, Speed, interleaved
from benchmarking.table import CannotMeasureError, Row

SOURCE = Path(__file__).with_name("baseline.c")
AVX512_TARGETS = {"vandtia": 2.2, "vandatta": 1.8}
AVX2_TARGETS = {"vandtia": 1.4, "vandatta": 1.2}
AVX2_CPU = "haswell"
AVX2_VARIABLES = {
    "NUMBA_CPU_NAME": AVX2_CPU,
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+bmi,+bmi2,+fma,+lzcnt,+popcnt"
    + ",+sse4a" * hardware.has("sse4a"),
}


@dataclass(frozen=True)
class Baseline:
    program: Path
    game: str
    players: int

    def __call__(self, games: int) -> Speed:
        command = [str(self.program), self.game, str(self.players), str(games)]
        found = json.loads(subprocess.check_output(command))
        return Speed(found["games_per_second"], found["games_per_second"] * found["mean_turns"])


@contextmanager
def built_for(cpu: str) -> Iterator[Path]:
    if not shutil.which("cc"):
        raise CannotMeasureError("there is no C compiler called cc")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        command = ["cc", "-O3", f"-march={cpu}", "-o", str(program), str(SOURCE)]
        if subprocess.call(command):
            raise CannotMeasureError(f"cc -O3 -march={cpu} could not build baseline.c")
        yield program


def native(scale: Scale) -> Iterator[Row]:
    instead = "" if hardware.has("avx512f") else "not measurable: no AVX-512"
    with built_for("native") as program:
        yield from _rows(scale, program, lambda here: here, "this CPU", AVX512_TARGETS, instead)


def avx2_only(scale: Scale) -> Iterator[Row]:
    if not hardware.has("avx2"):
        raise CannotMeasureError("this CPU has no AVX2")
    with built_for(AVX2_CPU) as program, process_with(AVX2_VARIABLES) as place:
        yield from _rows(scale, program, place, "AVX2 only", AVX2_TARGETS)


def _rows(
    scale: Scale,
    program: Path,
    place: Placing,
    build: str,
    targets: dict[str, float],
    instead: str = "",
) -> Iterator[Row]:
    for game, players, name in tables():
        if game.name in targets:
            rotated, in_c, fixed = interleaved(
                scale,
                place(Simulate(game.name, players)),
                Baseline(program, game.name, players),
                place(Simulate(game.name, players, fixed_seats=True)),
                longer=2,
            )
            measure = f"{name}, {build}: against C"
            yield compared(measure, rotated, in_c)
            yield compared(
                f"{measure}, fixed seats", fixed, in_c, targets[game.name], instead=instead
            )
