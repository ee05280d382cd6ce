"""Counts cards, and weighs what each play sheds against what it does to the next player.

While the stock lasts ("early") it builds a good hand. After that ("late") it spends the hand on
making the next player pick up. That pays far less in a crowd, where a third player gets the lead.

`tune` fitted the weights, chiefly under the standard rules and against `lowest`. Those called
`crowd_` hold with three or more players, and those called `_up` in the swap.
"""

from vandsim.sim.games.vandtia.cards import one_of_each
from vandsim.strategies.vandtia import (
    KING,
    PICK_UP,
    STOP,
    TURN_CARD,
    View,
    at_least,
    at_most,
    copies,
    count,
    lay,
    rank_count,
    ranks_in,
    size,
    stack_on,
    take_cards,
)
from vandsim.strategies.vandtia._points import best_rank, eighths, to_each
from vandsim.strategies.vandtia._swapping import FaceUpPoints, best_face_up, better_face_up
from vandsim.strategies.vandtia._weighing import (
    Costs,
    Threats,
    is_duel,
    junk_in_pile,
    known_cards,
    leading_to_the_finish,
    own_points,
    portions,
    rival_points,
    usual_choice,
)

RANGES = {
    "early_step": (0, 5),
    "early_reset": (0, 50),
    "early_burn": (0, 50),
    "spending": (0, 12),
    "rescue": (0, 20),
    "early_quads": (0, 40),
    "early_gift": (0, 50),
    "early_blocking": (0, 10),
    "early_junk": (0, 15),
    "early_single": (6, 15),
    "step": (0, 6),
    "big_hand_step": (0, 4),
    "skipping": (0, 5),
    "best_card": (0, 30),
    "reset": (0, 80),
    "big_hand_reset": (0, 60),
    "burn": (0, 30),
    "quads": (0, 60),
    "single": (6, 15),
    "gift": (0, 30),
    "matching": (0, 12),
    "blocking": (0, 20),
    "table_blocking": (0, 30),
    "junk": (0, 20),
    "on_table": (0, 40),
    "nearly_out": (0, 70),
    "free_lead": (0, 40),
    "crowd_step": (1, 6),
    "crowd_reset": (20, 100),
    "crowd_burn": (40, 120),
    "crowd_best_card": (0, 40),
    "crowd_single": (6, 15),
    "crowd_blocking": (0, 15),
    "crowd_forcing": (0, 40),
    "patience": (0, 100),
    "haste": (1, 16),
    "again": (0, 40),
    "gamble": (0, 101),
    "bargain": (-4, 6),
    "reset_up": (0.0, 15.0),
    "burn_up": (5.0, 20.0),
    "pair_up": (0.0, 6.0),
    "crowd_reset_up": (5.0, 20.0),
    "crowd_pair_up": (0.0, 12.0),
    "stack_own": (2, 16),
    "stack_others": (2, 16),
}


def play(
    view: View,
    early_step: int = 4,
    early_reset: int = 34,
    early_burn: int = 48,
    spending: int = 6,
    rescue: int = 6,
    early_quads: int = 27,
    early_gift: int = 24,
    early_blocking: int = 5,
    early_junk: int = 1,
    early_single: int = 9,
    step: int = 5,
    big_hand_step: int = 1,
    skipping: int = 1,
    best_card: int = 23,
    reset: int = 72,
    big_hand_reset: int = 14,
    burn: int = 13,
    quads: int = 20,
    single: int = 9,
    gift: int = 11,
    matching: int = 5,
    blocking: int = 1,
    table_blocking: int = 29,
    junk: int = 11,
    on_table: int = 16,
    nearly_out: int = 65,
    free_lead: int = 12,
    crowd_step: int = 3,
    crowd_reset: int = 75,
    crowd_burn: int = 107,
    crowd_best_card: int = 17,
    crowd_single: int = 13,
    crowd_blocking: int = 2,
    crowd_forcing: int = 8,
    patience: int = 45,
    haste: int = 1,
    again: int = 2,
    gamble: int = 93,
    bargain: int = 0,
) -> int:
    """Sets the weights for this stage of the game. `Costs` and `Threats` say what each is for."""
    rules, rival, stock = view.rules, view.next_seat, view.stock_size
    is_exposed = not known_cards(view, rival) & rules.special
    urgency = nearly_out if view.cards_left(rival) <= 2 else 0
    if not is_duel(view):
        for_best = 0 if stock else crowd_best_card
        costs = Costs(crowd_step, 0, for_best, crowd_reset, crowd_burn, quads, crowd_single)
        stake = 0 if stock else crowd_forcing + (urgency if is_exposed else 0)
        threats = Threats(0, 0, 0 if stock else crowd_blocking, stake, 0)
    elif stock:
        # A special card is cheaper while more may be drawn, and if some of the hand does not fit.
        relief = eighths(spending * stock) + (rescue if view.hand > view.playable else 0)
        for_reset, for_burn = max(early_reset - relief, 0), max(early_burn - relief, 0)
        costs = Costs(early_step, 0, 0, for_reset, for_burn, early_quads, early_single)
        stake = early_junk * junk_in_pile(view) if is_exposed else 0
        threats = Threats(early_gift, 0, early_blocking, stake, 0)
    else:
        is_big, is_on_table = size(view.hand) > rules.hand_size, not view.hand_size(rival)
        for_step, for_reset = (big_hand_step, big_hand_reset) if is_big else (step, reset)
        costs = Costs(for_step, skipping, best_card, for_reset, for_reset + burn, quads, single)
        stake = junk * junk_in_pile(view) + urgency + (on_table if is_on_table else 0)
        stake, for_lead = (stake, free_lead) if is_exposed else (2 * eighths(stake), 0)
        for_blocking = table_blocking if is_on_table else blocking
        threats = Threats(gift, matching, for_blocking, stake, for_lead)

    laid = portions(view, costs.single_from)
    points = own_points(view, costs) + rival_points(view, laid, threats)
    points += to_each(rules.play_again | rules.cover | (rules.skip if is_duel(view) else 0), again)
    is_hurried = is_impatient(view, patience, haste)
    if is_hurried:
        laid = usual_choice(view) or laid
    rank = best_rank(points, laid & leading_to_the_finish(view) or laid)
    move = lay(rank, count(laid, rank))
    if stock and not is_hurried and copies(rank) & precious(view):
        return way_to_save_a_card(view, gamble, bargain) or move
    return move


