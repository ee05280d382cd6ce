"""Ctrl-C, SIGTERM and kill -9."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.sim.running.fakes import ROOT, After, Dice, Spy, assert_saved, run_in, runner_with, truth
from vandsim.sim.engine.counts import Counts
from vandsim.sim.running.settings import ProgressListener
from vandsim.sim.text.errors import InputError

SIGNALS = (signal.SIGINT, signal.SIGTERM)


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_ends_the_sweep_with_the_first_deals(number):
    handlers = [signal.getsignal(each) for each in SIGNALS]
    with runner_with(
        threads=3, progress=After(5000, lambda: signal.raise_signal(number))
    ) as runner:
        counts = runner.sweep(Dice(), range(7, 10**12))
        later = Spy(Dice())
        assert runner.sweep(later, range(10)) == Counts()
    assert runner.interrupted
    assert counts.deals >= 2500
    assert counts == truth(Dice(), range(7, 7 + counts.deals)).counts
    assert later.prepared == 0
    assert [signal.getsignal(each) for each in SIGNALS] == handlers


def test_a_chunk_that_would_take_hours_is_told_to_stop():
    controls = []

    class Endless(Spy):
        def play(self, deals, control):
            controls.append(control)
            runner.interrupt()
            return super().play(deals, control)

    with runner_with(threads=2) as runner:
        assert runner.sweep(Endless(Dice(deal_seconds=36_000)), range(10)) == Counts()
        assert controls[0].stopped


def test_compiling_is_not_waited_for():
    class Impatient(ProgressListener):
        def compiling(self, name):
            signal.raise_signal(signal.SIGINT)

    with runner_with(progress=Impatient()) as runner:
        assert runner.sweep(Dice(compile_seconds=36_000), range(10)) == Counts()
    assert runner.interrupted


def test_between_sweeps_an_echo_is_ignored_and_a_later_ctrl_c_raises(monkeypatch):
    with runner_with() as runner:
        monkeypatch.setattr("vandsim.sim.running.runner.ECHO_SECONDS", 3600)
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        assert runner.sweep(Dice(), range(10)) == Counts()
        monkeypatch.setattr("vandsim.sim.running.runner.ECHO_SECONDS", -1)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)


def test_a_runner_works_off_the_main_thread_and_leaves_no_threads(tmp_path):
    before = set(threading.enumerate())
    with ThreadPoolExecutor(1) as pool:
        [counts] = pool.submit(run_in, tmp_path, (Dice(), range(999))).result()
    assert counts == truth(Dice(), range(999)).counts
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signalled_process_resumes_to_the_same_results(tmp_path, name):
    command = [sys.executable, "-m", "tests.sim.running.victim", str(tmp_path)]
    task, deals = Spy(Dice(save_games=True)), range(100_000)
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as victim:
        try:
            assert victim.stdout.readline() == "saved\n"
            with pytest.raises(InputError, match="Another run is writing"):
                run_in(tmp_path, (task, deals), force=True)
            victim.send_signal(getattr(signal, name))
            last_words = victim.communicate(timeout=30)[0].split()
        finally:
            victim.kill()
    [counts] = run_in(tmp_path, (task, deals), resume=True)
    assert_saved(tmp_path, counts, task, deals)
    assert 0 < task.deals < len(deals)
    if name != "SIGKILL":
        assert last_words == ["True", str(len(deals) - task.deals)]
