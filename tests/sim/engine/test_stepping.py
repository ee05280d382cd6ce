"""Stepped games are the games of a run, and a bad move changes nothing."""

import numpy as np
import pytest

from tests.sim.engine.matches import match_of, plain_python
from vandsim.sim.engine.stepping import ASK, Tables
from vandsim.sim.games.registry import find_game
from vandsim.sim.text.errors import InputError

GAMES = ["vandtia", "vandatta"]


def play_to_the_end(tables, choose):
    """Returns the tables and the moves of each step."""
    steps = []
    while (which := np.flatnonzero(~tables.over)).size:
        steps.append((which, tables.apply(choose(which), which)))
    return steps


def asking(which):
    return np.full(len(which), ASK)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("outside", [[], [0], [0, 1, 2]])
def test_stepped_games_end_as_in_a_run(game, outside):
    reference = find_game(game).reference
    match = match_of(game, f"{reference}:mistakes=0.2 random {reference}")
    tables = Tables(match, 150, outside)
    for first in (30, 0):  # the second time on tables that have been played at
        tables.deal(np.arange(150) + 3 * first)
        assert set(tables.deciders[~tables.over]) == set(outside)
        play_to_the_end(tables, asking)
        assert np.array_equal(tables.outcomes.rows, match.play(range(first, first + 50)).rows)


@pytest.mark.parametrize("game", GAMES)
def test_moves_from_outside_give_the_game_that_the_strategy_played(game):
    tables = Tables(match_of(game, f"{find_game(game).reference} random"), 100, [1])
    tables.deal(np.arange(100))
    twin = tables.copy()
    steps = play_to_the_end(tables, asking)
    assert not twin.over.any()
    for which, moves in steps:
        assert moves[0] in twin.view(which[0]).legal_moves()
        twin.apply(moves, which)
    assert np.array_equal(twin.outcomes.rows, tables.outcomes.rows)


@pytest.mark.parametrize("game", GAMES)
def test_every_decision_of_every_preset_can_be_made_from_outside(game):
    with plain_python():
        for preset in find_game(game).rulebook.presets:
            tables = Tables(match_of(game, "random random", preset), 1, [0, 1])
            tables.deal([0])
            for step in range(30):
                if not tables.over[0]:
                    legal = tables.view(0).legal_moves()
                    assert tables.apply([legal[step % len(legal)]]) == legal[step % len(legal)]
            assert tables.table(0).turns > 0


def test_a_bad_move_is_refused_before_any_table_changes():
    tables = Tables(match_of("vandtia", "lowest random"), 70, [0])
    with pytest.raises(InputError, match="Table 0 has no game in play"):
        tables.apply([ASK] * 70)
    tables.deal(np.arange(70))
    before = tables.rows.copy()
    for moves, cause in [
        ([ASK] * 69 + [-1], "table 69 is not legal"),
        ([ASK] * 69, "each of the 70 tables"),
        ([0.5] * 70, "whole numbers"),
    ]:
        with pytest.raises(InputError, match=cause):
            tables.apply(moves)
    assert np.array_equal(tables.rows, before)
