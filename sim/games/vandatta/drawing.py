"""Drawing and passing in Vändåtta: rule 4."""

from vandsim.sim.compiler.primitives import count_bits
from vandsim.sim.engine.lane import PLAY, after
from vandsim.sim.games.vandatta.stock import draw_card, has_card_to_draw
from vandsim.sim.games.vandatta.table import DRAWING, ROUND_OVER, Rules, Table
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
