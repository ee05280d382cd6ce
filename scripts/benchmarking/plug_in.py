"""A simple strategy of a user's own: it spends its high cards one at a time."""

from vandsim.strategies.vandtia import JACK, View, count, lay


def play(view: View, high: int = JACK) -> int:
    rank = view.weakest(view.playable)
    is_precious = view.is_special(rank) or (rank >= high and view.stock_size > 0)
    return lay(rank, 1 if is_precious else count(view.playable, rank))
