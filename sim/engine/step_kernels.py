"""The kernels with which `Tables` steps its games.

Between steps a game lies in a row of an array. A step is an ordinary job for the engine's loop:
its dealer loads the rows into lanes, and its `pause` kernel stores them again.
"""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    KernelAddress,
    call_kernel,
    moved,
    read_word,
    write_word,
)
from vandsim.sim.compiler.structs import Layout, Struct, copy_struct, struct_at
from vandsim.sim.engine.job import DEALT, DONE, ILLEGAL, JOB, POSITION, Job
from vandsim.sim.engine.lane import DECISIONS_END, EMPTY, IDLE, NO_MOVE, OVER, PLAY, READY
from vandsim.sim.engine.lane import player_to_move as mover
from vandsim.sim.engine.loop import seat_players
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.play_outs import any_decision
from vandsim.sim.engine.seating import is_among, rotated
from vandsim.sim.engine.streams import deal_key

ASK = -2
"""In place of a move: let the player's own strategy decide this once."""


class Step(Struct):
    """What one call works on. It lies at `Job.pause_data`."""

    rows: Address
    count: int
    which: Address
    """The numbers of `count` rows."""
    words: Address
    """For each of them: the move to make, or the number of the game to deal."""
    is_deal: int
    games_per_deal: int
    outside: int
    """The set of the players before whose decisions a game stops."""
    outcomes: Address
    trusts_moves: int
    dealer: KernelAddress
    """Is used as a `Job.dealer` in place of a fresh deal, unless it is 0."""


STEP = Layout(Step, seats=0)


def row_layout(layouts: Layouts) -> Layout[Any]:
    """How a table lies in `Tables.rows`. Row n begins `n * layout.size` bytes from the first."""
    return Layout(layouts.tables.struct, layouts.tables.seats)


def place_of(job: Job, game: Any) -> int:
    """The place in `Step.which` of a game that is in a lane."""
    place: int = job.deal - job.started + game.number
    return place


def _row_finder(layouts: Layouts) -> Callable[[Step, int], Any]:
    layout = row_layout(layouts)
    row_bytes = layout.size

    def row_at(step: Step, place: int) -> Any:
        return struct_at(layout, moved(step.rows, read_word(step.which, place) * row_bytes), 0)

    return row_at


def stepping_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Checks every move, and then gives the engine as many tables at a time as it has lanes.

    After an illegal move, `job.deal` is its place.
    """
    row_at, is_legal = _row_finder(layouts), any_decision(mechanics.decisions)
    rules_layout, outcome_bytes = layouts.rules, layouts.outcome.size

    def run(address: Address, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        step, rules = struct_at(STEP, job.pause_data, 0), struct_at(rules_layout, job.rules, 0)
        job.asked = 0
        for place in range(0 if step.is_deal or step.trusts_moves else step.count):
            game, move = row_at(step, place), read_word(step.words, place)
            is_waiting = PLAY <= game.phase < DECISIONS_END
            if not (is_waiting and (move == ASK or is_legal(game, rules, move))):
                job.deal = place
                return ILLEGAL
        job.deal, status = 0, DONE
        while job.deal < step.count and status == DONE:
            job.games = min(step.count - job.deal, job.width)
            job.outcomes = moved(step.outcomes, job.deal * outcome_bytes)
            status = call_kernel(job.engine, address, 0, 0)
        return status

    return run


def load_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `dealer`: a stored table with its move as `first_move`, or a numbered game."""
    row_at, tables, rules_layout = _row_finder(layouts), layouts.tables, layouts.rules
    deal = mechanics.deal

    def load(address: Address, _: int, place: int) -> int:
        job = struct_at(JOB, address, 0)
        step, dealt = struct_at(STEP, job.pause_data, 0), struct_at(tables, job.batch, DEALT)
        word = read_word(step.words, place)
        if not step.is_deal:
            copy_struct(dealt, row_at(step, place))
            dealt.first_move = word
            return DONE
        number, rotations = divmod(word, step.games_per_deal)
        copy_struct(dealt, struct_at(tables, job.batch, POSITION))  # blank, but for a dealer's
        if step.dealer:
            return call_kernel(step.dealer, address, deal_key(job.seed, number), number)
        seat_players(job, dealt, deal_key(job.seed, number))
        deal(dealt, struct_at(rules_layout, job.rules, 0))
        for _rotation in range(rotations):
            dealt.players = rotated(dealt.players, dealt.seats)
        return DONE

    return load


def pause_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `pause`: makes an outside player's move, or stores the table if there is none."""
    row_at, tables = _row_finder(layouts), layouts.tables

    def pause(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        step, game = struct_at(STEP, job.pause_data, 0), struct_at(tables, job.batch, lane)
        if game.phase != OVER and not is_among(step.outside, mover(game)):
            return 0
        move, game.first_move = game.first_move, NO_MOVE
        if move == ASK:
            return 0
        if move != NO_MOVE:
            game.move, game.phase = move, READY if game.phase == PLAY else game.phase
            return 1
        copy_struct(row_at(step, place_of(job, game)), game)
        if game.phase != OVER:
            game.phase = IDLE if game.phase == PLAY else EMPTY
            job.in_play -= 1
        return 1

    return pause


def note_move_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `observer`: the first that it sees of a game is the answer to its `ASK`."""
    tables = layouts.tables

    def note_move(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        step, game = struct_at(STEP, job.pause_data, 0), struct_at(tables, job.batch, lane)
        if read_word(step.words, place_of(job, game)) == ASK:
            write_word(step.words, place_of(job, game), game.move)
        return DONE

    return note_move
