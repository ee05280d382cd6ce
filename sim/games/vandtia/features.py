"""Vändtia as the network sees it.

Cards are described by what they do under the rules in force (what fits, what burns, which are
ordinary), so that what is learnt under some rules holds under others.
"""

from typing import NamedTuple

from vandsim.sim.compiler.primitives import Address, count_bits, shift_down, write_word
from vandsim.sim.engine.lane import FIRST_DECISION, PLAY
from vandsim.sim.engine.seating import entry
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    ONE_OF_EACH,
    at_least,
    copies,
    count,
    highest_rank,
    lowest_rank,
    only,
    rank_count,
    ranks_in,
    size,
    top_of,
    under_top,
)
from vandsim.sim.games.vandtia.moves import (
    PICK_UP,
    STOP,
    TURN_CARD,
    number_laid,
    number_taken,
    place_taken,
    rank_laid,
    seat_stacked_on,
)
from vandsim.sim.games.vandtia.pile import accepted_on
from vandsim.sim.games.vandtia.plays import write_plays
from vandsim.sim.games.vandtia.table import (
    CUT_IN,
    STACK,
    STUCK,
    SWAP,
    SWAP_AGAIN,
    TAKE,
    Rules,
    Table,
)
from vandsim.sim.games.vandtia.turns import is_forbidden_finish, plays_again
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.learning.inputs import (
    Description,
    Features,
    Inputs,
    either_way,
    roughly,
    write_moves,
)

PASSES_TURN, KEEPS_TURN, PICKS_UP, TURNS_BLIND, LETS_IT_GO, SETS_UP, STACKS, GIVES_AWAY = range(8)
"""What a move comes to."""
IN_HAND, LAST_HAND, FACE_UP, HIDDEN = range(4)
"""What a player is playing from. A last hand has no face-up cards left behind it."""
RIVALS_FROM, FORECAST_FROM = 900, 1100
"""Where the inputs begin that trained files of format 1 do not have."""


class Afterstate(NamedTuple):
    """The player's cards and the pile after a move, before any refill."""

    kind: int
    hand: int
    face_up: int
    hidden: int
    pile: int
    accepts: int
    rank: int
    number: int
    """What was laid."""


def list_choices(view: View, moves: Address) -> int:
    """`legal_moves`, but for a turn without making a list, which would take too long."""
    if view._game.phase in (PLAY, STUCK):
        return write_plays(view._game, view.rules, moves, not view.rules.lead_all)
    return write_moves(moves, view.legal_moves())


def list_chances(game: Table, rules: Rules, moves: Address, weights: Address) -> int:
    """A card that is turned blind is, to everybody, any of those that nobody has seen."""
    if game.move != TURN_CARD:
        return 0
    untouched = 0
    for place in range(game.dealt, rules.pack_size):
        untouched += copies(game.deck[place], 1)
    for seat in range(game.seats):
        hidden = game.hidden[seat]
        while hidden:
            untouched, hidden = untouched + copies(top_of(hidden), 1), under_top(hidden)
    rank = game.deck[game.dealt] if game.hand[game.seat] else top_of(game.hidden[game.seat])
    listed = 0
    while untouched:
        write_word(moves, listed, TURN_CARD | rank)
        write_word(weights, listed, count(untouched, rank))
        untouched, listed = untouched & ~only(rank), listed + 1
        rank = lowest_rank(untouched)
    return listed


