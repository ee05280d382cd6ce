"""The candidates for Vändåtta's tips, and the situations in which a strategy's play is weighed.

Most come from watching where `master` departs from `casual`. A few only restate the usual way to
play, for the strategies that lack it. A later tip amends an earlier one's move.
"""

from vandsim.sim.engine.consulting import switch_network
from vandsim.sim.games.vandatta.cards import (
    RANKS,
    Cards,
    card,
    cards_in,
    count,
    holds,
    longest_suit,
    longest_suit_among,
    lowest_card,
    most_held_rank,
    of_rank,
    of_suit,
    rank_count,
    rank_mates,
    rank_of,
    single,
    size,
    suit_mask,
    suit_of,
    within,
)
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, lay, lay_stack, top_laid
from vandsim.sim.games.vandatta.table import CALL, CALL_RANK, Rules
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.players.coaching import (
    Catalogue,
    Example,
    Situation,
    always,
    is_final_duel,
)
from vandsim.sim.text.cards import ACE, SUITS, Card
from vandsim.sim.text.language import N_

NEARLY_OUT, SMALL_HAND = 2, 4
SUIT_CALLS = (N_("call clubs"), N_("call diamonds"), N_("call hearts"), N_("call spades"))


def has_large_hand(view: View) -> bool:
    return size(view.hand) > SMALL_HAND


def has_small_hand(view: View) -> bool:
    return size(view.hand) <= SMALL_HAND


def may_lay_wild(view: View) -> bool:
    return bool(of_rank(view.playable, view.wild))


def may_lay_ace(view: View) -> bool:
    return bool(of_rank(view.playable, ACE))


def may_lay_several(view: View) -> bool:
    return view.regular(view.playable).once & (rank_mates(view.hand.once) | view.hand.twice) != 0


def has_drawn(view: View) -> bool:
    return view.draws > 0


def is_anybody_nearly_out(view: View) -> bool:
    is_near = False
    for seat in range(view.seats):
        is_near |= seat != view.seat and 0 < view.hand_size(seat) <= NEARLY_OUT
    return is_near


def is_next_nearly_out(view: View) -> bool:
    return view.hand_size(view.next_seat) <= NEARLY_OUT


SITUATIONS = (
    Situation("with_large_hand", N_("With five cards or more"), has_large_hand),
    Situation("with_small_hand", N_("With four cards or fewer"), has_small_hand),
    Situation("with_wild", N_("Holding a wild card that fits"), may_lay_wild),
    Situation("with_ace", N_("Holding an ace that fits"), may_lay_ace),
    Situation("with_several", N_("Holding several of a rank that fits"), may_lay_several),
    Situation("after_drawing", N_("After drawing a card"), has_drawn),
    Situation("rival_nearly_out", N_("When another player is nearly out"), is_anybody_nearly_out),
    Situation("in_final_duel", N_("When only two are left"), is_final_duel),
    Situation("call", N_("Calling a suit")),
    Situation("call_rank", N_("Calling a rank")),
)


def named_ranks(rules: Rules) -> dict[str, list[int]]:
    def ranks(mask: int) -> list[int]:
        return [rank for rank in RANKS if of_rank(Cards(mask, 0), rank)]

    return {"wild": [rules.wild], "attack": ranks(rules.skip | rules.draw_two)}


def show_position(view: View) -> Example:
    rows = [
        (N_("On top of the pile"), _shown(single(view.top))),
        (N_("Your hand"), _shown(view.hand)),
    ]
    if view.suit != suit_of(view.top):
        rows[0] = N_("On top, as it was called"), [Card(view.wild, view.suit)]
    nearly_out: Example = [(N_("Another player is nearly out"), [])]
    return rows + nearly_out * is_anybody_nearly_out(view)


def show_move(view: View, move: int) -> tuple[str, list[Card]]:
    if view._game.phase == CALL:
        return SUIT_CALLS[move], []
    if view._game.phase == CALL_RANK:
        return N_("call"), [Card(move)]
    if move == DRAW:
        return N_("draw") if view.may_draw else N_("pass"), []
    top = single(top_laid(move))
    return N_("lay"), _shown(cards_laid(move) - top) + _shown(top)


def _shown(cards: Cards) -> list[Card]:
    return [Card(rank_of(each), suit_of(each)) for each in cards_in(cards)]


