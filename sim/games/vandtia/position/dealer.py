"""The kernels for a Vändtia position: dealing its unknown cards, and watching it played out."""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, read_word, shift_up
from vandsim.sim.compiler.structs import copy_struct, struct_at
from vandsim.sim.engine.job import DEALT, DONE, JOB, POSITION
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.streams import STUDY, advanced, below, stream_for
from vandsim.sim.games.vandtia.cards import copies, count, lowest_rank, one_of_each, only, size
from vandsim.sim.games.vandtia.memory import redeal_unseen, unseen_cards
from vandsim.sim.games.vandtia.table import Rules, Table, strongest
from vandsim.sim.positions.position import MOST_ATTEMPTS
from vandsim.sim.positions.sequels import sequel_observer

IN_PILE, BURNT, FACE_UP = 0, 1, 2
"""Places in the dealer's data, which is `Facts.unknown`."""


def dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    tables, rules_layout = layouts.tables, layouts.rules

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        game, rules = struct_at(tables, job.batch, DEALT), struct_at(rules_layout, job.rules, 0)
        position, stream = struct_at(tables, job.batch, POSITION), stream_for(key, STUDY)
        for attempt in range(MOST_ATTEMPTS):
            copy_struct(game, position)
            is_consistent, stream = deal_lacking(game, rules, number + attempt, stream)
            if is_consistent:
                break
        give_key(game, key)
        deal_forgotten(game, rules, job.dealer_data, stream)
        redeal_unseen(game, rules)
        for seat in range(game.seats):
            game.known[seat] = position.known[seat]
        return DONE

    return deal


def observer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    return sequel_observer(mechanics, layouts, own_cards)


def own_cards(game: Table) -> int:
    """A bit for each rank in seat 0's hand, and the next one up for each that it has face up."""
    return one_of_each(game.hand[0]) | shift_up(one_of_each(game.face_up[0]), 1)


def deal_lacking(game: Table, rules: Rules, first_seat: int, stream: int) -> tuple[bool, int]:
    """Fill the hands that lack some ranks, before the pile or the burnt cards can take what they
    need, and count them as known for now. On the first turn there are none of those to do so.

    Returns whether every such hand could be filled, and the stream.
    """
    is_consistent = True
    for offset in range(game.seats if game.turns else 0):
        seat = (first_seat + offset) % game.seats
        if game.lacks[seat]:
            number = size(game.hand[seat]) - size(game.known[seat])
            cards, stream = some_of(unseen_cards(game, rules) & ~game.lacks[seat], number, stream)
            game.known[seat] += cards
            is_consistent = is_consistent and size(cards) == number
    return is_consistent, stream


def deal_forgotten(game: Table, rules: Rules, unknown: Address, stream: int) -> None:
    """The cards that the player could have seen, but did not name."""
    unburnt = unseen_cards(game, rules) & ~rules.burn
    cards, stream = some_of(unburnt, read_word(unknown, IN_PILE), stream)
    game.pile += cards
    for seat in range(game.seats):
        number = read_word(unknown, FACE_UP + seat)
        offered = number + rules.hand_size if number and rules.swap else number
        cards, stream = some_of(unseen_cards(game, rules), offered, stream)
        for _ in range(number):
            card = copies(strongest(cards, rules), 1)
            game.face_up[seat] += card
            cards -= card
    cards, stream = some_of(unseen_cards(game, rules), read_word(unknown, BURNT), stream)
    game.burnt += cards


def some_of(cards: int, number: int, stream: int) -> tuple[int, int]:
    """`number` random cards of the set, or all if it has fewer, and the stream after that."""
    taken = 0
    for _ in range(min(number, size(cards))):
        stream = advanced(stream)
        left = cards - taken
        place = below(stream, size(left))
        while place >= count(left, lowest_rank(left)):
            place -= count(left, lowest_rank(left))
            left &= ~only(lowest_rank(left))
        taken += copies(lowest_rank(left), 1)
    return taken, stream
