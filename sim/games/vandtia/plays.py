"""Listing the legal moves of a Vändtia turn, for the view, the observation and the network."""

from vandsim.sim.compiler.primitives import Address, write_word
from vandsim.sim.games.vandtia.cards import MOST_OF_A_RANK, RANKS, count, lowest_rank, only
from vandsim.sim.games.vandtia.moves import PASS, PICK_UP, TURN_CARD, lay
from vandsim.sim.games.vandtia.table import Rules, Table
from vandsim.sim.games.vandtia.turns import fewest_to_lay, may_pass, may_pick_up, may_turn_card

MOST_PLAYS = len(RANKS) * MOST_OF_A_RANK + 3


def write_plays(game: Table, rules: Rules, moves: Address, most_first: bool = False) -> int:
    """Write the moves of a player whose turn it is, lowest first, and return how many there are.

    Within a rank the fewest cards come first, unless `most_first`.
    """
    cards, listed = game.playable, 0
    while cards:
        rank = lowest_rank(cards)
        fewest, most = fewest_to_lay(game, rules, rank), count(cards, rank)
        for more in range(most - fewest + 1):
            write_word(moves, listed, lay(rank, most - more if most_first else fewest + more))
            listed += 1
        cards &= ~only(rank)
    listed = _add(moves, listed, TURN_CARD, may_turn_card(game, rules))
    listed = _add(moves, listed, PICK_UP, may_pick_up(game, rules))
    return _add(moves, listed, PASS, may_pass(game, rules))


def _add(moves: Address, listed: int, move: int, is_legal: bool) -> int:
    """The move is written either way, which is quicker than a branch that cannot be predicted."""
    write_word(moves, listed, move)
    return listed + is_legal
