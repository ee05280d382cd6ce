"""Ways in which compiled plug-ins have been seen to go wrong without a word."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

import vandsim
from tests.sim.players.bots import (
    STRONGEST,
    WEAKEST,
    finish,
    games_of,
    match_of,
    start_vandsim,
    write_bot,
)
from tests.sim.running.clusters import LoopbackCluster
from vandsim.sim.compiler import cache, kernels
from vandsim.sim.text.errors import InputError, StrategyError
from vandsim.strategies.vandtia import lay

SMALL = ["--games", "200", "--seed", "1", "--threads", "1", "--json"]
HELPER = "def pick(view):\n    return view.{}(view.playable)\n"


def write_with_helper(choice, folder="."):
    bot = write_bot("return lay(pick(view))", f"{folder}/bot.py", rest="from helpers import pick")
    Path(folder, "helpers.py").write_text(HELPER.format(choice))
    return bot


def compiled_for(bot):
    """The names of what a new process would have to compile."""
    names = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernels, "_loaded", {})
        match_of(bot).prepare(names.append)
    return names


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """Empty, though this process has the engine in memory."""
    games_of("lowest")
    monkeypatch.setenv("VANDSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_rare_exception_stops_a_run_on_several_threads():
    bot = write_bot(f"assert view.turns != 400\n{WEAKEST}")
    with pytest.raises(StrategyError, match=r"AssertionError in bot.py, line 3.*\n.*turn 401"):
        vandsim.simulate("vandtia", [bot, "random"], games=200_000, seed=1, threads=2)


def test_two_files_of_one_name_do_not_play_as_each_other(own_cache):
    timid, bold = write_with_helper("weakest", "a"), write_with_helper("strongest", "b")
    truth = vandsim.simulate(
        "vandtia", [write_bot(WEAKEST, "x.py"), write_bot(STRONGEST, "y.py")], games=500, seed=1
    )
    for _ in ("compiled", "cached"):
        result = vandsim.simulate("vandtia", [timid, bold], games=500, seed=1)
        assert result.record.counts == truth.record.counts
    assert result.players["win_rate_low"][0] > result.players["win_rate_high"][1]


def test_code_is_cached_until_it_or_an_import_changes(own_cache):
    bot = write_with_helper("weakest")
    assert (compiled_for(bot), compiled_for(bot)) == ([bot], [])
    write_with_helper("strongest")
    assert (compiled_for(bot), compiled_for(bot)) == ([bot], [])
    assert games_of(bot) == games_of(write_bot(STRONGEST, "bold.py"))


def test_a_truncated_cache_file_is_made_again(own_cache):
    bot = write_bot(WEAKEST)
    compiled_for(bot)
    (file,) = own_cache.iterdir()
    file.write_bytes(file.read_bytes()[:-100])
    assert (compiled_for(bot), compiled_for(bot)) == ([bot], [])


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(own_cache, monkeypatch):
    own_cache.write_text("a file, where the folder should be")
    Path("temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(Path("temporary").resolve()))
    bot = write_bot(WEAKEST)
    assert (compiled_for(bot), compiled_for(bot)) == ([bot], [])
    assert list(Path("temporary").glob("*/*.kernel"))


def test_a_fraction_is_not_rounded_into_a_move():
    bot = write_bot(f"{WEAKEST} + 0.7")
    with pytest.raises(InputError, match="line 2: play returns a fraction"):
        games_of(bot)
    with pytest.raises(StrategyError, match=r"it returned \d+\.7, which is not a move"):
        games_of(bot, debug=True)


def test_a_bad_index_is_an_error():
    rest = "import numpy\nCOPIES = numpy.ones(10, int)"
    bot = write_bot("return lay(view.weakest(view.playable), COPIES[view.top])", rest=rest)
    with pytest.raises(StrategyError, match=r"raised IndexError in bot\.py, line 3"):
        games_of(bot)


@pytest.mark.parametrize(
    ("rest", "draw"),
    [
        ("import numpy as np", "np.random.rand()"),
        ("from numpy.random import rand", "rand()"),
        ("import numpy as np\nrng = np.random.default_rng()", "rng.random()"),
        ("import random", "random.random()"),
        ("from random import random", "random()"),
    ],
)
@pytest.mark.parametrize("debug", [False, True])
def test_unseeded_randomness_is_refused(rest, draw, debug):
    with pytest.raises(InputError, match=r"line 3: \w+ ignores the seed.*view.random\(\)"):
        match_of(write_bot(f"x = {draw}\n{WEAKEST}", rest=rest), debug=debug)


@pytest.mark.parametrize(
    ("body", "rest", "decision"),
    [
        (f"while view.top == 9 and view.turns > 20: pass\n{WEAKEST}", "", "play"),
        (
            WEAKEST,
            "def swap(view):\n    while count(view.hand, 9): pass\n    return view.face_up",
            "swap",
        ),
    ],
    ids=["play", "swap"],
)
def test_an_endless_loop_is_stopped_and_can_be_replayed(body, rest, decision):
    arguments = ["simulate", "vandtia", "lowest", write_bot(body, rest=rest), *SMALL]
    status, _, err = finish(start_vandsim(*arguments, VANDSIM_PATIENCE=0.5))
    fault, _, command = err[err.index("Error: ") :].partition("To see it again: vandsim ")
    assert status == 1
    assert fault.startswith(f"Error: The {decision} function of bot.py (line ")
    assert "endless loop" in fault
    status, out, err = finish(start_vandsim(*shlex.split(command), VANDSIM_PATIENCE=0.5))
    assert (status, err[err.index("Error: ") :]) == (1, fault)
    assert "The deal" in out


def test_processes_can_compile_into_one_cache_at_once(tmp_path):
    """Each has its own addresses, and the last one runs what another compiled."""
    shared = tmp_path / "cache"
    vandsim.simulate("vandtia", games=2)
    shared.mkdir()
    for file in sorted(next(cache._folders()).glob("*.kernel")):
        shutil.copy(file, shared)
    bot = write_bot(f"assert view.turns < {id(shared)}\n{WEAKEST}")
    arguments = ["simulate", "vandtia", bot, "lowest", *SMALL]
    ended = [finish(p) for p in [start_vandsim(*arguments, VANDSIM_CACHE=shared) for _ in "abc"]]
    last = finish(start_vandsim(*arguments, VANDSIM_CACHE=shared))
    assert any("Compiling bot.py" in err for _, _, err in ended)
    assert "Compiling" not in last[2]
    here = vandsim.simulate("vandtia", [write_bot(WEAKEST), "lowest"], games=200, seed=1)
    for status, out, err in [*ended, last]:
        assert status == 0, err
        assert json.loads(out)["players"] == here.to_json()["players"]


def test_files_functions_and_faults_reach_a_cluster(tmp_path):
    pytest.importorskip("distributed")

    def from_a_notebook(view):
        return lay(view.weakest(view.playable))

    (tmp_path / "elsewhere").mkdir()
    strategies, size = [write_with_helper("strongest"), from_a_notebook], {"games": 5000, "seed": 1}
    here = vandsim.simulate("vandtia", strategies, **size)
    with LoopbackCluster(tmp_path / "elsewhere") as cluster:
        cluster.staff(1)
        there = vandsim.simulate("vandtia", strategies, **size, scheduler=cluster.address)
        assert there.record.counts == here.record.counts
        Path("helpers.py").write_text("def pick(view):\n    return 1 // (view.seats - 2)\n")
        faults = []
        for scheduler in (None, cluster.address):
            with pytest.raises(StrategyError, match=r"helpers\.py, line 2") as caught:
                vandsim.simulate("vandtia", strategies, games=2, seed=1, scheduler=scheduler)
            faults.append((str(caught.value), caught.value.command))
        assert faults[0] == faults[1]
