"""`master` with look-ahead: it plays its best moves out, on deals that agree with all it has seen.

Play-outs are spent near the end of a round, where they are short and one move can decide it.
"""

from vandsim.strategies._searching import best_by_play_outs, close_moves
from vandsim.strategies.vandatta import View, master, rank_count
from vandsim.strategies.vandatta._counting import has_set_rounds, is_decider, mean_points

NETWORK = master.NETWORK
PLAY_OUT = ("master", "master")
PLAYS_OUT_SHREWDLY = True
RANGES = {
    "playouts": (1, 1_000_000),
    "horizon": (0, 52),
    "trust": (0.0, 3.0),
    "margin": (0.0, 1.0),
    "every_round": (0, 1),
}
MOST_MOVES = 4
CROWDED_EFFORT = 16
"""With three or more it searches one round only, so it affords so many times the play-outs."""
LEAD_WORTH = 0.1
"""The share of a win that a lead of one average card is worth, while rounds remain."""


def play(
    view: View,
    playouts: int = 24,
    horizon: int = 2,
    trust: float = 0.8,
    margin: float = 0.06,
    every_round: bool = False,
) -> int:
    """It looks ahead when it is down to `horizon` regular ranks, or the next player to as few.

    A play-out ends with its round, which among three or more says little about the game. So there
    it waits for the last round, unless `every_round` is set.
    """
    is_near = min(rank_count(view.regular(view.hand)), view.hand_size(view.next_seat)) <= horizon
    is_last = has_set_rounds(view) and view.round == view.rules.rounds - 1
    is_near = is_near and (every_round or view.seats == 2 or is_last)
    if not is_near or view.round_turns > master.PATIENCE * view.seats:
        return master.play(view)
    lead_worth = 0.0 if is_decider(view) else LEAD_WORTH / mean_points(view)
    if view.seats > 2 and not every_round:  # the play-outs are few and short, and decide the game
        lead_worth, playouts = 0.0, CROWDED_EFFORT * playouts
    moves = close_moves(view, margin, MOST_MOVES)
    return best_by_play_outs(view, moves, playouts, trust, lead_worth, 1)


call = call_rank = play_ace_stack = master.choose


def earlier(revision: int) -> dict[str, object]:
    return master.earlier(revision) | {
        "PLAY_OUT": (f"master:revision={revision}",) * 2,
        "PLAYS_OUT_SHREWDLY": False,
        "DEFAULTS": {"every_round": True},
    }
