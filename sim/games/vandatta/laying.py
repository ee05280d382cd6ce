"""Laying cards in Vändåtta: rules 3 and 5 to 8."""

from vandsim.sim.engine.lane import after, player_to_move, seat_stream
from vandsim.sim.engine.streams import roll
from vandsim.sim.games.vandatta.cards import (
    EIGHT,
    SPECIALS,
    Cards,
    holds,
    is_several,
    rank_of,
    single,
    size,
    suit_of,
    within,
)
from vandsim.sim.games.vandatta.drawing import draw_owed, may_decline
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, names_cards, top_laid
from vandsim.sim.games.vandatta.table import (
    CALL,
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
from vandsim.sim.games.vandatta.turns import end_turn, fitting
from vandsim.sim.text.cards import ACE, SPADES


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
    under = cards - single(top)
    return game.playable & (under.once & rules.stackable if under else cards.once) != 0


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
    if rank_of(top) == EIGHT:
        game.phase = CALL
    elif is_near_the_end or (rank_of(top) == ACE and rules.ace_draws | rules.ace_plays_again):
        game.phase = LAID
    else:
        end_turn(game, rules, after(game, game.seat))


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


def call_suit(game: Table, rules: Rules) -> None:
    """Rule 5: after an 8, the player calls a suit."""
    game.called = game.move
    game.fits = fitting(rules, game.top, game.called)


def finish_play(game: Table, rules: Rules) -> None:
    seat, laid = game.seat, cards_laid(game.last_lay)
    if rules.forgetful and forgets_to_declare(game, rules, laid):
        draw_owed(game, rules, seat, rules.missed_call_penalty)
    if goes_out(game, rules, laid):
        game.turns += 1
        game.phase = ROUND_OVER
    elif rank_of(game.top) == ACE:
        hand_out_for_aces(game, rules, size(laid))
        end_turn(game, rules, seat if rules.ace_plays_again else after(game, seat))
    else:
        end_turn(game, rules, after(game, seat))


def forgets_to_declare(game: Table, rules: Rules, laid: Cards) -> bool:
    """Rule 7: a play that takes a hand from two or more cards to one or none must be declared."""
    hand, chance = hand_of(game, rules, game.seat), rules.forget[player_to_move(game)]
    is_due = is_several(hand + laid) and not is_several(hand)
    return is_due and chance > 0 and roll(seat_stream(game)) < chance


def goes_out(game: Table, rules: Rules, laid: Cards) -> bool:
    """Rule 8: a player who empties their hand with an ace or an 8 draws a card, if there is one."""
    if not game.hand[game.seat] and laid.once & SPECIALS and not rules.special_goes_out:
        draw_owed(game, rules, game.seat, 1)
    return not game.hand[game.seat]


def hand_out_for_aces(game: Table, rules: Rules, aces: int) -> None:
    """Rule 6: every other player, clockwise, draws for each ace laid."""
    other = after(game, game.seat)
    while other != game.seat:
        draw_owed(game, rules, other, aces * rules.ace_draws)
        other = after(game, other)
