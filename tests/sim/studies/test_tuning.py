"""The parts of `tune` that need no games."""

from collections import Counter

import numpy as np
import pytest

from vandsim.api.lineup import load_players
from vandsim.sim.games.registry import find_game
from vandsim.sim.studies.tune.search import Evolution, TunedParameter, choose_parameters, values_at
from vandsim.sim.studies.tune.study import fields, plan


def searched(tuned, score, seed=1):
    evolution, noise = Evolution(tuned, seed), np.random.default_rng(0)
    for _ in range(40):
        points = evolution.ask()
        evolution.tell(points, [score(**values_at(tuned, p)) + noise.normal() for p in points])
    return values_at(tuned, evolution.answer)


def test_a_noisy_peak_is_found_without_side_effects(tmp_path, monkeypatch, capsys):
    def score(x, n, on, edge):
        return -10 * (x + 3) ** 2 - 5 * abs(n - 7) + 5 * on + 50 * edge

    monkeypatch.chdir(tmp_path)
    before = repr(np.random.get_state())
    tuned = [
        TunedParameter("x", 1.0),
        TunedParameter("n", 2, 0, 9),
        TunedParameter("on", False, 0, 1),
        TunedParameter("edge", 0.0, 0, 1),
    ]
    found = searched(tuned, score)
    near = {"x": pytest.approx(-3, abs=0.2), "edge": pytest.approx(1, abs=0.03)}
    assert found == near | {"n": 7, "on": True}
    assert [type(value) for value in found.values()] == [float, int, bool, float]
    assert found == searched(tuned, score) != searched(tuned, score, seed=2)
    assert repr(np.random.get_state()) == before
    assert (list(tmp_path.iterdir()), *capsys.readouterr()) == ([], "", "")


def test_one_parameter_is_enough():
    assert searched([TunedParameter("n", 0)], lambda n: -9 * abs(n - 12)) == {"n": 12}


def test_budgets_and_chances_are_tuned_only_on_request():
    def play(view, caution=1.0, playouts=8):
        return 0

    (player,) = load_players(find_game("vandatta"), play)
    assert choose_parameters(player) == [TunedParameter("caution", 1.0)]
    asked = choose_parameters(player, ["forget", "Playouts"])
    assert asked == [TunedParameter("playouts", 8, 1), TunedParameter("forget", 0.0, 0, 1)]


@pytest.mark.parametrize("seats", range(2, 11))
@pytest.mark.parametrize("opponents", range(1, 6))
def test_every_opponent_is_met_equally_often(opponents, seats):
    tables = fields(opponents, seats)
    met = Counter(index for table in tables for index in table)
    assert {len(table) for table in tables} == {seats - 1}
    assert met == dict.fromkeys(range(opponents), met[0])


@pytest.mark.parametrize("games", [200, 5_000, 10**6, 10**13])
def test_the_budget_is_spent_and_not_exceeded(games):
    sizes = plan(games, tuned=5, opponents=1, seats=3)
    confirming = sizes.confirmation * 6
    assert 0 <= games - sum(sizes.generations) * sizes.games_per_deal - confirming < 6
    assert confirming > games / 10 - 6


def test_a_larger_budget_adds_generations():
    short, long = (plan(games, 20, 1, 2).generations for games in (2 * 10**6, 10**8))
    assert long[: len(short)] == short != long
