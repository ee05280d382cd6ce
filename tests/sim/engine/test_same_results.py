"""One seed gives the same games, however they are played."""

import itertools
import os
import subprocess
import sys
from dataclasses import replace
from unittest import mock

import pytest

from tests.sim.engine.matches import PRESETS, match_of, mixed_table, plain_python, rules_of
from tests.sim.engine.signatures import results, signature
from vandsim.sim.compiler.machine import this_machine
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import LANES, Control
from vandsim.sim.engine.kernels import LONG_RUN, kernels_for
from vandsim.sim.engine.lane import IDLE
from vandsim.sim.engine.tally import tally
from vandsim.sim.games.registry import find_game, game_names
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies.simulate import Simulation

SIGNATURES = {
    ("vandtia", "lowest lowest", "standard"): "bcafd0b5dc4c",
    ("vandtia", "lowest random lowest random", "standard"): "37ed62d18e65",
    ("vandtia", "lowest random lowest", "swedish"): "d19e83c92800",
    ("vandtia", "lowest lowest:mistakes=0.2 lowest random", "backpacker"): "4f4509a943b8",
    ("vandatta", "greedy greedy", "standard"): "db6f9fd254ee",
    ("vandatta", "greedy random greedy random", "standard"): "86af80f7833c",
    ("vandatta", "greedy random greedy:forget=0.3", "swedish"): "a222313cb506",
    ("vandatta", "greedy greedy:mistakes=0.2 greedy random", "crazy-eights"): "40f8339cc042",
}
"""Saved runs and published figures rest on these, so a change here breaks a promise."""
HAS_AVX2 = "+avx2" in this_machine().features
AVX2_VARIABLES = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi2,+popcnt"}
each_game = pytest.mark.parametrize("game", game_names())


@pytest.mark.parametrize("table", SIGNATURES, ids=" ".join)
def test_signature(table):
    assert signature(*table) == SIGNATURES[table]


