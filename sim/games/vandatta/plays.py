"""Listing the legal moves of a Vändåtta turn, for the view, the observation and the network."""

from vandsim.sim.compiler.primitives import Address, write_word
from vandsim.sim.games.vandatta.cards import (
    ACES,
    RANKS,
    Cards,
    lowest_card,
    of_rank,
    rank_mask,
    rank_of,
    single,
    within,
    without_lowest,
)
from vandsim.sim.games.vandatta.drawing import may_decline
from vandsim.sim.games.vandatta.laying import may_lay
from vandsim.sim.games.vandatta.moves import DRAW, lay_stack
from vandsim.sim.games.vandatta.table import Rules, Table, hand_of

MOST_PLAYS = len(RANKS) * 216 + 1
"""The eight cards of a rank in two decks can be laid in 216 ways."""


def write_plays(game: Table, rules: Rules, moves: Address) -> int:
    """Write the moves of a player whose turn it is, lowest first, and return how many there are."""
    hand, listed = hand_of(game, rules, game.seat), 0
    openers = Cards(game.playable | (hand.once & ACES if rules.limits_aces else 0), 0)
    while openers:
        rank = rank_of(lowest_card(openers))
        held = of_rank(hand, rank)
        cards = single(lowest_card(held))
        while cards:
            listed = write_tops(game, rules, cards, moves, listed)
            cards = _next_part(cards, held)
        openers = within(openers, ~rank_mask(rank))
    write_word(moves, listed, DRAW)
    return listed + may_decline(game, rules)


def write_tops(game: Table, rules: Rules, cards: Cards, moves: Address, listed: int) -> int:
    """Add a move for each of `cards` that may end on top of them, after those already `listed`."""
    tops = Cards(cards.once, 0)
    while tops:
        top, tops = lowest_card(tops), without_lowest(tops)
        write_word(moves, listed, lay_stack(cards, top))
        listed += may_lay(game, rules, cards, top)
    return listed


def _next_part(part: Cards, whole: Cards) -> Cards:
    """Count on through the parts of a set: add the lowest card left out, and drop all below it."""
    left_out = whole - part
    added = left_out.once & -left_out.once
    return within(part, -added) + Cards(added, 0)
