"""Speeds without start-up or compiling: against the release, against C, and against OpenSpiel."""

import functools
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarking.sampling import Bench, Contestant, Row, race
from benchmarking.sides import HERE, CannotMeasureError, Probe

TITLES = {"vandtia": "Vändtia", "vandatta": "Vändåtta"}
REFERENCES = {"vandtia": "lowest", "vandatta": "greedy"}
SHORT_RUN = 90_000
AVX2_FEATURES = "+avx,+avx2,+bmi,+bmi2,+fma,+lzcnt,+popcnt"
OTHER_TABLES: dict[str, tuple[str, str, dict[str, Any]]] = {
    "`lowest`": ("vandtia", "lowest", {}),
    "`greedy`": ("vandatta", "greedy", {}),
    "`lowest` on two threads": ("vandtia", "lowest", {"threads": 2}),
    "`lowest` under `backpacker`": ("vandtia", "lowest", {"rules": "backpacker"}),
    "`greedy` under `swedish`": ("vandatta", "greedy", {"rules": "swedish"}),
    "`lowest` under rule code": ("vandtia", "lowest", {"rule_code": "rule_code.py"}),
    "A simple strategy file": ("vandtia", "plug_in.py", {}),
    "A trivial `decide`": ("vandtia", "first_legal.py", {}),
    "Vändtia's `expert`": ("vandtia", "expert", {}),
    "Vändåtta's `expert`": ("vandatta", "expert", {}),
    "Vändtia's `search`": ("vandtia", "search", {}),
    "Vändtia's `grandmaster`": ("vandtia", "grandmaster", {}),
}


def calling(probe: Probe, function: str, **arguments: Any) -> Contestant:
    return lambda size: probe(function, size=size, **arguments)


def playing(probe: Probe, game: str, strategy: str, players: int = 2, **more: Any) -> Contestant:
    return calling(probe, "simulate", game=game, strategies=[strategy] * players, **more)


def master(bench: Bench) -> Iterator[Row]:
    """The self-taught player in both seats."""
    with bench.now.probe() as now, bench.release.probe() as release:
        for game, title in TITLES.items():
            sides = (playing(side, game, "master") for side in (now, release))
            yield race(bench, f"{title}: `master` against itself", "turns", sides)


def house_rules(bench: Bench) -> Iterator[Row]:
    """A short run of `lowest` under a family's rules, against the same under the standard ones."""
    measure = f"{SHORT_RUN:,} games under `F`, against the standard rules"
    with bench.now.probe() as probe:
        tables = (playing(probe, "vandtia", "lowest", 4, rules=r) for r in ("family.toml", None))
        yield race(bench, measure, "turns", tables, size=SHORT_RUN)


def against_c(bench: Bench) -> Iterator[Row]:
    """The reference strategies against baseline.c, built with `cc -O3 -march=native`.

    That deals every game afresh, so vandsim plays with fixed seats and shares no deal between
    games. A processor with AVX-512 is also measured as if it had only AVX2. A set of cards takes
    56 bits, so an AVX2 vector holds only four games, and the engine is then about as fast as C.
    """
    if not shutil.which("cc"):
        raise CannotMeasureError("there is no C compiler called cc")
    with bench.now.probe() as probe:
        features = probe("machine")["features"].split(",")
    builds = [("native", bench.now, "")]
    if "+avx512f" in features:
        narrow = AVX2_FEATURES + ",+sse4a" * ("+sse4a" in features)
        side = bench.now.given(NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES=narrow)
        builds.append(("haswell", side, ", AVX2 only"))
    for cpu, side, remark in builds:
        with tempfile.TemporaryDirectory() as folder, side.probe() as probe:
            program = built_for(cpu, Path(folder))
            for game, title in TITLES.items():
                for players in (2, 4):
                    ours = playing(probe, game, REFERENCES[game], players, fixed_seats=True)
                    in_c = functools.partial(run_baseline, program, game, players)
                    measure = f"{title}, {players} players, fixed seats, against C{remark}"
                    yield race(bench, measure, "games", (ours, in_c))


def built_for(cpu: str, folder: Path) -> Path:
    program = folder / "baseline"
    if subprocess.call(["cc", "-O3", f"-march={cpu}", "-o", program, HERE / "baseline.c"]):
        raise CannotMeasureError(f"cc -O3 -march={cpu} could not build baseline.c")
    return program


def run_baseline(program: Path, game: str, players: int, games: int) -> dict[str, float]:
    found = json.loads(subprocess.check_output([program, game, str(players), str(games)]))
    speed = found["games_per_second"]
    return {"games": speed, "turns": speed * found["mean_turns"]}


def environment(bench: Bench) -> Iterator[Row]:
    """`vector_env` with 1,024 games and the first legal action. Only the learner's steps count."""
    with bench.now.probe() as now, bench.release.probe() as release:
        for game, title in TITLES.items():
            sides = (calling(side, "vector_env", game=game) for side in (now, release))
            yield race(bench, f"{title}: `vector_env`", "steps", sides)


def strategies(bench: Bench) -> Iterator[Row]:
    """Other strategies, presets, rule code and two threads."""
    with bench.now.probe() as now, bench.release.probe() as release:
        for name, (game, strategy, options) in OTHER_TABLES.items():
            sides = (playing(side, game, strategy, **options) for side in (now, release))
            yield race(bench, f"{name}, in both seats", "games", sides)


def open_spiel(bench: Bench) -> Iterator[Row]:
    """Crazy Eights against OpenSpiel's bots in C++.

    Laying, drawing and passing are one decision each. Only OpenSpiel also counts naming a suit.
    """
    with bench.now.probe() as probe:
        ours = playing(probe, "vandatta", "random", 4, rules="crazy-eights")
        measure = "Crazy Eights, 4 random players, against OpenSpiel"
        yield race(bench, measure, "decisions", (ours, calling(probe, "open_spiel", players=4)))


def cluster(bench: Bench) -> Iterator[Row]:
    """Two Dask workers on this machine, against two threads."""
    with bench.now.probe() as probe:
        workers = calling(probe, "on_two_workers", game="vandtia", strategies=["lowest"] * 2)
        threads = playing(probe, "vandtia", "lowest", threads=2)
        measure, games = "Two Dask workers against two threads", round(25e6 * bench.seconds)
        yield race(bench, measure, "games", (workers, threads), size=games)


def solver(bench: Bench) -> Iterator[Row]:
    """How many random two-player endgames `advise` answers exactly, by the cards left in play."""
    positions = 4 * bench.rounds
    with bench.now.probe() as now, bench.release.probe() as release:
        for cards in (10, 12, 14, 16):
            found = (p("endgames_solved", positions=positions, cards=cards) for p in (now, release))
            ours, theirs = (f"{solved} of {positions}" for solved in found)
            yield Row(f"Random endgames of {cards} cards that `advise` solves", ours, theirs)
