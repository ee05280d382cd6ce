"""Every game on the engine is the same game as its plain oracle, move by move."""

import contextlib
import dataclasses
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, given, reject, settings
from hypothesis import strategies as st

from tests.sim.engine.matches import PRESETS, match_of, mixed_table, plain_python, without_memory
from tests.sim.engine.uniformity import is_uniform
from tests.sim.games.bridge import bridge_of
from tests.sim.games.referee import Referee
from vandsim.sim.games.registry import find_game, game_names
from vandsim.sim.text.errors import InputError

SEEDED = {
    "derandomize": True,
    "deadline": None,
    "database": None,
    "suppress_health_check": list(HealthCheck),
    "phases": [Phase.generate],
}
each_game = pytest.mark.parametrize("game", game_names())


def follow(match, deals, *, memory=True):
    with contextlib.nullcontext() if memory else without_memory(match):
        return Referee(match).follow(range(deals))


@pytest.mark.parametrize("memory", [True, False])
@pytest.mark.parametrize(("players", "deals"), [(2, 100), (3, 40), (4, 20)])
@each_game
def test_standard_games(game, players, deals, memory):
    strategies = mixed_table(game, players) if players > 2 else find_game(game).reference
    match = match_of(game, strategies, players=players, seed=memory, fixed_seats=True)
    referee = follow(match, deals, memory=memory)
    assert sum(oracle.finished for _, oracle in referee.endings) > 0.9 * deals


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_presets_with_the_seats_rotating(game, preset, players):
    strategies = mixed_table(game, players, forgetful=True)
    match = match_of(game, strategies, f"{preset} turn_limit=250", seed=players)
    follow(match, 24 // players, memory=players != 3)


@pytest.mark.parametrize("memory", [True, False])
@each_game
def test_every_kind_of_move(game, memory):
    bridge = bridge_of(game)
    match = match_of(game, mixed_table(game, 4), f"{bridge.EVERY_CHOICE} turn_limit=300")
    referee = follow(match, 15, memory=memory)
    assert set(referee.kinds) == bridge.KINDS
    assert is_uniform([referee.picks[3, index] for index in range(3)])


@pytest.mark.parametrize(
    ("game", "head_starts", "rules"),
    [
        ("vandtia", (3, -3), ""),
        ("vandtia", (-2, 3, 0, 1), "goal=last_left chance_card=when_stuck"),
        ("vandtia", (-3, -3, -3, -3), "hand_size=4 table_cards=3 jokers=2"),
        ("vandtia", (-2, 0), "table_cards=0"),
        ("vandatta", (6, -20), "rounds=3"),
        ("vandatta", (2, 0, -1, 0), "out_at=20"),
    ],
)
def test_head_starts_follow_the_players_round_the_seats(game, head_starts, rules):
    strategies = " ".join(f"{find_game(game).reference}:head_start={n}" for n in head_starts)
    follow(match_of(game, strategies, f"{rules} turn_limit=200"), 4)


def follow_any_options(game, data, sizes, deals):
    players, forgetful = data.draw(st.sampled_from(sizes)), data.draw(st.booleans())
    strategies = mixed_table(game, players, forgetful=forgetful)
    options, seed = data.draw(bridge_of(game).OPTIONS), data.draw(st.integers(0, 2**63 - 1))
    assert options.keys() == find_game(game).rulebook.options.keys()
    try:
        match = match_of(game, strategies, options, seed=seed, fixed_seats=True)
    except InputError:
        reject()
    follow(match, deals, memory=data.draw(st.booleans()))


@each_game
@settings(max_examples=120, **SEEDED)
@given(data=st.data())
def test_any_options_compiled(game, data):
    follow_any_options(game, data, [2, 3, 4], deals=2)


@pytest.fixture
def uncompiled():
    with plain_python():
        yield


@each_game
@pytest.mark.usefixtures("uncompiled")
@pytest.mark.parametrize("players", range(5, 11))
@settings(max_examples=4, **SEEDED)
@given(data=st.data())
def test_any_options_at_a_large_table(game, players, data):
    follow_any_options(game, data, [players], deals=1)


@pytest.mark.parametrize(
    ("game", "change"),
    [("vandtia", {"quads_burn": False}), ("vandatta", {"ace_plays_again": False})],
)
def test_the_referee_notices_another_rule(game, change):
    bridge, match = bridge_of(game), match_of(game, mixed_table(game, 2))
    other = dataclasses.replace(match.rules, values=match.rules.values | change)
    misled = mock.patch(
        "tests.sim.games.referee.bridge_of",
        return_value=lambda table, rules, *players: bridge(table, other, *players),
    )
    with misled, pytest.raises(AssertionError):
        follow(match, 50)
