"""The machines that vandsim is run on: this one, Windows under Wine, and ARM Linux under qemu."""

import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from emulating import downloads
from emulating.programs import installed, run

WINDOWS_ONLY = ("colorama", "tzdata")
"""pip reads a dependency's conditions for the machine that it runs on, and so misses these."""
GLIBC = 28
ARM_WHEELS = [
    "manylinux2014_aarch64",
    *(f"manylinux_2_{minor}_aarch64" for minor in range(17, GLIBC + 1)),
]
ARM_CPU = "neoverse-n1"
"""It has NEON and no SVE, like Apple's processors."""


@dataclass(frozen=True)
class Computer:
    name: str
    interpreter: Sequence[object]
    """The command that starts a Python in which vandsim is installed."""
    starter: Sequence[object]
    """The command that starts vandsim."""
    variables: Mapping[str, str]
    emulator: str = ""
    separator: str = "/"
    """What its users type between the parts of a path."""

    def python(self, folder: Path, *arguments: object) -> str:
        return run(*self.interpreter, *arguments, cwd=folder, variables=self.variables)

    def vandsim(self, folder: Path, *arguments: object) -> str:
        return run(*self.starter, *arguments, cwd=folder, variables=self.variables)


def native(cache: Path) -> Computer:
    python = [sys.executable]
    return Computer("native", python, [*python, "-m", "vandsim"], {"VANDSIM_CACHE": str(cache)})


@contextmanager
def windows(folder: Path, cache: Path) -> Iterator[Computer]:
    """Installs and starts vandsim as the README says, by `scripts/start.py`."""
    wine, server = (installed(name, "the package wine") for name in ("wine", "wineserver"))
    python = downloads.python(folder / "python", "win-64") / "python.exe"
    builders = downloads.SETTINGS["build-system"]["requires"]
    wheels = downloads.wheels(folder / "wheels", ["win_amd64"], *builders, *WINDOWS_ONLY)
    project = downloads.copy_project(folder / "mormors spel")
    variables = {
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        # No offers to download .NET and Gecko, and no debugger. NumPy needs more of the C library
        # than Wine 8 has, so Microsoft's is used, which comes with this Python.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "PYTHONPATH": "",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": f"file:///Z:{wheels.as_uri().removeprefix('file://')}",
        "VANDSIM_CACHE": f"Z:{cache}",
    }
    start = [wine, python, f"Z:{project / 'scripts' / 'start.py'}"]
    try:
        run(wine, "winecfg", "-v", "win10", variables=variables)
        run(*start, "--version", variables=variables)
        inside = [wine, project / ".venv" / "Scripts" / "python.exe"]
        yield Computer("windows", inside, start, variables, _version(wine), separator="\\")
    finally:
        subprocess.run([server, "--kill"], env={"WINEPREFIX": variables["WINEPREFIX"]}, check=False)


@contextmanager
def arm(folder: Path, cache: Path) -> Iterator[Computer]:
    """This machine's pip does the installing, since qemu is slow."""
    qemu = installed("qemu-aarch64", "the package qemu-user")
    system = ("libstdcxx", f"sysroot_linux-aarch64=2.{GLIBC}")
    home = downloads.python(folder / "python", "linux-aarch64", *system)
    libraries = downloads.libraries(folder / "libraries", ARM_WHEELS)
    project = downloads.install_project(folder / "project")
    # Python takes this launcher for `sys.executable`, and so can start another Python.
    python, root = home / "bin" / "emulated", home / "aarch64-conda-linux-gnu" / "sysroot"
    words = (qemu, "-cpu", ARM_CPU, "-L", root, "-0", python, home / "bin" / "python")
    python.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n', "utf-8")
    python.chmod(0o755)
    variables = {
        "PYTHONPATH": f"{project}:{libraries}",
        "NUMBA_CPU_NAME": ARM_CPU,  # LLVM would read /proc/cpuinfo, which is this machine's
        "VANDSIM_CACHE": str(cache),
    }
    yield Computer("arm", [python], [python, "-m", "vandsim"], variables, _version(qemu))


def _version(program: str) -> str:
    return run(program, "--version").partition("(")[0].strip()
