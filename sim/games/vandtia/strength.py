"""The order of strength: ordinary ranks, then transparent, reset and burn ranks, each ascending."""

from vandsim.sim.games.vandtia.cards import ANY_RANK, at_least, highest_rank, lowest_rank, only
from vandsim.sim.games.vandtia.table import Rules


def weakest(cards: int, rules: Rules) -> int:
    ordinary, transparent = cards & rules.ordinary, cards & rules.transparent
    return lowest_rank(ordinary or transparent or cards & rules.reset or cards)


def strongest(cards: int, rules: Rules) -> int:
    burn, reset = cards & rules.burn, cards & rules.reset
    return highest_rank(burn or reset or cards & rules.transparent or cards)


def weaker_than(rank: int, rules: Rules) -> int:
    """The mask of the ranks that are weaker than `rank`."""
    weaker = 0
    for kind in (rules.ordinary, rules.transparent, rules.reset, rules.burn):
        if only(rank) & kind:
            return weaker | kind & ~at_least(rank)
        weaker |= kind
    return ANY_RANK
