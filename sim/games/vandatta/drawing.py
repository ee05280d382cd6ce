"""Drawing from the stock, and passing, in Vändåtta: rules 4 and 9."""

from vandsim.sim.compiler.primitives import count_bits, separate
from vandsim.sim.engine.lane import after
from vandsim.sim.engine.streams import advanced, below
from vandsim.sim.games.vandatta.cards import (
    ACES,
    NO_CARD,
    Cards,
    is_several,
    lowest_card,
    single,
    without_lowest,
)
from vandsim.sim.games.vandatta.table import (
    AFTER_ACE,
    AFTER_DEBT,
    ROUND_OVER,
    Rules,
    Table,
    hand_of,
    pile_of,
    set_hand,
    set_pile,
)
from vandsim.sim.games.vandatta.turns import (
    acceptable,
    all_by_rule_code,
    debt_of,
    end_turn,
    offer_play,
    public_table,
)


def has_drawn_debt(game: Table, rules: Rules) -> bool:
    return rules.after_debt_play != 0 and game.turn_kind == AFTER_DEBT


def has_drawn(game: Table, rules: Rules) -> bool:
    return game.draws > 0 or has_drawn_debt(game, rules)


def may_draw(game: Table, rules: Rules) -> bool:
    """`after_debt=play`: a player who has drawn a debt draws no more."""
    is_within_limit = game.draws < rules.max_draws and not has_drawn_debt(game, rules)
    return is_within_limit and has_card_to_draw(game, rules)


def must_follow_ace(game: Table, rules: Rules) -> bool:
    """`ace_follow=required`: the fresh turn must lay."""
    return rules.ace_follow_required != 0 and game.turn_kind == AFTER_ACE and not game.draws


def may_decline(game: Table, rules: Rules) -> bool:
    """Whether a player who can lay may choose not to.

    Rule 9: with nothing to draw, a player who has not drawn this turn must lay if they can.
    """
    is_free = rules.voluntary_draw != 0 and not must_follow_ace(game, rules)
    return is_free and (has_drawn(game, rules) or has_card_to_draw(game, rules))


def draw_ends_turn(game: Table, rules: Rules) -> bool:
    """Whether the player may not lay after the draw that they are about to make."""
    if debt_of(game, rules):
        return not rules.after_debt_play
    is_after_ace = rules.ace_follow_draw_one != 0 and game.turn_kind == AFTER_ACE
    return rules.after_draw_pass != 0 or is_after_ace


def draw_or_pass(game: Table, rules: Rules) -> None:
    """A player who cannot or will not lay draws a card. After the last, unlaid, the turn ends."""
    note_lack(game, rules)
    if not may_draw(game, rules):
        game.fresh[game.seat] = 0
        pass_turn(game, rules)
        return
    is_last = draw_ends_turn(game, rules)
    if debt_of(game, rules):
        draw_debt(game, rules)
    else:
        game.drawn = draw_card(game, rules, game.seat)
        game.draws += 1
        game.cards_drawn += 1
        game.fresh[game.seat] = 1
    if is_last:
        game.passes = 0
        end_turn(game, rules, after(game, game.seat))
    else:
        offer_play(game, rules)


def draw_debt(game: Table, rules: Rules) -> None:
    """`draw_two`: the player draws all of the debt, or as much as there is."""
    draw_owed(game, rules, game.seat, game.debt)
    game.debt, game.turn_kind = 0, AFTER_DEBT


def note_lack(game: Table, rules: Rules) -> None:
    """The others see that the player does not lay. What a debt shows is added to the old."""
    if rules.has_fits and game.draws:
        return
    fits = all_by_rule_code(public_table(game, rules), game.fits) if rules.has_fits else game.fits
    lacks = acceptable(game, rules, fits) & ~(ACES if rules.limits_aces else 0)
    if debt_of(game, rules):
        lacks |= game.lacks[game.seat]
    # After a draw, a last special card that could not be laid would seem to be lacking.
    game.lacks[game.seat] = game.lacks[game.seat] if game.draws else lacks


def pass_turn(game: Table, rules: Rules) -> None:
    """Rule 9: when every player in a row passes without drawing, the round ends as it stands."""
    game.passes = 0 if has_drawn(game, rules) else game.passes + 1
    end_turn(game, rules, after(game, game.seat))
    if game.passes == count_bits(game.still_in):
        game.phase = ROUND_OVER


def has_card_to_draw(game: Table, rules: Rules) -> bool:
    return game.stock_size > 0 or (rules.reshuffle != 0 and is_several(pile_of(game, rules)))


def take_card(game: Table) -> int:
    """A random card out of a stock that is not empty."""
    game.rng_state = advanced(game.rng_state)
    place = below(game.rng_state, game.stock_size)
    card = game.stock[place]
    game.stock_size -= 1
    game.stock[place] = game.stock[game.stock_size]
    return card


def put_in_stock(game: Table, cards: Cards) -> None:
    for left in (Cards(cards.once, 0), Cards(cards.twice, 0)):
        while left:
            game.stock[game.stock_size] = lowest_card(left)
            game.stock_size += 1
            left = without_lowest(left)


@separate
def reshuffle(game: Table, rules: Rules) -> None:
    """The pile except its top card is shuffled into a new stock."""
    buried = pile_of(game, rules) - single(game.top)
    put_in_stock(game, buried)
    set_pile(game, rules, single(game.top))
    game.recycled, game.recycled_twice = buried.once, buried.twice
    game.reshuffles += 1


def draw_card(game: Table, rules: Rules, seat: int) -> int:
    """Give `seat` a card and return it, or `NO_CARD` if there is none to draw."""
    if not game.stock_size:
        if not has_card_to_draw(game, rules):
            return NO_CARD
        reshuffle(game, rules)
    card = take_card(game)
    set_hand(game, rules, seat, hand_of(game, rules, seat) + single(card))
    return card


def draw_owed(game: Table, rules: Rules, seat: int, owed: int) -> None:
    """With nothing to draw, owed cards lapse."""
    for _ in range(owed):
        game.fresh[seat] += draw_card(game, rules, seat) != NO_CARD
