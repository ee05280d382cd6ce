"""Playing on from a position, with the cards that the mover cannot see dealt afresh each time."""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    call_kernel,
    moved,
    read_address,
    read_word,
    write_word,
)
from vandsim.sim.compiler.structs import copy_struct, size_of, struct_at
from vandsim.sim.engine.job import DEALT, DONE, ILLEGAL, JOB, POSITION
from vandsim.sim.engine.lane import NO_MOVE, give_key
from vandsim.sim.engine.mechanics import Decision, Layouts, Mechanics
from vandsim.sim.engine.outcomes import SHARE, Outcome, last_of, luck_of, win_of
from vandsim.sim.engine.seating import is_among, with_entry
from vandsim.sim.engine.streams import advanced, below, scrambled
from vandsim.sim.engine.view import DEALS, FIRST_MOVE, MOST_MOVES, MOVES, SEED

PLAY_OUT_GAMES = 2 * MOST_MOVES
"""Games for whose outcomes a play-out job has room."""
MOST_REDEALS = 24


def position_dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A job's `dealer` that deals from the table in the lane `POSITION`."""
    tables, rules_layout, redeal_unseen = layouts.tables, layouts.rules, mechanics.redeal_unseen

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        dealt = struct_at(tables, job.batch, DEALT)
        copy_struct(dealt, struct_at(tables, job.batch, POSITION))
        give_key(dealt, key)
        dealt.first_move = NO_MOVE
        redeal_unseen(dealt, struct_at(rules_layout, job.rules, 0))
        return DONE

    return deal


def likely_dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """As `position_dealer`, but each of the game's `surprises` makes a deal a third as likely."""
    tables, rules_layout = layouts.tables, layouts.rules
    deal_any, surprises = position_dealer(mechanics, layouts), mechanics.surprises or _none

    def deal(address: Address, key: int, number: int) -> int:
        job, stream = struct_at(JOB, address, 0), key
        dealt, rules = struct_at(tables, job.batch, DEALT), struct_at(rules_layout, job.rules, 0)
        for _ in range(MOST_REDEALS):
            stream, odds = advanced(stream), 1
            deal_any(address, scrambled(stream), number)
            for _ in range(min(surprises(dealt, rules), 10)):
                odds *= 3
            if below(advanced(~stream), odds) == 0:
                break
        return DONE

    return deal


def _none(game: Any, rules: Any) -> int:
    return 0


def play_out_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Answers the request that `View.play_out` makes for a lane of a job."""
    tables, rules_layout, outcome_layout = layouts.tables, layouts.rules, layouts.outcome
    is_legal = any_decision(mechanics.decisions)

    def answer(address: Address, lane: int, request: Address) -> int:
        outer = struct_at(JOB, address, 0)
        game = struct_at(tables, outer.batch, lane)
        inner_address = read_address(outer.play_outs, game.decider)
        job, moves = struct_at(JOB, inner_address, 0), read_word(request, MOVES)
        for index in range(moves):
            move = read_word(request, FIRST_MOVE + index)
            if not is_legal(game, struct_at(rules_layout, job.rules, 0), move):
                return ILLEGAL
        position = struct_at(tables, job.batch, POSITION)
        copy_struct(position, game)
        position.stop_after_round, position.stop_when_out, position.players = 1, job.is_shrewd, 0
        for offset in range(game.seats):  # the mover is player 0
            seat = (game.seat + offset) % game.seats
            position.players = with_entry(position.players, seat, offset)
        counts_lasts = job.is_shrewd != 0 and is_among(job.not_to_lose, 0)
        job.seed, job.deal = read_word(request, SEED), 0
        job.copies, job.first_moves = moves, moved(request, 8 * FIRST_MOVE)
        while job.deal < read_word(request, DEALS):
            job.games = moves * min(read_word(request, DEALS) - job.deal, PLAY_OUT_GAMES // moves)
            status = call_kernel(job.engine, inner_address, 0, 0)
            if status != DONE:
                return status
            for first in range(0, job.games, moves):
                for index in range(moves):
                    at = moved(job.outcomes, (first + index) * size_of(outcome_layout))
                    _add(request, moves, index, struct_at(outcome_layout, at, 0), counts_lasts)
        return DONE

    return answer


def _add(request: Address, moves: int, index: int, outcome: Outcome, counts_lasts: bool) -> None:
    lead = 0
    for player in range(1, outcome.seats):
        lead += outcome.score[player] - outcome.score[0]
    wins_at, lead_at = FIRST_MOVE + moves + index, FIRST_MOVE + 2 * moves + index
    not_last = SHARE * outcome.finished - last_of(outcome, 0)
    deserved = (not_last if counts_lasts else win_of(outcome, 0)) - luck_of(outcome.luck)
    outcome.luck = 0  # the row is used again
    write_word(request, wins_at, read_word(request, wins_at) + deserved)
    write_word(request, lead_at, read_word(request, lead_at) + lead)


def any_decision(decisions: tuple[Decision, ...]) -> Callable[[Any, Any, int], bool]:
    """One check of legality for whichever of `decisions` a table is at."""
    phase, is_legal = decisions[0].phase, decisions[0].is_legal
    if len(decisions) == 1:
        return is_legal
    otherwise = any_decision(decisions[1:])

    def check(game: Any, rules: Any, move: int) -> bool:
        return is_legal(game, rules, move) if game.phase == phase else otherwise(game, rules, move)

    return check
