"""vandsim as users get it: built, installed in a clean environment, and run from elsewhere.

These tests download the dependencies, once.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest

from tests.install.homes import Home, read_only, succeed
from tests.install.project import FOLDERS, ROOT, SETTINGS

GAMES = ["simulate", "vandtia", "lowest", "random", "--games", "2000", "--seed", "1"]
BOT = """
from vandsim.strategies.vandtia import lay

def play(view):
    return lay(view.weakest(view.playable))
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, committed or not, as a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in succeed(*listing, cwd=ROOT).stdout.decode().split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    variables = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in ("init", "add .", "commit --message=test"):
        succeed(*git, *command.split(), cwd=copy, env=variables)
    return copy


@pytest.fixture(scope="module")
def sources(repository, tmp_path_factory):
    """What pip can be given. `build` makes the wheel from the sdist."""
    built = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "build", "--outdir", built, repository, cwd=built)
    (wheel,), (sdist,) = built.glob("*.whl"), built.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{repository.as_uri()}"}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return Home(tmp_path_factory.mktemp("environment"))


@pytest.fixture
def home(clean, sources, request, tmp_path, monkeypatch):
    """With the wheel installed, unless the test asks for another source, in an empty folder."""
    clean.install(sources[getattr(request, "param", "wheel")])
    monkeypatch.chdir(tmp_path)
    return clean


def assert_a_whole_report(folder):
    page = (folder / "report.html").read_text("utf-8")
    assert "Vändtia" in page
    assert "<style>" in page
    assert (folder / "charts" / "win_rates.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "tables" / "players.csv").exists()


def test_the_wheel_holds_every_file_of_the_package_and_no_other(repository, sources):
    expected = {
        "/".join([*package.split("."), *file.relative_to(repository / folder).parts])
        for package, folder in FOLDERS.items()
        for file in (repository / folder).rglob("*")
        if file.is_file()
    }
    assert "vandsim/reports/templates/report.html" in expected
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("home", ["sdist", "git", "wheel"], indirect=True)
def test_the_main_job_gives_the_same_result_and_a_report(home, tmp_path, cli):
    saving = ["--json", "--out", "run", "--save-games"]
    installed = json.loads(succeed(home.vandsim, *GAMES, *saving, env=home.variables).stdout)
    assert installed["players"] == cli(*GAMES, "--json").json["players"]
    assert_a_whole_report(tmp_path / "run")
    assert list((tmp_path / "run" / "games").glob("*.parquet"))
    origin = succeed(home.python, "-c", "import vandsim; print(vandsim)", env=home.variables)
    assert home.folder.name in origin.stdout.decode()


def test_version_and_completion(home):
    version = succeed(home.vandsim, "--version", env=home.variables).stdout.decode()
    assert version.split() == ["vandsim", SETTINGS["project"]["version"]]
    typed = {"COMP_WORDS": "vandsim simulate vandt", "COMP_CWORD": "2"}
    variables = home.variables | typed | {"_VANDSIM_COMPLETE": "bash_complete"}
    assert succeed(home.vandsim, env=variables).stdout.split() == [b"plain,vandtia"]


def test_the_declared_dependencies_are_enough_to_import_everything_but_the_cluster(home):
    program = """
import importlib, pathlib, sys, vandsim
folder = pathlib.Path(vandsim.__file__).parent
for file in folder.rglob("[!_]*.py"):
    try:
        importlib.import_module(".".join(file.relative_to(folder.parent).with_suffix("").parts))
    except ModuleNotFoundError as error:
        if error.name != "distributed":
            raise
import cma
print(*sys.modules)
"""
    imported = succeed(home.python, "-c", program, env=home.variables).stdout.decode().split()
    assert {"vandsim.api.tune", "vandsim.sim.compiler.build"} <= set(imported)


def test_beside_files_of_the_users_that_are_named_like_our_folders(home, tmp_path):
    """`python -m` puts the working folder first on the path, as scripts and notebooks do."""
    for folder in FOLDERS.values():
        (tmp_path / f"{folder}.py").write_text("raise SystemExit('A file of the user was run.')")
    succeed(home.python, "-m", "vandsim", *GAMES, "--out", "run", env=home.variables)
    assert_a_whole_report(tmp_path / "run")
    (tmp_path / "strategies.py").write_text(BOT)
    own = ["simulate", "vandtia", "strategies.py", "lowest", "--games", "100"]
    for program in ([home.vandsim], [home.python, "-m", "vandsim"]):
        assert b"strategies" in succeed(*program, *own, env=home.variables).stdout


def test_with_nowhere_to_write_but_the_working_and_temporary_folders(home, tmp_path):
    user, temporary = tmp_path / "user", tmp_path / "temporary"
    user.mkdir()
    temporary.mkdir()
    variables = home.variables | {"HOME": str(user), "TMPDIR": str(temporary)}
    variables.pop("VANDSIM_CACHE", None)
    with read_only(home.folder, user) as before:
        succeed(*before, home.vandsim, *GAMES, "--out", "run", env=variables)
        again = succeed(*before, home.vandsim, *GAMES, "--json", env=variables)
    assert_a_whole_report(tmp_path / "run")
    assert list(user.iterdir()) == []
    assert json.loads(again.stdout)["timing"]["compile_seconds"] == 0


def test_piped_output_is_plain_text(home):
    ended = succeed(home.vandsim, *GAMES, env=home.variables | {"PYTHONUTF8": "1"})
    assert "Vändtia" in ended.stdout.decode()
    assert b"\x1b" not in ended.stdout + ended.stderr


def on_a_terminal(home, *arguments, **variables):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    variables = home.variables | {"TERM": "xterm-256color", "NO_COLOR": ""} | variables
    shown = b""
    command = [home.vandsim, *arguments]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=variables) as process:
        os.close(terminal)
        try:
            while more := os.read(screen, 4096):
                shown += more
        except OSError:  # how Linux says that the other end is closed
            pass
    os.close(screen)
    assert process.returncode == 0, shown
    return shown


def test_no_color_is_obeyed_on_a_terminal(home):
    """Unfinished games give a warning, which has a colour."""
    colour = re.compile(rb"\x1b\[(\d+;)*[349][0-8][;m]")
    warned = [*GAMES, "--rule", "turn_limit=50"]
    assert colour.search(on_a_terminal(home, *warned))
    assert not colour.search(on_a_terminal(home, *warned, NO_COLOR="1"))


def test_on_a_machine_that_knows_only_ascii(home, tmp_path):
    only_ascii = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Vandtia" in on_a_terminal(home, *GAMES, "--out", "run", **only_ascii).decode("ascii")
    assert_a_whole_report(tmp_path / "run")
    on_a_terminal(home, "strategies", "vandatta", "--write", "bot.py", **only_ascii)
    assert "def play(" in (tmp_path / "bot.py").read_text("utf-8")


def test_on_a_windows_code_page(home):
    assert "Vändtia" in on_a_terminal(home, *GAMES, PYTHONIOENCODING="cp1252").decode("cp1252")


def test_a_scheduler_without_the_extra_is_refused_in_one_line(home):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        command = [home.vandsim, *GAMES, "--scheduler", "tcp://{}:{}".format(*ours.getsockname())]
        ended = subprocess.run(command, capture_output=True, env=home.variables, check=False)
    (line,) = ended.stderr.decode().splitlines()
    assert ended.returncode == 2
    assert re.search("Dask.*not installed.*pip install", line)
