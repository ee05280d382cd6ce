"""The kernels for a Vändåtta position: dealing its unknown cards, and watching it played out."""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, read_word
from vandsim.sim.compiler.structs import copy_struct, struct_at
from vandsim.sim.engine.job import DEALT, DONE, JOB, POSITION
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.streams import UNSEEN, stream_for
from vandsim.sim.games.vandatta.cards import Cards, single, size, within
from vandsim.sim.games.vandatta.drawing import put_in_stock, take_card
from vandsim.sim.games.vandatta.table import (
    DRAWING,
    Rules,
    Table,
    hand_of,
    pile_of,
    set_hand,
    set_pile,
)
from vandsim.sim.games.vandatta.unseen import unseen_cards
from vandsim.sim.positions.position import MOST_ATTEMPTS
from vandsim.sim.positions.sequels import sequel_observer

IN_PILE, IN_HAND = 0, 1
"""Places in the dealer's data, which is `Facts.unknown`."""


def dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    tables, rules_layout = layouts.tables, layouts.rules

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        game = struct_at(tables, job.batch, DEALT)
        rules, stream = struct_at(rules_layout, job.rules, 0), stream_for(key, UNSEEN)
        for attempt in range(MOST_ATTEMPTS):
            copy_struct(game, struct_at(tables, job.batch, POSITION))
            game.rng_state = stream
            if deal_lacking(game, rules, job.dealer_data, number + attempt):
                break
            stream = game.rng_state
        give_key(game, key)
        deal_unknown(game, rules, job.dealer_data)
        return DONE

    return deal


def observer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    return sequel_observer(mechanics, layouts, own_cards, draws_debt)


def own_cards(game: Table) -> int:
    return game.hand[0]


def draws_debt(game: Table) -> bool:
    return game.phase == DRAWING and game.debt > 0


def loose_cards(game: Table, rules: Rules) -> Cards:
    """Those that have no place yet."""
    loose = unseen_cards(game, rules)
    for seat in range(1, game.seats):
        loose -= hand_of(game, rules, seat)
    return loose


def deal_lacking(game: Table, rules: Rules, unknown: Address, first_seat: int) -> bool:
    """Fill the hands that lack some cards, and say whether each could be filled without them."""
    is_consistent = True
    for offset in range(game.seats):
        seat = (first_seat + offset) % game.seats
        if game.lacks[seat]:
            loose, number = loose_cards(game, rules), read_word(unknown, IN_HAND + seat)
            allowed = within(loose, ~game.lacks[seat])
            is_consistent = is_consistent and size(allowed) >= number
            game.stock_size = 0
            put_in_stock(game, allowed if size(allowed) >= number else loose)
            set_hand(game, rules, seat, with_more(game, hand_of(game, rules, seat), number))
    return is_consistent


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
