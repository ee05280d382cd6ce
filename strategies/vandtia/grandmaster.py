"""`master` with look-ahead: it plays its best moves out, on deals that agree with all it has seen.

It plays for its aim, takes the others to play as they have so far, and thinks it unlikely that they
hold a card which they passed over. While the stock is long the end is too far off for play-outs to
tell moves apart, so the time is saved for later. Near the end of a two-player game with both hands
known, the exact solver has the first word.
"""

from vandsim.sim.games.vandtia.solver.asking import UNSOLVED, solve_endgame
from vandsim.strategies._searching import best_by_play_outs, close_moves
from vandsim.strategies.vandtia import View, master

NETWORK = master.NETWORK
PLAY_OUT = ("skilled:mistakes=0", "mimic")
PLAYS_OUT_SHREWDLY = True
RANGES = {
    "playouts": (1, 1_000_000),
    "horizon": (0, 110),
    "trust": (0.0, 2.0),
    "margin": (0.0, 1.0),
    "visits": (0, 1_000_000),
    "few_cards": (0, 110),
}
MOST_MOVES = 4


def play(
    view: View,
    playouts: int = 256,
    horizon: int = 0,
    trust: float = 0.3,
    margin: float = 0.08,
    visits: int = 500,
    few_cards: int = 6,
) -> int:
    """Once the stock is down to `horizon`, it tries moves within `margin` of the best.

    Once somebody has only `few_cards`, the solver may test `visits` states for each move.
    """
    if view.stock_size > horizon or view.turns > master.PATIENCE * view.seats:
        return master.play(view)
    moves = close_moves(view, margin, MOST_MOVES)
    if visits and min(view.cards_left(view.seat), view.cards_left(view.next_seat)) <= few_cards:
        moves = best_by_solver(view, moves, visits)
    return best_by_play_outs(view, moves, playouts, trust, 0.0, 1)


def best_by_solver(view: View, favourites: list[int], visits: int) -> list[int]:
    """The moves that are proved best, the `favourites` first, or else just the `favourites`.

    Where every move loses to best play, the play-outs find the likeliest to bring a mistake.
    """
    moves = favourites + [move for move in view.legal_moves() if move not in favourites]
    if len(moves) == 1 or solve_endgame(view, moves[:1], visits)[0] == 1:
        return moves[:1]
    chances = solve_endgame(view, moves, visits)
    best = chances.max()
    if best <= 0 or (best < 1 and chances.min() == UNSOLVED):
        return favourites
    return [moves[index] for index in range(len(moves)) if chances[index] == best][:MOST_MOVES]


swap = stack = exchange = stuck = take = follow = cut_in = master.choose


def earlier(revision: int) -> dict[str, object]:
    return master.earlier(revision) | {
        "PLAY_OUT": (f"master:revision={revision}",) * 2,
        "PLAYS_OUT_SHREWDLY": False,
        "DEFAULTS": {"playouts": 64, "trust": 0.4},
    }
