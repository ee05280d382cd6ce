"""Vändtia, as the rest of vandsim sees it."""

from vandsim.sim.engine.lane import PLAY, READY
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.game import Game
from vandsim.sim.games.vandtia import going_out, memory, set_up, table, turns, unseen, view, words
from vandsim.sim.games.vandtia.options import RULEBOOK
from vandsim.sim.games.vandtia.table import STACK, STUCK, SWAP, TAKE, WENT_OUT, Rules, Table


def tend(game: Table, rules: Rules) -> None:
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
    events=("pick_ups", "burns"),
    score_unit="cards left",
    mechanics=Mechanics(
        table=Table,
        rules=Rules,
        view=view.View,
        decisions=(
            Decision("play", PLAY, turns.is_legal_play),
            Decision("swap", SWAP, set_up.is_legal_swap),
            Decision("stack", STACK, set_up.is_legal_stack),
            Decision("stuck", STUCK, turns.is_legal_play),
            Decision("take", TAKE, turns.is_legal_take),
        ),
        encode=table.encode,
        usual_fields=table.USUAL_FIELDS,
        habits=(),
        deal=set_up.deal,
        step=turns.take_turn,
        step_and_remember=memory.take_turn_and_remember,
        memories=view.MEMORIES,
        tend=tend,
        common_chore=None,
        redeal_unseen=unseen.redeal_unseen,
        describe_move=words.describe_move,
        describe_view=words.describe_view,
    ),
)
