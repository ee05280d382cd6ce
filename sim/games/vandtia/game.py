"""Vändtia, as the rest of vandsim sees it."""

from vandsim.sim.engine.lane import PLAY, READY
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.games.registry import Game
from vandsim.sim.games.vandtia import going_out, memory, set_up, table, turns, unseen, view, words
from vandsim.sim.games.vandtia.options import RULEBOOK
from vandsim.sim.games.vandtia.table import STACK, STUCK, SWAP, TAKE, WENT_OUT, Rules, Table


def scalar_step(game: Table, rules: Rules) -> None:
    if game.phase == SWAP:
        set_up.swap(game, rules)
    elif game.phase == WENT_OUT:
        going_out.go_out(game, rules)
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
        redeal_unseen=unseen.redeal_unseen,
        describe_move=words.describe_move,
        describe_view=words.describe_view,
    ),
)
