"""What the players learn by watching, and dealing again the cards that one of them cannot place."""

from vandsim.sim.compiler.structs import next_eight
from vandsim.sim.engine.seating import entry, with_entry
from vandsim.sim.engine.streams import UNSEEN, advanced, below, stream_for
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    NO_RANK,
    RANKS,
    at_least,
    copies,
    count,
    only,
    size,
    stack_size,
    stacked,
)
from vandsim.sim.games.vandtia.moves import PICK_UP, TURN_CARD, rank_laid
from vandsim.sim.games.vandtia.pile import fitting, stock_size
from vandsim.sim.games.vandtia.table import Rules, Table
from vandsim.sim.games.vandtia.turns import make_move, number_allowed, refill

MOST_ATTEMPTS = 20
"""At dealing the unseen cards so that every hand lacks what it is known to lack."""


def forget_all(game: Table) -> None:
    game.tricks = 0
    for seat in range(game.seats):
        game.known[seat] = game.lacks[seat] = game.fresh[seat] = game.passed_over[seat] = 0


def take_turn_and_remember(game: Table, rules: Rules) -> None:
    seat, move, hand = game.seat, game.move, game.hand[game.seat]
    dealt, pick_ups, rank = game.dealt, game.pick_ups, rank_laid(move)
    number = number_allowed(game, rules) if hand else 0
    if rules.hand_with_face_up:
        number = min(number, count(hand, rank))
    if (move == PICK_UP and not rules.voluntary_pickup) or (
        move == TURN_CARD and not rules.chance_any_time
    ):
        remember_stuck(game, fitting(game, rules))
    if number:
        remember_passed_over(game, rules, rank)
    drawn = make_move(game, rules)
    kept = hand - copies(rank, number) + (drawn if rules.refill_at_turn_end else 0)
    is_chance = rules.chance_when_stuck != 0 and move == TURN_CARD and hand != 0
    remember_laid(game, seat, rank, number, game.dealt - dealt - is_chance)
    game.known[seat] += game.hand[seat] - kept if game.pick_ups > pick_ups else 0


def remember_stuck(game: Table, ranks: int) -> None:
    """The seat to move has shown that it holds none of these ranks."""
    seat = game.seat
    game.lacks[seat] = ranks if game.fresh[seat] else ranks | game.lacks[seat]
    game.fresh[seat] = 0


def remember_passed_over(game: Table, rules: Rules, rank: int) -> None:
    """Most people lay their lowest ordinary card that fits. What they draw may be anything."""
    lower = ~at_least(rank) if only(rank) & rules.ordinary else ANY_RANK
    seat, passed_over = game.seat, game.accepts & rules.ordinary & lower
    game.passed_over[seat] = passed_over | (
        0 if stock_size(game, rules) else game.passed_over[seat]
    )
    tricks = entry(game.tricks, seat) + (game.known[seat] & passed_over != 0)
    game.tricks = with_entry(game.tricks, seat, min(tricks, 15))


def remember_laid(game: Table, seat: int, rank: int, number: int, drawn: int) -> None:
    """`number` cards of `rank` were seen to leave the hand, and `drawn` unseen ones came to it."""
    expected = min(count(game.known[seat], rank), number)
    game.known[seat] -= copies(rank, expected)
    spent = number - expected if count(game.lacks[seat], rank) else 0
    game.fresh[seat] = min(max(game.fresh[seat] - spent, 0) + drawn, 15)


def refill_and_remember(game: Table, rules: Rules) -> None:
    drawn = refill(game, rules, next_eight(game.deck, game.dealt), size(game.hand[game.seat]))
    remember_laid(game, game.seat, NO_RANK, 0, size(drawn))


def unseen_cards(game: Table, rules: Rules) -> int:
    """The stock, all hidden cards, and the unknown cards in other hands: the pack less the rest."""
    seen = game.pile + game.burnt
    for seat in range(game.seats):
        seen += game.face_up[seat] + (game.hand[seat] if seat == game.seat else game.known[seat])
    return rules.pack - seen


def redeal_unseen(game: Table, rules: Rules) -> None:
    """Only counts are read from the hidden places, so where the cards really lay cannot matter."""
    unseen, place = unseen_cards(game, rules), rules.pack_size
    for rank in RANKS:
        for _ in range(count(unseen, rank)):
            place -= 1
            game.deck[place] = rank
    stream = stream_for(game.key, UNSEEN)
    for attempt in range(1, MOST_ATTEMPTS + 1):
        first_free, stream, fits = _choose_constrained(game, rules, place, stream)
        if fits or attempt == MOST_ATTEMPTS:
            break
    for index in range(first_free, rules.pack_size - 1):
        stream = advanced(stream)
        _exchange(game, index, index + below(stream, rules.pack_size - index))
    for seat in range(game.seats):
        constrained, free = _unknown(game, seat)
        if seat != game.seat:
            game.hand[seat] = game.known[seat] + _cards_at(game, place, constrained)
            game.hand[seat] += _cards_at(game, first_free, free)
            place, first_free = place + constrained, first_free + free
        hidden = 0
        for _ in range(stack_size(game.hidden[seat])):
            hidden = stacked(hidden, game.deck[first_free])
            first_free += 1
        game.hidden[seat] = hidden


def surprises(game: Table, rules: Rules) -> int:
    """The unseen cards in other hands that their holders have passed over."""
    found = 0
    for seat in range(game.seats):
        if seat != game.seat:
            found += size(game.hand[seat] - game.known[seat] & game.passed_over[seat])
    return found


def _unknown(game: Table, seat: int) -> tuple[int, int]:
    """How many unknown cards in a hand must avoid the ranks that it lacks, and how many not."""
    unknown = 0 if seat == game.seat else size(game.hand[seat]) - size(game.known[seat])
    free = min(game.fresh[seat], unknown) if game.lacks[seat] else unknown
    return unknown - free, free


def _choose_constrained(
    game: Table, rules: Rules, place: int, stream: int
) -> tuple[int, int, bool]:
    """Bring to `place` cards for the hands that lack some ranks. An earlier hand may take what a
    later one needs, so this says whether all found theirs."""
    fits = True
    for seat in range(game.seats):
        for _ in range(_unknown(game, seat)[0]):
            allowed = size(_cards_at(game, place, rules.pack_size - place) & ~game.lacks[seat])
            fits = fits and allowed > 0
            while True:
                stream = advanced(stream)
                other = place + below(stream, rules.pack_size - place)
                if not (allowed and only(game.deck[other]) & game.lacks[seat]):
                    break
            _exchange(game, place, other)
            place += 1
    return place, stream, fits


def _exchange(game: Table, place: int, other: int) -> None:
    game.deck[place], game.deck[other] = game.deck[other], game.deck[place]


def _cards_at(game: Table, place: int, number: int) -> int:
    cards = 0
    for index in range(place, place + number):
        cards += copies(game.deck[index], 1)
    return cards
