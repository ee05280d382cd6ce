"""Banks a pot of 20."""

from vandsim.strategies.pig import BANK, ROLL


def play(view):
    return BANK if view.pot >= 20 else ROLL
