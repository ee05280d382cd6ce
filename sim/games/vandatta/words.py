"""Vändåtta's moves and positions in card-table language."""

from vandsim.sim.games.vandatta.cards import (
    ANY_CARD,
    EIGHT,
    card_text,
    holds,
    rank_of,
    single,
    text,
    within,
)
from vandsim.sim.games.vandatta.moves import DRAW, MALFORMED, cards_laid, names_cards, top_laid
from vandsim.sim.games.vandatta.table import CALL
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.text.cards import SUIT_NAMES, SUITS


def describe_move(phase: int, move: int) -> str:
    if phase == CALL:
        return f"call {SUIT_NAMES[move]}" if move in SUITS else f"{move}, which is not a suit"
    if move == DRAW:
        return "draw"
    if move == MALFORMED:
        return "a stack that is not of one rank"
    cards, top = within(cards_laid(move), ANY_CARD), top_laid(move)
    if not names_cards(move) or not holds(cards, top):
        return f"{move}, which did not come from lay(card), or from a stack that holds its top card"
    under = cards - single(top)
    return f"lay {text(under)} with {card_text(top)} on top" if under else f"lay {card_text(top)}"


def describe_view(view: View) -> str:
    called = f", {SUIT_NAMES[view.suit]} to follow" if rank_of(view.top) == EIGHT else ""
    drawn = f"; just drew {card_text(view.drawn)}" if view.draws else ""
    return (
        f"round {view.round + 1}; hand {text(view.hand)}{drawn}; "
        f"top card {card_text(view.top)}{called}; {view.stock_size} in the stock"
    )
