"""A turn of Vändtia: what the player may do, and what comes of it. Rules 4 to 9.

All of this is vectorised, so it has no loop of unknown length. An option is asked about before
the table is, which lets the compiler drop its work where it is off.
"""

from vandsim.sim.compiler.primitives import shift_down
from vandsim.sim.compiler.structs import next_eight
from vandsim.sim.engine.lane import OVER, PLAY, READY, after
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    MOST_OF_A_RANK,
    copies,
    count,
    first_cards,
    is_one_rank,
    one_of_each,
    only,
    ranks_in,
    size,
    stack_size,
    top_of,
    under_top,
)
from vandsim.sim.games.vandtia.moves import (
    PASS,
    PICK_UP,
    TURN_CARD,
    names_cards,
    number_laid,
    rank_laid,
)
from vandsim.sim.games.vandtia.pile import (
    burns,
    fits,
    fitting,
    is_covering,
    public_table,
    put_on_pile,
    settle_pile,
    stock_size,
)
from vandsim.sim.games.vandtia.table import (
    BEFORE_TURN,
    FOLLOW,
    PASSING,
    STUCK,
    TAKE,
    WENT_OUT,
    Rules,
    Table,
)


def cards_in_use(game: Table) -> int:
    """Rule 8: the hand or, once it is empty, the face-up cards."""
    hand, face_up = game.hand[game.seat], game.face_up[game.seat]
    return hand or face_up


def has_cards(game: Table, seat: int) -> bool:
    return game.hand[seat] | game.face_up[seat] | game.hidden[seat] != 0


def cards_left(game: Table, seat: int) -> int:
    return size(game.hand[seat] + game.face_up[seat]) + stack_size(game.hidden[seat])


def cards_on_offer(game: Table, rules: Rules) -> int:
    """Of each rank, as many cards as one play may have."""
    singly = ANY_RANK if rules.face_up_singly and not game.hand[game.seat] else rules.lay_singly
    cards = cards_in_use(game) + joining_from_face_up(game, rules)
    return cards & ~singly | one_of_each(cards) & singly


def joining_from_face_up(game: Table, rules: Rules) -> int:
    """With `hand_with_face_up`: the face-up cards that may go with a last hand of one rank."""
    hand, face_up = game.hand[game.seat], game.face_up[game.seat]
    if rules.hand_with_face_up and is_one_rank(hand) and not stock_size(game, rules):
        return ranks_in(hand) & (one_of_each(face_up) if rules.face_up_singly else face_up)
    return 0


def is_stuck(game: Table) -> bool:
    return cards_in_use(game) != 0 and game.playable == 0


def may_pass(game: Table, rules: Rules) -> bool:
    """Rule code may leave a player with nothing to lay, and nothing to pick up either."""
    return rules.has_fits != 0 and is_stuck(game) and (game.pile == 0 or is_covering(game, rules))


def may_pick_up(game: Table, rules: Rules) -> bool:
    """Rule 4: a player who can lay must, and one who cannot picks up the pile."""
    if is_covering(game, rules) or may_pass(game, rules):
        return False
    return is_stuck(game) or (rules.voluntary_pickup != 0 and game.pile != 0)


def may_turn_card(game: Table, rules: Rules) -> bool:
    """Rule 9: hidden cards come last. Before that, there may be a chance card."""
    return has_chance(game, rules) or cards_in_use(game) == 0


def has_chance(game: Table, rules: Rules) -> bool:
    allowed = rules.chance_any_time if game.playable else rules.chance_when_stuck
    must_lay = (rules.forced_lead != 0 and game.turns == 0) or is_covering(game, rules)
    has_pile = rules.chance_on_empty != 0 or game.pile != 0
    return allowed != 0 and stock_size(game, rules) > 0 and has_pile and not must_lay


