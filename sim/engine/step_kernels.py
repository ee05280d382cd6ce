"""The kernels that let a game wait, outside the engine's lanes, for a move to be chosen in Python.

A waiting game lies in a row of an array, whose index is the game's `number` in its job.
"""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    lowest_bit,
    moved,
    read_word,
    shift_up,
    write_word,
)
from vandsim.sim.compiler.structs import Layout, Struct, copy_struct, size_of, struct_at
from vandsim.sim.engine.job import DONE, JOB
from vandsim.sim.engine.lane import (
    DECISIONS_END,
    EMPTY,
    NO_MOVE,
    OVER,
    PLAY,
    READY,
    Lane,
    player_to_move,
)
from vandsim.sim.engine.loop import seat_players
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.play_outs import any_decision
from vandsim.sim.engine.seating import is_among, rotated
from vandsim.sim.engine.streams import deal_key

ASK = -2
"""In place of a move: let the player's own strategy decide this once."""
ASKED = -3
"""Takes the place of `ASK` once the strategy has been let through."""


class WaitingRoom(Struct):
    """It lies at `Job.waiting_room`."""

    outside: int
    """The set of the players before whose decisions a game waits."""
    rows: Address
    answers: Address
    """For each row: the move to make, `ASK`, `ASKED` or `NO_MOVE`."""
    chosen: Address
    """For each row: what the strategy last answered to `ASK`, if that was noted."""
    queue: Address
    """The indices of the rows that are to be resumed."""


WAITING_ROOM = Layout(WaitingRoom, seats=0)


def row_layout(layouts: Layouts) -> Layout[Any]:
    """How a game lies in a row. Row n begins `n * layout.size` bytes from the first."""
    return Layout(layouts.tables.struct, layouts.tables.seats)


def _row_finder(layouts: Layouts) -> Callable[[WaitingRoom, int], Any]:
    layout = row_layout(layouts)

    def row_at(room: WaitingRoom, index: int) -> Any:
        return struct_at(layout, moved(room.rows, index * size_of(layout)), 0)

    return row_at


def pause_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `pause`: makes an outside player's move, or stores the game if there is none yet."""
    row_at, tables = _row_finder(layouts), layouts.tables

    def pause(address: Address, lanes: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        room, let_through = struct_at(WAITING_ROOM, job.waiting_room, 0), 0
        while lanes:
            lane, lanes = lowest_bit(lanes), lanes & lanes - 1
            game = struct_at(tables, job.batch, lane)
            answer, is_over = read_word(room.answers, game.number), game.phase == OVER
            if answer == ASK:
                write_word(room.answers, game.number, ASKED)
                let_through |= shift_up(1, lane)
            elif answer >= 0:
                write_word(room.answers, game.number, NO_MOVE)
                game.move, game.phase = answer, READY if game.phase == PLAY else game.phase
            elif is_over or is_among(room.outside, player_to_move(game)):
                copy_struct(row_at(room, game.number), game)
                game.phase = EMPTY
                job.in_play -= not is_over
            else:
                let_through |= shift_up(1, lane)
        return let_through

    return pause


def resume_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `resume`: puts the next game of the queue into a lane."""
    row_at, tables = _row_finder(layouts), layouts.tables

    def resume(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        room = struct_at(WAITING_ROOM, job.waiting_room, 0)
        game, index = struct_at(tables, job.batch, lane), read_word(room.queue, 0)
        copy_struct(game, row_at(room, index))
        game.number, room.queue = index, moved(room.queue, 8)
        job.to_resume -= 1
        job.in_play += 1
        return DONE

    return resume


def note_move_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `observer`: the first that it sees of a game that was asked is the answer."""
    tables = layouts.tables

    def note_move(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        room = struct_at(WAITING_ROOM, job.waiting_room, 0)
        game = struct_at(tables, job.batch, lane)
        if read_word(room.answers, game.number) == ASKED:
            write_word(room.answers, game.number, NO_MOVE)
            write_word(room.chosen, game.number, game.move)
        return DONE

    return note_move


def check_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A kernel of (job, count, moves) that has a move for each of the first rows in the queue.

    It returns how many of them come before the first that cannot be made.
    """
    row_at, is_legal = _row_finder(layouts), any_decision(mechanics.decisions)
    rules_layout = layouts.rules

    def check(address: Address, count: int, moves: Address) -> int:
        job = struct_at(JOB, address, 0)
        room = struct_at(WAITING_ROOM, job.waiting_room, 0)
        rules = struct_at(rules_layout, job.rules, 0)
        for place in range(count):
            game, move = row_at(room, read_word(room.queue, place)), read_word(moves, place)
            is_waiting = PLAY <= game.phase < DECISIONS_END
            if not (is_waiting and (move == ASK or is_legal(game, rules, move))):
                return place
        return count

    return check


def deal_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A kernel of (job, count, numbers) that deals those games in the queue's rows, if blank."""
    row_at, rules_layout, deal = _row_finder(layouts), layouts.rules, mechanics.deal

    def deal_rows(address: Address, count: int, numbers: Address) -> int:
        job = struct_at(JOB, address, 0)
        room = struct_at(WAITING_ROOM, job.waiting_room, 0)
        for place in range(count):
            game = row_at(room, read_word(room.queue, place))
            seat_for_game(game, job.seed, read_word(numbers, place), job.copies, job.shuffles_seats)
            deal(game, struct_at(rules_layout, job.rules, 0))
        return DONE

    return deal_rows


def seat_for_game(game: Lane, seed: int, number: int, copies: int, shuffles_seats: int) -> None:
    """Seat the players as in one game of a run that plays `copies` rotations of each deal."""
    seat_players(game, deal_key(seed, number // copies), shuffles_seats)
    for _ in range(number % copies):
        game.players = rotated(game.players, game.seats)
