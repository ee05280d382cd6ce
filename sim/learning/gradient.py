"""What some logged games teach: TD(λ) for the chance of each aim, and a policy gradient."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Kernel, load_kernel
from vandsim.sim.compiler.primitives import (
    Address,
    address_of_array,
    moved,
    read_word,
)
from vandsim.sim.compiler.structs import Layout, Struct, address_of, struct_at
from vandsim.sim.compiler.vectors import Dense, add_to_rows, reverse_dense
from vandsim.sim.learning.evaluating import (
    FIRST_AT,
    HEAD_TYPE,
    INPUTS_AT,
    RECORD,
    RECORD_BYTES,
    SECOND_RESULTS_AT,
)
from vandsim.sim.learning.network import (
    FIRST,
    HEADS,
    ODDS,
    ODDS_WORTH,
    ONE,
    OUTPUT_LAYER,
    OUTPUTS,
    PREFERENCE,
    SECOND,
    SECOND_LAYER,
    Floats,
    named,
)

Indices = NDArray[np.intp]
TRACE = 0.7
"""λ: how far a move is judged by later estimates, rather than by the next one."""
DISCOUNT = 0.999
"""For each move, so that a quick win is worth more than a slow one."""
POLICY_WEIGHT = 2.0
ENTROPY = 0.004
"""A reward for spreading the choice, which keeps other moves being tried."""
RESTRAINT = 1e-4
"""Pulls the outputs towards 0, so that they stay within 16 bits."""
FAINT = 0.02
"""A move that was less likely than this, and was not chosen, is left out to save time."""
USUAL_DECISIONS = 50
"""Longer games count for less each move, or one of them could swamp the rest."""


def gradient(records: NDArray[Any], results: Floats, weights: Floats) -> Floats:
    """The direction in which to move the weights.

    Args:
        records: The log of a job.
        results: For each game, player and aim, from 0 to 1; negative to leave the game out.
        weights: Those that played, as floats.
    """
    heads = (
        records.view(np.uint8).reshape(-1, RECORD_BYTES)[:, :FIRST_AT].copy().view(HEAD_TYPE)[:, 0]
    )
    positions, moves = np.flatnonzero(heads["choices"]), np.flatnonzero(heads["choices"] == 0)
    decisions = heads.take(positions)
    counts = decisions["choices"]
    firsts = positions - np.arange(len(positions))
    decision = np.repeat(np.arange(len(positions)), counts)
    chosen = firsts + decisions["chosen"]

    outputs = heads.take(moves)["outputs"][:, : 2 * len(HEADS)].astype(np.float32) / ONE
    chances = 1 / (1 + np.exp(-np.clip(outputs[:, ODDS::2], -20, 20)))
    each_move, aims = np.arange(len(moves)), decisions["head"] // 2
    scores = (outputs[:, PREFERENCE::2] + ODDS_WORTH * outputs[:, ODDS::2])[
        each_move, aims[decision]
    ]
    policy = np.exp(scores - np.maximum.reduceat(scores, firsts)[decision])
    policy /= np.add.reduceat(policy, firsts)[decision]
    expected = np.add.reduceat(policy[:, None] * chances, firsts)

    episodes = decisions["game"] * results.shape[1] + decisions["player"]
    results = results.reshape(-1, len(HEADS))
    targets = _returns(episodes, expected, chances[chosen], results)
    advantages = (targets - expected)[np.arange(len(positions)), aims]
    shares = np.minimum(1, USUAL_DECISIONS / np.bincount(episodes).clip(1))[episodes]
    shares = shares.astype(np.float32) * (results[episodes, 0] >= 0)

    is_taught = policy > FAINT
    is_taught[chosen] = True
    # A decision's pulls must add up to 0, or all the preferences would drift until they overflow.
    policy *= is_taught
    policy /= np.add.reduceat(policy, firsts)[decision]
    pull = -policy
    pull[chosen] += 1
    logs = np.log(policy + 1e-9)
    spread = policy * (np.add.reduceat(policy * logs, firsts)[decision] - logs)
    errors = np.zeros((len(moves), OUTPUTS), np.float32)
    errors[chosen, ODDS : outputs.shape[1] : 2] = targets - chances[chosen]
    preferences = decisions["head"][decision] + PREFERENCE
    errors[each_move, preferences] = POLICY_WEIGHT * advantages[decision] * pull + ENTROPY * spread
    errors[:, : outputs.shape[1]] -= RESTRAINT * outputs
    errors *= shares[decision, None]
    taught = np.flatnonzero(is_taught)
    return _backward(records, moves[taught], positions[decision[taught]], errors[taught], weights)


def _returns(episodes: Indices, expected: Floats, taken: Floats, results: Floats) -> Floats:
    """What each decision's move turned out to be worth, with a column for each aim.

    `episodes` say whose game each is from, and are the rows of `results`.
    """
    order = np.argsort(episodes, kind="stable")
    episodes, expected, taken = episodes[order], expected[order], taken[order]
    goes_on = np.append(episodes[1:] == episodes[:-1], False)[:, None]
    following = DISCOUNT * np.roll(expected - TRACE * taken, -1, axis=0)
    returns = np.where(goes_on, following, results[episodes])
    carried = goes_on * np.float32(DISCOUNT * TRACE)
    for reach in (1, 2, 4, 8, 16, 32):  # each pass doubles the number of moves looked ahead
        returns[:-reach] += carried[:-reach] * returns[reach:]
        carried[:-reach] *= carried[reach:].copy()
    in_order = np.empty_like(returns)
    in_order[order] = returns
    return in_order


class Backward(Struct):
    """The work of `backward_kernel`."""

    records: Address
    moves: Address
    positions: Address
    """Each move's place among the records, and its position's."""
    errors: Address
    """For each move, the errors of the network's outputs."""
    weights: Address
    slopes: Address
    """Floats, as `named` reads them. The slopes are added to."""
    scratch: Address


