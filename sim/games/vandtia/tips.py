"""The candidates for Vändtia's tips, and the situations in which a strategy's play is weighed.

Most come from watching where `master` departs from `casual`. A few only restate the usual way to
play, for the strategies that lack it. Those that choose a rank come before those that choose how
many to lay, since a later tip amends an earlier one's move.
"""

from vandsim.sim.engine.consulting import switch_network
from vandsim.sim.games.vandtia.cards import (
    ONE_OF_EACH,
    at_least,
    at_most,
    copies,
    count,
    highest_rank,
    lowest_rank,
    one_of_each,
    only,
    rank_count,
    ranks_in,
    ranks_of,
    size,
)
from vandsim.sim.games.vandtia.moves import (
    PASS,
    PICK_UP,
    STOP,
    TURN_CARD,
    lay,
    number_laid,
    number_taken,
    rank_laid,
    stack_on,
)
from vandsim.sim.games.vandtia.table import STACK, SWAP, SWAP_AGAIN, TAKE, Rules
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.players.coaching import (
    Catalogue,
    Example,
    Situation,
    always,
    is_duel,
    is_final_duel,
)
from vandsim.sim.text.cards import ACE, JACK, KING, QUEEN, Card
from vandsim.sim.text.language import N_

HIGH = 9
"""Ordinary cards from this rank up are high, and the others are low."""
SMALL_HAND, LARGE_PILE = 3, 6


def has_stock(view: View) -> bool:
    return view.stock_size > 0


def is_on_last_hand(view: View) -> bool:
    return view.stock_size == 0 and view.hand != 0 and not is_final_duel(view)


def is_on_face_up(view: View) -> bool:
    return view.hand == 0


def may_lay_special(view: View) -> bool:
    return view.playable & view.rules.special != 0


def may_lay_several(view: View) -> bool:
    return view.playable != one_of_each(view.playable)


def is_leading(view: View) -> bool:
    return view.pile == 0


def is_next_on_table_cards(view: View) -> bool:
    return view.hand_size(view.next_seat) == 0


SITUATIONS = (
    Situation("swap", N_("The swap")),
    Situation("stack", N_("Stacking before play")),
    Situation("exchange", N_("Exchanging while stacking")),
    Situation("with_stock", N_("While the stock lasts"), has_stock),
    Situation("on_last_hand", N_("On hand cards, once the stock is gone"), is_on_last_hand),
    Situation("on_face_up", N_("On face-up cards"), is_on_face_up),
    Situation("in_final_duel", N_("When only two are left"), is_final_duel),
    Situation("with_special", N_("Holding a special card"), may_lay_special),
    Situation("with_several", N_("Holding several of a rank that fits"), may_lay_several),
    Situation("on_empty_pile", N_("Leading on an empty pile"), is_leading),
    Situation(
        "next_on_table", N_("When the next player is on table cards"), is_next_on_table_cards
    ),
    Situation("stuck", N_("When nothing fits")),
    Situation("take", N_("Taking a face-up card with the pile")),
    Situation("follow", N_("Following with the refill")),
    Situation("cut_in", N_("Cutting in")),
)


def named_ranks(rules: Rules) -> dict[str, list[int]]:
    def ranks(mask: int) -> list[int]:
        return ranks_of(one_of_each(rules.pack & mask))

    return {
        "reset": ranks(rules.reset),
        "burn": ranks(rules.burn),
        "special": ranks(rules.special),
        "skip": ranks(rules.skip),
        "forbidden": ranks(rules.no_finish),
        "high": ranks(rules.ordinary & at_least(HIGH))[:1],
        "jack": ranks(rules.ordinary & at_least(JACK))[:1],
        "queen": ranks(rules.ordinary & at_least(QUEEN))[:1],
        "best": ranks(rules.ordinary & at_least(KING)),
    }


def show_position(view: View) -> Example:
    if view._game.phase == SWAP:
        return [(N_("Your cards"), _shown(view.hand + view.face_up))]
    rival = view.next_seat
    is_hidden = not view.hand_size(rival) and not view.face_up_of(rival)
    rows = [
        (N_("On top of the pile"), _shown(copies(view.top, view.run) if view.pile else 0)),
        (N_("Your hand"), _shown(view.hand)),
        (N_("Your face-up cards"), _shown(0 if view.hand and view.turns else view.face_up)),
        (N_("The next player has"), _shown(0 if view.stock_size else _seen(view))),
    ]
    blind: Example = [(N_("The next player is on hidden cards"), [])] * is_hidden
    return [row for row in rows if row[1]] + blind


