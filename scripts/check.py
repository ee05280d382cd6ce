"""Sets up the developer tools and runs every check, or the named ones: lint, types, tests."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from environment import ALL_EXTRAS, PROGRAMS, ROOT, set_up


def run(program: str, *arguments: str, cwd: Path = ROOT) -> bool:
    print(f"$ {program} {' '.join(arguments)}", flush=True)
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PROGRAMS / program), *arguments]
    return subprocess.call(command, cwd=cwd, env=os.environ | {"PATH": path}) == 0


def lint() -> bool:
    return all([run("ruff", "check"), run("ruff", "format", "--check")])


def types() -> bool:
    """mypy and import-linter need the folders nested as they are once installed."""
    import tomllib  # here, so that an older Python gets as far as being told what is needed

    settings = ROOT / "pyproject.toml"
    folders = tomllib.loads(settings.read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch)
        for package, folder in folders.items():
            shutil.copytree(ROOT / folder, tree.joinpath(*package.split(".")))
        shutil.copytree(ROOT / "scripts", tree / "scripts")
        shutil.copy(settings, tree)
        mypy = run("mypy", "--cache-dir", str(ROOT / ".mypy_cache"), "vandsim", "scripts", cwd=tree)
        return run("lint-imports", "--no-cache", cwd=tree) and mypy


def tests() -> bool:
    """Where the environment variable CI is set, a skipped test counts as a failure."""
    # Each core has a worker, and idle threads of numerical libraries would spin on the others.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    workers = ("--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile")
    with tempfile.TemporaryDirectory() as scratch:
        record = Path(scratch, "tests.xml")
        if not run("pytest", *workers, "--durations", "10", "--junitxml", str(record)):
            return False
        if os.environ.get("CI") and ElementTree.parse(record).findall(".//skipped"):
            print("No test may be skipped in CI: see the summary above.", file=sys.stderr)
            return False
    return True


CHECKS = {"lint": lint, "types": types, "tests": tests}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(CHECKS)
    if not set(chosen) <= set(CHECKS):
        sys.exit(__doc__)
    set_up(ALL_EXTRAS)
    if failed := [name for name in chosen if not CHECKS[name]()]:
        sys.exit(f"Failed: {', '.join(failed)}")
