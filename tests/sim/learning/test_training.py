"""Training learns, repeats and resumes; and the luck that a network sees biases nothing."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.sim.engine.matches import match_of, plain_python, rules_of
from tests.sim.engine.signatures import results
from vandsim.api.lineup import loader_for
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import find_game, game_names
from vandsim.sim.games.vandtia.known_cards import known_dealer
from vandsim.sim.games.vandtia.swaps import set_of
from vandsim.sim.learning import gradient
from vandsim.sim.learning.network import Network
from vandsim.sim.options.aims import WIN
from vandsim.sim.studies.race import successes
from vandsim.sim.studies.train.trainer import ITSELF, Trainer, TrainingTable, untrained

GAME = find_game("vandtia")
LOADER, RULES = loader_for(GAME), rules_of("vandtia", "", 2)
BEGINNER = untrained("vandtia", GAME.mechanics.features.size, seed=1)


def seated(network):
    return LOADER.from_network("learner", network)


def trainer():
    tables = [TrainingTable(RULES, [opponent]) for opponent in (LOADER.load("lowest"), ITSELF)]
    return Trainer(BEGINNER, LOADER, tables, seed=7, rate=0.004, ramp_steps=40)


def trained(trainer, steps, of, threads=1):
    with ThreadPoolExecutor(threads) as pool:
        while trainer.steps < steps:
            trainer.step(
                trainer.steps / of, lambda jobs: [*pool.map(lambda job: job(Control()), jobs)]
            )
    return trainer.network


def test_a_beginner_learns_to_beat_lowest():
    def wins(network):
        match = Match(RULES, [seated(network), LOADER.load("lowest")], seed=99)
        return match.play(range(500)).wins(0).mean() / SHARE

    assert wins(BEGINNER) < 0.3
    assert wins(trained(trainer(), 150, of=150)) > 0.55


def test_neither_threads_nor_a_stop_change_the_result():
    unbroken, first, second = trained(trainer(), 6, of=6), trainer(), trainer()
    trained(first, 4, of=6, threads=3)
    second.restore(first.state())
    assert trained(second, 6, of=6, threads=2).digest == unbroken.digest != BEGINNER.digest


def test_returns_are_those_of_a_plain_loop():
    random = np.random.default_rng(0)
    episodes, final = random.integers(0, 3, 200), np.array([[1, 1], [0, 1], [0.5, 0]], np.float32)
    expected, taken = random.random((2, 200, 2), np.float32)
    by_loop, target = np.zeros((200, 2)), final.astype(float)
    for at in reversed(range(200)):
        by_loop[at] = worth = target[episodes[at]]
        following = expected[at] + gradient.TRACE * (worth - taken[at])
        target[episodes[at]] = gradient.DISCOUNT * following
    assert gradient._returns(episodes, expected, taken, final) == pytest.approx(by_loop, abs=1e-4)


def test_the_glance_changes_some_games_but_costs_little_strength():
    shipped = LOADER.load("master").decider("play").network
    blind = {name: w * (not name.startswith("glance")) for name, w in shipped.weights.items()}
    outcomes = Match(RULES, [seated(shipped), seated(Network("vandtia", blind))], 3).play(
        range(2000)
    )
    assert 0.46 < outcomes.wins(0).mean() / SHARE < 0.53
    assert outcomes.by_deal(outcomes.wins(0)).sum(axis=1).std() > 0


@pytest.mark.parametrize("game", game_names())
def test_master_plays_the_same_compiled_as_in_plain_python(game):
    match = match_of(game, f"master {find_game(game).reference}", fixed_seats=True)
    compiled = results(match.play(range(2)))
    with plain_python():
        assert results(match.play(range(2))) == compiled


def test_taking_off_luck_narrows_an_estimate_whose_intervals_still_cover():
    start = Start([set_of([2, 13, 14])], known_dealer, data=[set_of([2, 3, 5, 9, 13, 14]), 0])
    outcomes = match_of("vandtia", "master master").play(range(40_000), start=start)
    plain, deserved = outcomes.wins(0) / SHARE, successes(outcomes, WIN) / SHARE
    luck = plain - deserved
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert deserved.var() < 0.85 * plain.var()
    runs = deserved.reshape(200, -1)
    errors = abs(runs.mean(axis=1) - plain.mean()) / (runs.std(axis=1, ddof=1) / 200**0.5)
    assert 0.9 < (errors < 1.97).mean() < 0.99
