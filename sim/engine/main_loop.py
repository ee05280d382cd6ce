"""The engine's main loop: tend the lanes that need it, ask for the plays, make them, repeat."""

from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    call_kernel,
    hot_loop,
    is_compiled,
    lowest_bit,
    read_word,
    separate,
    write_word,
)
from vandsim.sim.compiler.structs import copy_struct, in_registers, struct_at, write_back
from vandsim.sim.engine.job import BLUNDERER, DEALT, DONE, JOB, LANES, STOPPED, Job, decider_entry
from vandsim.sim.engine.lane import (
    DECISIONS_END,
    EMPTY,
    IDLE,
    NO_MOVE,
    OVER,
    PLAY,
    READY,
    Lane,
    give_key,
    own_luck,
    player_to_move,
)
from vandsim.sim.engine.mechanics import Mechanics, Shapes
from vandsim.sim.engine.outcomes import record
from vandsim.sim.engine.seating import IN_ORDER, everybody, rotated, shuffled
from vandsim.sim.engine.streams import SEATING, deal_key, roll, stream_for
from vandsim.sim.task import Control

STOP, PROGRESS = Control.STOP, Control.PROGRESS


def engine_kernel(mechanics: Mechanics, shapes: Shapes) -> KernelFunction:
    """Plays a job's games, and returns `DONE` or why it could not."""
    tables, rules_layout, outcome_layout = shapes.tables, shapes.rules, shapes.outcome
    deal, tend, outcome_bytes = mechanics.deal, mechanics.tend, outcome_layout.size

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

    def serve(job: Job, address: int, lane: int) -> int:
        """Bring a lane to where the vectorised loops take over."""
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        status = DONE
        while game.phase > PLAY and status == DONE:
            if game.phase < DECISIONS_END:
                status = ask_one(job, address, game, lane)
            if job.observer and status == DONE and game.phase != EMPTY:
                status = call_kernel(job.observer, address, lane, 0)
            if status != DONE:
                break
            if game.phase == EMPTY or game.phase == OVER:
                status = next_game(job, address, game)
            else:
                tend(game, rules)
        game.decider = player_to_move(game)
        return status

    @hot_loop("mistakes")
    def blunder(batch: int, width: int, player: int, chance: int) -> None:
        for lane in range(LANES if is_compiled() else width):
            stored = struct_at(tables, batch, lane)
            game = in_registers(stored)
            if game.phase == PLAY and game.decider == player and roll(own_luck(game)) < chance:
                game.decider = BLUNDERER
            write_back(stored, game)

    def show_plays(job: Job, address: int) -> int:
        for lane in range(job.width):
            if struct_at(tables, job.batch, lane).phase == READY:
                status = call_kernel(job.observer, address, lane, 0)
                if status != DONE:
                    return status
        return DONE

    def run(address: int, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        job.started = job.copy = job.in_play = 0
        for lane in range(job.width):
            struct_at(tables, job.batch, lane).phase = EMPTY
        waiting, status = everybody(job.width), DONE
        while status == DONE and waiting >= 0:
            write_word(job.control, PROGRESS, read_word(job.control, PROGRESS) + 1)
            if read_word(job.control, STOP):
                return STOPPED
            while waiting and status == DONE:
                status = serve(job, address, lowest_bit(waiting))
                waiting &= waiting - 1
            if status != DONE or not job.in_play:
                return status
            careless = job.careless
            while careless:
                player = lowest_bit(careless)
                blunder(job.batch, job.width, player, read_word(job.mistakes, player))
                careless &= careless - 1
            status = ask_all(job, address)
            if job.observer and status == DONE:
                status = show_plays(job, address)
            if status == DONE:
                waiting = call_kernel(job.step, address, 0, 0)
        return status or waiting

    return run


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


def ask_one(job: Job, address: int, game: Lane, lane: int) -> int:
    """Have a rare decision made."""
    game.decider = player_to_move(game)
    if game.first_move != NO_MOVE and game.decider == 0:
        game.move, game.first_move = game.first_move, NO_MOVE
        return DONE
    job.asked_lane = lane
    return ask(job, address, decider_entry(game.decider, game.phase), lane)


def ask_all(job: Job, address: int) -> int:
    """Have every lane's play chosen, with one call for each distinct strategy."""
    playing, status = job.playing, DONE
    job.asked_lane = -1
    while playing and status == DONE:
        player = lowest_bit(playing)
        job.asked_group = read_word(job.groups, player)
        status = ask(job, address, decider_entry(player, PLAY), job.asked_group)
        playing &= playing - 1
    return status


def ask(job: Job, address: int, entry: int, word: int) -> int:
    job.asked = read_word(job.deciders, entry)
    status = call_kernel(job.asked, address, word, read_word(job.deciders, entry + 1))
    if status == DONE:
        job.asked = 0
    return status
