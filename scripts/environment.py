"""The project's own virtual environment, made with nothing but the standard library."""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
SOURCES = ("app", "reports", "sim", "strategies")
ALL_EXTRAS = "[dev,cluster,rl]"
INTEL_MAC = (
    "vandsim cannot be installed with this Python, which is built for Intel Macs: the numba that "
    "it needs has no wheels for those, and building numba from source would fail. On Apple "
    "silicon, use an arm64 Python, outside Rosetta. On an Intel Mac, run vandsim in a Linux "
    "virtual machine or container."
)


def set_up(extras: str = "") -> None:
    """Install the project in .venv, unless that was done since pyproject.toml last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by any Python)
        sys.exit(f"vandsim needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if _stamp(extras).exists():
        return
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        sys.exit(INTEL_MAC)
    print(f"Installing vandsim in {FOLDER}, which takes a minute or two ...", file=sys.stderr)
    install = [*_pip(), "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    if subprocess.call([*install, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed: see pip's message above.")
    # Python may be set never to write bytecode. pip would make it on one core, for libraries' own
    # tests too, and for nothing that is editable.
    folders = [str(ROOT / folder) for folder in (FOLDER, *SOURCES)]
    _succeeds(PYTHON, "-m", "compileall", "-j0", "-x", r"site-packages.*\Wtests\W", *folders)
    _stamp("").touch()
    _stamp(extras).touch()


def _stamp(extras: str) -> Path:
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{extras}".encode()
    return FOLDER / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"


def _pip() -> list[str]:
    """A command that installs into the environment, which is created if need be."""
    if not (FOLDER / "pyvenv.cfg").exists():
        venv.create(FOLDER, symlinks=os.name != "nt")
    if _succeeds(PYTHON, "-m", "pip", "--version") or _succeeds(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    # Debian and Ubuntu ship Python without ensurepip, but their own pip can fill an environment.
    if _succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "--version"):
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0
