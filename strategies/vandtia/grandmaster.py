"""`master` with look-ahead: it plays its best moves out, on deals that agree with all it has seen.

While the stock is long the end is too far off for play-outs to tell moves apart, so the time is
saved for later.
"""

from vandsim.strategies._searching import best_by_play_outs, close_moves
from vandsim.strategies.vandtia import View, master

NETWORK = master.NETWORK
PLAY_OUT = ("master", "master")
RANGES = {
    "playouts": (1, 1_000_000),
    "horizon": (0, 110),
    "trust": (0.0, 2.0),
    "margin": (0.0, 1.0),
}
MOST_MOVES = 4


def play(
    view: View, playouts: int = 64, horizon: int = 0, trust: float = 0.4, margin: float = 0.08
) -> int:
    """Once the stock is down to `horizon`, it tries moves within `margin` of the best."""
    if view.stock_size > horizon or view.turns > master.PATIENCE * view.seats:
        return master.play(view)
    return best_by_play_outs(view, close_moves(view, margin, MOST_MOVES), playouts, trust, 0.0, 1)


swap = stack = exchange = stuck = take = follow = cut_in = master.choose
