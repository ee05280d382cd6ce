"""The kernel that deals the unknown cards of a Vändåtta position."""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, read_word
from vandsim.sim.compiler.structs import copy_struct, struct_at
from vandsim.sim.engine.job import DEALT, DONE, JOB, POSITION
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.streams import UNSEEN, advanced, below, stream_for
from vandsim.sim.games.vandatta.cards import Cards, single, size, within
from vandsim.sim.games.vandatta.drawing import put_in_stock, take_card
from vandsim.sim.games.vandatta.table import (
    Rules,
    Table,
    hand_of,
    pile_of,
    set_hand,
    set_pile,
)
from vandsim.sim.games.vandatta.unseen import unseen_cards

IN_PILE, IN_HAND = 0, 1
"""Places in the dealer's data, which is `Facts.unknown`."""


def dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    tables, rules_layout = layouts.tables, layouts.rules

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        game = struct_at(tables, job.batch, DEALT)
        rules, position = (
            struct_at(rules_layout, job.rules, 0),
            struct_at(tables, job.batch, POSITION),
        )
        copy_struct(game, position)
        game.rng_state = stream_for(key, UNSEEN)
        deal_lacking(game, position, rules, job.dealer_data, number % game.seats)
        give_key(game, key)
        deal_unknown(game, rules, job.dealer_data)
        return DONE

    return deal


def loose_cards(game: Table, rules: Rules) -> Cards:
    """Those that have no place yet."""
    loose = unseen_cards(game, rules)
    for seat in range(1, game.seats):
        loose -= hand_of(game, rules, seat)
    return loose


def deal_lacking(game: Table, position: Table, rules: Rules, unknown: Address, seat: int) -> None:
    """Fill the hands that lack some cards, from `seat` on.

    A hand that finds nothing left takes a card from another, which then looks again. That comes to
    an end, since a position whose hands cannot all be filled has been refused.
    """
    full = 0
    while full < game.seats:
        missing = read_word(unknown, IN_HAND + seat) - size(dealt_to(game, position, rules, seat))
        if not game.lacks[seat] or give(game, rules, seat, loose_cards(game, rules), missing):
            seat, full = (seat + 1) % game.seats, full + 1
            continue
        game.rng_state = advanced(game.rng_state)
        other, before = below(game.rng_state, game.seats), hand_of(game, rules, seat)
        if other != seat and give(game, rules, seat, dealt_to(game, position, rules, other), 1):
            taken = hand_of(game, rules, seat) - before
            set_hand(game, rules, other, hand_of(game, rules, other) - taken)
        full = 0


def dealt_to(game: Table, position: Table, rules: Rules, seat: int) -> Cards:
    return hand_of(game, rules, seat) - hand_of(position, rules, seat)


def give(game: Table, rules: Rules, seat: int, cards: Cards, number: int) -> bool:
    """Add to a hand so many of the `cards` that it does not lack. False if they were too few."""
    allowed, game.stock_size = within(cards, ~game.lacks[seat]), 0
    put_in_stock(game, allowed)
    hand = with_more(game, hand_of(game, rules, seat), min(number, size(allowed)))
    set_hand(game, rules, seat, hand)
    return size(allowed) >= number


def deal_unknown(game: Table, rules: Rules, unknown: Address) -> None:
    """Every card without a place goes into the stock, and the pile and hands are filled from it."""
    game.stock_size = 0
    put_in_stock(game, loose_cards(game, rules))
    set_pile(game, rules, with_more(game, pile_of(game, rules), read_word(unknown, IN_PILE)))
    for seat in range(game.seats):
        number = 0 if game.lacks[seat] else read_word(unknown, IN_HAND + seat)
        set_hand(game, rules, seat, with_more(game, hand_of(game, rules, seat), number))


def with_more(game: Table, cards: Cards, number: int) -> Cards:
    for _ in range(number):
        cards += single(take_card(game))
    return cards
