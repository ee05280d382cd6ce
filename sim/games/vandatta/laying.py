"""Laying cards in Vändåtta: rules 3 and 5 to 8."""

from vandsim.sim.compiler.primitives import count_bits
from vandsim.sim.engine.lane import READY, after, player_to_move, seat_stream
from vandsim.sim.engine.seating import entry, is_among, ring, with_entry, without
from vandsim.sim.engine.streams import roll
from vandsim.sim.games.vandatta.cards import (
    ACES,
    Cards,
    card,
    card_mask,
    holds,
    is_several,
    rank_mask,
    rank_of,
    single,
    size,
    suit_of,
    within,
)
from vandsim.sim.games.vandatta.drawing import (
    draw_or_pass,
    draw_owed,
    has_card_to_draw,
    may_decline,
)
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, names_cards, top_laid
from vandsim.sim.games.vandatta.rounds import gone_out
from vandsim.sim.games.vandatta.table import (
    ACE_STACK,
    AFTER_ACE,
    CALL,
    CALL_RANK,
    DRAWING,
    LAID,
    ROUND_OVER,
    Rules,
    Table,
    hand_of,
    in_pack,
    pile_of,
    set_hand,
    set_pile,
)
from vandsim.sim.games.vandatta.turns import (
    allowed_aces,
    end_turn,
    fitting,
    fitting_on_call,
    has_kinds_of_turn,
)
from vandsim.sim.text.cards import ACE, SPADES, SUITS


def is_legal_play(game: Table, rules: Rules, move: int) -> bool:
    if move == DRAW:
        return may_decline(game, rules)
    return names_cards(move) and may_lay(game, rules, cards_laid(move), top_laid(move))


def may_lay(game: Table, rules: Rules, cards: Cards, top: int) -> bool:
    """Rule 3: after a card that fits, any others of its rank may follow."""
    hand = hand_of(game, rules, game.seat)
    if cards - hand or not holds(cards, top):
        return False
    if cards.once & rules.no_finish and not hand - cards:
        return False
    under, openers = cards - single(top), game.playable
    if rules.limits_aces and rank_of(top) == ACE:
        is_allowed = allowed_aces(rules, hand, size(cards)) & card_mask(top)
        openers = game.ace_openers if is_allowed else 0
    return openers & (under.once & rules.stackable if under else cards.once) != 0


def can_stack_aces(game: Table, rules: Rules) -> bool:
    """Whether some stack of aces is legal. If any is, a pair is, or else all of them are."""
    aces = within(hand_of(game, rules, game.seat), ACES)
    if game.ace_openers and is_several(aces):
        for suit in SUITS:
            top = card(ACE, suit)
            for first in SUITS:
                if may_lay(game, rules, single(card(ACE, first)) + single(top), top):
                    return True
            if may_lay(game, rules, aces, top):
                return True
    return False


def lay_no_card(game: Table, rules: Rules) -> None:
    """The player draws or passes, but is first offered aces that are legal only as a stack."""
    if rules.limits_aces and not game.playable and can_stack_aces(game, rules):
        game.phase = ACE_STACK
    else:
        draw_or_pass(game, rules)


def answer_ace_stack(game: Table, rules: Rules) -> None:
    if game.move == DRAW:
        draw_or_pass(game, rules)
    else:
        game.phase = READY


def make_move(game: Table, rules: Rules) -> None:
    """Lay the cards. What seldom follows is left to `call_suit` and `finish_play`."""
    if game.move == DRAW:
        game.phase = DRAWING
        return
    laid = cards_laid(game.move)
    laid = in_pack(rules, laid.once, laid.twice)
    hand, top = hand_of(game, rules, game.seat) - laid, top_laid(game.move)
    set_hand(game, rules, game.seat, hand)
    set_pile(game, rules, pile_of(game, rules) + laid)
    game.top, game.last_lay, game.passes = top, game.move, 0
    game.fits = fitting(rules, top, suit_of(top))
    is_near_the_end = not is_several(hand) if rules.forgetful else not hand
    is_wild = rank_of(top) == rules.wild
    if is_wild | is_near_the_end | has_power(rules, top):
        game.phase = CALL if is_wild else LAID
    else:
        end_turn(game, rules, after(game, game.seat))


def has_power(rules: Rules, top: int) -> bool:
    if rank_of(top) == ACE:
        return rules.ace_draws | rules.ace_plays_again != 0
    return card_mask(top) & (rules.skip | rules.reverse | rules.draw_two) != 0


