"""Pig, as the rest of vandsim sees it. A game is found by the `GAME` in this file."""

from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.games.pig import table, turns
from vandsim.sim.games.pig.options import RULEBOOK
from vandsim.sim.games.pig.view import View
from vandsim.sim.games.registry import Game

MOVE_NAMES = {table.ROLL: "roll", table.BANK: "bank"}

GAME = Game(
    name="pig",
    title="Pig",
    rulebook=RULEBOOK,
    reference="careful",
    score_unit="points",
    mechanics=Mechanics(
        table=table.Table,
        rules=table.Rules,
        view=View,
        encode=table.encode,
        decisions=(Decision("play", PLAY, turns.is_legal),),
        counters={"ones": "ones", "banks": "banks"},
        deal=turns.deal,
        step=turns.make_move,
        scalar_step=turns.end_game,  # with several phases of your own, choose by `game.phase`
        redeal_unseen=turns.redeal_unseen,
        describe_move=lambda phase, move: MOVE_NAMES.get(move, f"{move}, which is no move"),
        describe_view=lambda view: f"a pot of {view.pot}",
    ),
)
