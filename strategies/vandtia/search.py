"""Deals the cards that it cannot see, many times, and plays each sensible move out on them.

`expert` proposes a move, and keeps it unless the play-outs show a better one. While the stock is
long the end is too far off for them to tell moves apart, so the time is saved for later.
"""

from vandsim.strategies._searching import best_by_play_outs
from vandsim.strategies.vandtia import View, count, expert, number_laid, only, rank_laid

PLAY_OUT = ("distracted", "distracted")
"""Half `expert`, half `lowest`: a plan that counts on the habits of one fails against the other."""
RANGES = {
    "playouts": (1, 1_000_000),
    "horizon": (0, 110),
    "trust": (0.0, 2.0),
    "lead_worth": (0.0, 0.1),
    "patience": (0, 200),
}
PLAYOUTS_A_ROUND = 250


def play(
    view: View,
    playouts: int = 200,
    horizon: int = 2,
    trust: float = 0.3,
    lead_worth: float = 0.02,
    patience: int = 75,
) -> int:
    """It searches once the stock is down to `horizon`, until `patience` turns for each seat."""
    proposed = expert.play(view)
    if view.stock_size > horizon or view.turns > patience * view.seats:
        return proposed
    moves = [proposed]
    for move in view.legal_moves():
        if move != proposed and is_sensible(view, move):
            moves.append(move)
    rounds = max(playouts // PLAYOUTS_A_ROUND, 1)
    return best_by_play_outs(view, moves, playouts, trust, lead_worth, rounds)


def is_sensible(view: View, move: int) -> bool:
    """A rank is laid whole or one card at a time, and cards that burn always one at a time."""
    rank, number = rank_laid(move), number_laid(move)
    return number <= 1 or (
        number == count(view.playable, rank) and not only(rank) & view.rules.burn
    )


def swap(view: View) -> int:
    return expert.swap(view)


def stack(view: View) -> int:
    return expert.stack(view)


def exchange(view: View) -> int:
    return expert.exchange(view)


def stuck(view: View) -> int:
    return expert.stuck(view)


def take(view: View) -> int:
    return expert.take(view)
