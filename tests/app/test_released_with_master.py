"""What d3a57f5 stored opens, replays and resumes with the `master` of its day."""

import shlex
import shutil
from pathlib import Path

import pytest

import vandsim
from tests.app.released_with_master import studies
from tests.app.released_with_master.studies import STUDIES
from vandsim.api.lineup import load_players
from vandsim.sim.games.registry import find_game


@pytest.fixture(autouse=True)
def _among_the_samples(tmp_path, monkeypatch):
    shutil.copytree(Path(studies.__file__).with_name("runs"), tmp_path / "runs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(vandsim.Result, "report_files", lambda _: {})


def resume(name, **options):
    return STUDIES[name](out=f"runs/{name}", resume=True, **options)


@pytest.mark.parametrize("name", [name for name in STUDIES if name != "out_at"])
def test_a_finished_run_opens_and_resumes_without_playing(name):
    saved = vandsim.load(f"runs/{name}")
    assert saved.headline
    for _ in range(2):  # the first time must leave the checkpoint as useful as it was
        again = resume(name)
        assert again.record.counts == saved.record.counts
        assert again.record.timing["games_per_second"] == 0


@pytest.mark.parametrize("name", ["master", "grandmaster", "vandatta"])
def test_the_longest_game_replays(name):
    longest = vandsim.load(f"runs/{name}").to_json()["longest_game"]
    assert vandsim.replay(f"runs/{name}", game=longest["game"]).row["turns"] == longest["turns"]


def test_the_printed_command_gives_the_saved_result(cli):
    saved = vandsim.load("runs/master")
    assert "master:revision=1,mistakes=0.1 lowest:swap=master:revision=1" in saved.command
    again = cli(*shlex.split(saved.command)[1:], "--json").json
    assert again["seats"] == saved.to_json()["seats"]


def test_a_run_is_extended_with_the_master_that_began_it(cli):
    longer = resume("master", games=400)
    unbroken = cli(*shlex.split(longer.command)[1:], "--json").json
    assert "revision=1" in longer.command
    assert unbroken["seats"] == longer.to_json()["seats"]
    (afterwards,) = load_players(find_game("vandtia"), "master")
    assert afterwards.source.revision is None


def test_places_under_out_at_are_kept_as_saved_but_never_mixed_with_todays():
    saved, today = vandsim.load("runs/out_at"), STUDIES["out_at"](seed=1)
    assert saved.record.counts != today.record.counts
    assert resume("out_at").record.counts == today.record.counts