def show_move(view: View, move: int) -> tuple[str, list[Card]]:
    phase, rank = view._game.phase, rank_laid(move)
    if phase == SWAP:
        return N_("put face up"), _shown(move)
    if move == PICK_UP:
        return N_("pick up the pile"), []
    if move == TURN_CARD:
        return N_("turn a card"), []
    if move in (STOP, PASS):
        return N_("pass"), []
    if phase == TAKE:
        return N_("take"), _shown(copies(rank, number_taken(move)))
    if phase in (STACK, SWAP_AGAIN):
        return N_("put face up"), [Card(rank)]
    return N_("lay"), _shown(copies(rank, number_laid(move)))


def _shown(cards: int) -> list[Card]:
    return [Card(rank) for rank in ranks_of(cards)]


CATALOGUE = Catalogue(
    "vandtia", 1, named_ranks, show_position, show_move, SITUATIONS, switch_network
)
tip = CATALOGUE.tip


# The swap


def _left_in_hand(view: View, face_up: int) -> int:
    return view.hand + view.face_up - face_up


def _held_back(view: View, face_up: int, ranks: int) -> int:
    """Take one card of these ranks down, if a high card can go up in its place."""
    instead = highest_rank(_left_in_hand(view, face_up) & view.rules.ordinary & at_least(HIGH))
    if instead and face_up & ranks:
        return face_up + copies(instead) - copies(lowest_rank(face_up & ranks))
    return face_up


def _with_pair(view: View, face_up: int, spared: int) -> int:
    """The highest pair in place of the two weakest cards, unless one of those is to be spared."""
    if size(face_up) < 2:
        return face_up
    weakest = copies(view.weakest(face_up))
    replaced = weakest + copies(view.weakest(face_up - weakest))
    others = (_left_in_hand(view, face_up) + replaced) & view.rules.ordinary
    pair = highest_rank(others - one_of_each(others))
    return face_up - replaced + copies(pair, 2) if pair and not replaced & spared else face_up


def _with_lowest(view: View, face_up: int) -> int:
    """The lowest card in place of the weakest face-up one, if that is ordinary."""
    lowest = lowest_rank(_left_in_hand(view, face_up) & view.rules.ordinary)
    weakest = lowest_rank(face_up & view.rules.ordinary)
    return face_up - copies(weakest) + copies(lowest) if 0 < lowest < weakest else face_up


@tip(
    N_("Put your best cards face up."),
    N_("You play them last, when there is no stock to help you."),
    on="swap",
)
def best_up(view: View, move: int) -> int:
    visible, face_up = view.hand + view.face_up, 0
    for _ in range(view.rules.table_cards):
        face_up += copies(view.strongest(visible - face_up))
    return face_up


@tip(
    N_("In the swap, keep {reset} in hand if {high} or higher can go face up instead."),
    N_("It gets you out of trouble early, and face up it gives the next player an easy turn."),
    on="swap",
    topic="holding back",
    sound=is_duel,
)
def hold_reset(view: View, move: int) -> int:
    return _held_back(view, move, view.rules.reset)


@tip(
    N_("In the swap, keep {burn} in hand if {high} or higher can go face up instead."),
    N_("It saves you from the first big pile."),
    on="swap",
    topic="holding back",
)
def hold_burn(view: View, move: int) -> int:
    return _held_back(view, move, view.rules.burn)


@tip(
    N_("Put a pair face up, even a low one, but not in place of an ace or a special card."),
    N_("A pair leaves the table in one turn, and two single cards need two."),
    on="swap",
    topic="pairs face up",
)
def pair_up(view: View, move: int) -> int:
    return _with_pair(view, move, view.rules.special | at_least(ACE))


@tip(
    N_("Put a pair face up if it only takes the place of cards below {jack}."),
    N_("A pair leaves the table in one turn, and two single cards need two."),
    on="swap",
    topic="pairs face up",
    sound=always,
)
def cheap_pair_up(view: View, move: int) -> int:
    return _with_pair(view, move, view.rules.special | at_least(JACK))


@tip(
    N_("If you have {burn} face up, put your lowest card beside it."),
    N_("After the burn anything may be laid, and the better card is of use in your hand."),
    on="swap",
    topic="beside a burn",
)
def low_beside_burn(view: View, move: int) -> int:
    return _with_lowest(view, move) if move & view.rules.burn else move


