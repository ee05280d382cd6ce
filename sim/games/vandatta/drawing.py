"""Drawing from the stock, and passing, in Vändåtta: rules 4 and 9."""

from vandsim.sim.compiler.primitives import count_bits, separate
from vandsim.sim.engine.lane import PLAY, after
from vandsim.sim.engine.streams import advanced, below
from vandsim.sim.games.vandatta.cards import (
    NO_CARD,
    Cards,
    is_several,
    lowest_card,
    single,
    without_lowest,
)
from vandsim.sim.games.vandatta.table import (
    DRAWING,
    ROUND_OVER,
    Rules,
    Table,
    hand_of,
    pile_of,
    set_hand,
    set_pile,
)
from vandsim.sim.games.vandatta.turns import acceptable, end_turn, openers


def may_draw(game: Table, rules: Rules) -> bool:
    return game.draws < rules.max_draws and has_card_to_draw(game, rules)


def may_decline(game: Table, rules: Rules) -> bool:
    """Whether a player who can lay may choose not to.

    Rule 9: with nothing to draw, a player who has not drawn this turn must lay if they can.
    """
    return rules.voluntary_draw != 0 and (game.draws > 0 or has_card_to_draw(game, rules))


def draw_or_pass(game: Table, rules: Rules) -> None:
    """A player who cannot or will not lay draws a card. After the last, unlaid, the turn ends."""
    # After a draw, a last ace or 8 that could not be laid would seem to be lacking.
    game.lacks[game.seat] = game.lacks[game.seat] if game.draws else acceptable(game, rules)
    if not may_draw(game, rules):
        pass_turn(game, rules)
        return
    game.drawn = draw_card(game, rules, game.seat)
    game.draws += 1
    game.cards_drawn += 1
    game.fresh[game.seat] = 1
    game.playable = openers(game, rules)
    game.phase = PLAY if game.playable else DRAWING


def pass_turn(game: Table, rules: Rules) -> None:
    """Rule 9: when every player in a row passes without drawing, the round ends as it stands."""
    game.fresh[game.seat] = 0
    game.passes = 0 if game.draws else game.passes + 1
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
