"""Measures vandsim side by side with its last release. Run it on a quiet machine.

A command is timed from start to exit, with its default settings, all cores and seed 1. A small run
first compiles what it needs. Its memory is the peak of its largest process.

A speed leaves out start-up and compiling. It comes from the public `vandsim.simulate` on one
thread, with its statistics and its checks of every move. The two sides take turns, in an order that
is reversed every round. The ratio is the median of the rounds, with the lowest and the highest in
brackets. Turns are counted where the two sides' games differ in length.

A section that lacks something, such as a C compiler, is left out with the reason.
"""

import argparse
import inspect
import os
import platform
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarking import commands, speeds
from benchmarking.sampling import Bench, Row
from benchmarking.sides import RELEASE, ROOT, CannotMeasureError, Side, installed_release

Section = Callable[[Bench], Iterator[Row]]
MAIN_SECTIONS: dict[str, Section] = {
    "answers": commands.answers,
    "first": commands.first_runs,
    "chart": commands.chart,
    "studies": commands.studies,
    "web": commands.web,
    "master": speeds.master,
    "rules": speeds.house_rules,
    "c": speeds.against_c,
    "environment": speeds.environment,
}
SECTIONS = MAIN_SECTIONS | {
    "sizes": commands.sizes,
    "strategies": speeds.strategies,
    "openspiel": speeds.open_spiel,
    "cluster": speeds.cluster,
    "solver": speeds.solver,
}
HEADINGS = ("What is measured", "Now", "The other side", "Times as fast", "Peak memory")
PAGE = ROOT / "docs" / "explanation" / "speed.md"
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- end of figures -->)", re.DOTALL)
VECTOR_UNITS = {"+avx512f": "AVX-512", "+avx2": "AVX2", "+neon": "NEON"}


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/benchmark.py",
        description=__doc__,
        epilog="\n\n".join(f"{name}: {inspect.getdoc(each)}" for name, each in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", help="some of those below; all by default")
    parser.add_argument(
        "--short", action="store_true", help="the main sections, with each command run once"
    )
    parser.add_argument("--rounds", type=int, default=5, help="samples of each speed (5)")
    parser.add_argument("--seconds", type=float, default=0.3, help="the length of a sample (0.3)")
    parser.add_argument("--write", action="store_true", help="put the table in the manual")
    parser.add_argument(
        "--release", metavar="PYTHON", help=f"a Python that has {RELEASE}, to save installing it"
    )
    options = parser.parse_args(arguments)
    if options.rounds < 1 or not options.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    return options


def machine_in_words(side: Side) -> str:
    with side.probe() as probe:
        machine = probe("machine")
    features = machine["features"].split(",")
    unit = next((name for each, name in VECTOR_UNITS.items() if each in features), "no vector unit")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (
        f"Measured on {cores} cores of a {machine['cpu']} processor with {unit}, under "
        f"{platform.system()}, Python {platform.python_version()} and numba {machine['numba']}."
    )


def measure(name: str, bench: Bench) -> Iterator[Row]:
    began = time.monotonic()
    print(f"Measuring {name} ...", end="", file=sys.stderr, flush=True)
    try:
        yield from SECTIONS[name](bench)
    except CannotMeasureError as reason:
        print(f" stopped, as {reason}.", end="", file=sys.stderr)
    print(f" {time.monotonic() - began:.0f} s", file=sys.stderr)


def report(machine: str, rows: Sequence[Row]) -> str:
    lines = [HEADINGS, ("---",) * len(HEADINGS), *(row.cells() for row in rows)]
    return f"{machine}\n\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def write(figures: str, page: Path = PAGE) -> None:
    page.write_text(FIGURES.sub(lambda _: figures, page.read_text("utf-8")), "utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    release = Side(options.release) if options.release else installed_release()
    bench = Bench(Side(sys.executable), release, options.rounds, options.seconds, options.short)
    machine = machine_in_words(bench.now)
    rows: list[Row] = []
    try:
        for name in options.sections or (MAIN_SECTIONS if options.short else SECTIONS):
            rows.extend(measure(name, bench))
    except KeyboardInterrupt:
        sys.exit("\nInterrupted.")
    finally:
        print(report(machine, rows))
    if options.write:
        write(report(machine, rows))


if __name__ == "__main__":
    main()
