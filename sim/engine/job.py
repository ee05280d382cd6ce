"""A job: some deals for the engine to play, and the addresses of all that it needs to do so."""

from collections.abc import Callable

import numpy as np

from vandsim.sim.compiler.primitives import Address, KernelAddress
from vandsim.sim.compiler.structs import Layout, Struct
from vandsim.sim.engine.lane import DECISIONS_END
from vandsim.sim.text.cards import MAX_SEATS
from vandsim.sim.text.errors import RunError

LANES = 56
"""Games in play at once: few enough for a bit each in a word, and to stay in the fastest cache."""
BLOCK_LANES = 8
"""A whole number of vectors on any processor."""
DEALT, POSITION = LANES, LANES + 1
"""Two spare lanes: a deal waiting to be copied into play, and a position to deal from."""
FIRST_SPARE = LANES + 2
"""From here on, the lanes are room in which to try moves."""
ALL_LANES = LANES + 16
"""An odd number of cache lines for each field, so that fields do not evict each other."""

MISTAKE_PLAYER = MAX_SEATS
"""One more player, who is handed the plays on which a strategy makes a mistake."""
OFFENDER = MISTAKE_PLAYER + 1
"""Stands in for the decider of a lane whose play was illegal."""
DECIDERS = (MISTAKE_PLAYER + 1) * DECISIONS_END

DONE, ILLEGAL, STOPPED = 0, -2, -3
"""What kernels return, besides `RAISED`."""


class Job(Struct):
    batch: Address
    rules: Address
    control: Address
    width: int
    """How many of the lanes to use."""

    seed: int
    deal: int
    """The number of the next deal."""
    games: int
    copies: int
    """Games for each deal: its rotations, or one for each of `first_moves`."""
    shuffles_seats: int
    deals_each_copy: int
    """Whether the cards depend on who sits where, as they do with head starts."""
    first_moves: Address
    """The address of the moves to force on player 0, or 0."""
    outcomes: Address

    engine: KernelAddress
    step: KernelAddress
    mistakes_kernel: KernelAddress
    dealer: KernelAddress
    """A kernel of (job, key, deal) that fills the lane `DEALT` in place of a fresh deal, or 0."""
    dealer_data: Address
    """An address for the dealer's own use."""
    observer: KernelAddress
    """A kernel of (job, lane, 0) that is shown each game before anything happens in it, or 0."""
    pause: KernelAddress
    """A kernel of (job, a set of lanes, 0), or 0. It is called before decisions and at each end.

    It may choose a lane's move, or take its game out of play. It returns the set of the others.
    """
    resume: KernelAddress
    """A kernel of (job, lane, 0) that puts a game back into play."""
    to_resume: int
    """How many it has yet to put back. They come before any new game."""
    waiting_room: Address
    """Where those two kernels keep the games."""
    deciders: Address
    """For each player and phase: a decision's kernel, and the address of its arguments."""
    groups: Address
    """For each player: a set of the players for whom its `play` kernel is run. Often empty."""
    mistakes: Address
    """For each player: the chance of a mistake, out of `CERTAIN`."""
    playing: int
    """The set of the players whose group is not empty."""
    play_outs: Address
    """For each player: the address of a job for its play-outs, or 0."""
    play_out_kernel: KernelAddress
    solver_kernel: KernelAddress
    """The game's `Mechanics.solver` if a player asks it, or 0."""
    networks: Address
    """For each entry in `deciders`: the network of the strategy that makes that decision, or 0."""
    network_kernel: KernelAddress
    scoring_kernel: KernelAddress
    not_to_lose: int
    """The set of the players whose aim is not to come last."""
    is_shrewd: int
    """In a job for play-outs: whether they count by player 0's aim, and not by wins."""
    seekers: int
    """The set of the players who take any sure way out, without their strategy being asked."""
    hopes_kernel: KernelAddress
    way_out_kernel: KernelAddress
    judge: Address
    """The network that `luck_kernel` asks."""
    scratch: Address
    """Where the network works."""
    log: Address
    """A `Log`, if the games are played for training, or 0."""

    started: int
    copy: int
    in_play: int
    blocks: int
    """The games in play lie within so many blocks of lanes, and the hot loops go no further."""
    asked: int
    """Nonzero while a strategy is being asked: the entry in `deciders`."""
    asked_lane: int
    """The lane that it was asked about, or -1 for all those of the players in `asked_group`."""
    asked_group: int


JOB = Layout(Job, seats=0)


def decider_entry(player: int, phase: int) -> int:
    return 2 * (player * DECISIONS_END + phase)


class StoppedError(Exception):
    """A chunk was abandoned because its `Control` was told to stop."""


class Control:
    """A line to one chunk while it plays: machine code reads and writes these two words."""

    STOP, PROGRESS = 0, 1

    def __init__(self) -> None:
        self.words = np.zeros(34, np.int64)[16:18]  # padded, so that threads share no cache line
        self.explain_stall: Callable[[], RunError] | None = None
        """Set while a strategy is running that may be timed out; describes where it is stuck."""
        self.fine_progress: Callable[[], int] = lambda: 0
        """Changes with each decision, for strategies that are slow without being stuck."""
        self.worthwhile_deals = 0
        """Set by a task that needs chunks of at least this size to be played at full speed."""

    def stop(self) -> None:
        self.words[self.STOP] = 1

    @property
    def stopped(self) -> bool:
        return bool(self.words[self.STOP])

    @property
    def progress(self) -> int:
        """Changes many times a second unless a strategy is stuck."""
        return hash((int(self.words[self.PROGRESS]), self.fine_progress()))
