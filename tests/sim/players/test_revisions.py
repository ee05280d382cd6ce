"""Saved runs know a built-in strategy by its revision, so its play may not change without one."""

import json

import pytest

from tests.sim.players import pinned_play
from vandsim.sim.games.registry import game_names
from vandsim.sim.players.revisions import REVISIONS
from vandsim.strategies import built_in

PINNED = json.loads(pinned_play.FILE.read_text("utf-8"))
BUILT_IN = [(game, name) for game in game_names() for name in built_in(game)]
EVERY_REVISION = [
    (game, name, revision + 1)
    for game, name in BUILT_IN
    for revision in range(REVISIONS.get(f"{game}.{name}", 1))
]


@pytest.mark.parametrize(("game", "name", "revision"), EVERY_REVISION)
def test_each_revision_of_a_built_in_plays_as_it_did(game, name, revision):
    key = f"{game} {name} {revision}"
    assert key in PINNED, f"Pin it with: python -m {pinned_play.__name__} {key}"
    figures = pinned_play.play(game, name, revision)
    assert figures == PINNED[key], "Raise its revision in sim/players/revisions.py."


def test_no_strategy_that_was_pinned_has_gone():
    assert {tuple(key.split()[:2]) for key in PINNED} <= set(BUILT_IN)
    assert {tuple(key.split(".")) for key in REVISIONS} <= set(BUILT_IN)
