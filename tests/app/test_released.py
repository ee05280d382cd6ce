"""What users stored with the first release opens, replays and resumes. See released/studies.py."""

import shutil
from pathlib import Path

import pytest

import vandsim
from tests.app.released import studies
from tests.app.released.studies import KILLED, STUDIES
from vandsim.sim.engine.counts import Counts
from vandsim.sim.games.registry import all_games
from vandsim.sim.options.option import flag
from vandsim.sim.players import revisions
from vandsim.sim.running.checkpoint import CheckpointWriter, read_checked

SAMPLES = Path(studies.__file__).parent
FINISHED = [name for name in STUDIES if name != "tune_file"]
SPENT_OTHERWISE = ("chart", "keep", "advise")
"""These studies choose their games in another way today."""
UNCONFIRMED = "it cannot be checked that the values"
pytestmark = pytest.mark.filterwarnings(f"ignore:.*{UNCONFIRMED}")


@pytest.fixture(autouse=True)
def _among_the_samples(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "files", tmp_path, dirs_exist_ok=True)
    shutil.copytree(SAMPLES / "runs", tmp_path / "runs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("vandsim.api._run.write_report", lambda *_: None)
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})


@pytest.fixture
def played(monkeypatch):
    """The number of deals in each chunk that is played, rather than read from a checkpoint."""
    chunks, add = [], CheckpointWriter.add

    def counting(writer, chunk):
        chunks.append(chunk.counts.deals)
        add(writer, chunk)

    monkeypatch.setattr(CheckpointWriter, "add", counting)
    return chunks


def stored_deals(name):
    stretches = Path("runs", name, "checkpoint").glob("*-*.json")
    return sum(Counts.from_json(read_checked(each)["counts"]).deals for each in stretches)


def resume(name, folder=None):
    return STUDIES[name](out=f"runs/{folder or name}", resume=True)


@pytest.mark.parametrize("name", FINISHED)
def test_a_finished_run_opens_and_resumes_without_playing(name, played):
    saved = vandsim.load(f"runs/{name}")
    assert saved.headline
    for _ in range(2):  # the first time must leave the checkpoint as useful as it was
        played.clear()
        assert resume(name).record.counts == saved.record.counts
    assert not played


@pytest.mark.parametrize("name", [n for n in FINISHED if not n.startswith(SPENT_OTHERWISE)])
def test_the_same_study_gives_the_same_counts_today(name):
    options = {"out": "new"} if name == "batch" else {}
    if name == "compare":  # it was made with the default of its day
        options = {"strategies": ["lowest", "lowest:mistakes=0.2"]}
    again = STUDIES[name](seed=1, **options)
    assert again.record.counts == vandsim.load(f"runs/{name}").record.counts


@pytest.mark.parametrize("name", KILLED)
def test_a_killed_run_plays_only_what_is_left(name, played):
    left = stored_deals(name) - stored_deals(f"{name}_killed")
    assert 0 < left < stored_deals(name)
    resumed, unbroken = resume(name, f"{name}_killed"), vandsim.load(f"runs/{name}")
    assert resumed.record.counts == unbroken.record.counts
    assert sum(played) == left or name == "tune"  # whose candidates had other fingerprints


def test_the_tuning_of_a_file_resumes_to_the_tuned_file():
    tuned = resume("tune_file").record.findings["tuned"]["parameters"]
    assert f"high = {tuned['high']} " in Path("tuned.toml").read_text("utf-8")


@pytest.mark.parametrize("name", ["simulate", "compare", "batch"])
def test_a_checkpoint_of_today_outlasts_a_new_option(name, played, monkeypatch):
    before = STUDIES[name](seed=1, out="runs/new")
    played.clear()
    for game in all_games():
        option = flag("novelty", False, "A later rule.", true="Sing.", false="")
        monkeypatch.setitem(game.rulebook.options, option.name, option)
    assert resume(name, "new").record.counts == before.record.counts
    assert not played


@pytest.mark.parametrize("name", FINISHED)
def test_the_longest_game_replays(name):
    result = vandsim.load(f"runs/{name}")
    assert result.describe_matches() or name.startswith(("chart", "keep", "advise", "tune"))
    offered = [studies.frugal] if name == "function" else []
    for table in range(len(result.describe_matches())):
        assert not vandsim.replay(f"runs/{name}", offered, game=1, table=table).fault
    if longest := result.to_json().get("longest_game"):
        replay = vandsim.replay(f"runs/{name}", offered, game=longest["game"], table=0)
        assert replay.row["turns"] == longest["turns"]


def edit(file, old, new):
    Path(file).write_text(Path(file).read_text("utf-8").replace(old, new), "utf-8")


def test_a_comment_does_not_matter_but_an_edit_does(played):
    edit("helpers.py", "high\n", "high  # or higher\n")
    resume("tournament")
    assert not played
    edit("helpers.py", ">=", ">")
    for again in (lambda: resume("file"), lambda: vandsim.replay("runs/file", game=0)):
        with pytest.raises(vandsim.InputError, match=r"change in the code in helpers\.py"):
            again()


def test_other_parameters_in_a_tuned_file_are_named():
    edit("tuned.toml", "high = 9", "high = 5")
    with pytest.raises(vandsim.InputError, match="its parameter high was 9, now 5"):
        resume("tuned")


def test_values_that_cannot_be_checked_are_warned_of():
    """The release's fingerprint of this file differs between versions of Python."""
    edit("weights.txt", "4", "3")
    with pytest.warns(vandsim.RuleWarning, match=UNCONFIRMED):
        vandsim.replay("runs/file", game=0)


def test_a_chart_is_found_from_another_folder(monkeypatch):
    run = STUDIES["swap"](seed=1, out="new").folder.absolute()
    row = vandsim.replay("runs/swap", game=5).row
    monkeypatch.chdir("runs")
    assert vandsim.replay(run, game=5).row == row


@pytest.mark.parametrize(("name", "revised"), [("simulate", "random"), ("play_outs", "random")])
def test_a_run_with_an_earlier_revision_is_refused(name, revised, monkeypatch):
    monkeypatch.setitem(revisions.REVISIONS, f"vandtia.{revised}", 2)
    with pytest.raises(vandsim.InputError, match=f"strategy {revised} has changed since"):
        vandsim.replay(f"runs/{name}", game=0)
    with pytest.raises(vandsim.InputError, match=f"built-in strategy {revised}"):
        resume(name)
