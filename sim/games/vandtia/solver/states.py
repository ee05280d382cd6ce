"""An endgame's states, and the moves between them, on the engine's own rules.

A state is a `Table` on which every card is known, except that the hidden ones are drawn from the
`pool` as they are turned.
"""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.primitives import (
    Address,
    count_bits,
    lowest_bit,
    read_word,
    wrapping_add,
    wrapping_multiply,
)
from vandsim.sim.compiler.structs import Layout, PerSeat
from vandsim.sim.engine.lane import DECISIONS_END, OVER, PLAY, READY
from vandsim.sim.engine.mechanics import Mechanics
from vandsim.sim.engine.seating import without
from vandsim.sim.engine.streams import FIRST_MIX, STEP, scrambled
from vandsim.sim.games.vandtia.cards import (
    copies,
    lowest_rank,
    rank_count,
    size,
    stack_size,
    stacked,
    under_top,
)
from vandsim.sim.games.vandtia.memory import unseen_cards
from vandsim.sim.games.vandtia.moves import TURN_CARD
from vandsim.sim.games.vandtia.table import Rules, Table

NOT_IN_KEY = frozenset(
    {
        *("players", "decider", "starter", "stop_after_round", "first_move", "number"),
        *("key", "stream", "finished", "score", "standing", "pick_ups", "burns"),
        *("known", "lacks", "fresh", "passed_over", "tricks", "stop_when_out"),
    }
)
"""The fields that cannot affect how play goes on. Any other, new ones too, tells states apart."""
PLACEHOLDER = 2
"""The rank that stands for a hidden card until it is turned."""
MOST_ORDERS = 1 << 60
FORCED_STEPS = 4
"""Steps without a choice that `mover` takes at once. Under some rules they never end."""


def rival_of(game: Table, seat: int) -> int:
    """The other one of the two players who are left."""
    return lowest_bit(without(game.still_in, seat))


def reveal(game: Table, rules: Rules) -> bool:
    """Make the table a state, from what the seat to move knows. False if that is not enough.

    Only counts are read from the places that the seat cannot see.
    """
    if game.dealt < rules.pack_size or count_bits(game.still_in) != 2:
        return False
    rival = rival_of(game, game.seat)
    unknown = size(game.hand[rival]) - size(game.known[rival])
    possible = unseen_cards(game, rules) & ~(0 if game.fresh[rival] else game.lacks[rival])
    if unknown and size(possible) != unknown and rank_count(possible) != 1:
        return False
    deduced = possible if size(possible) == unknown else copies(lowest_rank(possible), unknown)
    game.hand[rival] = game.known[rival] + (deduced if unknown else 0)
    for seat in range(game.seats):
        hidden = 0
        for _ in range(stack_size(game.hidden[seat])):
            hidden = stacked(hidden, PLACEHOLDER)
        game.hidden[seat], game.known[seat] = hidden, game.hand[seat]
    return True


def pool(game: Table, rules: Rules) -> int:
    """The cards that a hidden one may be. Burnt cards that nobody named are among them."""
    seen = game.pile + game.burnt
    for seat in range(game.seats):
        seen += game.hand[seat] + game.face_up[seat]
    return rules.pack - seen


def orders(game: Table, rules: Rules) -> int:
    """In how many ways the hidden cards may lie, all equally likely; 0 if above `MOST_ORDERS`."""
    ways, left = 1, size(pool(game, rules))
    for seat in range(game.seats):
        for _ in range(stack_size(game.hidden[seat])):
            ways, left = ways * left if ways <= MOST_ORDERS // left else 0, left - 1
    return ways


def is_decision(game: Table) -> bool:
    return PLAY <= game.phase < DECISIONS_END


def is_chance(game: Table) -> bool:
    return game.phase == READY and game.move == TURN_CARD


def has_won(game: Table, seat: int, rival: int) -> bool:
    return game.phase == OVER and game.finished != 0 and game.standing[seat] < game.standing[rival]


def decide(game: Table, move: int) -> None:
    """Answer the decision at hand, or at a chance say which rank the hidden card has."""
    if is_chance(game):
        game.hidden[game.seat] = stacked(under_top(game.hidden[game.seat]), move)
    elif is_decision(game):
        game.move, game.phase = move, READY if game.phase == PLAY else game.phase


def stepper(mechanics: Mechanics) -> Callable[[Table, Rules], None]:
    """A function that takes one step of the engine, in whichever phase the table is."""
    step, scalar_step = mechanics.step, mechanics.scalar_step

    def advance(game: Table, rules: Rules) -> None:
        if game.phase == READY:
            step(game, rules)
        else:
            scalar_step(game, rules)

    return advance


def mover(mechanics: Mechanics) -> Callable[[Table, Rules, int], None]:
    """A function that `decide`s, and then goes on to the next choice or chance."""
    advance = stepper(mechanics)

    def make_move(game: Table, rules: Rules, move: int) -> None:
        is_turned, steps = is_chance(game), 0
        decide(game, move)
        while game.phase != OVER and (is_turned or not is_chance(game)):
            is_turned, steps = False, steps + (game.phase == READY)
            advance(game, rules)
            if is_decision(game) or (game.phase == READY and steps >= FORCED_STEPS):
                break
        # What is left over from earlier turns would only tell equal states apart.
        game.move = game.move if game.phase == READY else 0
        game.run = game.run if game.pile else 0

    return make_move


def hasher(layout: Layout[Any]) -> Callable[[Address], tuple[int, int]]:
    """A function from the address of a state to two independent 64-bit hashes of it."""
    places = tuple(
        first + seat
        for name, (kind, first) in layout.fields.items()
        if name not in NOT_IN_KEY
        for seat in range({int: 1, PerSeat: layout.seats}.get(kind, 0))  # the deck is all dealt
    )

    def hashes(address: Address) -> tuple[int, int]:
        one = other = 0
        for place in places:
            bits = scrambled(
                wrapping_add(read_word(address, place), wrapping_multiply(place, STEP))
            )
            one = wrapping_add(one, bits)
            other = wrapping_multiply(wrapping_add(other, bits), FIRST_MIX)
        return one, other

    return hashes
