"""What the benchmark is running on."""

import contextlib
import platform
import re
from importlib.metadata import version
from pathlib import Path

from benchmarking.table import CannotMeasureError
from vandsim.sim.compiler.machine import this_machine
from vandsim.sim.compiler.side_process import usable_cores

VECTOR_UNITS = {"avx512f": "AVX-512", "avx2": "AVX2", "neon": "NEON", "sse2": "SSE2"}


def has(feature: str) -> bool:
    return f"+{feature}" in this_machine().features.split(",")


def require_two_cores() -> None:
    if usable_cores() < 2:
        raise CannotMeasureError("this machine has only one core")


def cpu_name() -> str:
    with contextlib.suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("utf-8")):
            return found[1]
    return platform.processor() or platform.machine()


def description() -> str:
    unit = next((name for feature, name in VECTOR_UNITS.items() if has(feature)), "unknown")
    text = (
        f"CPU: {cpu_name()} ({this_machine().cpu}). Cores: {usable_cores()}. Vector unit: {unit}.\n"
        f"{platform.system()}, Python {platform.python_version()}, numba {version('numba')}."
    )
    if not has("avx512f"):
        text += "\nThis CPU has no AVX-512, so the targets that need it are not measurable here."
    return text
