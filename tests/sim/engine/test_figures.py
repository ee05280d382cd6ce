"""The engine against figures from other implementations of the same rules.

figures.json comes from an independent one. Each figure in it is a mean and its standard error.
"""

import json
import math
import random
import re
from pathlib import Path

import numpy as np
import pytest

from tests.sim.engine.matches import match_of
from vandsim.sim.engine.outcomes import SHARE

CASES = json.loads(Path(__file__).with_name("figures.json").read_text())
GAMES = 100_000
MOST_ERRORS = 4.5


def mean_and_error(values):
    return np.mean(values), np.std(values) / math.sqrt(len(values))


def agrees(values, mean, error):
    """The floor allows for rounding, and for events too rare to have been seen."""
    found, own_error = mean_and_error(values)
    return abs(found - mean) <= MOST_ERRORS * math.hypot(error, own_error) + 5e-5


def name_of(case):
    return " ".join([case["game"], *case["strategies"], *case["rules"][:2]])


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_independent_figures(case):
    table = case["game"], " ".join(case["strategies"]), " ".join(case["rules"])
    outcomes = match_of(*table, seed=11, fixed_seats=True).play(range(GAMES))
    finished = outcomes.column("finished") == 1
    assert agrees(outcomes.column("turns"), *case["mean_turns"])
    assert agrees(~finished, *case["unfinished_rate"])
    for seat in range(len(case["strategies"])):
        assert agrees(outcomes.wins(seat) / SHARE, *case["win_rate"][seat])
        assert agrees(outcomes.column("score", seat)[finished], *case["mean_score"][seat])
    for seat, figure in enumerate(case["last_rate"]):
        assert agrees(outcomes.lasts(seat) / SHARE, *figure)


@pytest.mark.parametrize(
    ("game", "strategies", "rules", "games", "rate", "rounding"),
    [
        ("vandtia", "lowest random", "", 50_000, 0.008, 0.0005),
        ("vandtia", "random random", "", 20_000, 0.64, 0.005),
        ("vandtia", "lowest random lowest random", "shithead", 20_000, 0.27, 0.005),
        ("vandatta", "greedy greedy greedy greedy", "ace_draws=4", 2000, 1.0, 0.005),
    ],
)
def test_the_unfinished_rates_that_the_rules_state(game, strategies, rules, games, rate, rounding):
    outcomes = match_of(game, strategies, rules, fixed_seats=True).play(range(games))
    found, error = mean_and_error(outcomes.column("finished") == 0)
    assert abs(found - rate) <= rounding + MOST_ERRORS * error


def open_spiel_game(game, rng):
    """Lay a random card that fits, else draw, else pass.

    Returns the turns, the cards left and whether the first player won.
    """
    draw, pass_turn, state = 52, 53, game.new_initial_state()
    starter, turns = None, 0
    while not state.is_terminal():
        actions = state.legal_actions()
        if state.is_chance_node():
            state.apply_action(rng.choice(actions))
            continue
        starter = state.current_player() if starter is None else starter
        cards = [action for action in actions if action < draw]
        action = rng.choice(cards or ([draw] if draw in actions else actions))
        turns += action < draw or action == pass_turn
        state.apply_action(action)
    sizes = re.search(r"players have: (.*) cards", state.observation_string(starter))[1].split(",")
    return turns, sum(map(int, sizes)), int(sizes[0]) == 0


@pytest.mark.parametrize("players", [3, 4, 5])
def test_crazy_eights_is_open_spiels_game(players):
    """Its points are not compared, since it scores pip cards by index instead of rank."""
    pyspiel = pytest.importorskip("pyspiel")
    settings = {"players": players, "max_draw_cards": 3, "reshuffle": True, "max_turns": 5000}
    game, rng = pyspiel.load_game("crazy_eights", settings), random.Random(players)
    theirs = np.array([open_spiel_game(game, rng) for _ in range(10_000)]).T
    rules = "crazy-eights points=other:1"
    match = match_of("vandatta", "random", rules, players=players, fixed_seats=True)
    outcomes = match.play(range(GAMES))
    cards_left = [outcomes.column("score", seat) for seat in range(players)]
    ours = outcomes.column("turns"), sum(cards_left), cards_left[0] == 0
    for own, other in zip(ours, theirs, strict=True):
        assert agrees(own, *mean_and_error(other))