CATALOGUE = Catalogue(
    "vandatta", 1, named_ranks, show_position, show_move, SITUATIONS, switch_network
)
tip = CATALOGUE.tip


def _rank_laid(move: int) -> int:
    return rank_of(top_laid(move))


def _is_regular(view: View, move: int) -> bool:
    return bool(view.regular(single(top_laid(move))))


def _ranks_left(view: View) -> int:
    return rank_count(view.regular(view.hand))


def _whole_rank(view: View, top: int, otherwise: int) -> int:
    """Lay every card of its rank under `top`, or else `top` alone, if either is legal."""
    cards = of_rank(view.hand, rank_of(top))
    if top and view.may_lay(cards, top):
        return lay_stack(cards, top)
    return lay(top) if holds(view.playable, top) else otherwise


def _one_of(view: View, cards: Cards, otherwise: int) -> int:
    fitting = within(view.playable, cards.once)
    return lay(lowest_card(fitting)) if fitting else otherwise


def _topped_by(view: View, tops: Cards, otherwise: int) -> int:
    """The rank among `tops` that is most held, with the longest of their suits on top."""
    rank = most_held_rank(view.hand, tops)
    top = card(rank, longest_suit_among(view.hand, of_rank(tops, rank)))
    return _whole_rank(view, top, otherwise) if rank else otherwise


def _single_tops(view: View) -> Cards:
    return within(view.regular_tops, ~(rank_mates(view.hand.once) | view.hand.twice))


def _leaving(view: View, move: int, suits: int) -> int:
    """A regular play that leaves a card of the mask `suits` on top, and is as large if possible."""
    top, tops = top_laid(move), within(view.regular_tops, suits)
    if not _is_regular(view, move) or within(single(top), suits):
        return move
    if size(cards_laid(move)) == 1:
        return _topped_by(view, within(_single_tops(view), suits), move)
    return _topped_by(view, of_rank(tops, rank_of(top)) or tops, move)


def _most_seen_suit(view: View, among: Cards) -> int:
    return longest_suit_among(view.hand + view.pile, among)


def _lacked_suits(view: View) -> int:
    """The mask of the suit on which the next player last had to draw."""
    lacks, regulars, suits = view.lacks(view.next_seat), view.rules.regulars, 0
    for suit in SUITS:
        suits |= 0 if suit_mask(suit) & regulars & ~lacks else suit_mask(suit)
    return suits


# Regular cards


@tip(
    N_("Do not draw when a regular card fits."),
    N_("Every card that you draw must be shed again."),
)
def lay_if_you_can(view: View, move: int) -> int:
    return _topped_by(view, view.regular_tops, move) if move == DRAW else move


@tip(
    N_("Lay all your cards of a regular rank together."),
    N_("They go in one turn, and one at a time they need a turn each."),
    sound=always,
)
def whole_rank(view: View, move: int) -> int:
    rank = _rank_laid(move)
    is_part = _is_regular(view, move) and size(cards_laid(move)) < count(view.hand, rank)
    return _topped_by(view, of_rank(view.regular_tops, rank), move) if is_part else move


@tip(
    N_("Save {wild} until no regular card fits."),
    N_("It fits on nearly anything, so it can save you from drawing later."),
    topic="spending wild cards",
)
def save_wild(view: View, move: int) -> int:
    is_early = _rank_laid(move) == view.wild and _ranks_left(view) > 1
    return _topped_by(view, view.regular_tops, move) if is_early else move


@tip(
    N_("Lay a single card before a pair."),
    N_("A pair takes one turn whenever you lay it, and until then it fits on two suits."),
    topic="singles",
    sound=always,
)
def singles_first(view: View, move: int) -> int:
    is_stack = _is_regular(view, move) and size(cards_laid(move)) > 1
    return _topped_by(view, _single_tops(view), move) if is_stack else move


@tip(
    N_("Lay a single card before a pair, until another player is down to two cards."),
    N_("A pair takes one turn whenever you lay it, and until then it fits on two suits."),
    topic="singles",
)
def singles_first_early(view: View, move: int) -> int:
    return move if is_anybody_nearly_out(view) else singles_first(view, move)


