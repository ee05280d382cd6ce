"""Dealing the cards that a Vändåtta position leaves unknown."""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, read_word
from vandsim.sim.compiler.structs import copy_struct, struct_at
from vandsim.sim.engine.job import DEALT, DONE, JOB, POSITION
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.streams import UNSEEN, stream_for
from vandsim.sim.games.vandatta.cards import Cards, single
from vandsim.sim.games.vandatta.drawing import put_in_stock, take_card
from vandsim.sim.games.vandatta.table import Rules, Table, hand_of, pile_of, set_hand, set_pile
from vandsim.sim.games.vandatta.unseen import unseen_cards

IN_PILE, IN_HAND = 0, 1
"""Places in the dealer's data, which is `Facts.unknown`."""


def dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    tables, rules_layout = layouts.tables, layouts.rules

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        game = struct_at(tables, job.batch, DEALT)
        copy_struct(game, struct_at(tables, job.batch, POSITION))
        give_key(game, key)
        deal_unknown(game, struct_at(rules_layout, job.rules, 0), job.dealer_data)
        return DONE

    return deal


def deal_unknown(game: Table, rules: Rules, unknown: Address) -> None:
    """Every card without a place goes into the stock, and the pile and hands are filled from it."""
    loose = unseen_cards(game, rules)
    for seat in range(1, game.seats):
        loose -= hand_of(game, rules, seat)
    game.stock_size, game.rng_state = 0, stream_for(game.key, UNSEEN)
    put_in_stock(game, loose)
    set_pile(game, rules, with_more(game, pile_of(game, rules), read_word(unknown, IN_PILE)))
    for seat in range(game.seats):
        hand = with_more(game, hand_of(game, rules, seat), read_word(unknown, IN_HAND + seat))
        set_hand(game, rules, seat, hand)


def with_more(game: Table, cards: Cards, number: int) -> Cards:
    for _ in range(number):
        cards += single(take_card(game))
    return cards