def is_legal_play(game: Table, rules: Rules, move: int) -> bool:
    """A strategy need not know every house rule: where there is no pick-up it counts as a pass,
    and `number_allowed` corrects the number of cards."""
    if move == PICK_UP:
        return may_pick_up(game, rules) or may_pass(game, rules)
    if move == TURN_CARD:
        return may_turn_card(game, rules)
    if rules.has_fits and move == PASS:
        return may_pass(game, rules)
    held = game.playable
    if rules.lay_singly or rules.face_up_singly:
        held = ranks_in(held) & cards_in_use(game) + joining_from_face_up(game, rules)
    return names_cards(move) and 0 < number_laid(move) <= count(held, rank_laid(move))


def fewest_to_lay(game: Table, rules: Rules, rank: int) -> int:
    """With `opening=lowest_all`, the first lead is every hand card of its rank."""
    if rules.lead_all and game.turns == 0:
        return min(count(game.hand[game.seat], rank), count(game.playable, rank))
    return 1


def number_allowed(game: Table, rules: Rules) -> int:
    """How many cards `move` lays: as near to the number that it names as the rules allow.

    A follow or a cut-in has nothing `playable`, and is laid as it is named.
    """
    rank, number = rank_laid(game.move), number_laid(game.move)
    if (rules.lay_singly or rules.face_up_singly or rules.lead_all) and game.playable and number:
        return min(max(number, fewest_to_lay(game, rules, rank)), count(game.playable, rank))
    return number


def begin_turn(game: Table, rules: Rules) -> None:
    """With `cut_in`, the others get their chance first."""
    ask_to_play(game, rules, ANY_RANK)
    if rules.cut_in and game.pile and game.phase != OVER:
        game.phase = BEFORE_TURN


def ask_to_play(game: Table, rules: Rules, ranks: int) -> None:
    """Work out what the seat to move may lay of `ranks`. A player with no choice is not asked."""
    game.playable = cards_on_offer(game, rules) & fitting(game, rules) & ranks
    game.move = PICK_UP if cards_in_use(game) else TURN_CARD
    if game.turns >= rules.turn_limit:
        game.phase = OVER
    elif game.playable:
        game.phase = PLAY
    elif may_pass(game, rules):
        game.phase = STUCK if may_turn_card(game, rules) else PASSING
    else:
        game.phase = STUCK if may_pick_up(game, rules) and may_turn_card(game, rules) else READY


def take_turn(game: Table, rules: Rules) -> None:
    make_move(game, rules)


def make_move(game: Table, rules: Rules) -> int:
    """Lay, pick up or turn a card, as `move` says. Returns the cards that the refill brought."""
    seat, upcoming, pile = game.seat, next_eight(game.deck, game.dealt), game.pile
    held = size(game.hand[seat])  # counted early, so that the processor need not wait for it
    is_turned, must_take = game.move == TURN_CARD, takes_face_up(game, rules)
    is_chance = rules.chance_when_stuck != 0 and is_turned and game.hand[seat] != 0
    blind_rank = top_of(upcoming if is_chance else game.hidden[seat])
    rank = blind_rank if is_turned else rank_laid(game.move)
    number = 1 if is_turned else number_allowed(game, rules)
    is_fit = fits(public_table(game, rules), game.accepts, rank) or is_added(game, rules)
    give_up_cards(game, rules, rank, number, is_chance)

    cards, stock = copies(rank, number), stock_size(game, rules)
    is_burning = burns(game, rules, rank, number, stock) if is_fit or not rules.has_burns else False
    is_last = not has_cards(game, seat) and stock == 0
    is_laid = is_fit and not (is_last and is_forbidden_finish(rules, cards, is_burning))
    is_burnt, is_out = is_laid and is_burning, is_laid and is_last
    put_on_pile(game, rules, rank, number)
    settle_pile(game, is_burnt, not is_laid)

    powers = cards if is_laid and not is_burnt else 0
    is_again = plays_again(rules, powers, is_burnt) and not is_out
    if rules.leads_after_pickup and not is_laid:
        is_again = pile != 0 or not is_fit  # a forbidden finish on an empty pile passes the turn
    drawn = 0
    if not (rules.refill_at_turn_end and is_again and game.hand[seat]):
        is_one_on = rules.refill_at_turn_end != 0 and is_chance
        kept = held if is_turned else held - number
        if rules.refill_at_turn_end:  # only then can a hand that picks up be short
            kept = size(game.hand[seat])
        drawn = refill(game, rules, shift_down(upcoming, 8) if is_one_on else upcoming, kept)

    in_play = number + (game.so_far if rules.refill_follows else 0)
    if rules.refill_follows and not is_turned and powers & ~rules.lay_singly and count(drawn, rank):
        game.phase, game.playable, game.so_far = FOLLOW, drawn & only(rank), in_play
    else:
        end_turn(game, rules, powers, in_play, is_again or must_take, is_out)
    if must_take:
        game.phase = TAKE
    return drawn


