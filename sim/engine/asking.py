"""Calling the strategies' kernels, and noting whom, so that a fault can be laid at its door."""

from vandsim.sim.compiler.primitives import (
    call_kernel,
    lowest_bit,
    read_word,
)
from vandsim.sim.engine.job import DONE, Job, decider_entry
from vandsim.sim.engine.lane import (
    NO_MOVE,
    PLAY,
    Lane,
    player_to_move,
)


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


def make_mistakes(job: Job, address: int) -> None:
    careless = job.careless
    while careless:
        player = lowest_bit(careless)
        call_kernel(job.blunder, address, player, read_word(job.mistakes, player))
        careless &= careless - 1
