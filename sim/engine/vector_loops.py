"""The vectorised loops over the lanes: making every game's move, and asking for every play."""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    hot_loop,
    is_compiled,
    lowest_bit,
    read_like,
    whole_number,
)
from vandsim.sim.compiler.structs import (
    Across,
    Layout,
    PerSeat,
    Struct,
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


class Chances(Struct):
    """What lies at `Job.mistakes`."""

    of_player: PerSeat


def mistakes_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Hands each play, with its player's chance of a mistake, to the `MISTAKE_PLAYER`."""
    tables, chances_layout = layouts.tables, Layout(Chances, layouts.tables.seats)

    @hot_loop("mistakes")
    def roll_mistakes(address: Address, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        batch, chances = job.batch, in_registers(struct_at(chances_layout, job.mistakes, 0))
        for lane in range(lanes_in_use(job)):
            stored = struct_at(tables, batch, lane)
            game = in_registers(stored)
            chance = chances.of_player[game.decider]
            if game.phase == PLAY and chance > 0 and roll(seat_stream(game)) < chance:
                game.decider = MISTAKE_PLAYER
            write_back(stored, game)
        return DONE

    return roll_mistakes


def decision_kernel(
    mechanics: Mechanics,
    layouts: Layouts,
    decision: Decision,
    choose: Any,
    like: tuple[Any, ...],
    for_mistakes: bool = False,
) -> KernelFunction:
    """Asks the strategy function `choose`, checks its move, and returns `DONE` or `ILLEGAL`.

    The kernel's word is a set of players for `PLAY`, which is asked of all their lanes at once,
    and one lane for any other decision. Mistakes are few, and so are asked for one by one.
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

    def mistaken_lanes(address: Address, players: int, arguments_at: Address) -> int:
        job = struct_at(JOB, address, 0)
        rules, arguments = struct_at(rules_layout, job.rules, 0), read_like(like, arguments_at)
        lanes = lanes_at(deciders, job.batch, MISTAKE_PLAYER)
        while lanes:
            lane, lanes = lowest_bit(lanes), lanes & lanes - 1
            game = struct_at(tables, job.batch, lane)
            work(game, rules, address, lane, players, arguments)
            if game.decider == OFFENDER:
                return ILLEGAL
        return DONE

    def one_lane(address: Address, lane: int, arguments_at: Address) -> int:
        job = struct_at(JOB, address, 0)
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        return DONE if ask(game, rules, address, lane, read_like(like, arguments_at)) else ILLEGAL

    if decision.phase != PLAY:
        return one_lane
    return mistaken_lanes if for_mistakes else all_lanes
