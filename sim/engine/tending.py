"""The work that is done one lane at a time: rare decisions, chores, and starting games."""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.primitives import (
    call_kernel,
    lowest_bit,
    shift_up,
)
from vandsim.sim.compiler.structs import (
    Across,
    lanes_above,
    lanes_at,
    struct_at,
)
from vandsim.sim.engine.asking import ask_one
from vandsim.sim.engine.job import DONE, LANES, Job
from vandsim.sim.engine.lane import (
    DECISIONS_END,
    EMPTY,
    IDLE,
    OVER,
    PLAY,
    player_to_move,
)
from vandsim.sim.engine.mechanics import Mechanics, Shapes
from vandsim.sim.engine.seating import is_among, without
from vandsim.sim.engine.starting import game_starter

NEEDY = -1 << PLAY + 1
"""The set of the phases in which a lane needs tending."""


def lane_tender(mechanics: Mechanics, shapes: Shapes) -> Callable[[Job, int], int]:
    """A function of (job, its address) that brings every lane to a play, and returns a status."""
    tables, rules_layout, phases = (
        shapes.tables,
        shapes.rules,
        Across(shapes.tables, "phase", LANES),
    )
    tend, next_game = mechanics.tend, game_starter(mechanics, shapes)
    has_common_chore = mechanics.common_chore is not None
    common_phase, common_chore = mechanics.common_chore or (IDLE, _nothing)

    def serve(job: Job, address: int, lane: int, hurried: int) -> int:
        """Bring a lane to where the vectorised loops, or `hurry`, take over."""
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        status, served = DONE, without(NEEDY, hurried)
        while is_among(served, game.phase) and status == DONE:
            if game.phase < DECISIONS_END:
                status = ask_one(job, address, game, lane)
            if job.observer and status == DONE and game.phase != EMPTY:
                status = call_kernel(job.observer, address, lane, 0)
            if status != DONE:
                break
            if game.phase in (EMPTY, OVER):
                status = next_game(job, address, game)
            else:
                tend(game, rules)
        game.decider = player_to_move(game)
        return status

    def hurry(job: Job) -> int:
        """Do the game's commonest chore lane after lane, with no branch to mispredict between.

        Returns the set of the lanes that are left needing something else.
        """
        rules = struct_at(rules_layout, job.rules, 0)
        batch, again, others = job.batch, lanes_at(phases, job.batch, common_phase), 0
        while again:
            waiting, again = again, 0
            while waiting:
                lane = lowest_bit(waiting)
                game = struct_at(tables, batch, lane)
                common_chore(game, rules)
                game.decider = player_to_move(game)
                again |= shift_up(int(game.phase == common_phase), lane)
                others |= shift_up(int(game.phase > PLAY), lane)
                waiting &= waiting - 1
            others &= ~again
        return others

    def serve_all(job: Job, address: int) -> int:
        """Lanes in the same phase are served together, so that branches are predicted."""
        hurried = common_phase if has_common_chore and not job.observer else IDLE
        waiting, deciding = lanes_above(phases, job.batch, PLAY), 0
        if has_common_chore:
            waiting &= ~lanes_at(phases, job.batch, hurried)
            deciding = waiting & ~lanes_above(phases, job.batch, DECISIONS_END - 1)
        while True:
            while waiting:
                lane = lowest_bit(deciding or waiting)
                status = serve(job, address, lane, hurried)
                if status != DONE:
                    return status
                waiting, deciding = without(waiting, lane), without(deciding, lane)
            waiting = hurry(job) if hurried else 0
            if not waiting:
                return DONE

    return serve_all


def _nothing(game: Any, rules: Any) -> None:
    pass
