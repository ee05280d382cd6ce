"""Dealing again the cards that the player to move cannot see."""

from vandsim.sim.engine.streams import UNSEEN, advanced, below, stream_for
from vandsim.sim.games.vandatta.cards import ANY_CARD, Cards, nth_card, single, size, within
from vandsim.sim.games.vandatta.stock import put_in_stock
from vandsim.sim.games.vandatta.table import Rules, Table, hand_of, in_pack, pile_of, set_hand

MOST_ATTEMPTS = 10


def unseen_cards(game: Table, rules: Rules) -> Cards:
    """The stock and the other hands: the pack less the pile and one's own hand."""
    pack = in_pack(rules, ANY_CARD, ANY_CARD)
    return pack - pile_of(game, rules) - hand_of(game, rules, game.seat)


def recycled_cards(game: Table, rules: Rules) -> Cards:
    return in_pack(rules, game.recycled, game.recycled_twice)


def redeal_unseen(game: Table, rules: Rules) -> None:
    """Only counts are read from the hidden places, so where the cards really lay cannot matter.

    The stock is drawn from the cards that went into it. A hand avoids what it seemed to lack
    whenever a few attempts can arrange that.
    """
    game.luck = stream_for(game.key, UNSEEN)
    unseen = unseen_cards(game, rules)
    held = unseen - recycled_cards(game, rules)
    for _ in range(MOST_ATTEMPTS):
        offered = unseen
        if held:
            offered = held + _pick(game, unseen - held, size(unseen - held) - game.stock_size)
        dealt, is_consistent = _deal_hands(game, rules, offered)
        if is_consistent:
            break
    game.stock_size = 0
    put_in_stock(game, unseen - dealt)


def _deal_hands(game: Table, rules: Rules, offered: Cards) -> tuple[Cards, bool]:
    """Returns the cards dealt, and whether every hand got the kind that it needed."""
    left, is_consistent = offered, True
    for seat in range(game.seats):  # first the cards that are restricted
        if seat != game.seat:
            number = size(hand_of(game, rules, seat))
            game.hand_size[seat] = number
            allowed = within(left, ~game.lacks[seat])
            needed = max(number - game.fresh[seat], 0) if game.lacks[seat] else 0
            is_consistent = is_consistent and size(allowed) >= needed
            set_hand(game, rules, seat, _pick(game, allowed, min(needed, size(allowed))))
            left -= hand_of(game, rules, seat)
    for seat in range(game.seats):
        if seat != game.seat:
            hand = hand_of(game, rules, seat)
            rest = _pick(game, left, game.hand_size[seat] - size(hand))
            set_hand(game, rules, seat, hand + rest)
            left -= rest
    return offered - left, is_consistent


def _pick(game: Table, cards: Cards, number: int) -> Cards:
    picked = Cards(0, 0)
    for _ in range(number):
        left = cards - picked
        game.luck = advanced(game.luck)
        index, distinct = below(game.luck, size(left)), size(Cards(left.once, 0))
        if index >= distinct:
            left, index = Cards(left.twice, 0), index - distinct
        picked += single(nth_card(left, index))
    return picked
