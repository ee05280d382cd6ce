"""The swaps that some cards allow, for plain Python. A swap is the set that lies face up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from vandsim.sim.games.vandtia.cards import copies, ranks_of
from vandsim.sim.games.vandtia.checks import strength_order as strength_order
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.errors import InputError

GAME_NAME = "vandtia"


def set_of(ranks: Iterable[int]) -> int:
    return sum(copies(rank, 1) for rank in ranks)


def check_swap(rules: RuleSet) -> None:
    if not rules["table_cards"]:
        raise InputError("These rules have table_cards=0, so there is no swap to choose.")
    if not rules["swap"]:
        raise InputError("These rules have swap=false, so there is nothing to choose.")


def by_strength(cards: int, order: Sequence[int]) -> list[int]:
    return sorted(ranks_of(cards), key=order.index)


def swaps_of(cards: int, table_cards: int, order: Sequence[int]) -> Counter[int]:
    """Each distinct swap, with the ways in which it can be dealt. The usual tip comes first."""
    return Counter(map(set_of, combinations(by_strength(cards, order)[::-1], table_cards)))
