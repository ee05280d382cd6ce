"""Vändåtta, as the rest of vandsim sees it."""

from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.games.registry import Game
from vandsim.sim.games.vandatta import laying, narration, rounds, table, turns, unseen, view
from vandsim.sim.games.vandatta.cards import ACES
from vandsim.sim.games.vandatta.features import FEATURES
from vandsim.sim.games.vandatta.options import RULEBOOK
from vandsim.sim.games.vandatta.table import (
    ACE_STACK,
    CALL,
    CALL_RANK,
    DRAWING,
    LAID,
    ROUND_OVER,
    RULE_CODE,
    Rules,
    Table,
)
from vandsim.sim.games.vandatta.way_out import WAY_OUT


def scalar_step(game: Table, rules: Rules) -> None:
    if rules.has_fits and game.phase == RULE_CODE:
        turns.offer_play(game, rules)
    elif game.phase == DRAWING:
        laying.lay_no_card(game, rules)
    elif game.phase == ROUND_OVER:
        rounds.end_round(game, rules)
    elif rules.limits_aces and game.phase == ACE_STACK:
        laying.answer_ace_stack(game, rules)
    else:
        if game.phase == CALL:
            laying.call_suit(game, rules)
        elif rules.eight_calls_card and game.phase == CALL_RANK:
            laying.call_rank(game, rules)
        if game.phase == LAID:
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
            Decision(
                "call_rank",
                CALL_RANK,
                laying.is_legal_rank_call,
                arises=lambda rules: rules.eight_calls_card,
            ),
            Decision(
                "play_ace_stack",
                ACE_STACK,
                laying.is_legal_play,
                arises=lambda rules: rules.limits_aces and rules.stackable & ACES,
            ),
        ),
        encode=table.encode,
        counters={"draws": "cards_drawn", "reshuffles": "reshuffles"},
        error_rates=("forget",),
        deal=rounds.deal_game,
        step=laying.make_move,
        step_and_remember=laying.make_move_and_remember,
        memories=view.MEMORIES,
        scalar_step=scalar_step,
        common_phase=(DRAWING, laying.lay_no_card),
        redeal_unseen=unseen.redeal_unseen,
        rule_tiers=table.RULE_TIERS,
        way_out=WAY_OUT,
        features=FEATURES,
        describe_move=narration.describe_move,
        describe_view=narration.describe_view,
    ),
)
