"""Vändtia, as the rest of vandsim sees it."""

from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.games.registry import Game
from vandsim.sim.games.vandtia import between_turns, memory, moves, set_up, turns
from vandsim.sim.games.vandtia.cards import ANY_RANK, MOST_OF_A_RANK, copies, text
from vandsim.sim.games.vandtia.features import FEATURES
from vandsim.sim.games.vandtia.moves import PASS, PICK_UP, STOP, TURN_CARD, rank_laid
from vandsim.sim.games.vandtia.options import RULEBOOK
from vandsim.sim.games.vandtia.solver.search import search_kernel
from vandsim.sim.games.vandtia.table import (
    BEFORE_TURN,
    CUT_IN,
    FOLLOW,
    PASSING,
    RULE_TIERS,
    STACK,
    STUCK,
    SWAP,
    SWAP_AGAIN,
    TAKE,
    WENT_OUT,
    Rules,
    Table,
    encode,
)
from vandsim.sim.games.vandtia.view import MEMORIES, View
from vandsim.sim.games.vandtia.way_out import WAY_OUT
from vandsim.sim.text.cards import RANK_NAMES

NAMED_MOVES = {PICK_UP: "pick up the pile", TURN_CARD: "turn a card", STOP: "stop", PASS: "pass"}


def scalar_step(game: Table, rules: Rules) -> None:
    phase = game.phase
    if phase == SWAP:
        set_up.swap(game, rules)
    elif phase == WENT_OUT:
        between_turns.go_out(game, rules)
    elif phase == STUCK:
        between_turns.resolve_stuck(game, rules)
    elif rules.pickup_takes_face_up and phase == TAKE:
        between_turns.take_face_up(game, rules)
    elif rules.stack_on_own and phase == STACK:
        set_up.stack(game, rules)
    elif rules.swap_again and phase == SWAP_AGAIN:
        set_up.exchange(game, rules)
    elif rules.refill_follows and phase == FOLLOW:
        between_turns.follow(game, rules)
    elif rules.cut_in and phase in (BEFORE_TURN, CUT_IN):
        between_turns.see_to_cut_in(game, rules)
    elif rules.has_fits and phase == PASSING:
        between_turns.pass_turn(game, rules)
    else:
        set_up.offer_stacking(game, rules, 0)


def describe_move(phase: int, move: int) -> str:
    """Any number that a strategy returned, in words for its author."""
    if phase == SWAP and move & ANY_RANK == move:
        return f"put {text(move)} face up"
    if move in NAMED_MOVES:
        return "stop stacking" if (phase, move) == (STACK, STOP) else NAMED_MOVES[move]
    given, (taken, number) = rank_laid(move), moves.place_taken(move)
    if move == moves.exchange_for(given, taken, number):
        return f"exchange {_cards(given, 1)} for the face-up {_cards(taken, number)}"
    rank, number = move & 0xFFFF, move >> 16
    if phase == SWAP or rank > 99 or abs(number) > 99:
        return f"{move}, which is not a move here"
    return _describe_cards_named(phase, rank, number)


def _describe_cards_named(phase: int, rank: int, number: int) -> str:
    """What `lay`, `stack_on` or `take_cards` makes of these arguments, however wrong they are."""
    call = f"stack_on({number}, {rank})" if phase == STACK else f"lay({rank}, {number})"
    if rank not in RANK_NAMES:
        empty = " (0 is the rank that an empty set gives)" if rank == 0 else ""
        return f"{call if number else rank}, where a rank must be from 2 to 15{empty}"
    if phase == STACK:
        return f"stack {RANK_NAMES[rank]} on seat {number}"
    if phase == TAKE:
        return f"take the face-up {_cards(rank, number + 1)}"
    if number < 0:
        return f"{call}, where the number of cards must be 1 or more"
    if not number:  # the two are the same number
        return f"{call} or the bare rank {rank}, which lays no card. lay({rank}) lays one"
    return f"lay {_cards(rank, number)}"


def _cards(rank: int, number: int) -> str:
    if rank in RANK_NAMES and 0 < number <= MOST_OF_A_RANK:
        return text(copies(rank, number))
    return f"{number} of rank {RANK_NAMES.get(rank, rank)}"


def describe_view(view: View) -> str:
    top = f" with {RANK_NAMES[view.top]} on top" if view.pile else ""
    return (
        f"hand {text(view.hand)}; face up {text(view.face_up)}; "
        f"{view.hidden_size(view.seat)} hidden; pile {text(view.pile)}{top}; "
        f"{view.stock_size} in the stock{'; a cover is due' if view.is_covering else ''}"
    )


GAME = Game(
    name="vandtia",
    title="Vändtia",
    rulebook=RULEBOOK,
    reference="lowest",
    score_unit="cards left",
    mechanics=Mechanics(
        table=Table,
        rules=Rules,
        view=View,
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
            Decision(
                "take", TAKE, between_turns.is_legal_take, lambda rules: rules.pickup_takes_face_up
            ),
            Decision(
                "exchange", SWAP_AGAIN, set_up.is_legal_exchange, lambda rules: rules.swap_again
            ),
            Decision(
                "follow", FOLLOW, between_turns.is_legal_follow, lambda rules: rules.refill_follows
            ),
            Decision("cut_in", CUT_IN, between_turns.is_legal_cut_in, lambda rules: rules.cut_in),
        ),
        encode=encode,
        counters={"pick_ups": "pick_ups", "burns": "burns"},
        deal=set_up.deal,
        step=turns.take_turn,
        step_and_remember=memory.take_turn_and_remember,
        memories=MEMORIES,
        scalar_step=scalar_step,
        redeal_unseen=memory.redeal_unseen,
        rule_tiers=RULE_TIERS,
        surprises=memory.surprises,
        way_out=WAY_OUT,
        features=FEATURES,
        solver=search_kernel,
        describe_move=describe_move,
        describe_view=describe_view,
    ),
)
