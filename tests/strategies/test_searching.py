"""Successive halving, on moves whose worth is known."""

import numpy as np
import pytest

from vandsim.strategies._searching import best_by_play_outs


class Known:
    """A view in which a move is its own win rate in percent, and its lead is the opposite."""

    def __init__(self):
        self.rounds = []

    def play_out(self, moves, deals):
        self.rounds.append((sorted(moves), deals))
        return np.array(moves) / 100, -np.array(moves, float)


def test_the_worse_half_is_dropped_but_never_the_favourite():
    view = Known()
    assert best_by_play_outs(view, [10, 30, 70, 20, 60], 90, 0.0, 0.0) == 70
    assert view.rounds == [([10, 20, 30, 60, 70], 6), ([10, 60, 70], 10), ([10, 70], 15)]


def test_one_round_spends_the_whole_budget():
    view = Known()
    assert best_by_play_outs(view, [10, 30, 70, 20, 60], 90, 0.0, 0.0, 1) == 70
    assert view.rounds == [([10, 20, 30, 60, 70], 18)]


@pytest.mark.parametrize(("playouts", "chosen"), [(32, 50), (128, 60)])
def test_a_challenger_needs_enough_evidence(playouts, chosen):
    assert best_by_play_outs(Known(), [50, 60], playouts, 0.5, 0.0) == chosen


def test_the_lead_counts():
    assert best_by_play_outs(Known(), [60, 50], 10, 0.0, 0.02) == 50


def test_an_only_move_costs_nothing():
    view = Known()
    assert best_by_play_outs(view, [40], 100, 0.5, 0.0) == 40
    assert not view.rounds
