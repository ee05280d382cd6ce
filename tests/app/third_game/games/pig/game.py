"""Roll to add to your pot, or bank it. A 1 loses the pot. The first to reach the goal wins."""

from dataclasses import dataclass

from vandsim.sim.compiler.structs import Layout, Struct
from vandsim.sim.engine.lane import OVER, PLAY, Lane, after
from vandsim.sim.engine.mechanics import Decision, Mechanics
from vandsim.sim.engine.seating import everybody, ring
from vandsim.sim.engine.streams import FIRST_ROUND, advanced, below, stream_for
from vandsim.sim.engine.view import BaseView
from vandsim.sim.games.registry import Game
from vandsim.sim.options.kinds import Number
from vandsim.sim.options.option import ANY_VALUE, Option
from vandsim.sim.options.rulebook import Preset, Rulebook

ROLL, BANK = 0, 1
TURN_LIMIT = 500


class Table(Lane):
    ones: int
    banks: int
    pot: int
    rng_state: int


class Rules(Struct):
    goal: int
    clockwise: int


@dataclass(frozen=True, slots=True, repr=False)
class View(BaseView[Table, Rules]):
    @property
    def pot(self):
        return self._game.pot

    def legal_moves(self):
        return [ROLL, BANK]


def encode(options, error_rates):
    return Layout(Rules, options.players).new(
        goal=options["goal"], clockwise=ring(everybody(options.players), options.players, True)
    )


def deal(game, rules):
    game.still_in, game.following = everybody(game.seats), rules.clockwise
    game.rng_state = stream_for(game.key, FIRST_ROUND)
    game.phase = PLAY


def step(game, rules):
    game.rng_state = advanced(game.rng_state)
    die = 1 + below(game.rng_state, 6)
    game.phase = PLAY
    if game.move == ROLL and die > 1:
        game.pot += die
        return
    if game.move == BANK:
        game.score[game.seat] += game.pot
        game.standing[game.seat] -= game.pot
        game.banks += 1
    else:
        game.ones += 1
    game.pot, game.turns = 0, game.turns + 1
    game.finished = int(game.score[game.seat] >= rules.goal)
    if game.finished or game.turns == TURN_LIMIT:
        game.phase = OVER
    game.seat = after(game, game.seat)


def is_legal(game, rules, move):
    return ROLL <= move <= BANK


def nothing(game, rules):
    pass


GOAL = Option(
    "goal",
    Number(1, 200, "point"),
    "50",
    "The total that wins.",
    {ANY_VALUE: "Reach {} to win."},
    usual=("20",),
)

GAME = Game(
    name="pig",
    title="Pig",
    rulebook=Rulebook(
        "pig",
        {"goal": GOAL},
        {"standard": Preset("The defaults", "")},
        check=lambda rules: None,
        idle=lambda rules: (),
        sheet=lambda rules: {"Winning": [rules.sentence("goal")]},
        title="Pig",
    ),
    reference="careful",
    score_unit="points",
    mechanics=Mechanics(
        table=Table,
        rules=Rules,
        view=View,
        decisions=(Decision("play", PLAY, is_legal),),
        encode=encode,
        counters={"ones": "ones", "banks": "banks"},
        deal=deal,
        step=step,
        scalar_step=nothing,
        redeal_unseen=nothing,
        describe_move=lambda phase, move: "bank" if move else "roll",
        describe_view=lambda view: f"a pot of {view.pot}",
    ),
)
