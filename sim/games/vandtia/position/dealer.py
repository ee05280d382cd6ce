"""The kernel that deals the unknown cards of a Vändtia position."""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, read_word
from vandsim.sim.compiler.structs import copy_struct, struct_at
from vandsim.sim.engine.job import DEALT, DONE, JOB, POSITION
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.streams import STUDY, advanced, below, stream_for
from vandsim.sim.games.vandtia.cards import copies, count, lowest_rank, only, size
from vandsim.sim.games.vandtia.memory import redeal_unseen, unseen_cards
from vandsim.sim.games.vandtia.table import Rules, Table, strongest

IN_PILE, BURNT, FACE_UP = 0, 1, 2
"""Places in the dealer's data, which is `Facts.unknown`."""


def dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    tables, rules_layout = layouts.tables, layouts.rules

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        game, rules = struct_at(tables, job.batch, DEALT), struct_at(rules_layout, job.rules, 0)
        position, stream = struct_at(tables, job.batch, POSITION), stream_for(key, STUDY)
        copy_struct(game, position)
        stream = deal_lacking(game, position, rules, number % game.seats, stream)
        give_key(game, key)
        deal_forgotten(game, rules, job.dealer_data, stream)
        redeal_unseen(game, rules)
        for seat in range(game.seats):
            game.known[seat] = position.known[seat]
        return DONE

    return deal


def deal_lacking(game: Table, position: Table, rules: Rules, seat: int, stream: int) -> int:
    """Fill the hands that lack some ranks, from `seat` on, and count them as known for now.

    They come first, so that the pile and the burnt cards cannot take what they need. A hand that
    finds nothing left takes a card from another, which then looks again. That comes to an end,
    since a position whose hands cannot all be filled has been refused. Filling several hands one
    after another is nearly, but not quite, uniform. Returns the stream.
    """
    full = 0
    while full < game.seats:
        missing = size(game.hand[seat]) - size(game.known[seat]) if game.lacks[seat] else 0
        cards, stream = some_of(unseen_cards(game, rules) & ~game.lacks[seat], missing, stream)
        game.known[seat] += cards
        if size(cards) == missing:
            seat, full = (seat + 1) % game.seats, full + 1
            continue
        stream = advanced(stream)
        other = below(stream, game.seats)
        dealt = game.known[other] - position.known[other]
        card, stream = some_of(dealt & ~game.lacks[seat], 1, stream)
        game.known[other] -= card
        game.known[seat] += card
        full = 0
    return stream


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
