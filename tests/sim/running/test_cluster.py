"""Sweeps on a Dask cluster."""

import importlib.metadata
import signal
import socket
import sys
import threading
from contextlib import contextmanager

import pytest

from tests.sim.running.clusters import LoopbackCluster, wait_until
from tests.sim.running.fakes import After, Dice, Notes, assert_saved, run_in, runner_with, truth
from vandsim.sim.running import cluster as cluster_module
from vandsim.sim.running import connection
from vandsim.sim.running.cluster import ClusterExecutor
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.settings import ProgressListener
from vandsim.sim.text.errors import InputError, RunError, StrategyError

pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster, monkeypatch):
    monkeypatch.setattr(ClusterExecutor, "chunk_seconds", 0.1)
    shared_cluster.staff(2)
    return shared_cluster


def sweep(scheduler, task, deals, listener=None):
    with runner_with(scheduler=scheduler, progress=listener) as runner:
        return runner.sweep(task, deals)


def tasks_held(cluster):
    return cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


def test_results_are_those_of_a_local_run(cluster):
    task = Dice(compile_seconds=0.2)
    with runner_with(scheduler=cluster.address) as runner:
        for deals in (range(300_000), range(5, 6)):
            assert runner.sweep(task, deals) == truth(task, deals).counts
    assert runner.timing()["threads"] == 2
    assert runner.timing()["compile_seconds"] >= 0.2


def test_a_users_client_is_left_open_and_tasks_stay_few(cluster):
    held = []

    class Census(ProgressListener):
        def advanced(self, games_done):
            held.append(tasks_held(cluster))
            if len(held) == 30:
                runner.interrupt()

    with runner_with(scheduler=cluster.client, progress=Census()) as runner:
        counts = runner.sweep(Dice(deal_seconds=1e-4), range(10**12))
    assert counts == truth(Dice(), range(counts.deals)).counts
    assert 0 < max(held) <= 16
    wait_until(lambda: tasks_held(cluster) == 0)
    assert cluster.client.submit(abs, -3).result() == 3


def test_a_fault_comes_back_as_it_is(cluster):
    with pytest.raises(StrategyError, match=r"^The die broke in deal 7001\.$"):
        sweep(cluster.address, Dice(faults=(7001, 7002, 90_000)), range(100_000))


def test_an_endless_loop_is_reported(cluster, monkeypatch):
    monkeypatch.setenv("VANDSIM_PATIENCE", "0.3")
    with pytest.raises(StrategyError, match="Stuck in deal 777"):
        sweep(cluster.client, Dice(stuck_at=777), range(10_000))


def test_workers_with_other_code_are_named_whatever_their_version(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "code_digest", lambda: "edited")
    with pytest.raises(RunError, match=r"127\.0\.0\.1.* has vandsim [\d.]+, with other code"):
        sweep(cluster.address, Dice(), range(10))


def test_a_worker_too_old_to_know_its_code_answers_with_its_version(monkeypatch):
    monkeypatch.delattr(cluster_module, "code_digest")
    found = cluster_module.entry_point()("digest", b"", range(1), 10)
    assert found == importlib.metadata.version("vandsim")


def test_a_worker_without_vandsim_says_so(monkeypatch):
    import cloudpickle

    sent = cloudpickle.dumps(cluster_module.entry_point())

    def missing(name):
        raise importlib.metadata.PackageNotFoundError(name)

    with monkeypatch.context() as patch:
        patch.setattr(importlib.metadata, "version", missing)
        for name in [name for name in sys.modules if name.startswith("vandsim")]:
            patch.setitem(sys.modules, name, None)
        found = cloudpickle.loads(sent)("1.0", b"", range(1), 10)
    assert "has no vandsim" in str(cluster_module.wrong_version(found, frozenset()))


def test_a_killed_worker_loses_nothing_and_counts_nothing_twice(cluster, tmp_path):
    task, deals = Dice(save_games=True, deal_seconds=1e-4), range(25_000)
    listener = After(10_000, lambda: cluster.workers.pop().kill())
    with (
        RunFolder(tmp_path, {}) as folder,
        runner_with(scheduler=cluster.address, folder=folder, progress=listener) as runner,
    ):
        counts = runner.sweep(task, deals)
    assert len(cluster.client.nthreads()) == 1
    assert_saved(tmp_path, counts, task, deals)


