"""Dealing again the cards that the player to move cannot see."""

from vandsim.sim.engine.streams import UNSEEN, advanced, scrambled, stream_for
from vandsim.sim.games.vandatta.cards import Cards, holds, single, size, within
from vandsim.sim.games.vandatta.drawing import put_in_stock
from vandsim.sim.games.vandatta.table import Rules, Table, hand_of, in_pack, pile_of, set_hand

ATTEMPTS_A_SEAT = 15
NAMES_IN_A_WORD = 9
"""Seven random bits name a card and which of its two copies is meant."""


def unseen_cards(game: Table, rules: Rules) -> Cards:
    """The stock and the other hands: the pack less the pile and one's own hand."""
    pack = in_pack(rules, rules.pack, rules.pack)
    return pack - pile_of(game, rules) - hand_of(game, rules, game.seat)


def recycled_cards(game: Table, rules: Rules) -> Cards:
    return in_pack(rules, game.recycled, game.recycled_twice)


def redeal_unseen(game: Table, rules: Rules) -> None:
    """Only counts are read from the hidden places, so where the cards really lay cannot matter.

    The stock is drawn from the cards that went into it. A hand avoids what it seemed to lack
    whenever a few attempts can arrange that.
    """
    game.rng_state = stream_for(game.key, UNSEEN)
    unseen = unseen_cards(game, rules)
    held = unseen - recycled_cards(game, rules)
    for seat in range(game.seats):
        game.hand_size[seat] = size(hand_of(game, rules, seat))
    for _ in range(1 + ATTEMPTS_A_SEAT * (game.seats - 2)):  # a lone hand has nobody to vie with
        stock, is_consistent = _deal_hands(game, rules, held, unseen - held)
        if is_consistent:
            break
    game.stock_size = 0
    put_in_stock(game, stock)


def _deal_hands(game: Table, rules: Rules, held: Cards, loose: Cards) -> tuple[Cards, bool]:
    """Deal all of `held` and enough of `loose`.

    Returns the stock, and whether every hand got the kind of cards that it needed.
    """
    offered = _pick(game, rules, loose, size(loose) - game.stock_size) if held else loose
    left, stock, is_consistent = held + offered, loose - offered, True
    for seat in range(game.seats):  # first the cards that are restricted
        if seat != game.seat:
            lacks = game.lacks[seat]
            needed = max(game.hand_size[seat] - game.fresh[seat], 0) if lacks else 0
            missing = needed - size(within(left, ~lacks))
            if missing > 0:  # exchange cards that will not do for others from the stock
                unwanted, wanted = within(left - held, lacks), within(stock, ~lacks)
                number = min(missing, size(unwanted), size(wanted))
                back, out = _pick(game, rules, unwanted, number), _pick(game, rules, wanted, number)
                left, stock = left - back + out, stock - out + back
                is_consistent = is_consistent and number == missing
            set_hand(game, rules, seat, _pick(game, rules, within(left, ~lacks), needed))
            left -= hand_of(game, rules, seat)
    for seat in range(game.seats):
        if seat != game.seat:
            hand = hand_of(game, rules, seat)
            rest = _pick(game, rules, left, game.hand_size[seat] - size(hand))
            set_hand(game, rules, seat, hand + rest)
            left -= rest
    return stock + left, is_consistent


def _pick(game: Table, rules: Rules, cards: Cards, number: int) -> Cards:
    """That many of the cards, or all there are, by naming cards at random until enough are hit."""
    if number >= size(cards):
        return cards
    left = cards
    while number > 0:
        game.rng_state = advanced(game.rng_state)
        bits = scrambled(game.rng_state)
        for _ in range(NAMES_IN_A_WORD):
            named, is_twin = bits % 64, rules.decks == 2 and bits % 128 >= 64
            is_hit = (number > 0) & holds(Cards(left.twice if is_twin else left.once, 0), named)
            left -= within(single(named), -int(is_hit))
            number, bits = number - is_hit, bits // 128
    return cards - left
