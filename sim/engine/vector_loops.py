"""The vectorised loops over the lanes: making every game's move, and asking for every play."""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    hot_loop,
    is_compiled,
    read_like,
    whole_number,
)
from vandsim.sim.compiler.structs import (
    Across,
    in_registers,
    lanes_at,
    struct_at,
    write_back,
)
from vandsim.sim.engine.job import (
    BLOCK_LANES,
    DONE,
    ILLEGAL,
    JOB,
    LANES,
    MISTAKE_PLAYER,
    OFFENDER,
    Job,
)
from vandsim.sim.engine.lane import IDLE, PLAY, READY, player_to_move, seat_stream
from vandsim.sim.engine.mechanics import Decision, Layouts, Mechanics, Rule
from vandsim.sim.engine.seating import is_among
from vandsim.sim.engine.streams import roll

LaneWork = Callable[[Any, Any, Address, int, int, Any], None]
"""A function of (table, rules, job address, lane, a word, arguments)."""


def lanes_in_use(job: Job) -> int:
    """The compiler is shown that they fill some vectors exactly, so that one loop does them all."""
    if is_compiled():
        return BLOCK_LANES * (1 + (job.blocks - 1 & 7))
    return min(BLOCK_LANES * job.blocks, job.width)


def over_the_lanes(
    name: str, layouts: Layouts, work: LaneWork, like: tuple[Any, ...]
) -> Callable[[Address, int, Address], None]:
    """A function of (job, a word, the address of arguments `like` these) that works every lane."""
    tables, rules_layout = layouts.tables, layouts.rules

    @hot_loop(name)
    def loop(address: Address, word: int, arguments_at: Address) -> None:
        job = struct_at(JOB, address, 0)
        rules = in_registers(struct_at(rules_layout, job.rules, 0))
        batch, arguments = job.batch, read_like(like, arguments_at)
        for lane in range(lanes_in_use(job)):
            stored = struct_at(tables, batch, lane)
            game = in_registers(stored)
            work(game, rules, address, lane, word, arguments)
            write_back(stored, game)

    return loop


def step_kernel(layouts: Layouts, step: Rule) -> KernelFunction:
    """Makes the move of every lane."""

    def work(game: Any, rules: Any, job: Address, lane: int, word: int, arguments: Any) -> None:
        idle = game.phase == IDLE
        if is_compiled() or not idle:  # stepping an idle lane costs less than avoiding it
            step(game, rules)
        if idle:
            game.phase = IDLE
        game.decider = player_to_move(game)

    step_lanes = over_the_lanes("step", layouts, work, ())

    def all_lanes(address: Address, _: int, __: int) -> int:
        step_lanes(address, 0, address)
        return DONE

    return all_lanes


def mistakes_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Hands each of a player's plays, with the given chance, to the `MISTAKE_PLAYER`."""
    tables = layouts.tables

    @hot_loop("mistakes")
    def roll_mistakes(address: Address, player: int, chance: int) -> int:
        job = struct_at(JOB, address, 0)
        batch = job.batch
        for lane in range(lanes_in_use(job)):
            stored = struct_at(tables, batch, lane)
            game = in_registers(stored)
            if game.phase == PLAY and game.decider == player and roll(seat_stream(game)) < chance:
                game.decider = MISTAKE_PLAYER
            write_back(stored, game)
        return DONE

    return roll_mistakes


def decision_kernel(
    mechanics: Mechanics, layouts: Layouts, decision: Decision, choose: Any, like: tuple[Any, ...]
) -> KernelFunction:
    """Asks the strategy function `choose`, checks its move, and returns `DONE` or `ILLEGAL`.

    The kernel's word is a set of players for `PLAY`, which is asked of all their lanes at once,
    and one lane for any other decision.
    """
    view, is_legal = mechanics.view, decision.is_legal
    tables, rules_layout = layouts.tables, layouts.rules

    def ask(game: Any, rules: Any, job: Address, lane: int, arguments: Any) -> bool:
        game.move = whole_number(choose(view(game, rules, job, lane), *arguments))
        return is_legal(game, rules, game.move)

    def work(game: Any, rules: Any, job: Address, lane: int, players: int, arguments: Any) -> None:
        if game.phase == PLAY and is_among(players, game.decider):
            if ask(game, rules, job, lane, arguments):
                game.phase = READY
            else:
                game.decider = OFFENDER

    ask_lanes, deciders = (
        over_the_lanes("play", layouts, work, like),
        Across(tables, "decider", LANES),
    )

    def all_lanes(address: Address, players: int, arguments_at: Address) -> int:
        ask_lanes(address, players, arguments_at)
        return ILLEGAL if lanes_at(deciders, struct_at(JOB, address, 0).batch, OFFENDER) else DONE

    def one_lane(address: Address, lane: int, arguments_at: Address) -> int:
        job = struct_at(JOB, address, 0)
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        return DONE if ask(game, rules, address, lane, read_like(like, arguments_at)) else ILLEGAL

    return all_lanes if decision.phase == PLAY else one_lane
