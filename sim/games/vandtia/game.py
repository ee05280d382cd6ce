"""Vändtia, as the rest of vandsim sees it."""

from vandsim.sim.engine.lane import PLAY, READY
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.games.registry import Game
from vandsim.sim.games.vandtia import memory, set_up, table, turns, view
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
from vandsim.sim.games.vandtia.options import RULEBOOK
from vandsim.sim.games.vandtia.table import STACK, STUCK, SWAP, TAKE, WENT_OUT, Rules, Table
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


def scalar_step(game: Table, rules: Rules) -> None:
    if game.phase == SWAP:
        set_up.swap(game, rules)
    elif game.phase == WENT_OUT:
        turns.go_out(game, rules)
    elif game.phase == STUCK:
        game.phase = READY
    elif game.phase == TAKE:
        turns.take_face_up(game, rules)
    elif game.phase == STACK:
        set_up.stack(game, rules)
    else:
        set_up.offer_stacking(game, rules, 0)


GAME = Game(
    name="vandtia",
    title="Vändtia",
    rulebook=RULEBOOK,
    reference="lowest",
    score_unit="cards left",
    mechanics=Mechanics(
        table=Table,
        rules=Rules,
        view=view.View,
        decisions=(
            Decision("play", PLAY, turns.is_legal_play),
            Decision("swap", SWAP, set_up.is_legal_swap, lambda rules: rules.swap),
            Decision("stack", STACK, set_up.is_legal_stack, lambda rules: rules.stack_on_own),
            Decision(
                "stuck",
                STUCK,
                turns.is_legal_play,
                lambda rules: rules.chance_when_stuck or rules.voluntary_pickup,
            ),
            Decision("take", TAKE, turns.is_legal_take, lambda rules: rules.pickup_takes_face_up),
        ),
        encode=table.encode,
        counters={"pick_ups": "pick_ups", "burns": "burns"},
        deal=set_up.deal,
        step=turns.take_turn,
        step_and_remember=memory.take_turn_and_remember,
        memories=view.MEMORIES,
        scalar_step=scalar_step,
        redeal_unseen=memory.redeal_unseen,
        describe_move=describe_move,
        describe_view=describe_view,
    ),
)
