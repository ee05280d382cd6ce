"""Vändtia's moves and positions in card-table language."""

from vandsim.sim.games.vandtia.cards import ANY_RANK, copies, text
from vandsim.sim.games.vandtia.moves import (
    PICK_UP,
    STOP,
    TURN_CARD,
    names_cards,
    number_laid,
    rank_laid,
    seat_stacked_on,
)
from vandsim.sim.games.vandtia.table import STACK, SWAP, TAKE
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.text.cards import RANK_NAMES

NAMED = {PICK_UP: "pick up the pile", TURN_CARD: "turn a card", STOP: "stop stacking"}
HINT = "which is not a move here"


def describe_move(phase: int, move: int) -> str:
    rank = rank_laid(move)
    if phase == SWAP:
        return f"put {text(move)} face up" if move & ANY_RANK == move else f"{move}, {HINT}"
    if phase == TAKE:
        return f"take the face-up {RANK_NAMES[move]}" if move in RANK_NAMES else f"{move}, {HINT}"
    if move in NAMED:
        return NAMED[move]
    if not names_cards(move) or rank not in RANK_NAMES:
        return f"{move}, {HINT}"
    if phase == STACK:
        return f"stack {RANK_NAMES[rank]} on seat {seat_stacked_on(move)}"
    if not number_laid(move):
        return f"the bare rank {move}, where lay({move}) is the move"
    return f"lay {text(copies(rank, number_laid(move)))}"


def describe_view(view: View) -> str:
    top = f" with {RANK_NAMES[view.top]} on top" if view.pile else ""
    return (
        f"hand {text(view.hand)}; face up {text(view.face_up)}; "
        f"{view.hidden_size(view.seat)} hidden; pile {text(view.pile)}{top}; "
        f"{view.stock_size} in the stock"
    )
