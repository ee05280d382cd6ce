"""What some logged games teach: TD(λ) for the chance of each aim, and a policy gradient."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.kernels import Kernel, load_kernel
from vandsim.sim.compiler.primitives import (
    Address,
    address_of_array,
    moved,
    read_word,
    write_word,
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
    GLANCE,
    HEADS,
    ODDS,
    ODDS_WORTH,
    ONE,
    OUTPUTS,
    PREFERENCE,
    SECOND,
    Floats,
    Part,
    large_part,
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
FAINT = 0.04
"""A move that was less likely than this, and was not chosen, is left out to save time."""
GLANCE_SHARE = 4
"""The glance learns from one decision in so many, which is plenty for so small a part."""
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
    positions = np.flatnonzero(heads["choices"])
    decisions = heads.take(positions)
    counts = decisions["choices"]
    firsts, decision = np.cumsum(counts) - counts, np.repeat(np.arange(len(positions)), counts)
    moves = (positions + 1 - firsts)[decision] + np.arange(len(decision))
    chosen = firsts + decisions["chosen"]

    outputs = heads.take(moves)["outputs"][:, : 2 * len(HEADS)].astype(np.float32) / ONE
    chances = 1 / (1 + np.exp(-np.clip(outputs[:, ODDS::2], -20, 20)))
    each_move, aims = np.arange(len(moves)), decisions["head"] // 2
    scores = (outputs[:, PREFERENCE::2] + ODDS_WORTH * outputs[:, ODDS::2])[
        each_move, aims[decision]
    ]
    policy = np.exp(scores - np.maximum.reduceat(scores, firsts)[decision])
    policy /= np.add.reduceat(policy, firsts)[decision]
    liked = policy.copy()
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
    slopes = np.zeros_like(weights)
    lesson = Lesson(moves[taught], positions[decision[taught]], errors[taught])
    _backward(large_part(len(named(weights)["rows"])), records, lesson, weights, slopes)
    is_glanced = (counts > 1) & (np.arange(len(counts)) % GLANCE_SHARE == 0) & (shares > 0)
    if (glanced := np.flatnonzero(is_glanced[decision])).size:
        shift, owner = counts[decision[glanced]] + 1, positions[decision[glanced]]
        lesson = _imitation(heads, moves[glanced] + shift, owner + shift, owner, liked[glanced])
        _backward(GLANCE, records, lesson, weights, slopes)
    return slopes


class Lesson(NamedTuple):
    """Some moves to learn from, with those of one position together."""

    moves: Indices
    positions: Indices
    """Each move's place among the records, and its position's."""
    errors: Floats
    """For each move, the errors of the outputs."""


def _imitation(
    heads: NDArray[Any], moves: Indices, positions: Indices, decisions: Indices, liked: Floats
) -> Lesson:
    """Teaches the glance to give each move the chance with which the large part `liked` it."""
    is_first = np.diff(positions, prepend=-1) > 0
    firsts, decision = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    output = heads["head"][decisions] + PREFERENCE
    preferences = heads["outputs"][moves, output].astype(np.float32) / ONE
    guessed = np.exp(preferences - np.maximum.reduceat(preferences, firsts)[decision])
    guessed /= np.add.reduceat(guessed, firsts)[decision]
    errors = np.zeros((len(moves), OUTPUTS), np.float32)
    errors[np.arange(len(moves)), output] = liked - guessed - RESTRAINT * preferences
    return Lesson(moves, positions, errors)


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
    errors: Address
    """As in a `Lesson`."""
    weights: Address
    slopes: Address
    """The floats of one part, as `named` reads them. The slopes are added to."""
    scratch: Address


BACKWARD = Layout(Backward, seats=0)


def _backward(
    part: Part, records: NDArray[Any], lesson: Lesson, weights: Floats, slopes: Floats
) -> None:
    """Fill in one part's `slopes`."""
    own_weights, own_slopes = (named(each)[f"{part.prefix}rows"] for each in (weights, slopes))
    scratch = np.zeros(2 * FIRST + SECOND + 1, np.float32)
    arrays = (records, *lesson, own_weights, own_slopes, scratch)
    work = BACKWARD.new(**dict(zip(BACKWARD.fields, map(address_of_array, arrays), strict=True)))
    backward_kernel(part)(address_of(work), len(lesson.moves))
    for layer in ("second", "output"):
        named(slopes)[part.prefix + layer] /= ONE


@functools.cache
def backward_kernel(part: Part) -> Kernel:
    """Back-propagates the errors of some moves through one part of a network."""
    first_layer, second_layer, output_layer = part.layers
    rows, second_weights, biases, *_ = (4 * math.prod(shape) for shape in part.shapes.values())
    second_at, output_at, one_row = rows, rows + second_weights + biases, Dense(1, part.first)

    def reverse(
        work: Backward, layer: Dense, at: int, earlier: Address, errors: Address, source: Address
    ) -> None:
        reverse_dense(
            layer, earlier, errors, source, moved(work.weights, at), moved(work.slopes, at)
        )

    def add_to_inputs(work: Backward, record: Address, errors: Address) -> None:
        listed = struct_at(RECORD, record, 0).listed
        add_to_rows(first_layer, work.slopes, errors, moved(record, INPUTS_AT), listed)

    def backward(address: Address, count: int, _: int) -> int:
        work = struct_at(BACKWARD, address, 0)
        first, shared = work.scratch, moved(work.scratch, 4 * FIRST)
        second = moved(shared, 4 * FIRST)
        row_zero = moved(second, 4 * SECOND)
        for index in range(count):
            move = moved(work.records, RECORD_BYTES * read_word(work.moves, index))
            errors = moved(work.errors, 4 * OUTPUTS * index)
            reverse(work, output_layer, output_at, second, errors, moved(move, SECOND_RESULTS_AT))
            reverse(work, second_layer, second_at, first, second, moved(move, FIRST_AT))
            add_to_inputs(work, move, first)
            add_to_rows(one_row, shared, first, row_zero, 1)
            position = read_word(work.positions, index)
            if index + 1 == count or read_word(work.positions, index + 1) != position:
                add_to_inputs(work, moved(work.records, RECORD_BYTES * position), shared)
                for word in range(FIRST // 2):
                    write_word(shared, word, 0)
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