def afterstate(view: View, move: int) -> Afterstate:
    """`TURN_CARD` with a rank added stands for turning a card that proves to have that rank."""
    phase, hand, face_up = view._game.phase, view.hand, view.face_up
    hidden, rank, number = view.hidden_size(view.seat), rank_laid(move), number_laid(move)
    if phase in (SWAP, STACK, SWAP_AGAIN, TAKE):
        kind, hand, face_up = _rearranged(view, move)
        return Afterstate(kind, hand, face_up, hidden, 0, ANY_RANK, 0, 0)
    if move == PICK_UP:
        return Afterstate(PICKS_UP, hand + view.pile, face_up, hidden, 0, ANY_RANK, 0, 0)
    if not rank:
        kind = TURNS_BLIND if move == TURN_CARD else LETS_IT_GO if phase == CUT_IN else PASSES_TURN
        return Afterstate(kind, hand, face_up, hidden, view.pile, view.accepts, view.top, 0)
    is_fit = True
    if move & TURN_CARD:
        number, hidden, is_fit = 1, hidden - (hand == 0), only(rank) & view.accepts != 0
    else:
        from_hand = min(copies(rank, number), hand & only(rank))
        hand, face_up = hand - from_hand, face_up - (copies(rank, number) - from_hand)
    cards, rules, is_burnt = copies(rank, number), view.rules, view.burns(rank, number)
    is_last = hand | face_up | hidden | view.stock_size == 0
    if not is_fit or (is_last and is_forbidden_finish(rules, cards, is_burnt)):
        return Afterstate(PICKS_UP, hand + view.pile + cards, face_up, hidden, 0, ANY_RANK, 0, 0)
    is_again = plays_again(rules, cards, is_burnt)
    is_again = is_again or (not is_burnt and next_to_move(view, rank, number) == view.seat)
    pile = 0 if is_burnt else view.pile + cards
    accepts = ANY_RANK if is_burnt or cards & rules.cover else view.accepts_after(rank)
    kind = KEEPS_TURN if is_again else PASSES_TURN
    return Afterstate(kind, hand, face_up, hidden, pile, accepts, rank, number)


def _rearranged(view: View, move: int) -> tuple[int, int, int]:
    """The kind of a move that lays nothing on the pile, and the hand and face-up cards after it."""
    phase, hand, face_up = view._game.phase, view.hand, view.face_up
    if phase == SWAP:
        return SETS_UP, hand + face_up - move, move
    if phase == TAKE:
        taken = 0 if move == STOP else copies(rank_laid(move), number_taken(move))
        return PICKS_UP, hand + taken, face_up - taken
    if move == STOP:
        return SETS_UP, hand, face_up
    given = copies(rank_laid(move), 1)
    if phase == SWAP_AGAIN:
        rank, number = place_taken(move)
        return SETS_UP, hand - given + copies(rank, number), face_up + given - copies(rank, number)
    if seat_stacked_on(move) == view.seat:
        return STACKS, hand - given, face_up + given
    return GIVES_AWAY, hand - given, face_up


def next_to_move(view: View, rank: int, number: int) -> int:
    """Who must answer these cards, if they do not burn. More than two skips count as two."""
    rules, times = view.rules, number if view.rules.effects_per_card else 1
    is_reversed = only(rank) & rules.reverse != 0 and times & 1 != 0
    order = view._game.preceding if is_reversed else view._game.following
    seat = entry(order, view.seat)
    if only(rank) & rules.skip:
        return entry(order, entry(order, seat)) if times > 1 else entry(order, seat)
    return seat


def plays_needed(hand: int, face_up: int, rules: Rules) -> int:
    return rank_count(hand & rules.ordinary) + size(hand & rules.special) + rank_count(face_up)


def plays_left(view: View, seat: int) -> int:
    """About how many plays another player is from going out."""
    known = view.known(seat)
    unknown = view.hand_size(seat) - size(known) + view.hidden_size(seat)
    return plays_needed(known, view.face_up_of(seat), view.rules) + unknown


def nearest_rival(view: View) -> int:
    fewest = 99
    for offset in range(1, view.seats):
        if view.is_in(view.seat + offset):
            fewest = min(fewest, plays_left(view, view.seat + offset))
    return fewest


def by_rank(inputs: Inputs, cards: int, most: int) -> Inputs:
    while cards:
        rank = lowest_rank(cards)
        inputs = inputs.at((rank - 2) * most + min(count(cards, rank), most) - 1, True)
        cards &= ~only(rank)
    return inputs.skip(14 * most)


