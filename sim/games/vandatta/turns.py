"""What fits in Vändåtta, and whose turn it is: rule 2."""

from vandsim.sim.compiler.primitives import lowest_bit, shift_up
from vandsim.sim.engine.lane import OVER, PLAY
from vandsim.sim.games.vandatta.cards import (
    ACES,
    NO_CARD,
    Cards,
    card_mask,
    is_several,
    mask_of_suits,
    rank_mask,
    rank_of,
    size,
    suit_mask,
    suit_of,
    suits_in,
)
from vandsim.sim.games.vandatta.table import (
    DRAWING,
    ORDINARY,
    RULE_CODE,
    PublicTable,
    Rules,
    Table,
    hand_of,
    pile_of,
)
from vandsim.sim.text.cards import ACE


def fitting(rules: Rules, top: int, suit: int) -> int:
    """Rule 2: the mask of the cards that fit on `top`, with its own or the called `suit`."""
    if rank_of(top) == rules.wild:
        return suit_mask(suit) & (rules.regulars | rules.on_eight) | rules.wilds & rules.on_eight
    if rank_of(top) == ACE:
        return suit_mask(suit) & rules.regulars | rules.on_ace
    return suit_mask(suit) | rank_mask(rank_of(top)) | rules.wilds


def fitting_on_call(rules: Rules, top: int, suit: int, rank: int) -> int:
    """`eight_calls=card`: a regular card of the called `rank` fits too. 0 is no rank."""
    return fitting(rules, top, suit) | rank_mask(rank) & rules.regulars


def public_table(game: Table, rules: Rules) -> PublicTable:
    is_called = rank_of(game.top) == rules.wild
    suit, rank = (game.called, game.called_rank) if is_called else (suit_of(game.top), 0)
    pile = pile_of(game, rules)
    return PublicTable(game.top, suit, rank, pile, game.stock_size, game.debt, rules)


def by_rule_code(table: PublicTable, usual: int, asked: int) -> int:
    """Of the mask `asked`, the cards that the rule code lets fit, given the `usual` ones."""
    fits = 0
    while asked:
        card = lowest_bit(asked)
        answer = table.rules.fits(table, card, usual & card_mask(card) != 0)
        fits |= shift_up(1 if answer else 0, card)
        asked &= asked - 1
    return fits


def all_by_rule_code(table: PublicTable, usual: int) -> int:
    """The same for the whole pack, in a loop of known length, which can be vectorised."""
    fits = 0
    for card in range(4 * table.rules.lowest_rank, 4 * (ACE + 1)):
        answer = table.rules.fits(table, card, usual & card_mask(card) != 0)
        fits |= shift_up(1 if answer else 0, card)
    return fits


def debt_of(game: Table, rules: Rules) -> int:
    return game.debt if rules.draw_two else 0


def acceptable(game: Table, rules: Rules, fits: int) -> int:
    """Of what `fits`, only the top card's rank answers a debt, and some cards cannot go out."""
    if debt_of(game, rules):
        return fits & rank_mask(rank_of(game.top))
    is_last = not is_several(hand_of(game, rules, game.seat))
    return fits & ~rules.no_finish if is_last else fits


def allowed_aces(rules: Rules, hand: Cards, laid: int) -> int:
    """The mask of the aces that may end on top when so many are `laid` from the hand.

    `ace_then_out=false`: aces may not leave exactly one card in hand.
    `ace_follow=required`: the hand must hold a regular card of the top ace's suit.
    """
    if not rules.ace_then_out and size(hand) == laid + 1:
        return 0
    if rules.ace_follow_required:
        return mask_of_suits(suits_in(hand.once & rules.regulars), ACE)
    return ACES


def candidates(game: Table, rules: Rules) -> int:
    """The mask of the cards that could open if they fitted: after a draw, just that card."""
    is_free = game.drawn == NO_CARD or rules.any_card_after_draw
    return game.hand[game.seat] if is_free else card_mask(game.drawn)


def offer(game: Table, rules: Rules, fits: int) -> None:
    """The player chooses a play if they can lay any card of the mask `fits`."""
    game.playable = acceptable(game, rules, fits) & candidates(game, rules)
    if rules.limits_aces:
        game.ace_openers = game.playable & ACES
        game.playable &= ~ACES | allowed_aces(rules, hand_of(game, rules, game.seat), 1)
    game.phase = PLAY if game.playable else DRAWING


def offer_play(game: Table, rules: Rules) -> None:
    """Any rule code is asked about the cards that could open. This cannot be vectorised."""
    fits = game.fits
    if rules.has_fits:
        fits = by_rule_code(public_table(game, rules), fits, candidates(game, rules))
    offer(game, rules, fits)


def has_kinds_of_turn(rules: Rules) -> bool:
    return rules.ace_follow_required | rules.ace_follow_draw_one | rules.after_debt_play != 0


def begin_turn(game: Table, rules: Rules, seat: int) -> None:
    game.seat, game.draws, game.drawn = seat, 0, NO_CARD
    if has_kinds_of_turn(rules):
        game.turn_kind = ORDINARY
    if rules.has_fits:
        game.phase = RULE_CODE
    else:
        offer(game, rules, game.fits)


def end_turn(game: Table, rules: Rules, next_seat: int) -> None:
    game.turns += 1
    begin_turn(game, rules, next_seat)
    if game.turns - game.round_start >= rules.turn_limit:
        game.phase = OVER