def make_move_and_remember(game: Table, rules: Rules) -> None:
    """Laying cards that one seemed to lack uses up the fresh ones, or shows up a bluff."""
    seat = game.seat
    unexpected = size(within(cards_laid(game.move), game.lacks[seat]))
    if unexpected > game.fresh[seat]:
        game.lacks[seat] = 0
    game.fresh[seat] = max(game.fresh[seat] - unexpected, 0)
    make_move(game, rules)


def is_legal_call(game: Table, rules: Rules, suit: int) -> bool:
    return 0 <= suit <= SPADES


def is_legal_rank_call(game: Table, rules: Rules, rank: int) -> bool:
    return 0 <= rank <= ACE and rank_mask(rank) & rules.regulars != 0


def call_suit(game: Table, rules: Rules) -> None:
    """Rule 5: after a wild card, the player calls a suit. `advise` makes both calls as a card."""
    game.called, game.called_rank = suit_of(game.move), rank_of(game.move)
    if rules.eight_calls_card and not game.called_rank:
        game.phase = CALL_RANK
    else:
        game.fits = fitting_on_call(rules, game.top, game.called, game.called_rank)
        game.phase = LAID


def call_rank(game: Table, rules: Rules) -> None:
    """`eight_calls=card`: the player also calls a regular rank."""
    game.called_rank, game.phase = game.move, LAID
    game.fits = fitting_on_call(rules, game.top, game.called, game.called_rank)


def finish_play(game: Table, rules: Rules) -> None:
    seat, laid = game.seat, cards_laid(game.last_lay)
    if rules.forgetful and forgets_to_declare(game, rules, laid):
        draw_owed(game, rules, seat, rules.missed_call_penalty)
    is_out = goes_out(game, rules, laid)
    if is_out and rules.goal_last_left:
        leave_round(game)
    if is_out and (not rules.goal_last_left or count_bits(game.still_in) == 1):
        game.turns += 1
        game.phase = ROUND_OVER
    elif rank_of(game.top) == ACE:
        hand_out_for_aces(game, rules, size(laid))
        end_ace_turn(game, rules, rules.ace_plays_again != 0 and not is_out)
    else:
        add_to_debt(game, rules, laid)
        reverse(game, rules, laid)
        end_turn(game, rules, after_any_skip(game, rules, laid))


def forgets_to_declare(game: Table, rules: Rules, laid: Cards) -> bool:
    """Rule 7: a play that takes a hand from two or more cards to one or none must be declared."""
    hand, chance = hand_of(game, rules, game.seat), rules.forget[player_to_move(game)]
    is_due = is_several(hand + laid) and not is_several(hand)
    return is_due and chance > 0 and roll(seat_stream(game)) < chance


def goes_out(game: Table, rules: Rules, laid: Cards) -> bool:
    """Rule 8: a player who empties their hand with a special card draws one, if there is one."""
    if not game.hand[game.seat] and not laid.once & rules.regulars and not rules.special_goes_out:
        draw_owed(game, rules, game.seat, 1)
    return not game.hand[game.seat]


def leave_round(game: Table) -> None:
    """`goal=last_left`: the round goes on without the player."""
    game.out_before = with_entry(game.out_before, game.seat, gone_out(game))
    game.still_in = without(game.still_in, game.seat)
    game.following = ring(game.still_in, game.seats, not game.anticlockwise)


def hand_out_for_aces(game: Table, rules: Rules, aces: int) -> None:
    """Rule 6: every other player, clockwise, draws for each ace laid."""
    other = entry(rules.clockwise, game.seat)
    while other != game.seat:
        if is_among(game.still_in, other):
            draw_owed(game, rules, other, aces * rules.ace_draws)
        other = entry(rules.clockwise, other)


def end_ace_turn(game: Table, rules: Rules, plays_again: bool) -> None:
    """Rule 6: the same player then has a fresh turn."""
    end_turn(game, rules, game.seat if plays_again else after(game, game.seat))
    if has_kinds_of_turn(rules) and plays_again:
        game.turn_kind = AFTER_ACE


def add_to_debt(game: Table, rules: Rules, laid: Cards) -> None:
    """`draw_two`: each card adds two to a debt, which lapses if there is nothing to draw."""
    if laid.once & rules.draw_two:
        game.debt = game.debt + 2 * size(laid) if has_card_to_draw(game, rules) else 0


def reverse(game: Table, rules: Rules, laid: Cards) -> None:
    """`reverse`: the direction turns, once a play."""
    if laid.once & rules.reverse:
        game.anticlockwise = 1 - game.anticlockwise
        game.following = ring(game.still_in, game.seats, not game.anticlockwise)


def after_any_skip(game: Table, rules: Rules, laid: Cards) -> int:
    """`skip`: the next player still in misses a turn, once a play."""
    following = after(game, game.seat)
    return after(game, following) if laid.once & rules.skip else following