@pytest.mark.parametrize(
    ("setting", "table"),
    [
        ({"NUMBA_LOOP_VECTORIZE": "0"}, ("vandatta", "greedy greedy", "standard")),
        ({"NUMBA_CPU_NAME": "generic"}, ("vandtia", "lowest lowest", "standard")),
        *[(AVX2_VARIABLES, table) for table in list(SIGNATURES)[1::4] if HAS_AVX2],
    ],
)
def test_signature_on_another_processor(setting, table, pytestconfig):
    done = subprocess.run(
        [sys.executable, "-m", "tests.sim.engine.signatures", *table],
        cwd=pytestconfig.rootpath,
        env=os.environ | setting,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout.strip() == SIGNATURES[table], done.stderr


@each_game
def test_specialised_kernels_play_as_the_general_ones(game):
    short = match_of(game, f"random {find_game(game).reference}", "swedish")
    long = replace(short, games=LONG_RUN)
    assert 0 < len(short.lineup().cache.constants) < len(long.lineup().cache.constants)
    expected = results(short.play(range(500)))
    assert results(long.play(range(500))) == expected
    with mock.patch("vandsim.sim.engine.kernels._shared_constants", return_value=()):
        general = replace(short, games=1)
        assert not general.lineup().cache.constants
        assert results(general.play(range(500))) == expected


@pytest.mark.parametrize(
    ("rules", "games", "built_in"),
    [
        ("standard turn_limit=50", 0, ["hand_size", "cut_in"]),
        ("swedish", 1000, ["hand_size", "cut_in"]),
        ("hand_size=4", 1_000_000, ["cut_in"]),
        ("cut_in=true", 1_000_000, []),
        ("cut_in=true", 5_000_000, ["hand_size", "cut_in"]),
    ],
)
def test_rules_are_built_in_where_that_repays_compiling(rules, games, built_in):
    options = rules_of("vandtia", rules, 2)
    encoded = find_game("vandtia").mechanics.encode(options, {})
    constants = kernels_for(options, encoded, games).constants
    assert [name for name in ("hand_size", "cut_in") if name in constants] == built_in


@each_game
def test_the_last_games_are_moved_together(game):
    match = match_of(game, mixed_table(game, 2))
    buffers = JobBuffers(match.lineup(), 200, Control())
    buffers.job.copies = 1
    buffers.lineup.engine(buffers.address)
    assert buffers.job.blocks == 1
    assert {buffers.table(lane).phase for lane in range(LANES)} == {IDLE}


@each_game
@pytest.mark.skipif(not this_machine().vector_words, reason="there is no known vector unit")
def test_the_hot_loops_are_vectorised(game):
    match = match_of(game, find_game(game).reference, "swedish", players=4)
    cache = match.lineup().cache
    play = cache.decision(match.players[0], cache.mechanics.decisions[0])
    assert play.loops | cache.step(remembering=False).loops == {"play": True, "step": True}


def careless_table(game, players):
    return f"{mixed_table(game, players - 1)} {find_game(game).reference}:mistakes=0.3"


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_full_batches_equal_watched_games(game, preset, players):
    match = match_of(game, careless_table(game, players), f"{preset} turn_limit=200")
    deals, last = range(1000, 1000 + 180 // players), 60 // players
    watched = match.watch(deals[-last:], lambda table, rules: None)
    assert results(match.play(deals))[-60:] == results(watched)


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_machine_code_equals_plain_python(game, preset):
    match = match_of(game, careless_table(game, 3), f"{preset} turn_limit=200", seed=2**63 - 1)
    compiled = results(match.play(range(2**40, 2**40 + 100)))
    with plain_python():
        assert results(match.play(range(2**40 + 98, 2**40 + 100))) == compiled[-6:]


@pytest.mark.parametrize(
    ("game", "players"), [("vandtia", 5), ("vandtia", 10), ("vandatta", 7), ("vandatta", 10)]
)
def test_machine_code_equals_plain_python_at_large_tables(game, players):
    """Plain Python is held to the plain rules at every size, and this carries that over."""
    rules = "turn_limit=150" + " rounds=2" * (game == "vandatta")
    match = match_of(game, find_game(game).reference, rules, players=players)
    compiled = results(match.play(range(30)))
    with plain_python():
        assert results(match.play(range(28, 30))) == compiled[-2 * players :]


@each_game
@pytest.mark.parametrize("lanes", [1, 7, 55])
def test_any_number_of_lanes(game, lanes):
    match = match_of(game, careless_table(game, 3))
    expected = results(match.play(range(300)))
    with mock.patch("vandsim.sim.engine.buffers.LANES", lanes):
        assert results(match.play(range(300))) == expected


@each_game
def test_any_chunks_and_threads(game):
    match, deals = match_of(game, careless_table(game, 3)), range(20_000)
    whole, pieces = tally(game, match.play(deals)).counts, Counts()
    for piece in (deals[7000:], deals[:1], deals[20:7000], deals[1:20]):
        pieces.add(tally(game, match.play(piece)).counts)
    assert pieces == whole
    for threads in (1, 3):
        with Runner(RunSettings(threads=threads)) as runner:
            assert runner.sweep(Simulation(match.rules, match.players, match.seed), deals) == whole


@each_game
def test_another_seed_gives_other_games(game):
    first, second = (match_of(game, mixed_table(game, 2), seed=seed) for seed in (1, 2))
    firsts = results(first.play(range(100)))
    assert sum(row in firsts for row in results(second.play(range(100)))) < 20


@each_game
def test_the_tiers_name_fields(game):
    mechanics = find_game(game).mechanics
    assert {*itertools.chain(*mechanics.rule_tiers)} < set(mechanics.rules.__annotations__)


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_no_preset_is_left_to_the_slowest_kernels(game, preset):
    options = rules_of(game, preset, 4)
    assert kernels_for(options, find_game(game).mechanics.encode(options, {})).constants
