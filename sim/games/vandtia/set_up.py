"""Before the first turn of Vändtia: rules 1 to 3."""

from vandsim.sim.compiler.structs import next_eight
from vandsim.sim.engine.seating import entry, everybody
from vandsim.sim.engine.streams import FIRST_ROUND, below, shuffle_into, stream_for
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    MOST_IN_HAND,
    at_least,
    copies,
    count,
    first_cards,
    lowest_rank,
    only,
    ranks_in,
    size,
    stacked,
    without,
)
from vandsim.sim.games.vandtia.memory import forget_all, refill_and_remember, remember_laid
from vandsim.sim.games.vandtia.moves import (
    STOP,
    exchange_for,
    names_cards,
    place_taken,
    rank_laid,
    seat_stacked_on,
)
from vandsim.sim.games.vandtia.pile import clear_pile, put_on_pile, stock_size
from vandsim.sim.games.vandtia.table import (
    JUST_DEALT,
    STACK,
    SWAP,
    SWAP_AGAIN,
    Rules,
    Table,
    weaker_than,
    weakest,
)
from vandsim.sim.games.vandtia.turns import ask_to_play, begin_turn
from vandsim.sim.text.cards import JOKER

MOST_ACTIONS = 30
"""Cards stacked and exchanges made by one player, with `swap_again`."""
OPENING_TIE = FIRST_ROUND + 1
"""The purpose of a random stream. The game has no second round to use it."""


def deal(game: Table, rules: Rules) -> None:
    """Rule 1."""
    shuffle_into(game.deck, rules.unshuffled, rules.pack_size, stream_for(game.key, FIRST_ROUND))
    deal_from_deck(game, rules)


def deal_from_deck(game: Table, rules: Rules) -> None:
    """Seat by seat: the hidden cards, the face-up cards, then the hand."""
    game.dealt = 0
    for seat in range(game.seats):
        hidden, number = 0, hidden_dealt(game, rules, seat)
        for index in range(number):
            hidden = stacked(hidden, game.deck[game.dealt + index])
        game.hidden[seat] = hidden
        game.dealt += number
        game.face_up[seat] = take_from_deck(game, rules.table_cards)
        game.hand[seat] = take_from_deck(game, rules.hand_size)
    clear_pile(game)
    forget_all(game)
    game.still_in = everybody(game.seats)
    game.following, game.preceding = rules.clockwise, rules.anticlockwise
    game.seat, game.phase = 0, SWAP if rules.swap else JUST_DEALT


def hidden_dealt(game: Table, rules: Rules, seat: int) -> int:
    """A player with a head start is dealt that many fewer hidden cards."""
    head_start = rules.head_start[entry(game.players, seat)] if rules.has_head_starts else 0
    return rules.table_cards - head_start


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
    """Go on round the table to the next player who can stack or exchange, or else open the play."""
    for seat in range(first_seat, game.seats if rules.stack_on_own else 0):
        if seat != game.seat:
            game.seat, game.so_far = seat, 0
        if rules.swap_again and game.so_far == MOST_ACTIONS:
            continue
        for target in range(game.seats):
            if stackable(game, rules, target):
                game.phase = STACK
                return
        if rules.swap_again:
            game.phase = SWAP_AGAIN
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
        rank, target = rank_laid(game.move), seat_stacked_on(game.move)
        game.hand[game.seat] -= copies(rank, 1)
        game.face_up[target] += copies(rank, 1)
        game.stacks[target] += copies(rank, 1 if count(game.stacks[target], rank) else 2)
        game.so_far += 1
        remember_laid(game, game.seat, rank, 1, 0)
        refill_and_remember(game, rules)
    if game.move == STOP and rules.swap_again:
        game.phase = SWAP_AGAIN
    else:
        offer_stacking(game, rules, game.seat + (game.move == STOP))


def is_legal_exchange(game: Table, rules: Rules, move: int) -> bool:
    given, (taken, number), stacks = rank_laid(move), place_taken(move), game.stacks[game.seat]
    if move != exchange_for(given, taken, number) or not count(game.hand[game.seat], given):
        return move == STOP
    if number == 1:
        return count(game.face_up[game.seat] - stacks, taken) > 0
    return 0 < number == count(stacks, taken)


