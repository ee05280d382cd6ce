"""Dealing and scoring the rounds of Vändåtta: rules 1, 10 and 11."""

from vandsim.sim.compiler.primitives import count_bits, separate
from vandsim.sim.compiler.structs import copy_deck
from vandsim.sim.engine.lane import OVER, after
from vandsim.sim.engine.seating import entry, everybody, is_among, ring
from vandsim.sim.engine.streams import FIRST_ROUND, stream_for
from vandsim.sim.games.vandatta.cards import (
    Cards,
    lowest_card,
    rank_of,
    single,
    suit_of,
    without_lowest,
)
from vandsim.sim.games.vandatta.drawing import draw_owed, put_in_stock, take_card
from vandsim.sim.games.vandatta.table import (
    Rules,
    Table,
    hand_of,
    pack_size,
    points_of,
    set_hand,
    set_pile,
)
from vandsim.sim.games.vandatta.turns import begin_turn, fitting
from vandsim.sim.text.cards import ACE

MOST_ROUNDS = 1000
MISSED_ROUND = 1 << 32
"""In the standings, missing a round counts for more than any total."""


def deal_game(game: Table, rules: Rules) -> None:
    game.still_in, game.following = everybody(game.seats), rules.clockwise
    deal_round(game, rules)


@separate
def deal_round(game: Table, rules: Rules) -> None:
    """Rule 1."""
    copy_deck(game.stock, rules.unshuffled)
    game.stock_size = pack_size(rules)
    game.recycled = game.recycled_twice = rules.pack
    game.rng_state = stream_for(game.key, FIRST_ROUND + game.round)
    for seat in range(game.seats):
        hand = Cards(0, 0)
        for _ in range(cards_dealt(game, rules, seat)):
            hand += single(take_card(game))
        set_hand(game, rules, seat, hand)
        game.lacks[seat] = game.fresh[seat] = 0
    turn_up_starter(game, rules)
    game.passes = game.debt = game.anticlockwise = 0
    game.round_start = game.turns
    begin_turn(game, rules, game.lead)


def cards_dealt(game: Table, rules: Rules, seat: int) -> int:
    """A player with a head start is dealt that many fewer, and one who has dropped out none."""
    head_start = rules.head_start[entry(game.players, seat)] if rules.has_head_starts else 0
    return rules.hand_size - head_start if is_among(game.still_in, seat) else 0


def turn_up_starter(game: Table, rules: Rules) -> None:
    """Another card is turned until one may start. On an ace, everyone but the dealer draws."""
    game.top = take_card(game)
    while is_shuffled_back(rules, game.top):
        put_in_stock(game, single(game.top))
        game.top = take_card(game)
    set_pile(game, rules, single(game.top))
    game.called, game.called_rank = suit_of(game.top), 0
    game.fits = fitting(rules, game.top, game.called)
    seat = game.lead
    while rank_of(game.top) == ACE and after(game, seat) != game.lead:
        draw_owed(game, rules, seat, rules.ace_draws)
        seat = after(game, seat)


def is_shuffled_back(rules: Rules, starter: int) -> bool:
    """`starter`: a wild card is, unless it stands, and under `redraw_special` an ace is too."""
    if rank_of(starter) == ACE:
        return rules.starter_redraw_special != 0
    return rank_of(starter) == rules.wild and not rules.starter_stands


def points_in(rules: Rules, cards: Cards) -> int:
    points = 0
    while cards:
        points += points_of(rules, rank_of(lowest_card(cards)))
        cards = without_lowest(cards)
    return points


def gone_out(game: Table) -> int:
    """How many have left this round under `goal=last_left`."""
    return game.seats - count_bits(game.dropped | game.still_in)


def round_score(game: Table, rules: Rules, seat: int) -> int:
    """Rule 10: the cards left in hand, unless `goal` or `scoring` says otherwise."""
    if rules.goal_last_left:
        return gone_out(game) if is_among(game.still_in, seat) else entry(game.out_before, seat)
    if rules.scoring_collect:
        return 0 if game.hand[seat] else points_in_all_hands(game, rules)
    return points_in(rules, hand_of(game, rules, seat))


def points_in_all_hands(game: Table, rules: Rules) -> int:
    points = 0
    for seat in range(game.seats):
        points += points_in(rules, hand_of(game, rules, seat))
    return points


def score_round(game: Table, rules: Rules) -> None:
    """Under `scoring=collect` the highest total wins. A total of `out_at` drops a player out.

    Whoever lasts longer is then placed higher, and totals decide among those who last as long.
    """
    dropped = game.dropped
    for seat in range(game.seats):
        if rules.out_at and is_among(game.dropped, seat):
            game.standing[seat] += MISSED_ROUND
            continue
        game.score[seat] += round_score(game, rules, seat)
        game.standing[seat] = -game.score[seat] if rules.scoring_collect else game.score[seat]
        if rules.out_at and game.score[seat] >= rules.out_at:
            dropped |= 1 << seat
    game.dropped, game.still_in = dropped, everybody(game.seats) & ~dropped


def is_decided(game: Table, rules: Rules) -> bool:
    """Rule 11: a game is so many rounds, unless `out_at` or `target` ends it."""
    if rules.out_at:
        return count_bits(game.still_in) <= 1
    if rules.target:
        highest = 0
        for seat in range(game.seats):
            highest = max(highest, game.score[seat])
        return highest >= rules.target
    return game.round >= rules.rounds


def end_round(game: Table, rules: Rules) -> None:
    """Score the round, then pass the deal left or end the game. Each round starts clockwise."""
    score_round(game, rules)
    game.round += 1
    if is_decided(game, rules) or game.stop_after_round:
        game.phase, game.finished = OVER, 1
    elif game.round == MOST_ROUNDS:
        game.phase = OVER
    else:
        game.following = ring(game.still_in, game.seats, True) if game.dropped else rules.clockwise
        game.lead = after(game, game.lead)
        deal_round(game, rules)
