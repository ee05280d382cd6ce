"""Choosing among moves by playing them out, for any game's `search` and `grandmaster`."""

from typing import Any

import numpy as np

from vandsim.sim.compiler.structs import struct_at
from vandsim.sim.engine.consulting import EVERY_MOVE, consult, last_position
from vandsim.sim.engine.view import BaseView
from vandsim.sim.learning.evaluating import RECORD, WHOLE, chance_of, choice_record


def best_by_play_outs(
    view: BaseView[Any, Any],
    moves: list[int],
    playouts: int,
    trust: float,
    lead_worth: float,
    most_rounds: int = 11,
) -> int:
    """The best of `moves`, after about `playouts` play-outs in all.

    Each round plays the remaining moves on the same deals, then drops the worse half, so that most
    play-outs go to the moves that are hard to tell apart. A play-out is worth 1 if it is won, plus
    `lead_worth` for each point of lead. The first move is the favourite: it is never dropped, and
    loses only to a move whose mean is better by `trust` over the square root of the deals played.

    A round lasts as long as its longest game, so where some drag on, `most_rounds` saves time.
    """
    left, totals, deals = moves.copy(), np.zeros(len(moves)), 0
    rounds = min(_halvings(len(moves)), most_rounds)
    for to_come in range(rounds - 1, -1, -1):
        more = max(playouts // (rounds * len(left)), 1)
        wins, leads = view.play_out(left, more)
        deals += more
        for index in range(len(left)):
            totals[index] += more * (wins[index] + lead_worth * leads[index])
        kept = max((len(left) + 1) // 2, 2) if to_come else 2
        for _ in range(len(left) - kept):
            worst = _worst_challenger(totals, len(left))
            left[worst], totals[worst] = left[-1], totals[len(left) - 1]
            left.pop()
    is_beaten = len(left) > 1 and totals[1] - totals[0] > trust * deals**0.5
    return left[1] if is_beaten else left[0]


def close_moves(view: BaseView[Any, Any], margin: float, most: int) -> list[int]:
    """The move that the strategy's network chooses, then the next best by their chance of winning.

    There are `most` at most, and none whose chance is more than `margin` below the first one's.
    """
    moves = [consult(view, EVERY_MOVE)]
    position = last_position(view)
    decision = struct_at(RECORD, position, 0)
    lowest = chance_of(choice_record(position, decision.chosen), decision.head) - margin * WHOLE
    while len(moves) < most:
        best, best_chance = moves[0], lowest
        for index in range(decision.choices):
            record = choice_record(position, index)
            move = struct_at(RECORD, record, 0).move
            if chance_of(record, decision.head) > best_chance and move not in moves:
                best, best_chance = move, chance_of(record, decision.head)
        if best == moves[0]:
            break
        moves.append(best)
    return moves


def _halvings(moves: int) -> int:
    rounds = 0
    while moves > 1:
        moves, rounds = (moves + 1) // 2, rounds + 1
    return rounds


def _worst_challenger(totals: Any, moves: int) -> int:
    worst = 1
    for index in range(2, moves):
        if totals[index] <= totals[worst]:
            worst = index
    return worst
