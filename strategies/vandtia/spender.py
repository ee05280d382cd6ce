"""Spends its special cards early, as soon as the pile is big enough to be frightening."""

from vandsim.strategies.vandtia import View, lay, lowest, size

RANGES = {"big_pile": (0, 20)}


def play(view: View, big_pile: int = 3) -> int:
    specials = view.playable & view.rules.special
    if specials and view.stock_size and size(view.pile) >= big_pile:
        return lay(view.strongest(specials))
    return lowest.play(view)
