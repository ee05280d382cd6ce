"""Vändåtta, as the rest of vandsim sees it."""

from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.games.registry import Game
from vandsim.sim.games.vandatta import drawing, laying, narration, rounds, table, unseen, view
from vandsim.sim.games.vandatta.options import RULEBOOK
from vandsim.sim.games.vandatta.table import CALL, DRAWING, ROUND_OVER, Rules, Table


def scalar_step(game: Table, rules: Rules) -> None:
    if game.phase == DRAWING:
        drawing.draw_or_pass(game, rules)
    elif game.phase == ROUND_OVER:
        rounds.end_round(game, rules)
    else:
        if game.phase == CALL:
            laying.call_suit(game, rules)
        laying.finish_play(game, rules)


GAME = Game(
    name="vandatta",
    title="Vändåtta",
    rulebook=RULEBOOK,
    reference="greedy",
    score_unit="points",
    mechanics=Mechanics(
        table=Table,
        rules=Rules,
        view=view.View,
        decisions=(
            Decision("play", PLAY, laying.is_legal_play),
            Decision("call", CALL, laying.is_legal_call),
        ),
        encode=table.encode,
        counters={"draws": "cards_drawn", "reshuffles": "reshuffles"},
        error_rates=("forget",),
        deal=rounds.deal_game,
        step=laying.make_move,
        step_and_remember=laying.make_move_and_remember,
        memories=view.MEMORIES,
        scalar_step=scalar_step,
        common_phase=(DRAWING, drawing.draw_or_pass),
        redeal_unseen=unseen.redeal_unseen,
        describe_move=narration.describe_move,
        describe_view=narration.describe_view,
    ),
)