@tip(
    N_("When another player is down to two cards, lay the rank that would cost you most."),
    N_("The round may end before your next turn."),
    sound=always,
)
def shed_points(view: View, move: int) -> int:
    if not (_is_regular(view, move) and is_anybody_nearly_out(view)):
        return move
    best = _rank_laid(move)
    most = view.points(best) * size(cards_laid(move))
    for rank in RANKS:
        points = view.points(rank) * (count(view.hand, rank) if view.may_stack(rank) else 1)
        if of_rank(view.regular_tops, rank) and points > most:
            best, most = rank, points
    is_same = best == _rank_laid(move)
    return move if is_same else _topped_by(view, of_rank(view.regular_tops, best), move)


@tip(
    N_("When you have a choice, leave on top the suit of which you hold most."),
    N_("If it is still there on your next turn, you can follow."),
    topic="suit on top",
    sound=always,
)
def leave_longest(view: View, move: int) -> int:
    return _leaving(view, move, suit_mask(longest_suit_among(view.hand, view.regular_tops)))


@tip(
    N_("When you have a choice, leave on top the suit of which you have seen most."),
    N_("The others are least likely to have it, and must draw."),
    topic="suit on top",
    sound=always,
)
def leave_scarce(view: View, move: int) -> int:
    return _leaving(view, move, suit_mask(_most_seen_suit(view, view.regular_tops)))


@tip(
    N_("Follow the suit on the pile before you change it."),
    N_("The more of a suit is played, the sooner the others run out of it."),
    topic="suit on top",
)
def keep_suit(view: View, move: int) -> int:
    return _leaving(view, move, suit_mask(view.suit))


@tip(
    N_("When you have a choice, leave on top a suit whose ace you hold."),
    N_("If it is still there on your next turn, you can lay the ace."),
    topic="suit on top",
)
def leave_ace_suit(view: View, move: int) -> int:
    aces = of_rank(view.hand, ACE)
    return _leaving(view, move, suit_mask(suit_of(lowest_card(aces)))) if aces else move


@tip(
    N_("If you can, leave on top the suit on which the next player last had to draw."),
    N_("That player probably still lacks it."),
    topic="lacked suit",
    sound=always,
)
def leave_lacked(view: View, move: int) -> int:
    return _leaving(view, move, _lacked_suits(view))


@tip(
    N_("When the next player is down to two cards, change the suit if you can."),
    N_("That player has probably kept the suit that is on the pile."),
    topic="lacked suit",
)
def switch_suit_late(view: View, move: int) -> int:
    return _leaving(view, move, ~suit_mask(view.suit)) if is_next_nearly_out(view) else move


@tip(
    N_("Save {attack} until the next player is down to two cards, and lay it then."),
    N_("It hurts most just before that player would go out."),
    topic="attacking",
)
def attack_late(view: View, move: int) -> int:
    attacks = view.rules.skip | view.rules.draw_two
    tops = within(view.regular_tops, attacks if is_next_nearly_out(view) else ~attacks)
    is_other = _is_regular(view, move) and not of_rank(tops, _rank_laid(move))
    return _topped_by(view, tops, move) if is_other else move


@tip(
    N_("Lay {attack} before any other regular card."),
    N_("It sets the next player back, and is of no use in your hand."),
    topic="attacking",
)
def attack_first(view: View, move: int) -> int:
    tops = within(view.regular_tops, view.rules.skip | view.rules.draw_two)
    is_other = _is_regular(view, move) and not of_rank(tops, _rank_laid(move))
    return _topped_by(view, tops, move) if is_other else move


# Aces


@tip(
    N_("Lay an ace as soon as it fits."),
    N_("It is dear if it is left in your hand, and it may not fit later."),
    topic="aces",
)
def ace_first(view: View, move: int) -> int:
    return move if _rank_laid(move) == ACE else _one_of(view, of_rank(view.hand, ACE), move)


@tip(
    N_("Hold your aces until another player is down to two cards."),
    N_("A card to draw hurts most just before a player would go out."),
    topic="aces",
)
def hold_aces(view: View, move: int) -> int:
    is_early = _ranks_left(view) > 1 and not is_anybody_nearly_out(view)
    return (
        _topped_by(view, view.regular_tops, move) if _rank_laid(move) == ACE and is_early else move
    )