def exchange(game: Table, rules: Rules) -> None:
    """With `swap_again`: give a hand card for all the cards in one face-up place."""
    if game.move != STOP:
        seat, given, (rank, number) = game.seat, rank_laid(game.move), place_taken(game.move)
        taken = copies(rank, number)
        game.hand[seat] += taken - copies(given, 1)
        game.face_up[seat] += copies(given, 1) - taken
        game.stacks[seat] -= taken if number > 1 else 0
        game.so_far += 1
        remember_laid(game, seat, given, 1, 0)
        game.known[seat] += taken
    offer_stacking(game, rules, game.seat + (game.move == STOP))


def opening_rank(cards: int, rules: Rules) -> int:
    """The rank among `cards` that is weakest for the opening."""
    if rules.opening_two_high:
        return lowest_rank(cards & ~only(2) & ~only(JOKER) or cards)
    return lowest_rank(cards) if rules.opening_two_low else weakest(cards, rules)


def ranks_before(lead: int, rules: Rules) -> int:
    """The mask of the ranks that are weaker than `lead` for the opening."""
    if rules.opening_two_high and lead != JOKER:
        return ANY_RANK & ~at_least(JOKER if lead == 2 else lead) & ~only(2)
    if rules.opening_two_high or rules.opening_two_low:
        return ANY_RANK & ~at_least(lead)
    return weaker_than(lead, rules)


def is_weaker_hand(hand: int, other: int, rules: Rules) -> bool:
    """Compared card by card, weakest first. A hand that runs out is not the weaker."""
    rank = opening_rank(without(hand, other) + without(other, hand), rules)
    return count(hand, rank) > count(other, rank)


def choose_starter(game: Table, rules: Rules, lead: int, tied_cards: int) -> int:
    """Among the holders of `lead`: the lowest seat, unless `opening_tie` says otherwise."""
    starter = 0
    if rules.tie_by_next_card:
        for seat in range(1, game.seats):
            if is_weaker_hand(game.hand[seat], game.hand[starter], rules):
                starter = seat
        return starter
    card = below(stream_for(game.key, OPENING_TIE), tied_cards) if rules.tie_at_random else 0
    for seat in range(game.seats - 1):
        card -= count(game.hand[seat], lead)
        starter += card >= 0
    return starter


def turn_starter_card(game: Table, rules: Rules) -> None:
    """With `starter_card`, the top stock card starts the pile, unless it is a burn rank."""
    rank = game.deck[game.dealt]
    game.dealt += 1
    if only(rank) & rules.burn:
        game.burnt += copies(rank, 1)
    else:
        put_on_pile(game, rules, rank, 1)


def open_play(game: Table, rules: Rules) -> None:
    """Rule 3: whoever holds the weakest hand card starts, and must lead that rank."""
    held = 0
    for seat in range(game.seats):
        held += game.hand[seat]
    lead = opening_rank(held, rules)
    starter = choose_starter(game, rules, lead, count(held, lead)) if rules.weakest_starts else 0
    game.seat, game.starter, game.so_far = starter, starter, 0
    if rules.starter_card and stock_size(game, rules):
        turn_starter_card(game, rules)
    if not rules.forced_lead:
        begin_turn(game, rules)
        return
    ask_to_play(game, rules, only(lead))
    if game.playable:  # rule code may keep the lead from being shown
        remember_opening(game, rules, lead)


def remember_opening(game: Table, rules: Rules, lead: int) -> None:
    """Nobody holds a weaker card, and where ties go by seat, no earlier seat holds the lead."""
    weaker = ranks_before(lead, rules)
    is_by_seat = not (rules.tie_by_next_card or rules.tie_at_random)
    for seat in range(game.seats):
        game.lacks[seat] = weaker | only(lead) if is_by_seat and seat < game.starter else weaker
        game.fresh[seat] = 0
