"""Running the network on the choices of one decision.

The work is done in records of one size: one for the position, then one for each move. Training
keeps the records of whole games, since they hold all that it needs to learn from them. There, the
records of a decision with several moves are followed by as many for the glance.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from vandsim.sim.compiler.primitives import Address, moved, read_word, shift_down
from vandsim.sim.compiler.structs import Layout, Struct, struct_at
from vandsim.sim.compiler.vectors import apply_dense, read_short, sum_rows
from vandsim.sim.learning.inputs import MOST_LISTED, Description, Inputs
from vandsim.sim.learning.network import (
    FIRST,
    ODDS,
    ODDS_WORTH,
    ONE,
    OUTPUTS,
    PREFERENCE,
    SECOND,
    Part,
)


class Record(Struct):
    """The words that begin a record. `RECORD_TYPE` has the rest."""

    listed: int
    """How many inputs are on."""
    move: int
    choices: int
    """In a position's record: how many records follow it. Otherwise 0."""
    network: Address
    is_plain: int
    """Whether the player is one who never makes the game's `idle_move` by choice."""
    chosen: int
    game: int
    player: int
    head: int
    """Which aim's outputs made the choice."""


RECORD = Layout(Record, seats=0)
HEAD_TYPE = np.dtype(
    [*((name, np.int64) for name in RECORD.fields), ("outputs", np.int16, OUTPUTS)]
)
RECORD_TYPE = np.dtype(
    [
        *HEAD_TYPE.descr,
        ("first", np.int16, FIRST),
        ("second", np.int16, SECOND),
        ("inputs", np.int16, MOST_LISTED),
    ]
)
RECORD_BYTES = RECORD_TYPE.itemsize
_FIELDS: Any = RECORD_TYPE.fields
OUTPUTS_AT, FIRST_AT, SECOND_RESULTS_AT, INPUTS_AT = (
    _FIELDS[name][1] for name in ("outputs", "first", "second", "inputs")
)

GUMBEL = np.array([round(-ONE * math.log(-math.log((k + 0.5) / 1024))) for k in range(1024)])
"""Adding one of these to each score, and taking the best, draws a move by softmax."""
WHOLE = 4096
CHANCES = np.array([round(WHOLE / (1 + math.exp(8 - k / 32))) for k in range(513)])
"""Chances out of `WHOLE`, for log-odds from -8 to 8."""


def begin_decision(position: Address, network: Address, count: int, is_plain: bool) -> None:
    fields = struct_at(RECORD, position, 0)
    fields.network, fields.choices, fields.is_plain = network, count, is_plain


def evaluator(part: Part, description: Description) -> Callable[[Any, Address, Address], None]:
    """A function that has one part of a network fill in the records for some moves.

    It takes a view, the record on which `begin_decision` was called, and the list of the moves.
    """
    first_layer, second_layer, output_layer = part.layers
    zeros_at, (rows_at, second_at, output_at) = part.start, part.places
    (describe_position, describe_move), plain_input = description, part.inputs - 1

    def add_up(network: Address, record: Address, start: Address, inputs: Inputs) -> None:
        listed = shift_down(inputs.end - record - INPUTS_AT, 1)
        struct_at(RECORD, record, 0).listed = listed
        total, rows = moved(record, FIRST_AT), moved(network, rows_at)
        sum_rows(first_layer, total, start, rows, moved(record, INPUTS_AT), listed)

    def evaluate(view: Any, position: Address, moves: Address) -> None:
        decision = struct_at(RECORD, position, 0)
        network, count = decision.network, decision.choices
        inputs = Inputs(moved(position, INPUTS_AT), 0).at(plain_input, decision.is_plain != 0)
        shared = describe_position(view, inputs)
        add_up(network, position, moved(network, zeros_at), shared)
        for index in range(count):
            record, move = choice_record(position, index), read_word(moves, index)
            fields = struct_at(RECORD, record, 0)
            fields.move, fields.choices = move, 0
            inputs = describe_move(view, move, Inputs(moved(record, INPUTS_AT), shared.used))
            add_up(network, record, moved(position, FIRST_AT), inputs)
            first, second = moved(record, FIRST_AT), moved(record, SECOND_RESULTS_AT)
            apply_dense(second_layer, second, first, moved(network, second_at))
            apply_dense(output_layer, moved(record, OUTPUTS_AT), second, moved(network, output_at))

    return evaluate


def choice_record(position: Address, index: int) -> Address:
    return moved(position, RECORD_BYTES * (index + 1))


def score_of(record: Address, head: int) -> int:
    odds = read_short(moved(record, OUTPUTS_AT), head + ODDS)
    return preference_of(record, head) + ODDS_WORTH * odds


def preference_of(record: Address, head: int) -> int:
    return read_short(moved(record, OUTPUTS_AT), head + PREFERENCE)


def chance_of(record: Address, head: int) -> int:
    """The chance of reaching an aim after a move, out of `WHOLE`."""
    odds = read_short(moved(record, OUTPUTS_AT), head + ODDS)
    return int(CHANCES[max(min((odds + 8 * ONE + 8) // 16, 512), 0)])
