"""Runs of `keep` and `advise` that version 0.1.0 saved, with `master` as it then was."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest

import vandsim

SAVED = Path(__file__).parent / "saved_advice"
ENDGAME = {"you": "3 A / - / 1", "opponent": "+1 / - / 1", "top": 3}
STUDIES = {
    "keep": partial(vandsim.keep, "3 3 K K 10 10", precision=5),
    "advise": partial(vandsim.advise, "vandtia", games=300, **ENDGAME),
}


@pytest.fixture
def copy_of(tmp_path, monkeypatch):
    for kind in ("keep.KeepResult", "advise.AdviceResult"):
        monkeypatch.setattr(f"vandsim.reports.advice.{kind}.describe_charts", lambda _: [])
    return lambda name: shutil.copytree(SAVED / name, tmp_path / name)


def test_a_race_in_stages_keeps_its_choice_and_all_its_games():
    stored, result = json.loads((SAVED / "keep/run.json").read_text()), vandsim.load(SAVED / "keep")
    games = sum(each["deals"] * len(each["sums"]["win"]) for each in stored["counts"].values())
    assert result.ranking.best.index == stored["findings"]["chosen"]
    assert result.to_json()["games"] == games


def test_what_followed_the_moves_is_still_their_reason():
    result = vandsim.load(SAVED / "advise")
    assert result.headline.startswith("Lay 3: you win 71.2% of games.")
    assert "left your A to go last in 100 of 100 games" in result.reason


def test_a_solved_endgame_keeps_its_line():
    assert "You lay 6. Your opponent lays 6. You lay 2 2." in str(vandsim.load(SAVED / "exact"))


@pytest.mark.parametrize("name", STUDIES)
def test_a_finished_run_resumes_to_the_answer_that_it_gave(name, copy_of):
    resumed = STUDIES[name](out=copy_of(name), resume=True)
    assert resumed.to_json()["options"] == vandsim.load(SAVED / name).to_json()["options"]


@pytest.mark.parametrize("name", STUDIES)
def test_a_checkpoint_alone_resumes_with_the_player_that_began_it(name, copy_of):
    folder = copy_of(name)
    (folder / "run.json").unlink()
    resumed, saved = STUDIES[name](out=folder, resume=True), vandsim.load(SAVED / name)
    assert (resumed.seed, resumed.labels) == (saved.seed, saved.labels)
    if name == "advise":
        assert resumed.record.counts == saved.record.counts