@tip(
    N_("If you have two cards face up that burn the pile, put your lowest card beside them."),
    N_("After the burn anything may be laid, and the better card is of use in your hand."),
    on="swap",
    topic="beside a burn",
    sound=always,
)
def low_beside_burns(view: View, move: int) -> int:
    return _with_lowest(view, move) if size(move & view.rules.burn) > 1 else move


# Which rank to lay


def _in_use(view: View) -> int:
    return view.hand or view.face_up


def _ordinary(view: View) -> int:
    """The ordinary cards that fit."""
    return view.playable & view.rules.ordinary


def _all_of(view: View, rank: int, otherwise: int) -> int:
    return lay(rank, count(view.playable, rank)) if rank else otherwise


def _one_of(rank: int, otherwise: int) -> int:
    return lay(rank, 1) if rank else otherwise


def _plain_rank(view: View, move: int) -> int:
    """The rank of a move that lays ordinary cards and does not burn the pile, or else 0."""
    rank = rank_laid(move)
    is_plain = rank and not view.is_special(rank) and not view.burns(rank, number_laid(move))
    return rank if is_plain else 0


def _special_before(view: View, move: int, lowest: int, ranks: int) -> int:
    """One card of these `ranks`, in place of an ordinary one from `lowest` up."""
    if _plain_rank(view, move) < lowest:
        return move
    return _one_of(view.weakest(view.playable & ranks), move)


def _seen(view: View) -> int:
    """What the next player plays from, as far as it lies face up or was seen to be picked up."""
    rival = view.next_seat
    return view.known(rival) if view.hand_size(rival) else view.face_up_of(rival)


def _at_least(view: View, move: int, lowest: int) -> int:
    """In place of an ordinary card below `lowest`, the next that is not. A high one goes alone."""
    rank = lowest_rank(_ordinary(view) & at_least(lowest))
    if not 0 < _plain_rank(view, move) < lowest:
        return move
    return _one_of(rank, move) if rank >= HIGH else _all_of(view, rank, move)


def _above_lowest(view: View, move: int, theirs: int) -> int:
    lowest = lowest_rank(theirs & view.rules.ordinary)
    return _at_least(view, move, lowest + 1) if lowest else move


def _trapping(view: View, move: int) -> int:
    return _above_lowest(view, move, _seen(view)) if view.pile and not view.stock_size else move


@tip(
    N_("Lay the lowest ordinary card that fits."),
    N_("Low cards fit on little, so shed them while you can."),
)
def lowest_first(view: View, move: int) -> int:
    rank = lowest_rank(_ordinary(view))
    return move if rank == rank_laid(move) else _all_of(view, rank, move)


@tip(
    N_("Save {special} until no ordinary card fits."),
    N_("It fits on anything, so it can save you from a pile later."),
)
def save_specials(view: View, move: int) -> int:
    is_special = rank_laid(move) and view.is_special(rank_laid(move))
    return _all_of(view, lowest_rank(_ordinary(view)), move) if is_special else move


@tip(
    N_("If you can make four of a kind on the pile, do."),
    N_("It burns the pile without costing a special card."),
    sound=always,
)
def make_four(view: View, move: int) -> int:
    runs = _ordinary(view) + (copies(view.top, view.run) if view.pile else 0)
    rank = lowest_rank(runs & 12 * ONE_OF_EACH & ranks_in(_ordinary(view)))
    return _all_of(view, rank if view.rules.quads_burn else 0, move)


@tip(
    N_("Spend {reset} before {best}."),
    N_("A high card can make the next player pick up, and {reset} never can."),
    topic="spending specials",
    sound=is_duel,
)
def reset_first(view: View, move: int) -> int:
    return _special_before(view, move, KING, view.rules.reset)


@tip(
    N_("Spend {reset} before {best}. While the stock lasts, spend {burn} before them too."),
    N_("A high card can make the next player pick up, and a special card never can."),
    topic="spending specials",
)
def specials_first(view: View, move: int) -> int:
    rules = view.rules
    return _special_before(view, move, KING, rules.reset | (rules.burn if view.stock_size else 0))


@tip(
    N_("When the stock is gone, spend {reset} before {best}."),
    N_("A high card can make the next player pick up, and {reset} never can."),
    topic="spending specials",
)
def reset_first_late(view: View, move: int) -> int:
    return move if view.stock_size else reset_first(view, move)


@tip(
    N_("When only two are left, spend {reset} before {best}."),
    N_("A high card can make the next player pick up, and {reset} never can."),
    topic="spending specials",
)
def reset_first_in_duel(view: View, move: int) -> int:
    return reset_first(view, move) if is_final_duel(view) else move


