"""Tosses a coin.

Every game needs a strategy of this name, which plays for one that makes a mistake.
"""

from vandsim.strategies.pig import View


def play(view: View) -> int:
    moves = view.legal_moves()
    return moves[view.random_below(len(moves))]
