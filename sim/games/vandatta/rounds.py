"""Dealing and scoring the rounds of Vändåtta: rules 1, 10 and 11."""

from vandsim.sim.compiler.primitives import count_bits, separate
from vandsim.sim.compiler.structs import copy_deck
from vandsim.sim.engine.lane import OVER, after
from vandsim.sim.engine.seating import everybody, is_among, ring, without
from vandsim.sim.engine.streams import FIRST_ROUND, stream_for
from vandsim.sim.games.vandatta.cards import (
    ANY_CARD,
    EIGHT,
    Cards,
    lowest_card,
    rank_of,
    single,
    suit_of,
    without_lowest,
)
from vandsim.sim.games.vandatta.drawing import draw_owed, put_in_stock, take_card
from vandsim.sim.games.vandatta.table import Rules, Table, hand_of, points_of, set_hand, set_pile
from vandsim.sim.games.vandatta.turns import begin_turn, fitting
from vandsim.sim.text.cards import ACE

MOST_ROUNDS = 1000


def deal_game(game: Table, rules: Rules) -> None:
    game.still_in, game.following = everybody(game.seats), rules.clockwise
    deal_round(game, rules)


@separate
def deal_round(game: Table, rules: Rules) -> None:
    """Rule 1."""
    copy_deck(game.stock, rules.unshuffled)
    game.stock_size = 52 * rules.decks
    game.recycled = game.recycled_twice = ANY_CARD
    game.rng_state = stream_for(game.key, FIRST_ROUND + game.round)
    for seat in range(game.seats):
        hand = Cards(0, 0)
        for _ in range(rules.hand_size if is_among(game.still_in, seat) else 0):
            hand += single(take_card(game))
        set_hand(game, rules, seat, hand)
        game.lacks[seat] = game.fresh[seat] = 0
    turn_up_starter(game, rules)
    game.passes, game.turn_limit = 0, game.turns + rules.turn_limit
    begin_turn(game, rules, game.lead)


def turn_up_starter(game: Table, rules: Rules) -> None:
    """An 8 is shuffled back and another turned. On an ace, everyone but the dealer draws."""
    game.top = take_card(game)
    while rank_of(game.top) == EIGHT:
        put_in_stock(game, single(game.top))
        game.top = take_card(game)
    set_pile(game, rules, single(game.top))
    game.fits = fitting(rules, game.top, suit_of(game.top))
    seat = game.lead
    while rank_of(game.top) == ACE and after(game, seat) != game.lead:
        draw_owed(game, rules, seat, rules.ace_draws)
        seat = after(game, seat)


def points_in(rules: Rules, cards: Cards) -> int:
    points = 0
    while cards:
        points += points_of(rules, rank_of(lowest_card(cards)))
        cards = without_lowest(cards)
    return points


def end_round(game: Table, rules: Rules) -> None:
    """Rules 10 and 11: score the cards left in hand, then pass the deal left or end the game."""
    for seat in range(game.seats):
        game.score[seat] += points_in(rules, hand_of(game, rules, seat))
        game.standing[seat] = game.score[seat]
        if rules.out_at and game.score[seat] >= rules.out_at:
            game.still_in = without(game.still_in, seat)
    game.round += 1
    is_decided = count_bits(game.still_in) <= 1 if rules.out_at else game.round >= rules.rounds
    if is_decided or game.stop_after_round:
        game.phase, game.finished = OVER, 1
    elif game.round == MOST_ROUNDS:
        game.phase = OVER
    else:
        if game.still_in != everybody(game.seats):
            game.following = ring(game.still_in, game.seats, True)
        game.lead = after(game, game.lead)
        deal_round(game, rules)
