"""The exact worth of each move of a game in progress, for hints and reviews."""

from collections.abc import Sequence

from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.games.vandtia.solver import states
from vandsim.sim.games.vandtia.solver.endgame import Solver, TooLargeError
from vandsim.sim.games.vandtia.table import Table, encode
from vandsim.sim.options.rulebook import RuleSet


def prepare(options: RuleSet, on_compile: OnCompile) -> None:
    """Load the solver, if the game can come down to two players."""
    if options.players == 2 or options["goal"] == "last_left":
        Solver(options, 0, 1, on_compile)


def chances(
    options: RuleSet, table: Table, moves: Sequence[int], *, for_the_win: bool, most_visits: int
) -> list[float] | None:
    """The mover's chance of winning after each move, or else of not losing, against best play.

    None unless it is an endgame that is small enough, and the mover knows the other hand.
    """
    state = snapshot(table)
    if not states.reveal(state, encode(options, {})):
        return None
    seats = state.seat, states.rival_of(state, state.seat)
    hero, rival = seats if for_the_win else reversed(seats)
    solver = Solver(options, hero, rival, most_visits=most_visits)
    try:
        wins = [solver.chance(state, move) for move in moves]
    except TooLargeError:
        return None
    return [float(win if for_the_win else 1 - win) for win in wins]
