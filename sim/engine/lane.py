"""What the engine keeps for a game in play, whichever game it is."""

from vandsim.sim.compiler.structs import PerSeat, Struct
from vandsim.sim.engine.seating import entry
from vandsim.sim.engine.streams import FIRST_SEAT, advanced, stream_for

# Phases. A lane in one of the first three is left to the vectorised loops.
IDLE = 0
"""There is no game left for this lane."""
READY = 1
"""`move` is chosen, and the next step makes it."""
PLAY = 2
"""The seat's strategy is to choose `move`."""
FIRST_DECISION, DECISIONS_END = 3, 12
"""A game numbers its rarer decisions within this range. They are asked one lane at a time."""
EMPTY, OVER = 12, 13
FIRST_SCALAR_PHASE = 14
"""A game numbers from here the phases in which it has rare work to do."""

NO_MOVE = -1


class Lane(Struct):
    """The fields that every game's table has."""

    phase: int
    seat: int
    """Who is to move."""
    move: int
    players: int
    """A listing of which player of the line-up has each seat."""
    decider: int
    """The player whose strategy makes the coming decision."""
    following: int
    """A listing of who follows each seat."""
    turns: int
    still_in: int
    starter: int
    finished: int
    stop_after_round: int
    """Whether to stop at the next scoring, even if the game would go on."""
    stop_when_out: int
    """Whether to stop once player 0's place is known. Those who are left then share a place."""
    first_move: int
    """A move that player 0 must make when first asked, or `NO_MOVE`."""
    number: int
    """The game's place among those of its job."""
    key: int
    """The deal's key, from which all its streams derive."""
    stream: PerSeat
    score: PerSeat
    standing: PerSeat
    """Decides the places of a finished game: the lower, the better."""


def give_key(game: Lane, key: int) -> None:
    game.key = key
    for seat in range(game.seats):
        game.stream[seat] = stream_for(key, FIRST_SEAT + seat)


def seat_stream(game: Lane) -> int:
    """Step the stream of the seat that is to move, and return it."""
    stream = advanced(game.stream[game.seat])
    game.stream[game.seat] = stream
    return stream


def after(game: Lane, seat: int) -> int:
    """The next seat that is still in."""
    return entry(game.following, seat)


def player_to_move(game: Lane) -> int:
    return entry(game.players, game.seat)
