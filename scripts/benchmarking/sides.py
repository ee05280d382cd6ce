"""The two sides of the benchmark: this working tree, and an earlier release beside it.

Nothing here imports vandsim. Each side runs in processes of its own, whose memory can be told.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
import venv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
RELEASE = "d3a57f5"
"""The commit of release 0.1.0."""


class CannotMeasureError(Exception):
    """This machine lacks something that a section needs."""


class Finished(NamedTuple):
    """A command that has run from start to exit."""

    seconds: float
    megabytes: float
    """Its peak memory, or 0 where the system does not tell."""
    output: str
    has_compiled: bool


@dataclass(frozen=True)
class Side:
    """A Python that has vandsim, and the environment variables to run it with."""

    python: str
    variables: Mapping[str, str] = field(default_factory=dict)

    def given(self, **variables: str) -> "Side":
        return replace(self, variables={**self.variables, **variables})

    def start(self, arguments: Sequence[str], **streams: Any) -> subprocess.Popen[str]:
        environment = {**os.environ, "LANGUAGE": "en", **self.variables}
        command = [self.python, "-P", *arguments]
        return subprocess.Popen(command, cwd=HERE, env=environment, encoding="utf-8", **streams)

    def run(self, arguments: Sequence[str]) -> Finished:
        """Run the command `vandsim`."""
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            began = time.perf_counter()
            process = self.start(["-m", "vandsim", *arguments], stdout=output, stderr=errors)
            megabytes = wait_for(process)
            seconds = time.perf_counter() - began
            printed, said = (_text_of(file) for file in (output, errors))
        if process.returncode:
            raise CannotMeasureError(f"vandsim {' '.join(arguments)} failed: {said.strip()}")
        return Finished(seconds, megabytes, printed, "Compiling" in said)

    @contextmanager
    def probe(self) -> Iterator["Probe"]:
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with self.start([str(HERE / "probes.py")], **streams) as process:
            yield Probe(process)


@dataclass(frozen=True)
class Probe:
    """A process that stays warm, and calls the functions of `probes.py`."""

    process: subprocess.Popen[str]

    def __call__(self, function: str, /, **arguments: Any) -> Any:
        assert self.process.stdout
        print(json.dumps([function, arguments]), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline() or '{"error": "its process ended"}')
        if "error" in answer:
            raise CannotMeasureError(answer["error"])
        return answer["value"]


def wait_for(process: subprocess.Popen[str]) -> float:
    """Returns the peak memory in megabytes of the process, or of any one that it started."""
    if not hasattr(os, "wait4"):
        process.wait()
        return 0
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * (1e-6 if sys.platform == "darwin" else 1024e-6)


def _text_of(file: Any) -> str:
    file.seek(0)
    return str(file.read().decode(errors="replace"))


def installed_release(folder: Path = ROOT / ".venv" / RELEASE) -> Side:
    """The release, which is installed from git the first time.

    It borrows this environment's libraries, so that only vandsim itself differs.
    """
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if (folder / "installed").exists():
        return Side(str(python))
    print(f"Installing commit {RELEASE} in {folder} ...", file=sys.stderr)
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"The benchmark needs the commit {RELEASE}. Try: git fetch --unshallow")
    venv.create(folder, clear=True, symlinks=os.name != "nt")
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    (next(folder.rglob("site-packages")) / "borrowed.pth").write_text("\n".join(libraries), "utf-8")
    with tempfile.TemporaryDirectory() as source:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(source, filter="data")
        install = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*install, source], stdout=sys.stderr):
            sys.exit("The installation failed: see pip's message above.")
    (folder / "installed").touch()
    return Side(str(python))