def way_to_save_a_card(view: View, gamble: int, bargain: int) -> int:
    """Take a pile that is worth having, or try a chance card that fits `gamble` times in 100.

    Asking the rules first lets the compiler drop all this where they allow neither.
    """
    if view.rules.voluntary_pickup and view.may_pick_up and pile_worth(view) >= bargain:
        return PICK_UP
    is_likely = 100 * size(view.unseen & view.accepts) >= gamble * size(view.unseen)
    return TURN_CARD if view.rules.chance_any_time and view.may_turn_card and is_likely else 0


def is_impatient(view: View, patience: int, haste: int) -> bool:
    """Whether to just lay the lowest cards, which is what ends a cycle of pick-ups.

    That starts after `patience` turns for each seat, and happens on `haste` more turns in 256 with
    each turn. Which turns they are follows no short pattern.
    """
    return 157 * view.turns & 255 < haste * (view.turns - patience * view.seats)


def precious(view: View) -> int:
    return view.rules.special | at_least(KING)


def pile_worth(view: View) -> int:
    """The precious cards in the pile, less two for each other rank."""
    return size(view.pile & precious(view)) - 2 * rank_count(view.pile & ~precious(view))


def stuck(view: View, bargain: int = 0) -> int:
    """Turn a card, unless the pile is worth having."""
    return PICK_UP if view.hand and pile_worth(view) >= bargain else TURN_CARD


def swap(
    view: View,
    reset_up: float = 7.13,
    burn_up: float = 19.3,
    pair_up: float = 3.5,
    crowd_reset_up: float = 8.63,
    crowd_pair_up: float = 11.68,
) -> int:
    """High cards and pairs go face up. In a duel, a reset card is of more use in hand."""
    if view.seats > 2:
        reset_up, pair_up = crowd_reset_up, crowd_pair_up
    return best_face_up(view, FaceUpPoints(reset_up, burn_up, pair_up))


def stack(view: View, stack_own: int = 10, stack_others: int = 12) -> int:
    """Ordinary cards below these ranks are exchanged for new ones from the stock."""
    for seat in range(view.seat, view.seat + view.seats):
        limit = stack_own if seat == view.seat else stack_others
        cards = view.stackable(seat) & view.rules.ordinary & at_most(limit - 1)
        if cards:
            return stack_on(seat % view.seats, view.weakest(cards))
    return STOP


def exchange(view: View) -> int:
    """A better card goes face up, but pairs stay there and reset cards stay in hand."""
    single = view.face_up & ~ranks_in(view.face_up - one_of_each(view.face_up))
    return better_face_up(view, view.hand & ~view.rules.reset, single & view.rules.ordinary)


def take(view: View) -> int:
    """A rank that is in hand already costs no further turn to shed."""
    ordinary = view.face_up & view.rules.ordinary & ~at_least(KING)
    matching = ordinary & ranks_in(view.hand)
    if view.rules.take_is_optional and not matching:
        return STOP
    rank = view.weakest(matching or view.face_up)
    is_whole = view.rules.take_several and count(ordinary, rank) > 0
    return take_cards(rank, count(ordinary, rank) if is_whole else 1)
