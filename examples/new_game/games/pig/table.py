"""The state of one game, and the options as the rules read them. Every field is a 64-bit word."""

from collections.abc import Mapping, Sequence

from vandsim.sim.compiler.structs import Layout, Struct
from vandsim.sim.engine.lane import FIRST_SCALAR_PHASE, Lane
from vandsim.sim.engine.seating import everybody, ring
from vandsim.sim.options.rulebook import RuleSet

ROLL, BANK = 0, 1
"""The moves. Any whole numbers from 0 up will do."""
WON = FIRST_SCALAR_PHASE
"""A phase of the game's own, for work that is too rare or too irregular to do in vectors."""


class Table(Lane):
    """`Lane` already has the seat to move, the move, the turns and the scores.

    A field may also be a `PerSeat`, such as the hands, and one may be a `Deck`.
    """

    pot: int
    dice: int
    """The random stream for the dice."""
    ones: int
    banks: int


class Rules(Struct):
    READ_ONLY = True  # so that the compiler may build the values in

    goal: int
    must_roll: int
    clockwise: int
    """Who follows whom."""


def encode(options: RuleSet, by_player: Mapping[str, Sequence[int]]) -> Rules:
    """`by_player` has each player's head start, for a game that deals them."""
    seats = options.players
    return Layout(Rules, seats).new(
        goal=options["goal"],
        must_roll=options["must_roll"],
        clockwise=ring(everybody(seats), seats, True),
    )
