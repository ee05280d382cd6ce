"""What the players learn about each other's hands by watching. Nothing here uses a hidden fact."""

from vandsim.sim.games.vandtia.cards import copies, size, without
from vandsim.sim.games.vandtia.moves import PICK_UP, TURN_CARD, number_laid, rank_laid
from vandsim.sim.games.vandtia.table import Rules, Table
from vandsim.sim.games.vandtia.turns import take_turn


def forget_all(game: Table) -> None:
    for seat in range(game.seats):
        game.known[seat] = game.lacks[seat] = game.fresh[seat] = 0


def take_turn_and_remember(game: Table, rules: Rules) -> None:
    seat, move, hand, accepts = game.seat, game.move, game.hand[game.seat], game.accepts
    dealt, pick_ups = game.dealt, game.first_events
    take_turn(game, rules)
    laid = copies(rank_laid(move), number_laid(move)) if hand else 0
    seen_taken = game.hand[seat] - (hand - laid) if game.first_events > pick_ups else 0
    remember_laid(game, seat, laid, 0 if move == TURN_CARD else game.dealt - dealt)
    game.known[seat] += seen_taken
    if (move == PICK_UP and not rules.voluntary_pickup) or (
        move == TURN_CARD and not rules.chance_any_time
    ):  # the player had nothing that fitted
        game.lacks[seat] = accepts if game.fresh[seat] else accepts | game.lacks[seat]
        game.fresh[seat] = 0


def remember_laid(game: Table, seat: int, cards: int, drawn: int) -> None:
    surprises = without(cards, game.known[seat])
    game.known[seat] -= cards - surprises
    spent = size(surprises) if surprises & game.lacks[seat] else 0
    game.fresh[seat] = min(max(game.fresh[seat] - spent, 0) + drawn, 15)
