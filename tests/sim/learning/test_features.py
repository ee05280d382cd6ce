"""What the network is told: from the view alone, within its inputs, and about legal moves only."""

import functools
import random

import numpy as np
import pytest

from tests.sim.engine.matches import mixed_table
from tests.sim.games.bridge import bridge_of
from tests.sim.games.test_hidden_cards import Position
from tests.strategies.test_every_strategy import random_rules
from vandsim.api.lineup import line_up
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game, game_names
from vandsim.sim.learning.inputs import MOST_CHOICES, MOST_LISTED, Inputs
from vandsim.sim.learning.network import GLANCE


@functools.cache
def positions(game):
    """A few of each kind of decision, under random rules."""
    rng, found = random.Random(3), {}
    for seed in range(40):
        rules = random_rules(game, players := rng.choice([2, 4]), rng).changed("turn_limit=120")
        match = Match(rules, line_up(find_game(game), mixed_table(game, players).split()), seed)

        def see(table, encoded):
            phase = bridge_of(game).phase_answered(table)
            if phase and (phase != PLAY or rng.random() < 0.05):
                found.setdefault(phase, []).append(position := Position(game, table, encoded))
                position.table.phase = phase

        match.watch(range(1), see)
    assert len(found) == len(find_game(game).mechanics.decisions) - (game == "vandatta")
    return [each for same in found.values() for each in rng.sample(same, min(len(same), 40))]


def choices(position):
    moves = np.zeros(MOST_CHOICES + 1, np.int64)
    features = find_game(position.game).mechanics.features
    return moves[: features.list_choices(position.view, moves.ctypes.data)].tolist()


def described(position, move, description):
    """The inputs that are on, and how far the position's and the move's reach."""
    on = np.zeros(4 * MOST_LISTED, np.int16)
    shared = description.of_position(position.view, Inputs(on.ctypes.data, 0))
    inputs = description.of_move(position.view, move, shared)
    assert max(shared.end - on.ctypes.data, inputs.end - shared.end) < 2 * MOST_LISTED
    return on[: (inputs.end - on.ctypes.data) // 2].tolist(), (shared.used, inputs.used)


@pytest.mark.parametrize("game", game_names())
def test_the_choices_are_legal_and_in_vandtia_they_are_all_the_legal_moves(game):
    for position in positions(game):
        listed, legal = choices(position), position.view.legal_moves()
        assert listed
        assert len(set(listed)) == len(listed)
        assert set(listed) == set(legal) if game == "vandtia" else set(listed) <= set(legal)


@pytest.mark.parametrize("part", ["in_full", "at_a_glance"])
@pytest.mark.parametrize("game", game_names())
def test_a_description_keeps_to_its_inputs_and_ignores_where_the_unseen_cards_lie(game, part):
    features = find_game(game).mechanics.features
    description = getattr(features, part)
    plain_input = (features.size if part == "in_full" else GLANCE.inputs) - 1
    rng, starts, moved = random.Random(0), set(), 0
    for position in positions(game):
        other, move = position.redealt(rng.getrandbits(60)), rng.choice(choices(position))
        on, (start, end) = described(position, move, description)
        assert described(other, move, description) == (on, (start, end))
        assert len(set(on)) == len(on)
        assert 0 <= min(on) <= max(on) < end <= plain_input
        starts.add(start)
        moved += other.cards != position.cards
    assert len(starts) == 1
    assert moved > len(positions(game)) / 2
