"""Vändåtta's side of the search for a sure way out."""

from vandsim.sim.engine.lane import NO_MOVE, OVER, PLAY
from vandsim.sim.engine.mechanics import GOES_ON, GOES_OUT, STOPS, WayOut
from vandsim.sim.games.vandatta.cards import (
    ACES,
    RANKS,
    Cards,
    count,
    lowest_card,
    of_rank,
    rank_count,
    rank_mask,
    rank_of,
    single,
    size,
    within,
)
from vandsim.sim.games.vandatta.drawing import has_card_to_draw
from vandsim.sim.games.vandatta.laying import finish_play, make_move, may_lay
from vandsim.sim.games.vandatta.moves import cards_laid, lay, lay_stack, top_laid
from vandsim.sim.games.vandatta.table import (
    ACE_STACK,
    LAID,
    RULE_CODE,
    Rules,
    Table,
    hand_of,
    points_of,
)
from vandsim.sim.games.vandatta.turns import offer_play
from vandsim.sim.games.vandatta.unseen import unseen_cards


def is_hopeful(game: Table, rules: Rules) -> bool:
    """Every play but the last must keep the turn, as an ace may, or a skip between two."""
    return rank_count(Cards(game.hand[game.seat] & ~(ACES | rules.skip), 0)) <= 1


def next_move(game: Table, rules: Rules, tried: int) -> int:
    """For each card as the top one: its whole rank, and then that card alone."""
    if game.phase not in (PLAY, ACE_STACK):
        return NO_MOVE
    hand, top = hand_of(game, rules, game.seat), 0 if tried == NO_MOVE else top_laid(tried)
    if top and tried != lay(top) and may_lay(game, rules, single(top), top):
        return lay(top)
    later = hand.once & -2 << top
    while later:
        top, later = lowest_card(Cards(later, 0)), later & later - 1
        if may_lay(game, rules, of_rank(hand, rank_of(top)), top):
            return lay_stack(of_rank(hand, rank_of(top)), top)
        if may_lay(game, rules, single(top), top):
            return lay(top)
    return NO_MOVE


def attempt(game: Table, rules: Rules) -> int:
    seat, is_regular = game.seat, bool(within(cards_laid(game.move), rules.regulars))
    make_move(game, rules)
    if not game.hand[seat]:
        game.seat = seat
        is_out = is_regular or rules.special_goes_out != 0 or not has_card_to_draw(game, rules)
        return GOES_OUT if is_out else STOPS
    if game.phase != LAID:
        return STOPS
    finish_play(game, rules)
    if game.seat != seat or game.phase == OVER:
        return STOPS
    if rules.has_fits and game.phase == RULE_CODE:
        offer_play(game, rules)
    game.phase = PLAY
    return GOES_ON


def would_lose(game: Table, rules: Rules, is_not_to_lose: bool) -> bool:
    """In the last round, the others may be so far ahead that no cards in hand can change it."""
    if rules.out_at | rules.target | rules.goal_last_left or game.round + 1 < rules.rounds:
        return False
    unseen, own, ahead = unseen_cards(game, rules), game.score[game.seat], 0
    collected = most_points(rules, unseen, size(unseen) - game.stock_size)
    for seat in range(game.seats):
        if rules.scoring_collect:
            ahead += game.score[seat] > own + collected
        else:
            held = size(hand_of(game, rules, seat))
            ahead += game.score[seat] + most_points(rules, unseen, held) < own
    return ahead == game.seats - 1 if is_not_to_lose else ahead > 0


def most_points(rules: Rules, cards: Cards, number: int) -> int:
    """The most that so many of these cards can score."""
    points = 0
    while number > 0 and cards:
        dearest = rank_of(lowest_card(cards))
        for rank in RANKS:
            if count(cards, rank) and points_of(rules, rank) > points_of(rules, dearest):
                dearest = rank
        points += min(number, count(cards, dearest)) * points_of(rules, dearest)
        cards, number = within(cards, ~rank_mask(dearest)), number - count(cards, dearest)
    return points


WAY_OUT = WayOut(is_hopeful, next_move, attempt, would_lose)
