"""Which folders a run may write to, and what it may replace there."""

import errno
import os
from pathlib import Path

import pytest

from tests.sim.running.fakes import Dice, assert_saved, run_in, runner_with
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.identity import describe_changes
from vandsim.sim.text.errors import InputError, StrategyError

STUDY = (Dice(save_games=True), range(100))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def player(label, **parameters):
    return {"label": label, "parameters": parameters}


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ({"ranks": [2, 10]}, {"ranks": (2, 10)}, ""),
        ({"seed": 1, "n": 2}, {"seed": 5, "n": 3}, "seed was 1, now 5; n was 2, now 3"),
        ({"rules": {"jokers": 0}}, {"rules": {"jokers": 2}}, "rules.jokers was 0, now 2"),
        ({}, {"fixed_seats": True}, "fixed_seats was not set, now true"),
        ({"game": "a", "rules": {"x": 1}}, {"game": "b", "rules": {}}, "game was a, now b"),
        ({"s": [player("a")]}, {"s": [player("b", k=1)]}, "s[0].label was a, now b"),
        ({"s": [player("a")]}, {"s": [player("a"), player("b")]}, "s was [a], now [a, b]"),
        ({"s": [player("a", k=1)]}, {"s": [player("a", k=2)]}, "s[0].parameters.k was 1, now 2"),
    ],
)
def test_differences_are_named(old, new, text):
    assert describe_changes(old, new) == text


def test_another_identity_is_refused_and_nothing_changes(tmp_path):
    run_in(tmp_path, STUDY)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="seed was 1, now 2"):
        run_in(tmp_path, STUDY, identity={"seed": 2}, resume=True)
    with pytest.raises(InputError, match=r"already holds a run.*--resume.*--force"):
        run_in(tmp_path, STUDY)
    assert contents(tmp_path) == before
    assert RunFolder.stored_header(tmp_path)["identity"] == {"seed": 1}


@pytest.mark.parametrize("place", [".", "new/deeper"])
def test_resume_starts_in_an_empty_or_missing_folder(tmp_path, place):
    assert RunFolder.stored_header(tmp_path / place) is None
    [counts] = run_in(tmp_path / place, STUDY, resume=True)
    assert_saved(tmp_path / place, counts, *STUDY)


@pytest.mark.parametrize("resume", [False, True])
def test_a_folder_of_other_things_is_refused_untouched(tmp_path, resume):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(InputError, match=r"holds thesis\.txt.*--force"):
        run_in(tmp_path, STUDY, resume=resume)
    assert contents(tmp_path) == {tmp_path / "thesis.txt": b"mine"}


def test_results_are_protected_when_their_checkpoint_is_gone(tmp_path):
    run_in(tmp_path, STUDY)
    (tmp_path / "run.json").write_text("{}")
    next(tmp_path.glob("checkpoint/*-0.json")).unlink()
    with pytest.raises(InputError, match=r"no checkpoint to resume.*run\.json"):
        run_in(tmp_path, STUDY, resume=True)


def test_force_replaces_the_run_and_keeps_the_users_files(tmp_path):
    run_in(tmp_path, STUDY)
    (tmp_path / "run.json").write_text("{}")
    mine = [tmp_path / name for name in ("a.csv", "checkpoint/a.json", "games/part-1.parquet")]
    for path in mine:
        path.write_text("mine")
    run_in(tmp_path, (Dice(seed=2), range(10)), identity={"seed": 2}, force=True)
    assert [path.read_text() for path in mine] == ["mine"] * 3
    assert list(tmp_path.glob("games/*")) == mine[2:]
    assert not (tmp_path / "run.json").exists()
    assert RunFolder.stored_header(tmp_path)["identity"] == {"seed": 2}


def test_a_forced_run_that_fails_at_once_keeps_the_earlier_one(tmp_path):
    run_in(tmp_path, STUDY)
    before = contents(tmp_path)
    with pytest.raises(StrategyError):
        run_in(tmp_path, (Dice(faults=(0,)), range(9)), identity={"seed": 2}, force=True)
    assert contents(tmp_path) == before


def test_a_run_that_fails_before_any_game_leaves_nothing(tmp_path):
    with pytest.raises(InputError, match="limit"):
        run_in(tmp_path / "new" / "run", (Dice(), range(10**30)))
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("resume", [False, True])
@pytest.mark.parametrize("failing", [(Dice(2, faults=(50,)), range(99)), (Dice(2), range(10**30))])
def test_a_run_that_fails_later_gives_way_to_the_corrected_one(tmp_path, failing, resume):
    with pytest.raises((InputError, StrategyError)):
        run_in(tmp_path, (Dice(3, save_games=True), range(10)), failing)
    [counts] = run_in(tmp_path, STUDY, identity={"seed": 2}, resume=resume)
    assert_saved(tmp_path, counts, *STUDY)
    with pytest.raises(InputError, match="already holds a run"):
        run_in(tmp_path, STUDY)


def test_a_failed_extension_leaves_the_run_protected(tmp_path):
    run_in(tmp_path, (Dice(), range(10)))
    with pytest.raises(StrategyError):
        run_in(tmp_path, (Dice(faults=(50,)), range(99)), resume=True)
    with pytest.raises(InputError, match="already holds a run"):
        run_in(tmp_path, STUDY)


def test_a_run_interrupted_before_any_game_blocks_nothing(tmp_path):
    with RunFolder(tmp_path, {"seed": 7}) as folder, runner_with(folder=folder) as runner:
        runner.interrupt()
        runner.sweep(*STUDY)
    [counts] = run_in(tmp_path, STUDY)
    assert_saved(tmp_path, counts, *STUDY)


def test_one_writer_at_a_time(tmp_path):
    with RunFolder(tmp_path, {}), pytest.raises(InputError, match="Another run is writing"):
        run_in(tmp_path, STUDY, force=True)


@pytest.mark.parametrize(("place", "complaint"), [("a", "is a file"), ("a/b", "Cannot write to")])
def test_a_file_is_no_folder(tmp_path, place, complaint):
    (tmp_path / "a").write_text("mine")
    with pytest.raises(InputError, match=complaint):
        run_in(tmp_path / place, STUDY, force=True)


def test_an_unwritable_folder_is_refused_before_the_run(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(InputError, match=r"Cannot write to .*Permission denied"):
        RunFolder(tmp_path, {}).__enter__()


def test_a_full_disk_is_refused_and_nothing_is_left(tmp_path, monkeypatch):
    def no_room(path, _):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", no_room)
    with pytest.raises(InputError, match="No space left"):
        run_in(tmp_path / "new", STUDY)
    assert not contents(tmp_path)
