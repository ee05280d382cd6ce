"""Python and the libraries for another machine. Each is fetched once, and kept in a folder."""

import shutil
import sys
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

from environment import ROOT, SOURCES

from emulating.programs import installed, run

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
DEPENDENCIES: list[str] = SETTINGS["project"]["dependencies"]
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
"""Every machine gets the Python that runs this script, and so can use its bytecode."""


def python(folder: Path, platform: str, *packages: str) -> Path:
    """`folder`, with conda-forge's Python and `packages` for one of its platforms."""
    wanted = ["--platform", platform, f"python={VERSION}", *packages]

    def fetch() -> None:
        micromamba = installed("micromamba", "it from conda-forge")
        channel = ("--override-channels", "--channel", "conda-forge")
        run(micromamba, "create", "--yes", "--quiet", "--prefix", folder, *channel, *wanted)

    return _once(folder, wanted, fetch)


def wheels(folder: Path, platforms: Sequence[str], *more: str) -> Path:
    """`folder`, with the wheels of vandsim's dependencies and of `more`."""
    wanted = [*_only_for(platforms), *DEPENDENCIES, *more]
    return _once(folder, wanted, lambda: _pip("download", "--dest", folder, *wanted))


def libraries(folder: Path, platforms: Sequence[str]) -> Path:
    """`folder`, with vandsim's dependencies installed in it."""
    wanted = [*_only_for(platforms), *DEPENDENCIES]
    return _once(folder, wanted, lambda: _pip("install", "--target", folder, *wanted))


def copy_project(folder: Path) -> Path:
    """`folder`, with the checkout's code as it stands. A `.venv` in it stays."""
    for name in (*SOURCES, "scripts"):
        shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def install_project(folder: Path) -> Path:
    """`folder`, with vandsim alone installed in it, afresh."""
    shutil.rmtree(folder, ignore_errors=True)
    _pip("install", "--no-deps", "--target", folder, copy_project(folder / "source"))
    return folder


def _only_for(platforms: Sequence[str]) -> list[str]:
    tags = [f"--platform={platform}" for platform in platforms]
    return [*tags, f"--python-version={VERSION}", "--only-binary=:all:"]


def _pip(*arguments: object) -> None:
    run(sys.executable, "-m", "pip", *arguments)


def _once(folder: Path, wanted: Sequence[str], fetch: Callable[[], None]) -> Path:
    stamp, recipe = folder / "fetched.txt", "\n".join(wanted)
    if not stamp.is_file() or stamp.read_text("utf-8") != recipe:
        print(f"Fetching {folder} ...", file=sys.stderr, flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        fetch()
        stamp.write_text(recipe, "utf-8")
    return folder