@tip(
    N_("When the stock is gone, spend {forbidden} before {queen} or higher."),
    N_("You may not go out on it, and a high card can make the next player pick up."),
    topic="spending specials",
)
def forbidden_first_late(view: View, move: int) -> int:
    return move if view.stock_size else _special_before(view, move, QUEEN, view.rules.no_finish)


@tip(
    N_("When the stock is gone and you have only {burn} and one other rank, burn first."),
    N_("The burn gives you another turn, so your hand is gone at once."),
)
def burn_and_empty(view: View, move: int) -> int:
    burners = view.playable & view.rules.burn
    is_last = view.stock_size == 0 and rank_count(_in_use(view) - burners) == 1
    return _all_of(view, lowest_rank(burners), move) if is_last else move


@tip(
    N_("When the stock is gone and you hold a card too low for the pile, burn it with {burn}."),
    N_("You then lead, and can shed the low card."),
)
def burn_for_low(view: View, move: int) -> int:
    is_stranded = _in_use(view) & view.rules.ordinary & ~view.accepts != 0
    is_due = is_stranded and view.stock_size == 0 and _plain_rank(view, move) > 0
    return _one_of(lowest_rank(view.playable & view.rules.burn), move) if is_due else move


@tip(
    N_("On an empty pile, lead a low pair before a single card."),
    N_("It sheds two cards for one turn."),
)
def lead_pair(view: View, move: int) -> int:
    low = _ordinary(view) & at_most(HIGH - 1)
    is_single_lead = view.pile == 0 and number_laid(move) == 1
    return _all_of(view, lowest_rank(low - one_of_each(low)), move) if is_single_lead else move


@tip(
    N_(
        "While the stock lasts, if the pile is big and you must lay {queen} or higher, lay your "
        "highest."
    ),
    N_("The next player is then most likely to pick the whole pile up."),
)
def highest_on_big_pile(view: View, move: int) -> int:
    is_due = view.stock_size > 0 and size(view.pile) >= LARGE_PILE
    if is_due and _plain_rank(view, move) >= QUEEN:
        return _one_of(highest_rank(_ordinary(view)), move)
    return move


@tip(
    N_(
        "When the stock is gone and you hold more cards than the next player, follow with a card "
        "that beats the lowest you know they have."
    ),
    N_("A player who cannot shed a low card cannot go out."),
    topic="trapping",
    sound=is_duel,
)
def trap_when_behind(view: View, move: int) -> int:
    is_behind = size(view.hand) > view.hand_size(view.next_seat)
    return _trapping(view, move) if is_behind else move


@tip(
    N_(
        "When the stock is gone and the next player holds three cards or fewer, follow with a card "
        "that beats the lowest you know they have."
    ),
    N_("A player who cannot shed a low card cannot go out."),
    topic="trapping",
    sound=is_duel,
)
def trap_small_hand(view: View, move: int) -> int:
    return _trapping(view, move) if view.hand_size(view.next_seat) <= SMALL_HAND else move


@tip(
    N_(
        "When only two are left and you hold more cards than the other, follow with a card that "
        "beats the lowest you know they have."
    ),
    N_("A player who cannot shed a low card cannot go out."),
    topic="trapping",
)
def trap_in_duel(view: View, move: int) -> int:
    return trap_when_behind(view, move) if is_final_duel(view) else move


@tip(
    N_("When the next player is on face-up cards, beat the lowest of them."),
    N_("A player who cannot shed a low card cannot go out."),
    topic="face-up cards",
    sound=is_duel,
)
def beat_face_up(view: View, move: int) -> int:
    return _above_lowest(view, move, _seen(view)) if is_next_on_table_cards(view) else move


@tip(
    N_("When only two are left and the other is on face-up cards, beat the lowest of them."),
    N_("A player who cannot shed a low card cannot go out."),
    topic="face-up cards",
)
def beat_face_up_in_duel(view: View, move: int) -> int:
    return beat_face_up(view, move) if is_final_duel(view) else move


@tip(
    N_("When the next player is on hidden cards, lay {high} or higher."),
    N_("A card that is turned blind seldom beats a high one."),
    topic="hidden cards",
    sound=is_duel,
)
def high_on_hidden(view: View, move: int) -> int:
    is_blind = is_next_on_table_cards(view) and view.face_up_of(view.next_seat) == 0
    return _at_least(view, move, HIGH) if is_blind else move


