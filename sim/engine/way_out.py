"""Sure ways out: a player's last cards laid before anybody else moves, by burns and extra turns.

They are found by trying moves on copies of the game, so they hold under any rules. The engine takes
them for the players in `Job.seekers`, and `advise` and the coach ask `sure_way_out`.
"""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, hot_loop, shift_up
from vandsim.sim.compiler.structs import Layout, address_of, copy_struct, in_registers, struct_at
from vandsim.sim.engine.job import ALL_LANES, FIRST_SPARE, JOB
from vandsim.sim.engine.lane import NO_MOVE, PLAY, player_to_move
from vandsim.sim.engine.mechanics import GOES_ON, GOES_OUT, Layouts, Mechanics, WayOut
from vandsim.sim.engine.seating import is_among
from vandsim.sim.engine.vector_loops import lanes_in_use

MOST_ATTEMPTS = 500
"""Whole ranks are tried first, so a way out that exists is found in far fewer."""


def sure_way_out(mechanics: Mechanics, game: Any, rules: Any, is_not_to_lose: bool) -> list[int]:
    """The moves by which the seat to move can go out for certain, if any. For plain Python only.

    A last card that is still unseen is not among them, since turning it is no choice.
    """
    if mechanics.way_out is None or not mechanics.way_out.is_hopeful(game, rules):
        return []
    tables = Layout(type(game), game.seats, ALL_LANES)
    room = tables.new()
    copy_struct(room, game)
    length = _searcher(mechanics.way_out, tables)(address_of(room), 0, rules, is_not_to_lose)
    return [struct_at(tables, address_of(room), FIRST_SPARE + at).move for at in range(length)]


def hopes_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Returns the set of the lanes in which a seeker is to play, and may have a way out."""
    tables, rules_layout, is_hopeful = layouts.tables, layouts.rules, _of(mechanics).is_hopeful

    @hot_loop("hopes")
    def hopeful_lanes(address: Address, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        rules = in_registers(struct_at(rules_layout, job.rules, 0))
        batch, seekers, lanes = job.batch, job.seekers, 0
        for lane in range(lanes_in_use(job)):
            game = in_registers(struct_at(tables, batch, lane))
            is_asked = (game.phase == PLAY) & is_among(seekers, game.decider)
            lanes |= shift_up(int(is_asked & is_hopeful(game, rules)), lane)
        return lanes

    return hopeful_lanes


def way_out_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Makes the first move of a way out a lane's `move` and returns 1, or else returns 0."""
    tables, rules_layout = layouts.tables, layouts.rules
    search, is_hopeful = _searcher(_of(mechanics), tables), _of(mechanics).is_hopeful

    def choose(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        is_not_to_lose = is_among(job.not_to_lose, player_to_move(game))
        if not (is_hopeful(game, rules) and search(job.batch, lane, rules, is_not_to_lose)):
            return 0
        game.move = struct_at(tables, job.batch, FIRST_SPARE).move
        return 1

    return choose


def _of(mechanics: Mechanics) -> WayOut:
    if mechanics.way_out is None:
        raise TypeError("The game describes no ways out.")
    return mechanics.way_out


def _searcher(way_out: WayOut, tables: Layout[Any]) -> Callable[[Address, int, Any, bool], int]:
    """A depth-first search from a lane, which returns the number of moves in a way out, or 0.

    Each spare lane holds the table before one of those moves, with that move as its `move`.
    """
    is_hopeful, next_move, attempt, would_lose = way_out

    def search(batch: Address, lane: int, rules: Any, is_not_to_lose: bool) -> int:
        copy_struct(struct_at(tables, batch, FIRST_SPARE), struct_at(tables, batch, lane))
        level, struct_at(tables, batch, FIRST_SPARE).move = FIRST_SPARE, NO_MOVE
        for _ in range(MOST_ATTEMPTS):
            before, after = struct_at(tables, batch, level), struct_at(tables, batch, level + 1)
            before.move = next_move(before, rules, before.move)
            if before.move == NO_MOVE:
                level -= 1
                if level < FIRST_SPARE:
                    break
                continue
            copy_struct(after, before)
            result = attempt(after, rules)
            if result == GOES_OUT and not would_lose(after, rules, is_not_to_lose):
                return level + 1 - FIRST_SPARE
            if result == GOES_ON and level + 2 < ALL_LANES and is_hopeful(after, rules):
                level, after.move = level + 1, NO_MOVE
        return 0

    return search
