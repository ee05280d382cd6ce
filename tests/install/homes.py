"""A user's machine in miniature: an environment with nothing but what pip puts there."""

import os
import shutil
import stat
import subprocess
import sys
import venv
from contextlib import contextmanager

import pytest

OURS = ("PYTHON", "NUMBA_", "MPL", "XDG_", "VIRTUAL_ENV")
"""How the names of the variables begin that a developer may have set and a new user has not."""
WITHOUT_ROOTS_RIGHT_TO_WRITE = "setpriv --bounding-set=-dac_override --inh-caps=-dac_override"


def succeed(*command, **options):
    ended = subprocess.run(command, capture_output=True, timeout=900, check=False, **options)
    assert ended.returncode == 0, (ended.stdout + ended.stderr).decode(errors="replace")
    return ended


class Home:
    def __init__(self, folder):
        self.folder = folder
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python, self.vandsim = self.programs / "python", self.programs / "vandsim"
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith(OURS)}
        self._source = None
        venv.create(folder, symlinks=os.name != "nt")

    def install(self, source):
        """Replace vandsim. Its dependencies come with the first install, and stay."""
        if source == self._source:
            return
        pip = [sys.executable, "-m", "pip", "--python", self.python]
        if self._source:
            succeed(*pip, "uninstall", "--yes", "vandsim", cwd=self.folder, env=self.variables)
            assert not list(self.programs.glob("vandsim*"))
        succeed(*pip, "install", "--no-compile", source, cwd=self.folder, env=self.variables)
        self._source = source


@contextmanager
def read_only(*folders):
    """Gives the words to put before a command that must not be able to write in `folders`.

    Root ignores permissions, so its commands are run without the capability that lets it.
    """
    if os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("There is no way to make a folder read-only here.")
    before = WITHOUT_ROOTS_RIGHT_TO_WRITE.split() if os.geteuid() == 0 else []
    paths = [path for folder in folders for path in (folder, *folder.rglob("*"))]
    modes = {path: path.stat().st_mode for path in paths if not path.is_symlink()}
    try:
        for path, mode in modes.items():
            path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
        for folder in folders:
            succeed(*before, "test", "!", "-w", folder)
        yield before
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
