"""Saved runs know a built-in strategy by its revision, so its play may not change without one."""

import json

import pytest

from tests.sim.players import pinned_play
from vandsim.sim.games.registry import game_names
from vandsim.sim.players.revisions import REVISIONS
from vandsim.strategies import built_in

PINNED = json.loads(pinned_play.FILE.read_text("utf-8"))
BUILT_IN = [(game, name) for game in game_names() for name in built_in(game)]


@pytest.mark.parametrize(("game", "name"), BUILT_IN)
def test_a_built_in_plays_as_its_revision_did(game, name):
    key = f"{game} {name} {REVISIONS.get(f'{game}.{name}', 1)}"
    assert key in PINNED, f"Pin it with: python -m {pinned_play.__name__} {key}"
    assert pinned_play.play(game, name) == PINNED[key], "Raise it in sim/players/revisions.py."


def test_no_strategy_that_was_pinned_has_gone():
    assert {tuple(key.split()[:2]) for key in PINNED} <= set(BUILT_IN)
    assert {tuple(key.split(".")) for key in REVISIONS} <= set(BUILT_IN)
