"""`--out` never replaces what a run reads, and what is printed about the folder can be run."""

import shlex
import shutil
from pathlib import Path

import pytest

import vandsim
from vandsim.reports.simulate.batch import BatchResult
from vandsim.reports.simulate.result import SimulationResult

BOT = Path(__file__).parents[1] / "sim" / "players" / "tuned_files" / "thrifty.py"
TUNED = 'game = "vandtia"\nstrategy = "{}"\n'
SMALL = ["--games", "200", "--seed", "1"]


@pytest.fixture(scope="module")
def chart(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chart")
    result = vandsim.load(Path(__file__).with_name("saved_runs") / "keep_chart_format_1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(result), "describe_charts", lambda _: [])
        result.save(folder)
    return folder


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind in (SimulationResult, BatchResult):
        monkeypatch.setattr(kind, "describe_charts", lambda _: [])


@pytest.mark.parametrize(
    "command",
    [
        "simulate vandtia lowest:swap=chart lowest --out chart",
        "simulate vandtia chart lowest --out ./chart/../chart/",
        "keep 3 5 9 K A 10 --against lowest:swap=chart --out chart",
        "run mine/study.toml --out chart",
        "simulate vandtia tuning/tuned.toml lowest --out tuning",
        "tune vandtia tuning/tuned.toml --out tuning",
        "tune vandtia mine/tuned.toml --out mine",
        "tune vandtia expert --rules grandma.toml --out grandma.toml",
        "tune vandtia expert --against mine/tuned.toml --out mine/tuned.toml",
    ],
)
def test_a_run_does_not_replace_its_own_input(cli, chart, command):
    shutil.copytree(chart, "chart")
    for name in ("tuning", "mine"):
        Path(name).mkdir()
        Path(name, "tuned.toml").write_text(TUNED.format("expert"))
    Path("tuning/.report-files").write_text("tuned.toml")
    Path("grandma.toml").write_text('chance_card = "when_stuck"')
    Path("mine/study.toml").write_text('game = "vandtia"\nstrategies = ["lowest:swap=../chart"]')
    before = contents()
    assert "would replace" in cli(*command.split(), *SMALL, "--force").refusal
    assert contents() == before


def test_an_input_that_is_left_alone_may_lie_in_the_folder(cli):
    shutil.copy(BOT, "thrifty.py")
    for _ in range(2):
        assert cli(
            "simulate", "vandtia", "thrifty.py", "lowest", *SMALL, "--out", ".", "--force"
        ).out
    assert Path("thrifty.py").read_bytes() == BOT.read_bytes()


def test_the_commands_printed_for_a_folder_with_a_dash_run(cli):
    out = cli("simulate", "vandtia", "lowest", "random", *SMALL, "--out", "./-y").out
    commands = [line for line in out.splitlines() if line.strip().startswith("vandsim ")]
    assert commands
    for command in commands:
        assert cli(*shlex.split(command)[1:]).status == 0


def test_a_batch_resumes_and_its_command_runs_from_any_folder(cli, monkeypatch):
    Path("my work").mkdir()
    shutil.copy(BOT, "my work")
    study = 'game = "vandtia"\nstrategies = ["thrifty.py", "lowest:play=thrifty.py"]'
    Path("my work/study.toml").write_text(study)
    first = vandsim.run("my work/study.toml", games=200)
    monkeypatch.chdir("my work")
    for words in (
        shlex.split(first.command)[1:],
        ["run", "study.toml", "--games", 200, "--resume"],
    ):
        again = cli(*words, "--json").json
        assert again["timing"]["games_per_second"] == 0
        assert again["simulations"][0]["seats"] == first.to_json()["simulations"][0]["seats"]
    Path("thrifty.py").write_text("def play(view):\n    return view.legal_moves()[0]\n")
    assert "has changed" in cli("run", "study.toml", "--games", 200, "--resume").refusal


@pytest.mark.parametrize(
    "command",
    [
        "simulate vandtia lowest random",
        "compare vandtia lowest random --variant swedish",
        "tournament vandtia lowest random",
        "tune vandtia hoarder",
        "keep 3 5 9 K A 10",
        "train vandtia",
    ],
)
def test_resuming_replaces_nothing_in_a_folder_that_holds_no_run(cli, command):
    Path("mine").mkdir()
    for name in ("report.html", "tuned.toml", "trained.npz"):
        Path("mine", name).write_text("mine")
    before = contents()
    assert "no checkpoint" in cli(*command.split(), *SMALL, "--out", "mine", "--resume").refusal
    assert contents() == before


def test_resuming_leaves_a_file_that_the_user_has_put_in_the_runs_folder(cli):
    command = ["simulate", "vandtia", "lowest", "random", *SMALL, "--out", "run"]
    cli(*command)
    Path("run/tables.xlsx").write_text("mine")
    refused = cli(*command, "--resume", "--lang", "sv")
    assert "tables.xlsx is not from this run" in refused.err
    assert Path("run/tables.xlsx").read_text() == "mine"
    assert cli(*command, "--resume", "--lang", "sv", "--force").status == 0
    assert Path("run/tables.xlsx").read_bytes().startswith(b"PK")
