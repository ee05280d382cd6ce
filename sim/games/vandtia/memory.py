"""What the players learn about each other's hands by watching. Nothing here uses a hidden fact."""

from vandsim.sim.games.vandtia.cards import copies, count
from vandsim.sim.games.vandtia.moves import PICK_UP, TURN_CARD, number_laid, rank_laid
from vandsim.sim.games.vandtia.table import Rules, Table
from vandsim.sim.games.vandtia.turns import take_turn


def forget_all(game: Table) -> None:
    for seat in range(game.seats):
        game.known[seat] = game.lacks[seat] = game.fresh[seat] = 0


def take_turn_and_remember(game: Table, rules: Rules) -> None:
    seat, move, hand, accepts = game.seat, game.move, game.hand[game.seat], game.accepts
    dealt, pick_ups = game.dealt, game.pick_ups
    take_turn(game, rules)
    rank, number = rank_laid(move), number_laid(move) if hand else 0
    kept = hand - copies(rank, number)
    seen_taken = game.hand[seat] - kept if game.pick_ups > pick_ups else 0
    remember_laid(game, seat, rank, number, 0 if move == TURN_CARD else game.dealt - dealt)
    game.known[seat] += seen_taken
    if (move == PICK_UP and not rules.voluntary_pickup) or (
        move == TURN_CARD and not rules.chance_any_time
    ):  # the player had nothing that fitted
        game.lacks[seat] = accepts if game.fresh[seat] else accepts | game.lacks[seat]
        game.fresh[seat] = 0


def remember_laid(game: Table, seat: int, rank: int, number: int, drawn: int) -> None:
    expected = min(count(game.known[seat], rank), number)
    game.known[seat] -= copies(rank, expected)
    spent = number - expected if count(game.lacks[seat], rank) else 0
    game.fresh[seat] = min(max(game.fresh[seat] - spent, 0) + drawn, 15)