@contextmanager
def frozen(process):
    if not hasattr(signal, "SIGSTOP"):
        pytest.skip("This system cannot freeze a process.")
    try:
        yield lambda: process.send_signal(signal.SIGSTOP)
    finally:
        process.send_signal(signal.SIGCONT)


def test_a_worker_that_dies_while_it_compiles_hands_over_to_a_later_one(shared_cluster):
    def replace_the_worker():
        wait_until(lambda: any(shared_cluster.client.processing().values()))
        shared_cluster.staff(0)
        shared_cluster.staff(1)

    shared_cluster.staff(1)
    wait_until(lambda: tasks_held(shared_cluster) == 0)
    first, helper = shared_cluster.workers[0], threading.Thread(target=replace_the_worker)
    helper.start()
    counts = sweep(shared_cluster.address, Dice(seed=5, compile_seconds=2), range(100))
    helper.join()
    assert first.poll() is not None
    assert counts == truth(Dice(seed=5), range(100)).counts


@pytest.mark.parametrize("after_games", [None, 2000])
def test_a_frozen_worker_is_named_and_done_without(cluster, monkeypatch, after_games):
    class Listener(After, Notes):
        text = ""

    monkeypatch.setenv("VANDSIM_PATIENCE", "2")
    task, deals = Dice(deal_seconds=1e-4), range(30_000)
    with frozen(cluster.workers[0]) as freeze:
        listener = Listener(after_games, after_games and freeze)
        if after_games is None:
            freeze()
        assert sweep(cluster.client, task, deals, listener) == truth(task, deals).counts
    assert "The worker at tcp://127.0.0.1:" in listener.text


def test_a_frozen_scheduler_ends_the_run(cluster, monkeypatch):
    monkeypatch.setenv("VANDSIM_PATIENCE", "0.3")
    with frozen(cluster.scheduler) as freeze, pytest.raises(RunError, match="stopped answering"):
        sweep(cluster.client, Dice(deal_seconds=1e-3), range(10**6), After(1, freeze))


def test_a_scheduler_on_another_python_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(connection, "PYTHON", "3.0")
    with pytest.raises(RunError, match=r"The scheduler runs Python 3\.\d+, but this is Python 3.0"):
        sweep(cluster.client, Dice(), range(10))


def test_a_worker_on_another_python_is_refused_before_it_is_sent_code(cluster, monkeypatch):
    monkeypatch.setattr(connection, "PYTHON", "3.0")
    monkeypatch.setattr(connection.Connection, "check_scheduler_version", lambda _: None)
    for sender in ("submit", "run"):
        monkeypatch.setattr(cluster.client, sender, lambda *_, **__: sent.append(True))
    sent = []
    with pytest.raises(RunError, match=r"The worker at tcp://127.0.0.1:\d+ runs Python 3\."):
        sweep(cluster.client, Dice(), range(10))
    assert not sent


def test_no_workers_is_an_error_after_a_wait(shared_cluster, monkeypatch):
    monkeypatch.setenv("VANDSIM_PATIENCE", "0.2")
    shared_cluster.staff(0)
    with pytest.raises(RunError, match="has had no workers"):
        sweep(shared_cluster.client, Dice(), range(10))


def test_a_run_that_loses_its_scheduler_is_resumed_locally(tmp_path, caplog):
    task, deals, out = Dice(save_games=True, deal_seconds=1e-3), range(50_000), tmp_path / "out"
    with LoopbackCluster(tmp_path) as cluster:
        cluster.staff(1)
        cluster.client.close()
        listener = After(100, cluster.scheduler.kill)
        with (
            pytest.raises(RunError, match="connection to the Dask cluster was lost"),
            RunFolder(out, {"seed": 1}) as folder,
            runner_with(scheduler=cluster.address, folder=folder, progress=listener) as runner,
        ):
            runner.sweep(task, deals)
    assert "Traceback" not in caplog.text
    assert folder.checkpoint.holds_games()
    [counts] = run_in(out, (Dice(save_games=True), deals), resume=True)
    assert_saved(out, counts, task, deals)


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setenv("VANDSIM_PATIENCE", "1")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(RunError, match=f"Cannot reach a Dask scheduler at {address}"):
            sweep(address, Dice(), range(10))


@pytest.mark.parametrize("scheduler", ["", "tcp://", "tcp://127.0.0.1:port", 8786])
def test_what_is_no_address_is_refused(scheduler):
    with pytest.raises(InputError, match="address"):
        sweep(scheduler, Dice(), range(10))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"extra `cluster`.*pip install .?dask\[distributed\]"):
        runner_with(scheduler="")
