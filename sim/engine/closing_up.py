"""Moving a job's last games together, so that the hot loops can leave out the idle lanes.

A short job, such as the play-outs for one move, spends much of its time on a few long games.
"""

from collections.abc import Callable

from vandsim.sim.compiler.primitives import lowest_bit, separate, shift_up
from vandsim.sim.compiler.structs import Across, copy_struct, lanes_above, struct_at
from vandsim.sim.engine.job import BLOCK_LANES, LANES, Job
from vandsim.sim.engine.lane import IDLE
from vandsim.sim.engine.mechanics import Shapes


def blocks_for(lanes: int) -> int:
    return (lanes + BLOCK_LANES - 1) // BLOCK_LANES


def lane_closer(shapes: Shapes) -> Callable[[Job], None]:
    tables, phases = shapes.tables, Across(shapes.tables, "phase", LANES)

    @separate
    def close_up(job: Job) -> None:
        job.blocks = blocks_for(job.in_play)
        busy, kept = lanes_above(phases, job.batch, IDLE), shift_up(1, BLOCK_LANES * job.blocks) - 1
        outside, free = busy & ~kept, kept & ~busy
        while outside:
            game = struct_at(tables, job.batch, lowest_bit(outside))
            copy_struct(struct_at(tables, job.batch, lowest_bit(free)), game)
            game.phase = IDLE
            outside, free = outside & outside - 1, free & free - 1

    return close_up
