"""Resuming and extending runs."""

import errno
import itertools
import json
import os
import random

import pytest

from tests.sim.running.fakes import Dice, Spy, assert_saved, run_in, runner_with, truth
from vandsim.sim.running import checkpoint
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.text.errors import InputError, RunError

SAVING = Dice(save_games=True)


def test_a_finished_run_is_answered_without_compiling_or_playing(tmp_path):
    [first] = run_in(tmp_path, (Dice(), range(5000)))
    task = Spy(Dice())
    with (
        RunFolder(tmp_path, {"seed": 1}, resume=True) as folder,
        runner_with(folder=folder) as runner,
    ):
        assert runner.sweep(task, range(5000)) == first
    assert (task.prepared, task.deals, runner.timing()["games_per_second"]) == (0, 0, 0)


def test_a_run_interrupted_again_and_again_plays_on_to_the_same_end(tmp_path):
    deals = range(400_000)
    for games in (10, 3000, 100_000):
        [partial] = run_in(tmp_path, (SAVING, deals), resume=True, stop_after=games)
        assert_saved(tmp_path, partial, SAVING, range(partial.deals))
    task = Spy(SAVING)
    [counts] = run_in(tmp_path, (task, deals), resume=True)
    assert task.deals == len(deals) - partial.deals
    assert_saved(tmp_path, counts, task, deals)


def test_more_games_extend_a_run_and_fewer_are_refused(tmp_path):
    run_in(tmp_path, (SAVING, range(1000)))
    task = Spy(SAVING)
    [counts] = run_in(tmp_path, (task, range(2500)), resume=True)
    assert task.deals == 1500
    for fewer in (600, 1000, 2499):
        with pytest.raises(InputError, match=f"played 5,000 games .* asks for {2 * fewer:,}"):
            run_in(tmp_path, (SAVING, range(fewer)), resume=True)
    assert_saved(tmp_path, counts, task, range(2500))


@pytest.mark.parametrize("main", [range(9000), range(100, 9000)])
def test_a_pilot_and_its_main_run_are_both_resumed(tmp_path, main):
    task = Spy(SAVING)
    study = [(task, range(100)), (task, main)]
    assert run_in(tmp_path, *study) == run_in(tmp_path, *study, resume=True)
    assert task.deals == 9000


def test_later_stages_may_move_shrink_or_change_when_the_games_grow(tmp_path):
    other, third = Dice(seed=2), Dice(seed=3, save_games=True)
    run_in(tmp_path, (SAVING, range(100)), (SAVING, range(100, 200)), (other, range(90)))
    run_in(tmp_path, (SAVING, range(130)), (third, range(40)), resume=True)
    grown = [(SAVING, range(150)), (SAVING, range(150, 300)), (other, range(50))]
    first, second, last = run_in(tmp_path, *grown, resume=True)
    assert last == truth(other, range(50)).counts
    first.add(second)
    assert_saved(tmp_path, first, SAVING, range(300))


def test_any_overlapping_sweeps_give_true_counts(tmp_path):
    chance = random.Random(1)
    for growth in range(1, 9):
        study = [(Dice(), range(growth))]
        for _ in range(8):
            start = chance.randrange(10, 60)
            study.append((Dice(chance.randrange(2)), range(start, start + chance.randrange(1, 30))))
        expected = [truth(task, deals).counts for task, deals in study]
        for _ in range(2):
            assert run_in(tmp_path, *study, resume=True) == expected


@pytest.mark.parametrize("writes", range(6))
def test_a_full_disk_loses_nothing(tmp_path, monkeypatch, writes):
    calls = itertools.count()

    def fsync(descriptor):
        if next(calls) >= writes:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "MAX_UNSAVED_BYTES", 1)
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(RunError, match=r"No space left.*--resume"):
            run_in(tmp_path, (SAVING, range(100_000)))
    [counts] = run_in(tmp_path, (SAVING, range(100_000)), resume=True)
    assert_saved(tmp_path, counts, SAVING, range(100_000))


def test_what_a_crash_leaves_between_two_writes_is_cleared(tmp_path):
    run_in(tmp_path, (SAVING, range(100)))
    [part] = tmp_path.glob("games/*")
    part.with_name(part.name.replace("000.parquet", "133.parquet")).write_bytes(part.read_bytes())
    draft = tmp_path / "games" / ".part.parquet.0badcafe.tmp"
    draft.write_bytes(b"PAR")
    [counts] = run_in(tmp_path, (SAVING, range(200)), resume=True)
    assert_saved(tmp_path, counts, SAVING, range(200))
    assert not draft.exists()


def test_rows_are_written_in_parts_of_bounded_size(tmp_path, monkeypatch):
    import pyarrow.parquet as pq

    monkeypatch.setattr(checkpoint, "MAX_UNSAVED_BYTES", 2**20)
    run_in(tmp_path, (SAVING, range(500_000)))
    sizes = [pq.read_metadata(part).num_rows for part in tmp_path.glob("games/*")]
    assert sum(sizes) == 10**6
    assert max(sizes) <= 2**16 + 37_500


@pytest.mark.parametrize("pattern", ["checkpoint/identity.json", "checkpoint/*-0.json", "games/*"])
@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\x00", b'{"format": 1, "che'])
def test_a_damaged_file_is_named(tmp_path, pattern, content):
    run_in(tmp_path, (SAVING, range(100)))
    [file] = tmp_path.glob(pattern)
    file.write_bytes(content)
    with pytest.raises(InputError, match=f"{file.name} is damaged.*--force"):
        run_in(tmp_path, (SAVING, range(100)), resume=True)
    [counts] = run_in(tmp_path, (SAVING, range(50)), force=True)
    assert_saved(tmp_path, counts, SAVING, range(50))


def test_an_altered_count_or_a_newer_format_is_noticed(tmp_path):
    run_in(tmp_path, (Dice(), range(100)))
    [file] = tmp_path.glob("checkpoint/*-0.json")
    record = json.loads(file.read_text())
    record["content"]["counts"]["sums"]["pips"][0] += 1
    for text, complaint in [(json.dumps(record), "damaged"), ('{"format": 99}', "newer vandsim")]:
        file.write_text(text)
        with pytest.raises(InputError, match=complaint):
            run_in(tmp_path, (Dice(), range(100)), resume=True)
