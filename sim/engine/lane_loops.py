"""The vectorised loops over the lanes: making every game's move, and asking for every play.

Each is compiled in two versions. One reads the rules as it runs; the other assumes the usual ones,
which lets LLVM drop the work of the options that are off.
"""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    hot_loop,
    is_compiled,
    read_like,
    shift_up,
    whole_number,
)
from vandsim.sim.compiler.structs import Assumptions, assuming, in_registers, struct_at, write_back
from vandsim.sim.engine.job import DONE, ILLEGAL, JOB, LANES, OFFENDER
from vandsim.sim.engine.lane import IDLE, PLAY, READY, player_to_move
from vandsim.sim.engine.mechanics import Decision, Mechanics, Rule, Shapes
from vandsim.sim.engine.seating import is_among

LaneWork = Callable[[Any, Any, int, int, int, Any], int]
"""A function of (table, rules, job address, lane, a word, arguments) that returns some bits."""


def over_the_lanes(
    name: str, shapes: Shapes, work: LaneWork, like: tuple[Any, ...]
) -> KernelFunction:
    """A kernel of (job, a word, the address of arguments `like` these) that does `work` in every
    lane, and returns the union of the bits."""
    tables, rules_layout = shapes.tables, shapes.rules

    def version(label: str, assumptions: Assumptions) -> KernelFunction:
        @hot_loop(f"{name}, {label}")
        def loop(address: int, word: int, arguments_at: int) -> int:
            job = struct_at(JOB, address, 0)
            rules = assuming(struct_at(rules_layout, job.rules, 0), assumptions)
            batch, arguments, bits = job.batch, read_like(like, arguments_at), 0
            for lane in range(LANES if is_compiled() else job.width):
                stored = struct_at(tables, batch, lane)
                game = in_registers(stored)
                bits |= work(game, rules, address, lane, word, arguments)
                write_back(stored, game)
            return bits

        return loop

    usual, general = version("usual rules", shapes.usual), version("any rules", Assumptions())

    def kernel(address: int, word: int, arguments_at: int) -> int:
        if struct_at(JOB, address, 0).usual:
            return usual(address, word, arguments_at)
        return general(address, word, arguments_at)

    return kernel


def step_kernel(shapes: Shapes, step: Rule) -> KernelFunction:
    """Makes the move of every lane, and returns the set of those that now need tending."""

    def work(game: Any, rules: Any, job: int, lane: int, word: int, arguments: Any) -> int:
        idle = game.phase == IDLE
        if is_compiled() or not idle:  # stepping an idle lane costs less than avoiding it
            step(game, rules)
        if idle:
            game.phase = IDLE
        game.decider = player_to_move(game)
        return shift_up(1, lane) if game.phase > PLAY else 0

    return over_the_lanes("step", shapes, work, ())


def decision_kernel(
    mechanics: Mechanics, shapes: Shapes, decision: Decision, choose: Any, like: tuple[Any, ...]
) -> KernelFunction:
    """Asks the strategy function `choose`, checks its move, and returns `DONE` or `ILLEGAL`.

    The kernel's word is a set of players for `PLAY`, which is asked of all their lanes at once,
    and one lane for any other decision.
    """
    view, is_legal = mechanics.view, decision.is_legal
    tables, rules_layout = shapes.tables, shapes.rules

    def ask(game: Any, rules: Any, job: int, lane: int, arguments: Any) -> bool:
        game.move = whole_number(choose(view(game, rules, job, lane), *arguments))
        return is_legal(game, rules, game.move)

    def work(game: Any, rules: Any, job: int, lane: int, players: int, arguments: Any) -> int:
        if game.phase == PLAY and is_among(players, game.decider):
            if not ask(game, rules, job, lane, arguments):
                game.decider = OFFENDER
                return ILLEGAL
            game.phase = READY
        return DONE

    def one_lane(address: int, lane: int, arguments_at: int) -> int:
        job = struct_at(JOB, address, 0)
        stored = struct_at(tables, job.batch, lane)
        game, rules = in_registers(stored), in_registers(struct_at(rules_layout, job.rules, 0))
        legal = ask(game, rules, address, lane, read_like(like, arguments_at))
        write_back(stored, game)
        return DONE if legal else ILLEGAL

    return over_the_lanes("play", shapes, work, like) if decision.phase == PLAY else one_lane
