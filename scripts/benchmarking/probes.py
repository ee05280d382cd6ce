"""What is timed inside a warm process. Both sides run this file, so it uses only public names.

It reads a function's name and arguments from each line of its input, and prints the answer.
A speed is so many games, turns, decisions or steps a second.
"""

import functools
import importlib
import json
import random
import sys
import time
from typing import Any

import vandsim

SEED = 1
NUM_ENVS, WARM_UP_STEPS = 1024, 100
RANKS = [*map(str, range(2, 11)), *"JQKA"]
Speed = dict[str, float]


def machine() -> dict[str, str]:
    from llvmlite import binding

    features = binding.get_host_cpu_features().flatten()
    numba = importlib.import_module("numba").__version__
    return {"cpu": binding.get_host_cpu_name(), "features": features, "numba": numba}


def simulate(size: int, game: str, strategies: list[str], **options: Any) -> Speed:
    """On one thread, unless the options say otherwise."""
    options = {"games": size, "seed": SEED, "threads": 1} | options
    found = vandsim.simulate(game, strategies, **options).to_json()
    speed, turns = found["timing"]["games_per_second"], found["mean_turns"]
    draws = found["events"].get("draws", {"value": 0})["value"]
    return {"games": speed, "turns": speed * turns, "decisions": speed * (turns + draws)}


def on_two_workers(size: int, game: str, strategies: list[str]) -> Speed:
    return simulate(size, game, strategies, threads=None, scheduler=_cluster().scheduler_address)


@functools.cache
def _cluster() -> Any:
    return importlib.import_module("distributed").LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


def vector_env(size: int, game: str) -> Speed:
    """The learner takes the first legal action. Only its own steps count."""
    envs, steps = _environment(game), -(-size // NUM_ENVS)
    began = time.perf_counter()
    for _ in range(steps):
        envs.step(envs.action_masks().argmax(axis=1))
    return {"steps": steps * NUM_ENVS / (time.perf_counter() - began)}


@functools.cache
def _environment(game: str) -> Any:
    """One whose games are at all stages."""
    envs = vandsim.vector_env(game, num_envs=NUM_ENVS)
    envs.reset(seed=SEED)
    for _ in range(WARM_UP_STEPS):
        envs.step(envs.action_masks().argmax(axis=1))
    return envs


def open_spiel(size: int, players: int) -> Speed:
    """Crazy Eights between random bots, all in C++. The clock stands still for the counting."""
    spiel = importlib.import_module("pyspiel")
    settings = {"players": players, "max_draw_cards": 3, "reshuffle": True, "max_turns": 5000}
    game, seconds, made = spiel.load_game("crazy_eights", settings), 0.0, 0
    bots = [spiel.make_uniform_random_bot(player, player + 1) for player in range(players)]
    for seed in range(size):
        state, began = game.new_initial_state(), time.perf_counter()
        spiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - began
        made += sum(action.player >= 0 for action in state.full_history())
    return {"games": size / seconds, "decisions": made / seconds}


def endgames_solved(positions: int, cards: int) -> int:
    """Of so many random ones, how many `advise` answers exactly."""
    rng = random.Random(SEED + cards)
    asked = (_random_endgame(rng, cards) for _ in range(positions))
    answers = (vandsim.advise("vandtia", games=2, seed=SEED, **each) for each in asked)
    return sum(answer.to_json()["exact"] for answer in answers)


def _random_endgame(rng: random.Random, cards: int) -> dict[str, Any]:
    """Each player has up to three hidden cards, and with three, up to three face up. The other
    cards in play are in the two hands, and every burnt card is named."""
    pack = rng.sample(RANKS * 4, 4 * len(RANKS))
    gone, left, table_cards = pack[cards:], pack[:cards], []
    hands = [[left.pop()], [left.pop()]]
    for _ in hands:
        hidden = rng.randint(0, min(3, len(left)))
        face_up = rng.randint(0, min(3, len(left) - 3)) if hidden == 3 else 0
        table_cards.append(f"{' '.join(left[:face_up]) or 'none'} / {hidden}")
        left = left[face_up + hidden :]
    share = rng.random()
    for card in left:
        hands[rng.random() < share].append(card)
    you, other = (" ".join(hand) for hand in hands)
    position = {"you": f"{you} / {table_cards[0]}", "opponent": f"{other} +0 / {table_cards[1]}"}
    return position | {"stock": 0, "gone": " ".join(gone)}


if __name__ == "__main__":
    for line in sys.stdin:
        name, arguments = json.loads(line)
        try:
            answer = {"value": globals()[name](**arguments)}
        except ImportError as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), flush=True)
