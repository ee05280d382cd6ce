"""Counts cards, and weighs what each play sheds against what it does to the next player."""

from vandsim.strategies.vandtia import JACK, View, count, lay


def play(view: View, high: int = JACK) -> int:
    rank = view.weakest(view.playable)
    number = count(view.playable, rank)
    is_kept = view.is_special(rank) or (rank >= high and view.stock_size > 0)
    return lay(rank, 1 if is_kept else number)
