"""Banks a pot of 20, or one that wins.

As the game's reference strategy, it must make every kind of decision.
"""

from vandsim.strategies.pig import BANK, ROLL, View


def play(view: View, enough: int = 20) -> int:
    needed = view.rules.goal - view.total(view.seat)
    return BANK if view.pot >= max(min(enough, needed), 1) else ROLL