@tip(
    N_("Hold a lone ace until you have a card of its suit to lay after it."),
    N_("Otherwise the extra turn only makes you draw."),
    topic="aces",
)
def ace_with_follower(view: View, move: int) -> int:
    is_alone = _rank_laid(move) == ACE and count(view.hand, ACE) == 1
    is_stranded = not of_suit(view.regular(view.hand), suit_of(top_laid(move)))
    return _topped_by(view, view.regular_tops, move) if is_alone and is_stranded else move


@tip(
    N_("Lay your aces together, with the suit of which you hold most on top."),
    N_("You can then go on in that suit."),
)
def aces_together(view: View, move: int) -> int:
    aces = of_rank(view.hand, ACE)
    top = card(ACE, longest_suit_among(view.regular(view.hand), aces))
    return lay_stack(aces, top) if _rank_laid(move) == ACE and view.may_lay(aces, top) else move


# Wild cards


def _all_wilds(view: View, move: int) -> int:
    """In place of any move but an ace, which gives a turn of its own."""
    wilds, fitting = of_rank(view.hand, view.wild), of_rank(view.playable, view.wild)
    if not fitting or _rank_laid(move) == ACE:
        return move
    top = lowest_card(wilds - single(lowest_card(fitting)) or wilds)
    return lay_stack(wilds, top) if view.may_lay(wilds, top) else lay(lowest_card(fitting))


@tip(
    N_("Lay {wild} at the first chance."),
    N_("It is the dearest card to be caught with, and it lets you call your best suit."),
    topic="spending wild cards",
)
def wild_first(view: View, move: int) -> int:
    is_other = _rank_laid(move) != ACE and _rank_laid(move) != view.wild
    return _one_of(view, of_rank(view.hand, view.wild), move) if is_other else move


@tip(
    N_("When another player is down to two cards, lay {wild}, and any more that you hold."),
    N_("It is the dearest card to be caught with, and the round may soon end."),
    topic="spending wild cards",
    sound=always,
)
def wilds_when_threatened(view: View, move: int) -> int:
    return _all_wilds(view, move) if is_anybody_nearly_out(view) else move


@tip(
    N_("When the next player is down to two cards, lay {wild}."),
    N_("The suit that you call may stop that player, and the card is dear to be caught with."),
    topic="spending wild cards",
)
def wild_to_block(view: View, move: int) -> int:
    return wild_first(view, move) if is_next_nearly_out(view) else move


@tip(
    N_("When only two are left, draw before you spend {wild}, unless the other is nearly out."),
    N_("It is worth more at the end than a card costs now."),
    topic="spending wild cards",
)
def draw_before_wild_in_duel(view: View, move: int) -> int:
    is_early = is_final_duel(view) and _ranks_left(view) > 1 and not is_next_nearly_out(view)
    may_draw = view.may_decline and view.may_draw and view.debt == 0
    return DRAW if _rank_laid(move) == view.wild and is_early and may_draw else move


@tip(
    N_("When you have one regular rank left, first lay {wild}, and any more that you hold."),
    N_("You can then call that rank's suit, and go out on it."),
    sound=always,
)
def clear_wilds(view: View, move: int) -> int:
    return _all_wilds(view, move) if _ranks_left(view) == 1 else move


@tip(
    N_("Call the suit of which you hold most."),
    N_("If it is still there on your next turn, you can follow."),
    on="call",
    topic="calling",
    sound=always,
)
def call_longest(view: View, move: int) -> int:
    return longest_suit(view.regular(view.hand))


@tip(
    N_("Of the suits that you hold, call the one of which you have seen most."),
    N_("The others are least likely to have it, and must draw."),
    on="call",
    topic="calling",
    sound=always,
)
def call_scarce(view: View, move: int) -> int:
    held = view.regular(view.hand)
    return _most_seen_suit(view, held) if held else move


@tip(
    N_("If you hold the suit on which the next player last had to draw, call it."),
    N_("That player probably still lacks it."),
    on="call",
    topic="calling",
    sound=always,
)
def call_lacked(view: View, move: int) -> int:
    held = within(view.regular(view.hand), _lacked_suits(view))
    return longest_suit(held) if held else move


@tip(
    N_("If you hold an ace, call its suit."),
    N_("If it is still there on your next turn, you can lay the ace."),
    on="call",
    topic="calling",
)
def call_ace_suit(view: View, move: int) -> int:
    aces = of_rank(view.hand, ACE)
    return longest_suit_among(view.hand, aces) if aces else move
