"""A job: some deals for the engine to play, and the addresses of all that it needs to do so."""

from vandsim.sim.cards import MAX_SEATS
from vandsim.sim.compiler.structs import Layout, Struct
from vandsim.sim.engine.lane import DECISIONS_END

LANES = 56
"""Games in play at once: few enough for a bit each in a word, and to stay in the fastest cache."""
BLOCK_LANES = 8
"""A whole number of vectors on any processor."""
DEALT, POSITION = LANES, LANES + 1
"""Two spare lanes: a deal waiting to be copied into play, and a position to deal from."""
ALL_LANES = LANES + 16
"""An odd number of cache lines for each field, so that fields do not evict each other."""

BLUNDERER = MAX_SEATS
"""One more player, who is handed the plays on which a strategy makes a mistake."""
OFFENDER = BLUNDERER + 1
"""Stands in for the decider of a lane whose play was illegal."""
DECIDERS = (BLUNDERER + 1) * DECISIONS_END

DONE, ILLEGAL, STOPPED = 0, -2, -3
"""What kernels return, besides `RAISED`."""


class Job(Struct):
    batch: int
    rules: int
    control: int
    width: int
    """How many of the lanes to use."""

    seed: int
    deal: int
    """The number of the next deal."""
    games: int
    copies: int
    """Games for each deal: its rotations, or one for each of `first_moves`."""
    shuffles_seats: int
    first_moves: int
    """The address of the moves to force on player 0, or 0."""
    outcomes: int

    engine: int
    step: int
    blunder: int
    dealer: int
    """A kernel of (job, key, deal) that fills the lane `DEALT` in place of a fresh deal, or 0."""
    dealer_data: int
    """An address for the dealer's own use."""
    observer: int
    """A kernel of (job, lane, 0) that is shown each game before anything happens in it, or 0."""
    deciders: int
    """For each player and phase: a decision's kernel, and the address of its arguments."""
    groups: int
    """For each player: a set of the players for whom its `play` kernel is run. Often empty."""
    mistakes: int
    """For each player: the chance of a mistake, out of `CERTAIN`."""
    careless: int
    """The set of the players who make mistakes."""
    playing: int
    """The set of the players whose group is not empty."""
    play_outs: int
    """For each player: the address of a job for its play-outs, or 0."""
    play_out_kernel: int

    started: int
    copy: int
    in_play: int
    blocks: int
    """The games in play lie within so many blocks of lanes, and the hot loops go no further."""
    asked: int
    """The kernel that was last asked for a decision."""
    asked_lane: int
    """The lane that it was asked about, or -1 for all those of the players in `asked_group`."""
    asked_group: int


JOB = Layout(Job, seats=0)


def decider_entry(player: int, phase: int) -> int:
    return 2 * (player * DECISIONS_END + phase)
