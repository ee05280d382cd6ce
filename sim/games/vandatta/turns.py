"""What fits in Vändåtta, and whose turn it is: rule 2."""

from vandsim.sim.engine.lane import OVER, PLAY
from vandsim.sim.games.vandatta.cards import (
    EIGHT,
    EIGHTS,
    NO_CARD,
    REGULARS,
    card_mask,
    is_several,
    rank_mask,
    rank_of,
    suit_mask,
)
from vandsim.sim.games.vandatta.table import DRAWING, Rules, Table, hand_of
from vandsim.sim.text.cards import ACE


def fitting(rules: Rules, top: int, suit: int) -> int:
    """Rule 2: the mask of the cards that fit on `top`, with its own or the called `suit`."""
    if rank_of(top) == EIGHT:
        return suit_mask(suit) & (REGULARS | rules.on_eight) | EIGHTS & rules.on_eight
    if rank_of(top) == ACE:
        return suit_mask(suit) & REGULARS | rules.on_ace
    return suit_mask(suit) | rank_mask(rank_of(top)) | EIGHTS


def acceptable(game: Table, rules: Rules) -> int:
    """What fits, less any card that the player may not go out on if it is their last."""
    is_last = not is_several(hand_of(game, rules, game.seat))
    return game.fits & ~rules.no_finish if is_last else game.fits


def openers(game: Table, rules: Rules) -> int:
    """The mask of the cards with which the player may open: after a draw, just that card."""
    is_free = game.drawn == NO_CARD or rules.any_card_after_draw
    return acceptable(game, rules) & (game.hand[game.seat] if is_free else card_mask(game.drawn))


def begin_turn(game: Table, rules: Rules, seat: int) -> None:
    game.seat, game.draws, game.drawn = seat, 0, NO_CARD
    game.playable = openers(game, rules)
    game.phase = PLAY if game.playable else DRAWING


def end_turn(game: Table, rules: Rules, next_seat: int) -> None:
    game.turns += 1
    begin_turn(game, rules, next_seat)
    if game.turns >= game.turn_limit:
        game.phase = OVER