def by_power(inputs: Inputs, cards: int, rules: Rules, most: int) -> Inputs:
    """Ordinary cards by rank, and the others by what they do."""
    inputs = by_rank(inputs, cards & rules.ordinary, most)
    inputs = inputs.some(size(cards & rules.reset), 4).some(size(cards & rules.burn), 4)
    inputs = inputs.some(size(cards & rules.transparent), 3).some(size(cards & rules.lower), 2)
    inputs = inputs.some(size(cards & (rules.skip | rules.play_again | rules.cover)), 2)
    return inputs.some(size(cards & rules.no_finish), 2)


def describe_rules(rules: Rules, inputs: Inputs) -> Inputs:
    """The standard rules turn nothing on."""
    inputs = inputs.flag(rules.voluntary_pickup != 0).flag(rules.leads_after_pickup != 0)
    inputs = inputs.some(rules.chance_when_stuck + rules.chance_any_time, 2)
    inputs = inputs.flag(rules.quads_burn == 0).flag(rules.burn_plays_again == 0)
    inputs = inputs.flag(rules.cut_in != 0).flag(rules.lay_singly & rules.ordinary != 0)
    inputs = inputs.flag(rules.lower != 0).flag(rules.no_finish != 0).flag(rules.reset == 0)
    inputs = inputs.flag(rules.hand_with_face_up != 0).flag(rules.pickup_takes_face_up != 0)
    inputs = inputs.flag(rules.on_anything != rules.special).flag(rules.pack_size > 60)
    return inputs.flag(rules.hand_size > 3).flag(rules.table_cards == 0)


