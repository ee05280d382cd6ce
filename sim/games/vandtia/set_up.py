"""Before the first turn of Vändtia: rules 1 to 3."""

from vandsim.sim.compiler.structs import next_eight
from vandsim.sim.engine.seating import everybody
from vandsim.sim.engine.streams import FIRST_ROUND, shuffle_into, stream_for
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    MOST_IN_HAND,
    copies,
    count,
    first_cards,
    only,
    ranks_in,
    size,
    stacked,
    without,
)
from vandsim.sim.games.vandtia.memory import forget_all, remember_laid
from vandsim.sim.games.vandtia.moves import STOP, names_cards, rank_laid, seat_stacked_on
from vandsim.sim.games.vandtia.table import (
    JUST_DEALT,
    STACK,
    SWAP,
    Rules,
    Table,
    weaker_than,
    weakest,
)
from vandsim.sim.games.vandtia.turns import begin_turn, clear_pile, refill


def deal(game: Table, rules: Rules) -> None:
    """Rule 1."""
    shuffle_into(game.deck, rules.unshuffled, rules.pack_size, stream_for(game.key, FIRST_ROUND))
    deal_from_deck(game, rules)


def deal_from_deck(game: Table, rules: Rules) -> None:
    """Seat by seat: the hidden cards, the face-up cards, then the hand."""
    game.dealt = 0
    for seat in range(game.seats):
        hidden = 0
        for index in range(rules.table_cards):
            hidden = stacked(hidden, game.deck[game.dealt + index])
        game.hidden[seat] = hidden
        game.dealt += rules.table_cards
        game.face_up[seat] = take_from_deck(game, rules.table_cards)
        game.hand[seat] = take_from_deck(game, rules.hand_size)
    clear_pile(game)
    forget_all(game)
    game.still_in = everybody(game.seats)
    game.following, game.preceding = rules.clockwise, rules.anticlockwise
    game.seat, game.phase = 0, SWAP if rules.swap else JUST_DEALT


def take_from_deck(game: Table, number: int) -> int:
    cards = first_cards(next_eight(game.deck, game.dealt), number, MOST_IN_HAND)
    game.dealt += number
    return cards


def is_legal_swap(game: Table, rules: Rules, face_up: int) -> bool:
    visible = game.hand[game.seat] + game.face_up[game.seat]
    is_held = face_up & ANY_RANK == face_up and not without(face_up, visible)
    return is_held and size(face_up) == rules.table_cards


def swap(game: Table, rules: Rules) -> None:
    """Rule 2: in seat order, each player chooses which of their visible cards lie face up."""
    seat, chosen = game.seat, game.move
    game.known[seat] = without(game.face_up[seat], chosen)
    game.hand[seat] += game.face_up[seat] - chosen
    game.face_up[seat] = chosen
    if seat + 1 < game.seats:
        game.seat += 1
    else:
        offer_stacking(game, rules, 0)


def stackable(game: Table, rules: Rules, target: int) -> int:
    """The hand cards that may go on `target`'s face-up cards. One card must stay in hand."""
    allowed = rules.stack_on_own if target == game.seat else rules.stack_on_any
    hand = game.hand[game.seat]
    return hand & ranks_in(game.face_up[target]) if allowed and size(hand) > 1 else 0


def offer_stacking(game: Table, rules: Rules, first_seat: int) -> None:
    """Go on round the table to the next player who can stack, or else open the play."""
    for seat in range(first_seat, game.seats if rules.stack_on_own else 0):
        game.seat, game.phase = seat, STACK
        for target in range(game.seats):
            if stackable(game, rules, target):
                return
    open_play(game, rules)


def is_legal_stack(game: Table, rules: Rules, move: int) -> bool:
    target = seat_stacked_on(move)
    if not names_cards(move) or target >= game.seats:
        return move == STOP
    return count(stackable(game, rules, target), rank_laid(move)) > 0


def stack(game: Table, rules: Rules) -> None:
    """With `swap_stacking`: lay a hand card on a face-up card of its rank, refill, and repeat."""
    if game.move != STOP:
        card, dealt = copies(rank_laid(game.move), 1), game.dealt
        game.hand[game.seat] -= card
        game.face_up[seat_stacked_on(game.move)] += card
        refill(game, rules, next_eight(game.deck, dealt))
        remember_laid(game, game.seat, rank_laid(game.move), 1, game.dealt - dealt)
    offer_stacking(game, rules, game.seat + (game.move == STOP))


def open_play(game: Table, rules: Rules) -> None:
    """Rule 3: whoever holds the weakest hand card starts, and must lead that rank."""
    held = 0
    for seat in range(game.seats):
        held += game.hand[seat]
    lead, starter = weakest(held, rules), 0
    for seat in range(game.seats - 1, -1, -1):  # ties go to the lowest seat
        if rules.weakest_starts and game.hand[seat] & only(lead):
            starter = seat
    game.seat = game.starter = starter
    begin_turn(game, rules)
    if rules.forced_lead:
        game.playable &= only(lead)
        weaker = weaker_than(lead, rules)
        for seat in range(game.seats):
            game.lacks[seat] = weaker | only(lead) if seat < starter else weaker
            game.fresh[seat] = 0