@tip(
    N_("When only two are left and the other is on hidden cards, lay {high} or higher."),
    N_("A card that is turned blind seldom beats a high one."),
    topic="hidden cards",
)
def high_on_hidden_in_duel(view: View, move: int) -> int:
    return high_on_hidden(view, move) if is_final_duel(view) else move


@tip(
    N_(
        "When the next player has an empty hand, beat the lowest face-up card. If none is left, "
        "lay {high} or higher."
    ),
    N_("This is your last chance to make that player pick up."),
    topic="hidden cards",
)
def block_table_cards(view: View, move: int) -> int:
    return high_on_hidden(view, beat_face_up(view, move))


@tip(
    N_(
        "When only two are left and the other has an empty hand, beat the lowest face-up card. If "
        "none is left, lay {high} or higher."
    ),
    N_("This is your last chance to make that player pick up."),
    topic="hidden cards",
)
def block_table_cards_in_duel(view: View, move: int) -> int:
    return block_table_cards(view, move) if is_final_duel(view) else move


@tip(
    N_("When the next player has an empty hand, lay {skip} if it fits."),
    N_("A player who is skipped cannot go out."),
)
def skip_the_leader(view: View, move: int) -> int:
    rank = view.weakest(view.playable & view.rules.skip)
    return _one_of(rank, move) if is_next_on_table_cards(view) else move


# How many to lay


def _singly(view: View, move: int, lowest: int) -> int:
    rank = _plain_rank(view, move)
    return lay(rank, 1) if rank >= lowest and view.pile else move


@tip(
    N_("Lay all your cards of a rank together if it is below {high}."),
    N_("Every low card that you keep needs a turn of its own."),
    sound=always,
)
def low_together(view: View, move: int) -> int:
    rank = _plain_rank(view, move)
    return _all_of(view, rank, move) if rank < HIGH else move


@tip(
    N_("When you follow with {high} or higher, lay only one."),
    N_("Each high card that you keep can stop the next player another time."),
    topic="high cards",
    sound=is_duel,
)
def high_singly(view: View, move: int) -> int:
    return _singly(view, move, HIGH)


@tip(
    N_("When you follow with {queen} or higher, lay only one."),
    N_("Each high card that you keep can stop the next player another time."),
    topic="high cards",
)
def highest_singly(view: View, move: int) -> int:
    return _singly(view, move, QUEEN)


@tip(
    N_("Lay {high} or higher one at a time, until the stock is gone and you hold nothing lower."),
    N_("Each high card that you keep can stop the next player another time."),
    topic="high cards",
)
def high_singly_until_last(view: View, move: int) -> int:
    rank = _plain_rank(view, move)
    is_last = view.stock_size == 0 and rank == view.weakest(_in_use(view))
    return lay(rank, 1) if rank >= HIGH and not is_last else move


@tip(
    N_(
        "When the stock is gone, lay {queen} or higher one at a time, as long as you hold "
        "something lower."
    ),
    N_("The high cards that you keep protect you until the low ones can go."),
    topic="high cards",
)
def highest_singly_late(view: View, move: int) -> int:
    is_due = view.stock_size == 0 and rank_laid(move) >= QUEEN
    return high_singly_until_last(view, move) if is_due else move


@tip(
    N_(
        "When only two are left, lay {high} or higher one at a time, as long as you hold something "
        "lower."
    ),
    N_("The high cards that you keep protect you until the low ones can go."),
    topic="high cards",
)
def high_singly_in_duel(view: View, move: int) -> int:
    return high_singly_until_last(view, move) if is_final_duel(view) else move


@tip(
    N_("Do not leave three of a kind on the pile if you can lay one fewer."),
    N_("The next player may have the fourth, and burn the pile."),
)
def avoid_three(view: View, move: int) -> int:
    rank, number = _plain_rank(view, move), number_laid(move)
    is_three = number + (view.run if view.top == rank else 0) == 3
    return lay(rank, number - 1) if rank and number > 1 and is_three else move


@tip(
    N_(
        "When the stock is gone and you have only special cards to play, lay those of a rank "
        "together."
    ),
    N_("There is nothing left to save them for."),
    sound=always,
)
def last_specials_together(view: View, move: int) -> int:
    is_due = view.stock_size == 0 and _in_use(view) & view.rules.ordinary == 0
    return _all_of(view, rank_laid(move), move) if is_due else move