def describe_position(view: View, inputs: Inputs) -> Inputs:
    rules, other = view.rules, view.next_seat
    inputs = describe_rules(rules, inputs).pick(view.seats - 2, 5)
    inputs = inputs.pick(roughly(view.stock_size), 16).flag(view.stock_size > 0)
    inputs = inputs.some(view.turns // (25 * view.seats), 6)
    inputs = by_power(inputs, view.unseen, rules, 3)
    inputs = by_rank(inputs, view.pile & rules.ordinary, 3)

    known, held, face_up = view.known(other), view.hand_size(other), view.face_up_of(other)
    inputs = by_power(by_power(inputs, face_up, rules, 2), known, rules, 3)
    inputs = inputs.pick(roughly(held), 16).pick(held - size(known), 4)
    inputs = inputs.pick(size(face_up) + view.hidden_size(other), 7)
    inputs = inputs.pick(rank_count(known), 12).pick(plays_left(view, other), 16)

    is_crowd, gone = view.after(other) != view.seat, 0
    for seat in range(view.seats):
        gone += not view.is_in(seat)
    inputs = inputs.some(gone, 2).some(is_crowd * nearest_rival(view), 12)
    for seat in (view.after(other), entry(view._game.preceding, view.seat)):
        in_use = seen_in_use(view, seat)
        inputs = inputs.some(is_crowd * plays_left(view, seat), 14)
        inputs = inputs.some(is_crowd * (1 + roughly(view.hand_size(seat)) // 2), 6)
        inputs = inputs.some(is_crowd * highest_rank(in_use & rules.ordinary), 15)
    return describe_rivals(view, inputs.on_from(RIVALS_FROM)).on_from(inputs.used)


def describe_rivals(view: View, inputs: Inputs) -> Inputs:
    """How the others stand: the next player, the one after that, and the one before."""
    rules, still_in, near = view.rules, count_bits(view._game.still_in), 0
    for offset in range(1, view.seats):
        near += view.is_in(view.seat + offset) and view.cards_left(view.seat + offset) <= 3
    inputs = inputs.pick(min(still_in, 5) - 2 + 4 * rules.last_left, 8).some(near, 3)
    other, before = view.next_seat, entry(view._game.preceding, view.seat)
    inputs = describe_rival(view, other, inputs)
    if still_in == 2:
        return inputs
    inputs = describe_rival(view, before, describe_rival(view, view.after(other), inputs))
    return by_rank(inputs, seen_in_use(view, before) & rules.ordinary, 1)


def describe_rival(view: View, seat: int, inputs: Inputs) -> Inputs:
    rules, held, hidden = view.rules, view.hand_size(seat), view.hidden_size(seat)
    seen, stage = seen_in_use(view, seat), stage_of(view, seat)
    inputs = inputs.pick(4 * stage + min(hidden, 3), 16)
    inputs = inputs.pick(4 * min(size(seen & rules.special), 2) + min(rank_count(seen), 3), 12)
    inputs = inputs.some(lowest_rank(seen & rules.ordinary) // 2, 7)
    unknown = max(held - size(seen), 0)
    shown = highest_rank(view._game.passed_over[seat] & view.unseen) if unknown else 0
    inputs = inputs.some(unknown and 1 + shown // 3 + 5 * (min(unknown, 3) - 1), 15)
    is_trapped = held - size(seen) <= 0 and hidden == 0 and seen & ~rules.no_finish == 0
    return inputs.flag(is_trapped)


def seen_in_use(view: View, seat: int) -> int:
    """What everybody knows of the cards that a seat must play from."""
    return view.known(seat) if view.hand_size(seat) else view.face_up_of(seat)


def stage_of(view: View, seat: int) -> int:
    if view.hand_size(seat):
        return IN_HAND if view.face_up_of(seat) else LAST_HAND
    return FACE_UP if view.face_up_of(seat) else HIDDEN


def describe_move(view: View, move: int, inputs: Inputs) -> Inputs:
    after = afterstate(view, move)
    run = after.number + view.run * (view.top == after.rank) if after.pile else 0
    inputs = describe_play(view, after, run, inputs)
    inputs = describe_reply(view, after, run, describe_own_cards(view, after, inputs))
    return describe_race(view, after, describe_forecast(view, after, run, inputs))


def describe_play(view: View, after: Afterstate, run: int, inputs: Inputs) -> Inputs:
    rules, is_late = view.rules, view.stock_size == 0
    laid = only(after.rank) if after.rank else 0
    what = after.rank if laid & rules.ordinary else 0
    power = (
        1 if laid & rules.reset else 2 if laid & rules.burn else 3 if laid & rules.special else 0
    )
    inputs = inputs.pick(2 * after.kind + is_late, 16).flag(laid != 0 and after.pile == 0)
    inputs = inputs.pick(what + 16 * is_late, 32).some(power and power + 3 * is_late, 6)
    inputs = inputs.flag(laid & rules.lower != 0).flag(laid & rules.skip != 0)
    inputs = inputs.flag(laid & rules.reverse != 0).flag(laid & rules.cover != 0)
    inputs = inputs.some(after.number - 1, 3).some(run - 1, 2)
    passed_over = view.playable & rules.ordinary & ~at_least(after.rank) if laid else 0
    inputs = inputs.pick(rank_count(passed_over), 6)
    inputs = inputs.pick(roughly(size(after.pile)), 16).some(size(after.pile & rules.special), 3)
    fitting = 0
    if after.kind == TURNS_BLIND:
        fitting = 1 + 8 * size(view.unseen & after.accepts) // max(size(view.unseen), 1)
    return inputs.some(fitting, 9)


def describe_own_cards(view: View, after: Afterstate, inputs: Inputs) -> Inputs:
    rules, is_late, mine = view.rules, view.stock_size == 0, after.hand or after.face_up
    plain, plays = mine & rules.ordinary, plays_needed(after.hand, after.face_up, rules)
    inputs = by_power(by_power(inputs, after.hand, rules, 4), after.face_up, rules, 3)
    inputs = inputs.pick(roughly(size(after.hand)), 16).pick(size(after.face_up) + after.hidden, 7)
    inputs = inputs.some(count(mine, after.rank) if after.rank else 0, 2)
    inputs = inputs.pick(rank_count(plain & after.accepts), 6)
    inputs = inputs.pick(rank_count(plain & ~after.accepts), 6)
    inputs = inputs.pick(rank_count(mine), 13).pick(size(mine & rules.special), 5)
    inputs = inputs.pick(rank_count(after.pile & rules.ordinary & ~ranks_in(mine)), 8)
    lead = nearest_rival(view) - plays - after.hidden
    inputs = inputs.pick(either_way(lead, 8) + 17 * is_late, 34)
    return inputs.flag(is_late and plays + after.hidden == 0)


def describe_reply(view: View, after: Afterstate, run: int, inputs: Inputs) -> Inputs:
    """What the next player can do about the pile, as far as their cards are known."""
    rules, unseen, accepts = view.rules, view.unseen, after.accepts
    other = next_to_move(view, after.rank, after.number) if after.pile else view.next_seat
    other = view.next_seat if other == view.seat else other
    held = view.hand_size(other)
    theirs = seen_in_use(view, other)
    unknown = held - size(theirs) if held else int(theirs == 0)
    possible = unseen & ~view.lacks(other) if held and not view.fresh(other) else unseen
    stuck = 0 if theirs & accepts else _misses(size(possible & ~accepts), size(possible), unknown)
    their_plain, plain = theirs & rules.ordinary, (after.hand or after.face_up) & rules.ordinary
    replies, alike = their_plain & accepts, count(theirs, after.rank) if after.pile else 0
    inputs = inputs.pick(stuck + 9 * (view.stock_size == 0), 18)
    inputs = inputs.pick(rank_count(replies), 6).pick(rank_count(their_plain & ~accepts), 6)
    inputs = inputs.some(alike and 1 + (alike + run >= 4), 2)
    inputs = inputs.flag(run == 3 and unknown > 0 and count(unseen, after.rank) > 0)
    for reply in (lowest_rank(replies), highest_rank(replies)):
        inputs = inputs.some(reply and 1 + rank_count(plain & at_least(reply)), 4)
    best = highest_rank(their_plain)
    inputs = inputs.some(best and 1 + rank_count(plain & at_least(best + 1)), 4)
    inputs = inputs.some(rank_count(their_plain & ~at_least(lowest_rank(plain))) if plain else 0, 4)
    is_stuck, new_to_them = stuck > 3, after.pile & rules.ordinary & ~ranks_in(theirs)
    inputs = inputs.some(is_stuck * (1 + rank_count(new_to_them)), 8)
    return inputs.some(is_stuck * (1 + size(after.pile & rules.special)), 3)


def _misses(misses: int, cards: int, tries: int) -> int:
    """The chance, in eighths, that so many tries among `cards` all hit one of the `misses`."""
    failing = ways = 1
    for tried in range(min(tries, cards, 6)):
        failing, ways = failing * max(misses - tried, 0), ways * (cards - tried)
    return 8 * failing // ways


def describe_forecast(view: View, after: Afterstate, run: int, inputs: Inputs) -> Inputs:
    """The turns of the next three players at most, if each lays the weakest cards that fit."""
    inputs, rules, accepts = inputs.on_from(FORECAST_FROM), view.rules, after.accepts
    seat = next_to_move(view, after.rank, after.number) if after.pile else view.next_seat
    if after.kind != PASSES_TURN and after.kind != PICKS_UP:
        seat = view.seat
    top, doubts, piled = after.rank if after.pile else 0, 0, size(after.pile)
    for _ in range(3):
        fate = 0
        if seat != view.seat:
            rank, stuck, is_known = likely_reply(view, seat, accepts)
            number = max(count(seen_in_use(view, seat), rank), 1)
            fate = 1 + (stuck + 1) // 2 + 5 * min(plays_left(view, seat) - 1, 4)
            run, top = number + (run if rank == top else 0), rank
            if stuck > 4 or only(rank) & rules.burn or run >= 4:
                accepts, piled, top = ANY_RANK, 0, 0
            else:
                accepts = accepted_on(rank, copies(rank, 1), accepts, rules)
                piled += number
            seat, doubts = view.after(seat), doubts + (not is_known)
        inputs = inputs.some(fate and fate + 25 * (piled == 0), 50)
    mine = after.hand or after.face_up
    plain, doubts = mine & rules.ordinary, min(doubts + (seat != view.seat), 2)
    answers = min(rank_count(plain & accepts), 3) + 4 * (mine & rules.special & accepts != 0)
    inputs = inputs.pick(answers + 8 * doubts + 24 * (view.stock_size == 0), 48)
    sheds = plain & accepts & only(lowest_rank(plain)) != 0
    inputs = inputs.some(sheds * (min(rank_count(plain), 4) + 4 * doubts), 12)
    is_stuck = mine != 0 and mine & accepts == 0
    inputs = inputs.some(is_stuck * (1 + min(piled // 3, 3) + 4 * doubts), 12)
    blind = 1 + 4 * size(view.unseen & accepts) // max(size(view.unseen), 1)
    return inputs.some((mine == 0) * (blind + 5 * (min(after.hidden, 3) - 1)), 15)


def likely_reply(view: View, seat: int, accepts: int) -> tuple[int, int, bool]:
    """The rank that a seat will probably lay, its chance in eighths of having none, and whether
    its cards are known. A card that it has passed over counts for a third of any other."""
    rules, seen, held = view.rules, seen_in_use(view, seat), view.hand_size(seat)
    unknown = held - size(seen) if held else int(seen == 0)
    if seen & accepts or not unknown:
        return view.weakest(seen & accepts), 0 if seen & accepts else 8, not unknown
    unlikely = view._game.passed_over[seat] | view.lacks(seat) if held else 0
    unseen, likely = view.unseen, view.unseen & ~unlikely
    misses = size(unseen & ~accepts) + 2 * size(likely & ~accepts)
    chance = 64 * misses // max(size(unseen) + 2 * size(likely), 1)
    chance = chance if unknown == 1 else chance * chance * (chance if unknown > 2 else 64) >> 12
    fitting = likely & accepts & rules.ordinary
    second = fitting & ~only(lowest_rank(fitting)) or fitting
    return view.weakest(second or unseen & accepts), chance >> 3, False


def describe_race(view: View, after: Afterstate, inputs: Inputs) -> Inputs:
    """How many more visits of the turn the player needs, and how that compares with the others."""
    rules, is_late = view.rules, view.stock_size == 0
    visits = _visits(after.hand, rules) + _visits(after.face_up, rules) + after.hidden
    plays = plays_needed(after.hand, after.face_up, rules) + after.hidden
    ahead = behind = slowest = 0
    for offset in range(1, view.seats):
        if view.is_in(view.seat + offset):
            theirs = plays_left(view, view.seat + offset)
            ahead, behind = ahead + (theirs < plays), behind + (theirs > plays)
            slowest = max(slowest, theirs)
    inputs = inputs.pick(4 * min(ahead, 3) + min(behind, 3), 16)
    inputs = inputs.pick(either_way(slowest - plays, 8), 17)
    inputs = inputs.some(is_late * (1 + min(visits, 7) + 8 * (after.kind == KEEPS_TURN)), 16)
    mine, last = after.hand or after.face_up, after.face_up or after.hand
    escapes, plain = min(size(mine & rules.special), 2), mine & rules.ordinary
    shape = 1 + min(rank_count(plain), 4) + 5 * escapes + 15 * (after.hidden == 0)
    inputs = inputs.some(is_late * shape, 30)
    is_near = is_late and rank_count(plain) <= 2
    inputs = inputs.some(is_near * (lowest_rank(plain) + 15 * (rank_count(plain) == 2)), 30)
    return inputs.flag(after.hidden == 0 and last != 0 and last & ~rules.no_finish == 0)


def _visits(cards: int, rules: Rules) -> int:
    """The ranks among `cards` whose play passes the turn."""
    keeping = rules.play_again | rules.cover
    if rules.burn_plays_again:
        keeping |= rules.burn | 15 * (shift_down(cards, 2) & ONE_OF_EACH) * rules.quads_burn
    return rank_count(cards & ~keeping)


def glance_at_position(view: View, inputs: Inputs) -> Inputs:
    rules, mine, other = view.rules, view.hand or view.face_up, view.next_seat
    held, own = view.hand_size(other), stage_of(view, view.seat)
    inputs = inputs.pick(min(count_bits(view._game.still_in), 4) - 2 + 3 * rules.last_left, 6)
    inputs = inputs.pick((view.stock_size + 3) // 4, 6).pick(roughly(size(view.pile)), 16)
    inputs = inputs.pick(3 * min(rank_count(mine), 8) + min(size(mine & rules.special), 2), 27)
    inputs = inputs.pick(4 * own + min(view.hidden_size(view.seat), 3), 16)
    inputs = inputs.pick(4 * min(held, 7) + stage_of(view, other), 32)
    return inputs.pick(min(held - size(view.known(other)), 3) + 4 * (rules.no_finish != 0), 8)


def glance_at_move(view: View, move: int, inputs: Inputs) -> Inputs:
    """Only what takes a few operations on sets of cards."""
    rules, phase, rank = view.rules, view._game.phase, rank_laid(move)
    if phase not in (PLAY, STUCK):
        after = afterstate(view, move)
        inputs = inputs.pick(2 * (phase - FIRST_DECISION) + (move == STOP), 14)
        return by_power(by_power(inputs, after.hand, rules, 2), after.face_up, rules, 3)
    inputs, is_late, number = inputs.skip(120), view.stock_size == 0, number_laid(move)
    laid, mine = only(rank), (view.hand or view.face_up) - copies(rank, number)
    power = 16 if laid & rules.reset else 17 if laid & rules.burn else 18
    what = rank if laid & rules.ordinary else power if rank else int(move == PICK_UP)
    inputs = inputs.pick(what + 19 * is_late, 38)
    run, plain = number + view.run * (view.top == rank), mine & rules.ordinary
    inputs = inputs.pick(min(run, 4) + 5 * min(count(mine, rank), 2) + 15 * (what < 16), 30)
    accepts = accepted_on(rank, copies(rank, 1), view.accepts, rules) if rank else ANY_RANK
    passed_over = min(rank_count(plain & view.accepts & ~at_least(rank)), 3) if rank else 0
    inputs = inputs.pick(5 * passed_over + min(rank_count(plain & accepts & ~laid), 4), 20)
    theirs = seen_in_use(view, view.next_seat)
    replies = min(rank_count(theirs & accepts & rules.ordinary), 3)
    replies += 4 * (theirs & rules.special != 0) + 8 * (theirs & laid != 0)
    inputs = inputs.pick(replies + 16 * (theirs & ~accepts != 0), 32)
    lowest = lowest_rank(theirs & accepts & rules.ordinary)
    answers = 1 + min(rank_count(plain & at_least(lowest)), 2) if lowest else 0
    powers = (laid & rules.no_finish != 0) + 2 * (laid & (rules.skip | rules.play_again) != 0)
    return inputs.pick(answers + 4 * powers + 16 * (laid & rules.lower != 0), 32)


def aim_in_reach(view: View, is_not_to_lose: bool) -> bool:
    """Once somebody is out, there is only last place left to avoid."""
    return view.seats > 2 and (is_not_to_lose or count_bits(view._game.still_in) < view.seats)


FEATURES = Features(
    size=1460,
    list_choices=list_choices,
    in_full=Description(describe_position, describe_move),
    at_a_glance=Description(glance_at_position, glance_at_move),
    aim_in_reach=aim_in_reach,
    list_chances=list_chances,
)