BACKWARD = Layout(Backward, seats=0)


def _backward(
    records: NDArray[Any], moves: Indices, positions: Indices, errors: Floats, weights: Floats
) -> Floats:
    slopes = np.zeros_like(weights)
    arrays = (
        records,
        moves,
        positions,
        errors,
        weights,
        slopes,
        np.empty(FIRST + SECOND, np.float32),
    )
    work = BACKWARD.new(**dict(zip(BACKWARD.fields, map(address_of_array, arrays), strict=True)))
    parts = named(slopes)
    backward_kernel(len(parts["rows"]))(address_of(work), len(moves))
    parts["second"] /= ONE
    parts["output"] /= ONE
    return slopes


@functools.cache
def backward_kernel(inputs: int) -> Kernel:
    """Back-propagates the errors of some moves, for a network with so many inputs."""
    first_layer, second_at = Dense(inputs, FIRST), 4 * inputs * FIRST
    output_at = second_at + 4 * SECOND * (FIRST + 1)

    def reverse(
        work: Backward, layer: Dense, at: int, earlier: Address, errors: Address, source: Address
    ) -> None:
        reverse_dense(
            layer, earlier, errors, source, moved(work.weights, at), moved(work.slopes, at)
        )

    def backward(address: Address, count: int, _: int) -> int:
        work = struct_at(BACKWARD, address, 0)
        first, second = work.scratch, moved(work.scratch, 4 * FIRST)
        for index in range(count):
            move = moved(work.records, RECORD_BYTES * read_word(work.moves, index))
            position = moved(work.records, RECORD_BYTES * read_word(work.positions, index))
            errors = moved(work.errors, 4 * OUTPUTS * index)
            reverse(work, OUTPUT_LAYER, output_at, second, errors, moved(move, SECOND_RESULTS_AT))
            reverse(work, SECOND_LAYER, second_at, first, second, moved(move, FIRST_AT))
            for record in (move, position):
                listed = struct_at(RECORD, record, 0).listed
                add_to_rows(first_layer, work.slopes, first, moved(record, INPUTS_AT), listed)
        return 0

    return load_kernel(backward)


class Adam:
    """The optimiser of that name, which gives each weight a step of its own size."""

    MOMENTUM, MEMORY, NOISE_FLOOR = 0.9, 0.995, 0.01

    def __init__(self, weights: Floats) -> None:
        self.weights, self.steps = weights, 0
        self.means, self.squares = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, slopes: Floats, rate: float) -> None:
        self.steps += 1
        rate *= (1 - self.MEMORY**self.steps) ** 0.5 / (1 - self.MOMENTUM**self.steps)
        slopes = slopes + 1e-12  # the tiny floats that unused weights would reach are very slow
        self.means += (1 - self.MOMENTUM) * (slopes - self.means)
        self.squares += (1 - self.MEMORY) * (slopes * slopes - self.squares)
        self.weights += rate * self.means / (np.sqrt(self.squares) + self.NOISE_FLOOR)
