"""Recording a lane's finished game, and putting the next one in its place."""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.primitives import (
    call_kernel,
    read_word,
    separate,
)
from vandsim.sim.compiler.structs import (
    copy_struct,
    struct_at,
)
from vandsim.sim.engine.job import DEALT, DONE, JOB, Job
from vandsim.sim.engine.lane import (
    IDLE,
    NO_MOVE,
    OVER,
    PLAY,
    READY,
    Lane,
    give_key,
)
from vandsim.sim.engine.mechanics import Mechanics, Shapes
from vandsim.sim.engine.outcomes import record
from vandsim.sim.engine.seating import IN_ORDER, rotated, shuffled
from vandsim.sim.engine.streams import SEATING, deal_key, stream_for


def game_starter(mechanics: Mechanics, shapes: Shapes) -> Callable[[Job, int, Any], int]:
    """A function of (job, its address, a table that is empty or over) that returns a status."""
    tables, rules_layout, outcome_layout = shapes.tables, shapes.rules, shapes.outcome
    deal, outcome_bytes = mechanics.deal, outcome_layout.size

    @separate
    def next_deal(address: int) -> int:
        job = struct_at(JOB, address, 0)
        number, key = job.deal, deal_key(job.seed, job.deal)
        job.deal += 1
        if job.dealer:
            return call_kernel(job.dealer, address, key, number)
        dealt = struct_at(tables, job.batch, DEALT)
        give_key(dealt, key)
        dealt.players, dealt.first_move = IN_ORDER, NO_MOVE
        if job.shuffles_seats:
            dealt.players = shuffled(dealt.seats, stream_for(key, SEATING))
        deal(dealt, struct_at(rules_layout, job.rules, 0))
        return DONE

    def next_game(job: Job, address: int, game: Any) -> int:
        if game.phase == OVER:
            record(struct_at(outcome_layout, job.outcomes + game.number * outcome_bytes, 0), game)
            job.in_play -= 1
        if job.started == job.games:
            game.phase = IDLE
            return DONE
        status = DONE if job.copy else next_deal(address)
        start(job, game, struct_at(tables, job.batch, DEALT))
        return status

    return next_game


def start(job: Job, game: Lane, dealt: Lane) -> None:
    """Put the next copy of the deal into play."""
    copy_struct(game, dealt)
    game.number = job.started
    if not job.first_moves:
        dealt.players = rotated(dealt.players, dealt.seats)
    elif game.phase == PLAY:
        game.move, game.phase = read_word(job.first_moves, job.copy), READY
    else:
        game.first_move = read_word(job.first_moves, job.copy)
    job.started += 1
    job.in_play += 1
    job.copy = job.copy + 1 if job.copy + 1 < job.copies else 0
