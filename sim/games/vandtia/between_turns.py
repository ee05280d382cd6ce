"""What may come between two turns of Vändtia, done for one game at a time.

Taking a face-up card, passing, following with the refill, cutting in, and going out: rule 10.
"""

from vandsim.sim.engine.lane import OVER, READY, after
from vandsim.sim.engine.seating import entry, everybody, is_among, with_entry, without
from vandsim.sim.games.vandtia.cards import ANY_RANK, copies, count, only, size
from vandsim.sim.games.vandtia.memory import refill_and_remember
from vandsim.sim.games.vandtia.moves import (
    STOP,
    TURN_CARD,
    lay,
    names_cards,
    number_laid,
    number_taken,
    rank_laid,
)
from vandsim.sim.games.vandtia.pile import burns, stock_size
from vandsim.sim.games.vandtia.table import BEFORE_TURN, CUT_IN, PASSING, Rules, Table
from vandsim.sim.games.vandtia.turns import (
    ask_to_play,
    begin_turn,
    cards_in_use,
    cards_left,
    end_turn,
    has_cards,
    is_forbidden_finish,
    may_pass,
    owed,
    plays_again,
)


def resolve_stuck(game: Table, rules: Rules) -> None:
    game.phase = PASSING if may_pass(game, rules) and game.move != TURN_CARD else READY


def pass_turn(game: Table, rules: Rules) -> None:
    """A pass is a turn. A cover or a forced lead that could not be made lapses."""
    refill_and_remember(game, rules)
    end_turn(game, rules, 0, 0, False, False)


def is_legal_take(game: Table, rules: Rules, move: int) -> bool:
    if move == STOP:
        return rules.take_is_optional != 0
    held = count(game.face_up[game.seat], rank_laid(move))
    return names_cards(move) and number_taken(move) <= (
        held if rules.take_several else min(held, 1)
    )


def take_face_up(game: Table, rules: Rules) -> None:
    """With `pickup_takes_face_up`, a pick-up ends by taking the face-up cards that `move` names."""
    cards = 0 if game.move == STOP else copies(rank_laid(game.move), number_taken(game.move))
    game.face_up[game.seat] -= cards
    game.hand[game.seat] += cards
    game.known[game.seat] += cards
    if not rules.leads_after_pickup:
        game.seat = after(game, game.seat)
    begin_turn(game, rules)


def is_legal_follow(game: Table, rules: Rules, move: int) -> bool:
    is_held = 0 < number_laid(move) <= count(game.playable, rank_laid(move))
    return move == STOP or (names_cards(move) and is_held)


def follow(game: Table, rules: Rules) -> None:
    """With `refill_follows`: add cards that the refill brought, or stop and let the play act."""
    if game.move == STOP:
        powers = copies(game.top, 1)
        end_turn(game, rules, powers, game.so_far, plays_again(rules, powers, False), False)
    else:
        game.phase, game.playable = READY, 0


def cutting_cards(game: Table, rules: Rules) -> int:
    """The cards with which the seat that is asked could burn the pile out of turn."""
    cards, stock = cards_in_use(game) & only(game.top), stock_size(game, rules)
    number = count(cards, game.top)
    stock -= owed(rules, size(game.hand[game.due_seat]), stock)
    if not (cards and burns(game, rules, game.top, number, stock)):
        return 0
    is_last = cards_left(game, game.seat) == number and stock == 0
    return 0 if is_last and is_forbidden_finish(rules, cards, True) else cards


def offer_cut_in(game: Table, rules: Rules) -> None:
    """Go on round the table to the next player who can cut in, or else to the turn that is due."""
    game.seat = after(game, game.seat)
    while game.seat != game.due_seat:
        game.phase, game.playable = CUT_IN, cutting_cards(game, rules)
        if game.playable:
            return
        game.seat = after(game, game.seat)
    ask_to_play(game, rules, ANY_RANK)


def is_legal_cut_in(game: Table, rules: Rules, move: int) -> bool:
    return move in (STOP, lay(game.top, count(game.playable, game.top)))


def see_to_cut_in(game: Table, rules: Rules) -> None:
    """With `cut_in`: before a turn, ask the others in the direction of play, until one does."""
    if game.phase == BEFORE_TURN:
        game.due_seat, game.move = game.seat, STOP
    if game.move == STOP:
        offer_cut_in(game, rules)
    else:
        cut_in(game, rules)


def cut_in(game: Table, rules: Rules) -> None:
    """The turn that was due is lost, with any cover, and its player refills first."""
    cutter, game.seat = game.seat, game.due_seat
    refill_and_remember(game, rules)
    game.seat, game.phase, game.playable, game.covering = cutter, READY, 0, 0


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
    is_known = False
    for seat in range(game.seats):
        if is_among(game.still_in, seat):
            game.standing[seat] = game.turns + has_cards(game, seat)
            if not has_cards(game, seat):
                leave_the_table(game, seat)
                is_known = game.stop_when_out != 0 and entry(game.players, seat) == 0
    if is_known or after(game, game.seat) == game.seat or not is_among(game.still_in, game.seat):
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
