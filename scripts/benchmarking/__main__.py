"""Measures vandsim's speed and memory against their targets. Run it on a quiet machine."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from benchmarking import (
    baseline,
    cluster,
    endgames,
    hardware,
    learning,
    loops,
    models,
    open_spiel,
    processes,
    ratios,
)
from benchmarking.sampling import FULL, QUICK, Scale
from benchmarking.table import CannotMeasureError, Row, render

Section = Callable[[Scale], Iterator[Row | str]]
"""Gives rows for the table, and notes to go under it."""

SECTIONS: dict[str, Section] = {
    "baseline": baseline.native,
    "avx2": baseline.avx2_only,
    "scalar": ratios.vectorising_off,
    "presets": ratios.presets,
    "rulecode": ratios.with_rule_code,
    "openspiel": open_spiel.decisions,
    "threads": ratios.threads,
    "growth": ratios.growth,
    "start": processes.start,
    "memory": processes.memory,
    "strategies": ratios.strategies,
    "trial": learning.against_trial,
    "master": learning.players,
    "environment": models.environment,
    "decide": models.decide,
    "keep": processes.keep,
    "solver": endgames.solver,
    "cluster": cluster.against_threads,
    "loops": loops.notes,
}


def measure(name: str, scale: Scale) -> Iterator[Row | str]:
    began = time.monotonic()
    print(f"Measuring {name} ...", end="", file=sys.stderr, flush=True)
    try:
        yield from SECTIONS[name](scale)
    except CannotMeasureError as reason:
        yield Row(f"Section `{name}`: {reason}", "", instead="skipped")
    print(f" {time.monotonic() - began:.0f} s", file=sys.stderr)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/benchmark.py", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"all by default: {', '.join(SECTIONS)}")
    parser.add_argument("--quick", action="store_true", help="tiny runs, which judge no target")
    parser.add_argument("--markdown", action="store_true", help="the table for the manual")
    parser.add_argument("--rounds", type=int, help=f"more than {FULL.rounds} on a noisy machine")
    options = parser.parse_args(arguments)
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    return options


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    print(hardware.description(), end="\n\n", flush=True)
    scale = QUICK if options.quick else FULL
    scale = replace(scale, rounds=options.rounds or scale.rounds)
    found: list[Row | str] = []
    try:
        for name in options.sections or SECTIONS:
            found.extend(measure(name, scale))
    except KeyboardInterrupt:
        sys.exit("\nInterrupted.")
    finally:
        print(render(found, markdown=options.markdown, judging=not options.quick))


if __name__ == "__main__":
    main()
