"""The swaps that some cards allow, for plain Python. A swap is the set that lies face up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from vandsim.sim.games.vandtia.cards import copies, ranks_of, size
from vandsim.sim.games.vandtia.checks import ranks_in_pack
from vandsim.sim.games.vandtia.table import encode, weaker_than
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.errors import InputError

GAME_NAME = "vandtia"


def set_of(ranks: Iterable[int]) -> int:
    return sum(copies(rank, 1) for rank in ranks)


def check_swap(rules: RuleSet) -> None:
    if not rules["swap"]:
        raise InputError("These rules have swap=false, so there is nothing to choose.")


def strength_order(rules: RuleSet) -> list[int]:
    """The ranks in the pack, weakest first."""
    encoded = encode(rules, {})
    return sorted(ranks_in_pack(rules), key=lambda rank: size(weaker_than(rank, encoded) // 15))


def by_strength(cards: int, order: Sequence[int]) -> list[int]:
    return sorted(ranks_of(cards), key=order.index)


def swaps_of(cards: int, table_cards: int, order: Sequence[int]) -> Counter[int]:
    """Each distinct swap, with the ways in which it can be dealt. The usual tip comes first."""
    return Counter(map(set_of, combinations(by_strength(cards, order)[::-1], table_cards)))
