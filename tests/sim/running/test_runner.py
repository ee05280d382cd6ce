"""Sweeps on local threads: results, chunk sizes, faults, limits and timing."""

import threading
import time

import pytest

from tests.sim.running.fakes import Dice, Spy, runner_with, truth
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.running import threads as local_threads
from vandsim.sim.running.runner import ChunkSizer
from vandsim.sim.running.settings import MAX_GAMES, ProgressListener
from vandsim.sim.running.task import Chunk, TimedChunk
from vandsim.sim.text.errors import InputError, StrategyError


def sweep(task, deals, threads=2, listener=None):
    with runner_with(threads=threads, progress=listener) as runner:
        return runner.sweep(task, deals)


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("deals", [range(1), range(3, 40), range(1000, 200_001)])
def test_every_deal_is_played_once_whatever_the_threads(threads, deals):
    task = Spy(Dice())
    assert sweep(task, deals, threads) == truth(Dice(), deals).counts
    assert sorted(deal for chunk in task.chunks for deal in chunk) == list(deals)
    assert max(map(len, task.chunks)) * task.games_per_deal <= 65_536


def test_an_empty_sweep_prepares_nothing():
    task = Spy(Dice())
    assert sweep(task, range(5, 5)) == Counts()
    assert task.prepared == 0


def test_counts_are_exact_beyond_four_billion_games():
    class Instant(Dice):
        def play(self, deals, control):
            counts = Counts(len(deals))
            counts.add_sum("big", len(deals) * (2**61 + 1))
            return Chunk(counts)

    counts = sweep(Instant(games_per_deal=2**20), range(5000))
    assert counts.sums["big"].tolist() == [5000 * (2**61 + 1)]


@pytest.mark.parametrize("speed", [100, 1000, 5_000_000])
def test_chunks_grow_to_the_time_aimed_at(speed):
    sizer = ChunkSizer(games_per_deal=1, chunk_seconds=0.5)
    assert sizer.size(10**9, threads=2) == 1
    for _ in range(6):
        size = sizer.size(10**9, threads=2)
        sizer.record(TimedChunk(Counts(size), [], 0.0002 + size / speed))
    assert 0.35 < sizer.size(10**9, threads=2) / speed <= 0.5


def test_chunks_outgrow_a_set_up_that_is_longer_than_the_time_aimed_at():
    sizer = ChunkSizer(games_per_deal=1, chunk_seconds=0.05)
    for _ in range(20):
        size = sizer.size(10**9, threads=2)
        sizer.record(TimedChunk(Counts(size), [], 0.1 + size / 10_000))
    assert 0.8 < 0.1 + sizer.size(10**9, threads=2) / 10_000 <= 1


def test_chunks_shrink_at_the_end_but_not_to_crumbs():
    sizer = ChunkSizer(games_per_deal=2, chunk_seconds=1)
    sizer.record(TimedChunk(Counts(1), [], 1 / 4096))
    sizer.record(TimedChunk(Counts(4096), [], 1))
    assert [sizer.size(left, threads=2) for left in (10**6, 4000, 600, 9)] == [4096, 1000, 256, 9]


def test_work_in_flight_is_bounded_while_the_first_deal_lags():
    class Lagging(Spy):
        def play(self, deals, control):
            if deals.start == 0:
                time.sleep(0.5)
                raise StrategyError(f"{len(self.chunks)}")
            return super().play(deals, control)

    with pytest.raises(StrategyError) as caught:
        sweep(Lagging(Dice(games_per_deal=65_536, deal_seconds=0.005)), range(10**6))
    assert 0 < int(str(caught.value)) <= 16 * 15, "At most 16 jobs, each of at most 15 chunks."


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_earliest_fault_is_reported(threads):
    with pytest.raises(StrategyError, match=r"^The die broke in deal 70001\.$"):
        sweep(Dice(faults=(70_001, 70_002, 70_900, 150_000)), range(200_000), threads)


def test_a_runner_can_go_on_after_a_fault():
    with runner_with(threads=2) as runner:
        with pytest.raises(StrategyError):
            runner.sweep(Dice(faults=(3,)), range(10))
        assert runner.sweep(Dice(), range(10)) == truth(Dice(), range(10)).counts


def test_a_failure_to_prepare_comes_back():
    class Broken(Dice):
        def prepare(self, on_compile):
            raise InputError("my_bot.py cannot be compiled.")

    with pytest.raises(InputError, match="cannot be compiled"):
        sweep(Broken(), range(10))


@pytest.mark.parametrize("threads", [1, 3])
def test_an_endless_loop_is_reported(monkeypatch, threads):
    monkeypatch.setenv("VANDSIM_PATIENCE", "0.3")
    with pytest.raises(StrategyError, match="Stuck in deal 777"):
        sweep(Dice(stuck_at=777), range(10_000), threads)


def test_slow_play_and_compiling_are_not_taken_for_a_loop(monkeypatch):
    monkeypatch.setenv("VANDSIM_PATIENCE", "0.3")
    assert sweep(Dice(deal_seconds=0.6, compile_seconds=0.5), range(2)).deals == 2


def test_the_watchdog_does_not_count_a_suspension(monkeypatch):
    clock = iter([0, 3600, *(3600 + quarter / 4 for quarter in range(1, 40))])
    monkeypatch.setattr(
        local_threads, "time", type("Clock", (), {"monotonic": lambda: next(clock)})
    )
    control = Control()
    control.explain_stall = lambda: StrategyError("Stuck.")
    dog = local_threads.Watchdog(control, patience=10)
    assert [dog.stall() is None for _ in range(40)] == [True] * 39 + [False]


@pytest.mark.parametrize("text", ["soon", "0", "-1", "nan"])
def test_a_bad_patience_is_refused(monkeypatch, text):
    monkeypatch.setenv("VANDSIM_PATIENCE", text)
    with pytest.raises(InputError, match="VANDSIM_PATIENCE"):
        runner_with()


@pytest.mark.parametrize("threads", [0, -1, 10_000])
def test_absurd_threads_are_refused_with_the_limit(threads):
    with pytest.raises(InputError, match="1 to 1,024"):
        runner_with(threads=threads)


@pytest.mark.parametrize("deals", [MAX_GAMES // 2 + 1, 10**30])
def test_absurd_games_are_refused_with_the_limit(deals):
    with pytest.raises(InputError, match="10,000,000,000,000"):
        sweep(Dice(), range(deals))


def test_compiling_is_timed_apart_from_playing():
    with runner_with(threads=1) as runner:
        runner.sweep(Dice(), range(10))
        assert runner.timing()["compile_seconds"] == 0
        runner.sweep(Dice(compile_seconds=0.3), range(10))
        timing = runner.timing()
    assert timing["compile_seconds"] >= 0.3
    assert 40 / timing["games_per_second"] <= timing["seconds"] - timing["compile_seconds"]
    assert timing["threads"] == 1


def test_the_listener_hears_it_all_on_the_calling_thread():
    heard = []

    class Listener(ProgressListener):
        pass

    for name in ("compiling", "started", "advanced"):

        def hear(self, *arguments, name=name):
            assert threading.current_thread() is threading.main_thread()
            heard.append((name, *arguments))

        setattr(Listener, name, hear)
    sweep(Dice(compile_seconds=0.01), range(500), listener=Listener())
    assert heard[:2] == [("compiling", "dice"), ("started", "Playing", 1000)]
    assert heard[-1] == ("advanced", 1000)
    assert heard[2:] == sorted(set(heard[2:]))
