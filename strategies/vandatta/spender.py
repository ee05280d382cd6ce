"""Spends its specials early: an ace if it can, then an 8, and regular cards last."""

from vandsim.strategies.vandatta import ACE, View, greedy, lay, lowest_card, of_rank


def play(view: View) -> int:
    eights = of_rank(view.playable, view.wild)
    if eights and not of_rank(view.playable, ACE):
        return lay(lowest_card(eights))
    return greedy.play(view)
