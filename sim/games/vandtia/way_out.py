"""Vändtia's side of the search for a sure way out."""

from vandsim.sim.compiler.primitives import shift_down
from vandsim.sim.engine.lane import NO_MOVE, OVER, PLAY
from vandsim.sim.engine.mechanics import GOES_ON, GOES_OUT, STOPS, WayOut
from vandsim.sim.games.vandtia.between_turns import cut_in
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    ONE_OF_EACH,
    at_least,
    copies,
    count,
    highest_rank,
    is_one_rank,
    lowest_rank,
    only,
    under_top,
)
from vandsim.sim.games.vandtia.memory import unseen_cards
from vandsim.sim.games.vandtia.moves import PICK_UP, lay, number_laid, rank_laid
from vandsim.sim.games.vandtia.pile import burns, fitting, stock_size
from vandsim.sim.games.vandtia.table import BEFORE_TURN, CUT_IN, STUCK, TAKE, WENT_OUT, Rules, Table
from vandsim.sim.games.vandtia.turns import (
    ask_to_play,
    cards_in_use,
    is_forbidden_finish,
    make_move,
    may_pick_up,
)


def is_hopeful(game: Table, rules: Rules) -> bool:
    """Every play but the last must keep the turn, and only the last can be of an unseen card."""
    cards, hidden = game.hand[game.seat] + game.face_up[game.seat], game.hidden[game.seat]
    stock, with_pile = stock_size(game, rules), cards + game.pile * rules.leads_after_pickup
    fours = 15 * ((shift_down(with_pile, 2) | shift_down(with_pile, 3)) & ONE_OF_EACH)
    by_rank = rules.burn | rules.pair_burns | rules.play_again | rules.cover | rules.skip
    others = 0 if rules.has_burns else cards & ~(by_rank | fours | only(game.top))
    if hidden | stock:
        is_one_unseen = stock == 0 if hidden else stock == 1 and game.face_up[game.seat] == 0
        return is_one_unseen and under_top(hidden) | others == 0
    return is_one_rank(others)


def next_move(game: Table, rules: Rules, tried: int) -> int:
    """Rank by rank, with the most cards first. Then a pick-up, if it gives the lead."""
    if tried == PICK_UP or game.phase not in (PLAY, STUCK, CUT_IN):
        return NO_MOVE
    if tried != NO_MOVE and number_laid(tried) > 1 and game.phase != CUT_IN:
        return lay(rank_laid(tried), number_laid(tried) - 1)
    untried = game.playable if tried == NO_MOVE else game.playable & ~at_least(rank_laid(tried))
    if untried:
        return lay(highest_rank(untried), count(untried, highest_rank(untried)))
    is_lead = rules.leads_after_pickup != 0 and game.phase != CUT_IN and may_pick_up(game, rules)
    return PICK_UP if is_lead else NO_MOVE


def attempt(game: Table, rules: Rules) -> int:
    seat, unseen = game.seat, unseen_cards(game, rules)
    if stock_size(game, rules):  # the one card left to draw is as unknown as a hidden one
        game.hidden[seat], game.dealt = lowest_rank(unseen), rules.pack_size
    if rules.cut_in and game.phase == CUT_IN:
        cut_in(game, rules)
    make_move(game, rules)
    if game.phase == WENT_OUT:
        return GOES_OUT
    if game.seat != seat or game.phase in (OVER, TAKE):
        return STOPS
    if rules.cut_in and game.phase == BEFORE_TURN:
        if may_be_cut_in_on(game, rules, unseen):
            return STOPS
        ask_to_play(game, rules, ANY_RANK)
    if not cards_in_use(game):
        return GOES_OUT if would_all_go_out(game, rules, unseen) else STOPS
    game.phase = PLAY
    return GOES_ON


def may_be_cut_in_on(game: Table, rules: Rules, unseen: int) -> bool:
    """Whether another player may hold enough of the top rank to burn the pile out of turn."""
    for seat in range(game.seats):
        theirs = game.known[seat] + unseen if game.hand[seat] else game.face_up[seat]
        number = count(theirs, game.top)
        if seat != game.seat and number and burns(game, rules, game.top, number, 0):
            return True
    return False


def would_all_go_out(game: Table, rules: Rules, cards: int) -> bool:
    """Whether any one of these would do as the last card."""
    if cards & ~fitting(game, rules):
        return False
    while cards:
        rank = lowest_rank(cards)
        if is_forbidden_finish(rules, copies(rank, 1), burns(game, rules, rank, 1, 0)):
            return False
        cards &= ~only(rank)
    return True


WAY_OUT = WayOut(is_hopeful, next_move, attempt)
