"""The end of a game of Vändtia: rule 10."""

from vandsim.sim.engine.lane import OVER, after
from vandsim.sim.engine.seating import entry, everybody, is_among, with_entry, without
from vandsim.sim.games.vandtia.cards import size, stack_size
from vandsim.sim.games.vandtia.table import Rules, Table
from vandsim.sim.games.vandtia.turns import begin_turn, has_cards


def cards_left(game: Table, seat: int) -> int:
    return size(game.hand[seat] + game.face_up[seat]) + stack_size(game.hidden[seat])


def go_out(game: Table, rules: Rules) -> None:
    """The first player with no cards wins, and the others score the cards that they have left."""
    if game.still_in == everybody(game.seats):
        for seat in range(game.seats):
            game.score[seat] = game.standing[seat] = cards_left(game, seat)
    if rules.last_left:
        play_on(game, rules)
    else:
        game.phase, game.finished = OVER, 1


def play_on(game: Table, rules: Rules) -> None:
    """With `goal=last_left`, places follow the order of going out, until one player is left."""
    for seat in range(game.seats):
        if is_among(game.still_in, seat):
            game.standing[seat] = game.turns + has_cards(game, seat)
            if not has_cards(game, seat):
                leave_the_table(game, seat)
    if after(game, game.seat) == game.seat or not is_among(game.still_in, game.seat):
        game.phase, game.finished = OVER, 1
    else:
        begin_turn(game, rules)


def leave_the_table(game: Table, leaver: int) -> None:
    game.still_in = without(game.still_in, leaver)
    for seat in range(game.seats):
        if entry(game.following, seat) == leaver:
            game.following = with_entry(game.following, seat, entry(game.following, leaver))
        if entry(game.preceding, seat) == leaver:
            game.preceding = with_entry(game.preceding, seat, entry(game.preceding, leaver))
