"""Dealers that give player 0 a random seat and certain visible cards, and shuffle the rest."""

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import Address, moved, read_word
from vandsim.sim.compiler.structs import struct_at
from vandsim.sim.engine.job import DEALT, DONE, JOB, POSITION
from vandsim.sim.engine.lane import NO_MOVE, give_key
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.seating import entry, with_entry
from vandsim.sim.engine.streams import (
    FIRST_ROUND,
    SEATING,
    advanced,
    below,
    shuffle_into,
    stream_for,
)
from vandsim.sim.games.vandtia.cards import copies, lowest_rank
from vandsim.sim.games.vandtia.set_up import deal_from_deck, hidden_dealt
from vandsim.sim.games.vandtia.table import Rules, Table


def known_dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Its data has a set for each player: 0's visible cards, then the others' face-up cards.

    Player 1 sits to the left of player 0, and so on. An empty set stands for unknown cards.
    """
    tables, rules_layout = layouts.tables, layouts.rules

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        game, spare = struct_at(tables, job.batch, DEALT), struct_at(tables, job.batch, POSITION)
        for player in range(game.seats):
            spare.face_up[player] = read_word(job.dealer_data, player)
        _deal_around(game, spare, struct_at(rules_layout, job.rules, 0), key)
        return DONE

    return deal


def listed_dealer(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Its data has the first deal's number, then for each deal the visible cards and the swaps."""
    tables, rules_layout = layouts.tables, layouts.rules

    def deal(address: Address, key: int, number: int) -> int:
        job = struct_at(JOB, address, 0)
        game, spare = struct_at(tables, job.batch, DEALT), struct_at(tables, job.batch, POSITION)
        row = 1 + (number - read_word(job.dealer_data, 0)) * (1 + job.copies)
        for player in range(game.seats):
            spare.face_up[player] = 0 if player else read_word(job.dealer_data, row)
        job.first_moves = moved(job.dealer_data, 8 * (row + 1))
        _deal_around(game, spare, struct_at(rules_layout, job.rules, 0), key)
        return DONE

    return deal


def _deal_around(game: Table, spare: Table, rules: Rules, key: int) -> None:
    """`spare.face_up` has the known cards by player, and `spare.deck` is room to work in."""
    give_key(game, key)
    stream, unseen = stream_for(key, SEATING), rules.pack
    own_seat = below(stream, game.seats)
    game.players, game.first_move, game.stop_when_out = 0, NO_MOVE, 1
    for player in range(game.seats):
        game.players = with_entry(game.players, (own_seat + player) % game.seats, player)
        unseen -= spare.face_up[player]
    size = _insert(spare, 0, 0, unseen)
    shuffle_into(game.deck, spare.deck, size, stream_for(key, FIRST_ROUND))
    visible, place, first = rules.hand_size + rules.table_cards, 0, 0
    for seat in range(game.seats):
        place += hidden_dealt(game, rules, seat)
        size = _insert(game, size, place, spare.face_up[entry(game.players, seat)])
        first, place = place if seat == own_seat else first, place + visible
    # Which of the visible cards were dealt face up is chance too, and the others see them.
    for place in range(first + 1, first + visible):
        stream = advanced(stream)
        other = first + below(stream, place - first + 1)
        game.deck[place], game.deck[other] = game.deck[other], game.deck[place]
    deal_from_deck(game, rules)


def _insert(game: Table, size: int, place: int, cards: int) -> int:
    """Put `cards` into a deck of `size` from `place` on, and what lay there at the bottom."""
    while cards:
        rank = lowest_rank(cards)
        game.deck[size] = game.deck[place]
        game.deck[place] = rank
        cards, place, size = cards - copies(rank, 1), place + 1, size + 1
    return size