@tip(
    N_("As long as you have an ordinary card, lay special cards one at a time."),
    N_("One is enough, and the other can save you later."),
    sound=always,
)
def specials_singly(view: View, move: int) -> int:
    rank, has_ordinary = rank_laid(move), _in_use(view) & view.rules.ordinary != 0
    return lay(rank, 1) if rank and view.is_special(rank) and has_ordinary else move


# The choices that house rules give


def _is_pile_good(view: View) -> bool:
    return view.pile != 0 and view.pile & view.rules.ordinary & at_most(JACK - 1) == 0


@tip(
    N_("Do not pick up the pile or chance a card when an ordinary card fits."),
    N_("Cards that you take must all be shed again."),
    topic="picking up",
)
def lay_if_you_can(view: View, move: int) -> int:
    return move if rank_laid(move) else _all_of(view, lowest_rank(_ordinary(view)), move)


@tip(
    N_(
        "While the stock lasts, pick up a pile that has nothing below {jack}, even if you could "
        "lay."
    ),
    N_("Such cards are better than most of those that you would draw."),
    topic="picking up",
)
def pick_up_good_pile(view: View, move: int) -> int:
    is_due = view.rules.voluntary_pickup != 0 and view.stock_size > 0 and _is_pile_good(view)
    return PICK_UP if is_due and view.may_pick_up else move


@tip(
    N_("On a low pile, chance a card from the stock before you spend {best} or a special card."),
    N_("It will usually fit, and you keep your good card."),
)
def chance_on_low_pile(view: View, move: int) -> int:
    rank = rank_laid(move)
    is_dear = rank != 0 and (rank >= KING or view.is_special(rank))
    is_low = view.accepts & only(HIGH - 3) != 0
    is_due = view.rules.chance_any_time != 0 and is_dear and is_low
    return TURN_CARD if is_due and view.may_turn_card else move


@tip(
    N_("When nothing fits, turn a card before you pick up."),
    N_("It may fit, and if it does not you take only one card more."),
    on="stuck",
    topic="chancing",
    sound=always,
)
def always_chance(view: View, move: int) -> int:
    return TURN_CARD


@tip(
    N_("When nothing fits and the pile has nothing below {jack}, pick it up without chancing."),
    N_("Those cards are worth having, and the chance card is probably worse."),
    on="stuck",
    topic="chancing",
)
def take_good_pile(view: View, move: int) -> int:
    return PICK_UP if view.hand and _is_pile_good(view) and view.may_pick_up else move


@tip(
    N_("Before play, stack every low card that you can on your face-up cards."),
    N_("It leaves with its twin, and you draw a new card for it."),
    on="stack",
    sound=always,
)
def stack_low(view: View, move: int) -> int:
    rank = lowest_rank(view.stackable(view.seat) & view.rules.ordinary & at_most(HIGH - 1))
    return stack_on(view.seat, rank) if rank and move == STOP else move


@tip(
    N_("Before play, do not stack {queen} or higher, or a special card."),
    N_("The card that you would draw for it is probably worse."),
    on="stack",
)
def keep_good_cards(view: View, move: int) -> int:
    rank = rank_laid(move)
    return STOP if rank >= QUEEN or (rank and view.is_special(rank)) else move


@tip(
    N_("When you take a face-up card with the pile, take a rank that the pile had too."),
    N_("It costs no further turn to shed."),
    on="take",
    sound=always,
)
def take_matching(view: View, move: int) -> int:
    return lowest_rank(view.face_up & view.rules.ordinary & ranks_in(view.hand)) or move


@tip(
    N_("If you draw the rank that you just laid, add it only if it is below {high}."),
    N_("A low card is a burden, and a high one is better than the next in the stock."),
    on="follow",
)
def follow_low(view: View, move: int) -> int:
    is_low = view.top < HIGH and not view.is_special(view.top)
    return _all_of(view, view.top, move) if is_low else STOP


@tip(
    N_("Cut in whenever you can."),
    N_("You shed cards out of turn, and the pile burns."),
    on="cut_in",
    topic="cutting in",
    sound=always,
)
def always_cut_in(view: View, move: int) -> int:
    return _all_of(view, view.top, move)


@tip(
    N_("While the stock lasts, do not cut in with {best} or a special card."),
    N_("Somebody else may have to pick the pile up, and you keep your good card."),
    on="cut_in",
    topic="cutting in",
)
def spare_cut_in(view: View, move: int) -> int:
    is_dear = view.top >= KING or view.is_special(view.top)
    return STOP if view.stock_size and is_dear else move
