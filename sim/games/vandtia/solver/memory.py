"""The solver's memory: a `Search`, then a hash table of `Node`s, a list and a stack of `Frame`s."""

from vandsim.sim.compiler.primitives import Address
from vandsim.sim.compiler.structs import Layout, Struct

PAUSED, TOO_LARGE, NOT_KNOWN = 1, 2, 3
"""What the kernel returns, besides `DONE` and `ILLEGAL`."""
FRAME_WORDS = 64
"""About how much a frame takes with its table, at two seats."""


class Search(Struct):
    """A question and its answer. Chances are counted in `orders` of the hidden cards."""

    rules: Address
    words: int
    """How much memory there is, from this struct on."""
    slot_bits: int
    """The hash table has 2 ** `slot_bits` slots."""
    hero: int
    """The seat whose wins are counted. The other player only tries to prevent them."""
    move: int
    then: int
    """Answers to the first two decisions, or `NO_MOVE`."""
    horizon: int
    """Count only wins within so many turns; 0 for no limit."""
    only_certain: int
    """Whether to stop once it is known that the win is not certain."""
    visits_left: int
    """The search pauses when these are spent, and goes on if it is called again with more."""

    orders: int
    least: int
    most: int
    """Bounds on the orders that the hero wins. They meet when the search is done."""

    nodes: int
    """How many slots are in use. With none, the kernel begins by clearing them all."""
    depth: int
    """How many frames are in use. With none, the kernel begins a new question."""
    pending: int
    """The length of the list of the nodes whose bound is only assumed so far."""
    rival: int


class Node(Struct):
    """What is proved of one state."""

    key: int
    least: int
    most: int
    mark: int
    """Its place, from 1, in the list of pending nodes; 0 if it is not there."""


class Frame(Struct):
    """The test of whether one state is worth more than `threshold`. The state lies after it."""

    node: Address
    threshold: int
    orders: int
    least: int
    most: int
    """Bounds from the successors that have been dealt with."""
    child: Address
    """The node of the successor being looked at, or 0."""
    oldest: int
    """The lowest `mark` on which the result so far depends."""
    tests: int
    """How many tests of its successors a chance has begun."""
    whole: int
    parts: int
    others: int
    """The moves yet to try: see `next_candidate`. At a chance, `whole` is the rest of the pool."""


SEARCH, NODE, FRAME = Layout(Search, seats=0), Layout(Node, seats=0), Layout(Frame, seats=0)
SEARCH_WORDS, NODE_WORDS = SEARCH.words, NODE.words


def words_for(slot_bits: int, depth: int) -> int:
    """The memory for 2 ** `slot_bits` slots, and lines of play about `depth` decisions long."""
    return SEARCH_WORDS + ((NODE_WORDS + 1) << slot_bits) + depth * FRAME_WORDS
