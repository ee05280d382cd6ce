"""A turn of Vändtia: rules 4 to 9."""

from vandsim.sim.compiler.structs import next_eight
from vandsim.sim.engine.lane import OVER, PLAY, READY, after
from vandsim.sim.engine.seating import entry, everybody, is_among, with_entry, without
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    NO_RANK,
    at_least,
    at_most,
    copies,
    count,
    first_cards,
    size,
    stack_size,
    top_of,
    under_top,
)
from vandsim.sim.games.vandtia.moves import (
    PICK_UP,
    TURN_CARD,
    names_cards,
    number_laid,
    rank_laid,
)
from vandsim.sim.games.vandtia.table import STUCK, TAKE, WENT_OUT, Rules, Table


def stock_size(game: Table, rules: Rules) -> int:
    return rules.pack_size - game.dealt


def cards_in_use(game: Table) -> int:
    """Rule 8: the hand or, once it is empty, the face-up cards."""
    hand, face_up = game.hand[game.seat], game.face_up[game.seat]
    return hand or face_up


def has_cards(game: Table, seat: int) -> bool:
    return game.hand[seat] | game.face_up[seat] | game.hidden[seat] != 0


def may_pick_up(game: Table, rules: Rules) -> bool:
    """Rule 4: a player who can lay must, and one who cannot picks up the pile."""
    is_stuck = cards_in_use(game) != 0 and game.playable == 0
    return is_stuck or (rules.voluntary_pickup != 0 and game.pile != 0)


def may_turn_card(game: Table, rules: Rules) -> bool:
    """Rule 9: hidden cards come last. Before that, there may be a chance card."""
    allowed = rules.chance_any_time if game.playable else rules.chance_when_stuck
    is_forced_lead = rules.forced_lead != 0 and game.turns == 0
    has_chance = allowed != 0 and stock_size(game, rules) > 0 and not is_forced_lead
    return has_chance or cards_in_use(game) == 0


def is_legal_play(game: Table, rules: Rules, move: int) -> bool:
    if move == PICK_UP:
        return may_pick_up(game, rules)
    if move == TURN_CARD:
        return may_turn_card(game, rules)
    return names_cards(move) and 0 < number_laid(move) <= count(game.playable, rank_laid(move))


def begin_turn(game: Table, rules: Rules) -> None:
    """Work out what the seat to move may lay. A player with no choice is not asked."""
    game.playable = cards_in_use(game) & game.accepts
    game.move = PICK_UP if cards_in_use(game) else TURN_CARD
    if game.turns >= rules.turn_limit:
        game.phase = OVER
    elif game.playable:
        game.phase = PLAY
    else:
        game.phase = STUCK if may_pick_up(game, rules) and may_turn_card(game, rules) else READY


def take_turn(game: Table, rules: Rules) -> None:
    seat, upcoming = game.seat, next_eight(game.deck, game.dealt)
    on_face_up = not game.hand[seat] and game.face_up[seat] != 0
    must_take = rules.pickup_takes_face_up != 0 and game.move == PICK_UP and on_face_up
    rank, number = give_up_cards(game, rules, upcoming)
    cards = copies(rank, number)
    is_last = not has_cards(game, seat) and stock_size(game, rules) == 0
    fits = cards & game.accepts != 0 and not (is_last and cards & rules.no_finish != 0)
    is_out = fits and is_last
    is_burnt = put_on_pile(game, rules, rank, number) and fits
    settle_pile(game, is_burnt, not fits)
    refill(game, rules, upcoming)
    game.turns += 1
    next_seat = who_is_next(game, rules, cards if fits else 0, is_burnt, is_out)
    game.seat = seat if must_take else next_seat
    begin_turn(game, rules)
    if is_out:
        game.phase = WENT_OUT
    if must_take:
        game.phase = TAKE


def give_up_cards(game: Table, rules: Rules, upcoming: int) -> tuple[int, int]:
    """Take the cards of the move from where they are, and return their rank and number."""
    seat, is_turned = game.seat, game.move == TURN_CARD
    hand, hidden = game.hand[seat], game.hidden[seat]
    is_chance = rules.chance_when_stuck != 0 and is_turned and hand != 0
    rank = top_of(upcoming if is_chance else hidden) if is_turned else rank_laid(game.move)
    number = 1 if is_turned else number_laid(game.move)
    laid = 0 if is_turned else copies(rank, number)
    game.hand[seat] -= laid if hand else 0
    game.face_up[seat] -= 0 if hand else laid
    game.hidden[seat] = under_top(hidden) if is_turned and not is_chance else hidden
    game.dealt += is_chance
    return rank, number


def refill(game: Table, rules: Rules, upcoming: int) -> None:
    """Rule 5: draw until the hand is full or the stock is empty."""
    hand = game.hand[game.seat]
    number = max(min(rules.hand_size - size(hand), stock_size(game, rules)), 0)
    game.hand[game.seat] = hand + first_cards(upcoming, number, rules.hand_size)
    game.dealt += number


def put_on_pile(game: Table, rules: Rules, rank: int, number: int) -> bool:
    """Returns whether the cards burn it. Rule 7: a burn rank does, and so do four in a run."""
    cards = copies(rank, number)
    game.pile += cards
    game.run = number + (game.run if rank == game.top else 0)
    game.top = rank
    game.accepts = accepted_on(rank, cards, game.accepts, rules)
    return cards & rules.burn != 0 or (rules.quads_burn != 0 and game.run >= 4)


def settle_pile(game: Table, is_burnt: bool, is_picked_up: bool) -> None:
    """A burnt pile leaves the game. Rules 4 and 9: one that is picked up goes to the hand, with
    any card that was tried on it."""
    game.burnt += game.pile if is_burnt else 0
    game.hand[game.seat] += game.pile if is_picked_up else 0
    game.pick_ups += is_picked_up
    game.burns += is_burnt
    if is_burnt or is_picked_up:
        clear_pile(game)


def accepted_on(rank: int, cards: int, accepted_before: int, rules: Rules) -> int:
    """Rules 4 and 6: equal or higher, or a rank that goes on anything."""
    if cards & rules.reset:
        return ANY_RANK
    if cards & rules.transparent:
        return accepted_before
    if cards & rules.lower:
        blocked = rules.burn if rules.lower_blocks_burn else 0
        return (at_most(rank) | rules.special) & ~blocked
    return at_least(rank) | rules.special


def who_is_next(game: Table, rules: Rules, cards: int, is_burnt: bool, is_out: bool) -> int:
    """A play that burns has no other power, and a player who goes out gets no extra turn."""
    powers = 0 if is_burnt else cards
    if powers & rules.reverse:
        game.following, game.preceding = game.preceding, game.following
    plays_again = rules.burn_plays_again if is_burnt else powers & rules.play_again
    if plays_again and not is_out:
        return game.seat
    next_seat = after(game, game.seat)
    return after(game, next_seat) if powers & rules.skip else next_seat


def clear_pile(game: Table) -> None:
    game.pile, game.top, game.accepts = 0, NO_RANK, ANY_RANK


def is_legal_take(game: Table, rules: Rules, rank: int) -> bool:
    return rank == rank_laid(rank) and count(game.face_up[game.seat], rank) > 0


def take_face_up(game: Table, rules: Rules) -> None:
    """With `pickup_takes_face_up`, a pick-up ends by taking the face-up card that `move` names."""
    card = copies(game.move, 1)
    game.face_up[game.seat] -= card
    game.hand[game.seat] += card
    game.known[game.seat] += card
    game.seat = after(game, game.seat)
    begin_turn(game, rules)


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
