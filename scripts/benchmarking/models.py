"""What authors of models get: the batched environment against others, and a trivial `decide`.

Every loop is driven from Python, gets an observation at each step, and takes the first legal
action. Time is the process's CPU time, on one thread.
"""

import importlib.util
import random
import time
from collections.abc import Callable, Iterator
from typing import Any

import vandsim
from benchmarking import first_legal
from benchmarking.contest import SEED, compared
from benchmarking.open_spiel import SETTINGS
from benchmarking.sampling import Contestant, Scale, Speed, interleaved, rate
from benchmarking.table import CannotMeasureError, Row, at_least

NUM_ENVS = 1024
WARM_UP_STEPS = 50
"""So that the games are at all stages."""


def timed(step: Callable[[], int]) -> Contestant:
    """`step` takes some steps and says how many. The contestant's "games" are steps."""

    def contestant(steps: int) -> Speed:
        began, taken = time.process_time(), 0
        while taken < steps or time.process_time() == began:
            taken += step()
        speed = taken / (time.process_time() - began)
        return Speed(speed, decisions=speed)

    return contestant


def batched(game: str, rules: str) -> Contestant:
    """Only the learner's steps count, though each includes the opponent's answer."""
    envs = vandsim.vector_env(game, num_envs=NUM_ENVS, rules=rules)
    envs.reset(seed=SEED)

    def step() -> int:
        envs.step(envs.action_masks().argmax(axis=1))
        return NUM_ENVS

    for _ in range(WARM_UP_STEPS):
        step()
    return timed(step)


def rlcard_uno() -> Contestant:
    uno = importlib.import_module("rlcard").make("uno", {"seed": SEED})

    def play() -> int:
        (state, _), steps = uno.reset(), 0
        while not uno.is_over():
            (state, _), steps = uno.step(next(iter(state["legal_actions"]))), steps + 1
        return steps

    return timed(play)


def open_spiel_eights() -> Contestant:
    """Through its own environment for learning, which also deals. Every player's steps count."""
    environments: Any = importlib.import_module("open_spiel.python.rl_environment")
    eights = environments.Environment("crazy_eights", **SETTINGS | {"players": 2})
    eights.seed(SEED)

    def play() -> int:
        seen, steps = eights.reset(), 0
        while not seen.last():
            legal = seen.observations["legal_actions"][seen.current_player()]
            seen, steps = eights.step(legal[:1]), steps + 1
        return steps

    return timed(play)


def open_spiel_bare() -> Contestant:
    """Without that environment: only the mover's observation is made, and no mask."""
    game = importlib.import_module("pyspiel").load_game("crazy_eights", SETTINGS | {"players": 2})
    chance = random.Random(SEED)

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chance.choice(state.legal_actions()))
            else:
                state.observation_tensor()
                state.apply_action(state.legal_actions()[0])
                steps += 1
        return steps

    return timed(play)


def environment(scale: Scale) -> Iterator[Row]:
    for library in ("gymnasium", "rlcard", "pyspiel"):
        if not importlib.util.find_spec(library):
            raise CannotMeasureError(f"{library} is not installed")
    rivals = {
        "RLCard's UNO": (rlcard_uno(), 100),
        "OpenSpiel's `rl_environment`": (open_spiel_eights(), 10),
        "a bare OpenSpiel loop": (open_spiel_bare(), 10),
    }
    ours = {
        "Vändtia": batched("vandtia", "standard"),
        "`crazy-eights`": batched("vandatta", "crazy-eights"),
    }
    speeds = interleaved(scale, *ours.values(), *(rival for rival, _ in rivals.values()))
    for name, own in zip(ours, speeds, strict=False):
        for (rival, (_, least)), theirs in zip(rivals.items(), speeds[len(ours) :], strict=True):
            yield compared(
                f"`vector_env`, {name}: against {rival}", own, theirs, least, unit="decisions"
            )


def decide(scale: Scale) -> Iterator[Row]:
    def against(opponent: str) -> Contestant:
        def contestant(games: int) -> Speed:
            began, line_up = time.process_time(), [first_legal.__file__, opponent]
            vandsim.simulate("vandtia", line_up, games=games, seed=SEED, threads=1)
            return Speed(games / (time.process_time() - began))

        return contestant

    seats = {"against `lowest`": "lowest", "in both seats": first_legal.__file__}
    for name, speeds in zip(
        seats, interleaved(scale, *map(against, seats.values()), longer=3), strict=True
    ):
        target = at_least(speed := rate(speeds), 20_000, " games/s")
        yield Row(f"Vändtia, 2 players: a trivial `decide` {name}", f"{speed:,.0f} games/s", target)
