"""The toolkit for writing Vändtia strategies.

docs/reference/strategy-reference.md explains each name.
"""

from vandsim.sim.games.vandtia.cards import (
    RANKS,
    at_least,
    at_most,
    copies,
    count,
    highest_rank,
    lowest_rank,
    nth_rank,
    only,
    rank_count,
    ranks_in,
    ranks_of,
    size,
    text,
    without,
)
from vandsim.sim.games.vandtia.moves import (
    PASS,
    PICK_UP,
    STOP,
    TURN_CARD,
    exchange_for,
    lay,
    number_laid,
    rank_laid,
    stack_on,
    take_cards,
)
from vandsim.sim.games.vandtia.table import PublicTable
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.text.cards import ACE, JACK, JOKER, KING, QUEEN

__all__ = [
    "ACE",
    "JACK",
    "JOKER",
    "KING",
    "PASS",
    "PICK_UP",
    "QUEEN",
    "RANKS",
    "STOP",
    "TURN_CARD",
    "PublicTable",
    "View",
    "at_least",
    "at_most",
    "copies",
    "count",
    "exchange_for",
    "highest_rank",
    "lay",
    "lowest_rank",
    "nth_rank",
    "number_laid",
    "only",
    "rank_count",
    "rank_laid",
    "ranks_in",
    "ranks_of",
    "size",
    "stack_on",
    "take_cards",
    "text",
    "without",
]
