"""The solver's kernel: the exact chance that one seat wins an endgame, with best play by both.

It is alpha-beta with null windows over a hash table of proved bounds, as in MTD(f). Each test asks
whether a state is worth more than a threshold. Worth is a whole number, the orders of the hidden
cards that are won, so nothing is rounded.

States repeat, and endless play is no win. So a state that is met again during its own test is
assumed not to be worth more. Whatever rests on that stays *pending*, as in Tarjan's algorithm for
strongly connected components, until the oldest such state either holds, which proves them all, or
fails, which drops them. A turned card is never hidden again, so no cycle goes through a chance.
"""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    moved,
    read_address,
    separate,
    shift_down,
    shift_up,
    write_word,
)
from vandsim.sim.compiler.structs import Layout, copy_struct, struct_at
from vandsim.sim.engine.job import DONE, ILLEGAL
from vandsim.sim.engine.lane import NO_MOVE, OVER
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.play_outs import any_decision
from vandsim.sim.games.vandtia.cards import copies, count, lowest_rank, only, size
from vandsim.sim.games.vandtia.moves import PICK_UP, STOP, TURN_CARD, lay
from vandsim.sim.games.vandtia.solver import states
from vandsim.sim.games.vandtia.solver.memory import (
    FRAME,
    NODE,
    NODE_WORDS,
    NOT_KNOWN,
    PAUSED,
    SEARCH,
    SEARCH_WORDS,
    TOO_LARGE,
    Frame,
    Node,
    Search,
)
from vandsim.sim.games.vandtia.table import Rules, Table, weakest

OTHER_MOVES = TURN_CARD | PICK_UP | STOP
"""Each is one bit. Where there is no pile to pick up, `PICK_UP` is a pass."""
UNMARKED = 1 << 62
NO_NODE = Address(0)
OUT_OF_TIME = -1
"""`turns` counts up to this, so that it is never the first turn, nor at the turn limit."""
UNCOUNTED = -1 << 40
"""What `turns` is kept at when there is no horizon. No search with one has states in common."""
FRAME_BYTES = FRAME.size


def next_candidate(frame: Frame, rules: Rules) -> int:
    """The next move to try, legal or not, or `NO_MOVE`. The likeliest to be best come first:
    every card of a rank, from the weakest up, and only then fewer."""
    if frame.whole:
        rank = weakest(frame.whole, rules)
        move = lay(rank, count(frame.whole, rank))
        frame.whole &= ~only(rank)
        return move
    if frame.parts:
        rank = weakest(frame.parts, rules)
        frame.parts -= copies(rank, 1)
        return lay(rank, count(frame.parts, rank))  # down to none, which takes a face-up card
    move = frame.others & -frame.others
    frame.others -= move
    return move or NO_MOVE


def list_candidates(frame: Frame, game: Table) -> None:
    frame.whole = frame.parts = game.hand[game.seat] + game.face_up[game.seat]
    frame.others = OTHER_MOVES


def next_threshold(node: Node, tests: int) -> int:
    """By turns: try to show that the lower bound is the value, and halve what lies between."""
    return (node.least + node.most - 1) // 2 if tests & 1 else node.least


def is_settled(node: Node, threshold: int) -> bool:
    return node.least > threshold or node.most <= threshold


def _node_at(address: Address) -> Node:
    return struct_at(NODE, address, 0)


def _slot_address(address: Address, slot: int) -> Address:
    return moved(address, 8 * (SEARCH_WORDS + slot * NODE_WORDS))


def _list_address(address: Address, search: Search) -> Address:
    return _slot_address(address, shift_up(1, search.slot_bits))


def _find(address: Address, search: Search, key: int, spread: int, orders: int) -> Address:
    """The node with this key, which is made if it is new. The first two slots are the two ends."""
    slot = shift_down(spread, 64 - search.slot_bits)
    while True:
        node = _node_at(_slot_address(address, slot))
        if slot >= 2 and not node.key:
            node.key, node.most = key, orders
            search.nodes += 1
        if node.key == key:
            return _slot_address(address, slot)
        slot = slot + 1 & shift_up(1, search.slot_bits) - 1


def _close(address: Address, search: Search, frame: Frame) -> None:
    """End a decision's test, and settle the nodes that are pending on it."""
    node = _node_at(frame.node)
    holds, mark = node.least <= frame.threshold, node.mark
    if holds and frame.oldest < mark:
        return
    frame.oldest = UNMARKED
    _release(address, search, mark, frame.threshold if holds else frame.orders)