def is_added(game: Table, rules: Rules) -> bool:
    """Whether `move` follows or cuts in. Such cards go on their own rank, whatever else would."""
    is_possible = rules.refill_follows != 0 or rules.cut_in != 0
    return is_possible and game.playable == 0 and number_laid(game.move) > 0


def takes_face_up(game: Table, rules: Rules) -> bool:
    on_face_up = not game.hand[game.seat] and game.face_up[game.seat] != 0
    return rules.pickup_takes_face_up != 0 and game.move == PICK_UP and on_face_up


def give_up_cards(game: Table, rules: Rules, rank: int, number: int, is_chance: bool) -> None:
    """Take the cards of the move from where they are."""
    seat, is_turned = game.seat, game.move == TURN_CARD
    hand, hidden = game.hand[seat], game.hidden[seat]
    laid = 0 if is_turned else copies(rank, number)
    from_hand = laid if hand else 0
    if rules.hand_with_face_up:
        from_hand = min(laid, hand & only(rank))
    game.hand[seat] -= from_hand
    game.face_up[seat] -= laid - from_hand
    game.hidden[seat] = under_top(hidden) if is_turned and not is_chance else hidden
    game.dealt += is_chance


def is_forbidden_finish(rules: Rules, cards: int, is_burning: bool) -> bool:
    """Whether a player may not go out on these cards."""
    return cards & rules.no_finish != 0 or (rules.no_finish_burn != 0 and is_burning)


def owed(rules: Rules, hand_size: int, stock: int) -> int:
    """How many cards a refill would bring to a hand of this size."""
    return max(min(rules.hand_size - hand_size, stock), 0)


def refill(game: Table, rules: Rules, upcoming: int, hand_size: int) -> int:
    """Rule 5: draw until the hand is full or the stock is empty. Returns the cards drawn."""
    number = owed(rules, hand_size, stock_size(game, rules))
    drawn = first_cards(upcoming, number, rules.hand_size)
    game.hand[game.seat] += drawn
    game.dealt += number
    return drawn


def plays_again(rules: Rules, powers: int, is_burnt: bool) -> bool:
    """Rule 7: a burn gives another turn, and so do some ranks."""
    return (rules.burn_plays_again if is_burnt else powers & (rules.play_again | rules.cover)) != 0


def end_turn(
    game: Table, rules: Rules, powers: int, number: int, is_again: bool, is_out: bool
) -> None:
    """Let a play of `number` cards act. `powers` has some of them, or none if they do nothing."""
    times = number if rules.effects_per_card else 1
    if powers & rules.reverse and times & 1:
        game.following, game.preceding = game.preceding, game.following
    if not is_again:
        game.seat = seat_after_skips(game, rules, times if powers & rules.skip else 0, is_out)
    if rules.cover:
        game.covering = int(powers & rules.cover != 0 and not is_out)
    if rules.refill_follows:
        game.so_far = 0
    game.turns += 1
    begin_turn(game, rules)
    if is_out:
        game.phase = WENT_OUT


def seat_after_skips(game: Table, rules: Rules, skips: int, is_out: bool) -> int:
    """The count goes on round the table, and includes the player who laid unless they are out."""
    seat = after(game, game.seat)
    if not rules.effects_per_card:
        return after(game, seat) if skips else seat
    for skipped in range(MOST_OF_A_RANK):
        beyond = after(game, seat)
        if skipped < skips:
            seat = after(game, game.seat) if is_out and beyond == game.seat else beyond
    return seat
