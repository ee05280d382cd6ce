"""The engine's main loop: tend the lanes that need it, ask for the plays, make them, repeat."""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    call_kernel,
    read_word,
    write_word,
)
from vandsim.sim.compiler.structs import (
    struct_at,
)
from vandsim.sim.engine.asking import ask_all, make_mistakes
from vandsim.sim.engine.closing_up import blocks_for, lane_closer
from vandsim.sim.engine.job import DONE, JOB, STOPPED, Job
from vandsim.sim.engine.lane import (
    EMPTY,
    READY,
)
from vandsim.sim.engine.mechanics import Mechanics, Shapes
from vandsim.sim.engine.tending import lane_tender
from vandsim.sim.task import Control

STOP, PROGRESS = Control.STOP, Control.PROGRESS


def engine_kernel(mechanics: Mechanics, shapes: Shapes) -> KernelFunction:
    """Plays a job's games, and returns `DONE` or why it could not."""
    tables, serve_all = shapes.tables, lane_tender(mechanics, shapes)
    close_up = lane_closer(shapes)

    def show_plays(job: Job, address: int) -> int:
        for lane in range(job.width):
            if struct_at(tables, job.batch, lane).phase == READY:
                status = call_kernel(job.observer, address, lane, 0)
                if status != DONE:
                    return status
        return DONE

    def step_all(job: Job, address: int) -> int:
        if blocks_for(job.in_play) < job.blocks:
            close_up(job)
        make_mistakes(job, address)
        status = ask_all(job, address)
        if job.observer and status == DONE:
            status = show_plays(job, address)
        return call_kernel(job.step, address, 0, 0) if status == DONE else status

    def run(address: int, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        job.started = job.copy = job.in_play = 0
        job.blocks = blocks_for(job.width)
        for lane in range(job.width):
            struct_at(tables, job.batch, lane).phase = EMPTY
        while not read_word(job.control, STOP):
            write_word(job.control, PROGRESS, read_word(job.control, PROGRESS) + 1)
            status = serve_all(job, address)
            if status == DONE and job.in_play:
                status = step_all(job, address)
            if status != DONE or not job.in_play:
                return status
        return STOPPED

    return run