def _release(address: Address, search: Search, mark: int, most: int) -> None:
    """Take the nodes from `mark` on off the pending list, as worth no more than `most`."""
    while search.pending >= mark:
        search.pending -= 1
        node = _node_at(read_address(_list_address(address, search), search.pending))
        node.mark, node.most = 0, min(node.most, most)


def _absorb(frame: Frame, is_heros: bool) -> bool:
    """Take in the test of a decision's latest move. Returns whether that settles the decision."""
    node, child = _node_at(frame.node), _node_at(frame.child)
    if is_heros:
        node.least, frame.most = max(node.least, child.least), max(frame.most, child.most)
    else:
        node.most, frame.least = min(node.most, child.most), min(frame.least, child.least)
    return (child.least > frame.threshold) == is_heros


def search_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """A kernel of (the address of a `Search`, a batch of tables, the lane that it is about)."""
    tables, rules_layout, is_legal = (
        layouts.tables,
        layouts.rules,
        any_decision(mechanics.decisions),
    )
    state_layout = Layout(Table, tables.seats)
    stride = FRAME_BYTES + state_layout.size
    make_move, hashes = separate(states.mover(mechanics)), states.hasher(state_layout)

    def frame_address(address: Address, search: Search, depth: int) -> Address:
        list_bytes = shift_up(8, search.slot_bits)
        return moved(_list_address(address, search), list_bytes + depth * stride)

    def state_of(at: Address) -> Table:
        return struct_at(state_layout, moved(at, FRAME_BYTES), 0)

    @separate
    def node_of(address: Address, at: Address, orders: int) -> Address:
        """The node of the state in the frame `at`."""
        search, game = struct_at(SEARCH, address, 0), state_of(at)
        if not search.horizon:
            game.turns = UNCOUNTED
        if game.phase == OVER or game.turns >= OUT_OF_TIME:
            is_won = states.has_won(game, search.hero, search.rival) and game.turns <= OUT_OF_TIME
            end = _slot_address(address, int(is_won))
            _node_at(end).least = _node_at(end).most = orders if is_won else 0
            return end
        key, spread = hashes(moved(at, FRAME_BYTES))
        return _find(address, search, key | 1, spread, orders)

    def successor(address: Address, at: Address, rules: Rules, move: int, orders: int) -> Address:
        """Put the state after `move` in the next frame, and return its node."""
        copy_struct(state_of(moved(at, stride)), state_of(at))
        make_move(state_of(moved(at, stride)), rules, move)
        return node_of(address, moved(at, stride), orders)

    def begin(address: Address, rules: Rules, node: Address, threshold: int, orders: int) -> None:
        """Begin to test the state that lies in the next frame."""
        search = struct_at(SEARCH, address, 0)
        at = frame_address(address, search, search.depth)
        frame, game = struct_at(FRAME, at, 0), state_of(at)
        frame.node, frame.threshold, frame.orders = node, threshold, orders
        frame.child, frame.oldest = NO_NODE, UNMARKED
        if states.is_chance(game):
            frame.least, frame.most, frame.tests = 0, orders, 0
            frame.whole = states.pool(game, rules)
        else:
            frame.least, frame.most = orders, 0
            list_candidates(frame, game)
            write_word(_list_address(address, search), search.pending, node)
            _node_at(node).mark = search.pending = search.pending + 1
        search.depth += 1
        search.visits_left -= 1

    def work_on_decision(address: Address, at: Address, rules: Rules) -> bool:
        """Try moves until one needs a test of its own. Returns whether this test has ended."""
        search, frame, game = struct_at(SEARCH, address, 0), struct_at(FRAME, at, 0), state_of(at)
        node, is_heros = _node_at(frame.node), game.seat == search.hero
        if frame.child:
            frame.oldest = min(frame.oldest, struct_at(FRAME, moved(at, stride), 0).oldest)
        while not (frame.child and _absorb(frame, is_heros)):
            move = next_move(frame, game, rules)
            if move == NO_MOVE:
                node.least = node.least if is_heros else max(node.least, frame.least)
                node.most = min(node.most, frame.most) if is_heros else node.most
                break
            frame.child = successor(address, at, rules, move, frame.orders)
            child = _node_at(frame.child)
            if child.mark:
                frame.oldest = min(frame.oldest, child.mark)
            elif not is_settled(child, frame.threshold):
                begin(address, rules, frame.child, frame.threshold, frame.orders)
                return False
        _close(address, search, frame)
        return True

    def next_move(frame: Frame, game: Table, rules: Rules) -> int:
        if not states.is_decision(game):  # it has one way on, which takes no move
            return NO_MOVE if frame.child else 0
        move = next_candidate(frame, rules)
        while move != NO_MOVE and not is_legal(game, rules, move):
            move = next_candidate(frame, rules)
        return move

    def work_on_chance(address: Address, at: Address, rules: Rules) -> bool:
        """Find the worth of one rank after another, until the rest can make no difference."""
        frame = struct_at(FRAME, at, 0)
        node, orders = _node_at(frame.node), frame.orders // size(states.pool(state_of(at), rules))
        while True:
            rank = lowest_rank(frame.whole)
            ways = count(frame.whole, rank)
            frame.child = successor(address, at, rules, rank, orders)
            child = _node_at(frame.child)
            least, most = (
                frame.least + ways * child.least,
                frame.most - ways * (orders - child.most),
            )
            node.least, node.most = max(node.least, least), min(node.most, most)
            if is_settled(node, frame.threshold):
                return True
            if child.least < child.most:
                enough = child.most - (most - frame.threshold + ways - 1) // ways
                threshold = max(next_threshold(child, frame.tests), enough)
                frame.tests += 1
                begin(address, rules, frame.child, threshold, orders)
                return False
            frame.least, frame.most, frame.tests = least, most, 0
            frame.whole &= ~only(rank)

    def set_up(address: Address, table: Table, rules: Rules) -> int:
        """Make the first moves, and leave the state that is asked about in the first frame."""
        search = struct_at(SEARCH, address, 0)
        at = frame_address(address, search, 0)
        frame, game = struct_at(FRAME, at, 0), state_of(at)
        copy_struct(game, table)
        if not states.reveal(game, rules):
            return NOT_KNOWN
        search.rival, search.orders = states.rival_of(game, search.hero), states.orders(game, rules)
        if not search.orders:
            return TOO_LARGE
        game.turns = OUT_OF_TIME - search.horizon if search.horizon else UNCOUNTED
        for move in (search.move, search.then):
            if move != NO_MOVE:
                if not (states.is_decision(game) and is_legal(game, rules, move)):
                    return ILLEGAL
                make_move(game, rules, move)
        _release(address, search, 1, states.MOST_ORDERS)  # what an abandoned question left
        for word in range(0 if search.nodes else shift_up(NODE_WORDS, search.slot_bits)):
            write_word(address, SEARCH_WORDS + word, 0)
        frame.child, frame.tests = node_of(address, at, search.orders), 0
        search.depth = 1
        return DONE

    def work_on_root(address: Address, rules: Rules) -> bool:
        """Test the first state again and again. Returns whether the question is answered."""
        search = struct_at(SEARCH, address, 0)
        at = frame_address(address, search, 0)
        frame = struct_at(FRAME, at, 0)
        root = _node_at(frame.child)
        search.least, search.most = root.least, root.most
        if root.least == root.most or (search.only_certain and root.most < search.orders):
            return True
        threshold = search.orders - 1 if search.only_certain else next_threshold(root, frame.tests)
        frame.tests += 1
        copy_struct(state_of(moved(at, stride)), state_of(at))
        begin(address, rules, frame.child, threshold, search.orders)
        return False

    def run(address: Address, batch: Address, lane: int) -> int:
        search = struct_at(SEARCH, address, 0)
        rules = struct_at(rules_layout, search.rules, 0)
        status = DONE if search.depth else set_up(address, struct_at(tables, batch, lane), rules)
        last_frame = moved(address, 8 * search.words - 2 * stride)
        while status == DONE and search.depth:
            at = frame_address(address, search, search.depth - 1)
            if search.depth == 1:
                if work_on_root(address, rules):
                    search.depth = 0
            elif at > last_frame or 4 * search.nodes > shift_up(3, search.slot_bits):
                status = TOO_LARGE
            elif search.visits_left < 0:
                status = PAUSED
            elif states.is_chance(state_of(at)):
                if work_on_chance(address, at, rules):
                    search.depth -= 1
            elif work_on_decision(address, at, rules):
                search.depth -= 1
        return status

    return run
