"""Counts cards, and weighs what each play sheds against what it does to the next player.

While the stock lasts ("early") it builds a good hand. After that ("late") it spends the hand on
making the next player pick up. That pays far less in a crowd, where a third player gets the lead.
"""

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
)
from vandsim.strategies.vandtia._points import best_rank, eighths, to_each
from vandsim.strategies.vandtia._swapping import FaceUpPoints, best_face_up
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
    "crowd_reset": (10, 90),
    "crowd_burn": (10, 90),
    "crowd_single": (6, 15),
    "crowd_blocking": (0, 15),
    "crowd_forcing": (0, 30),
    "patience": (0, 100),
    "haste": (1, 16),
    "again": (0, 40),
    "gamble": (0, 101),
    "bargain": (-4, 6),
    "reset_up": (0.0, 15.0),
    "burn_up": (5.0, 20.0),
    "pair_up": (0.0, 6.0),
    "stack_own": (2, 16),
    "stack_others": (2, 16),
}


def play(
    view: View,
    early_step: int = 4,
    early_reset: int = 38,
    early_burn: int = 50,
    spending: int = 4,
    rescue: int = 9,
    early_quads: int = 7,
    early_gift: int = 33,
    early_blocking: int = 1,
    early_junk: int = 3,
    early_single: int = 8,
    step: int = 5,
    big_hand_step: int = 2,
    skipping: int = 1,
    best_card: int = 25,
    reset: int = 78,
    big_hand_reset: int = 14,
    burn: int = 27,
    quads: int = 53,
    single: int = 10,
    gift: int = 15,
    matching: int = 5,
    blocking: int = 1,
    table_blocking: int = 27,
    junk: int = 14,
    on_table: int = 34,
    nearly_out: int = 36,
    free_lead: int = 12,
    crowd_step: int = 4,
    crowd_reset: int = 45,
    crowd_burn: int = 60,
    crowd_single: int = 12,
    crowd_blocking: int = 4,
    crowd_forcing: int = 6,
    patience: int = 45,
    haste: int = 1,
    again: int = 10,
    gamble: int = 80,
    bargain: int = 2,
) -> int:
    """Every weight is in points. `Costs` and `Threats` say what they are given for."""
    rules, rival, stock = view.rules, view.next_seat, view.stock_size
    exposed = not known_cards(view, rival) & rules.special
    relief = eighths(spending * stock) + (rescue if view.hand > view.playable else 0)
    urgency = nearly_out if view.cards_left(rival) <= 2 else 0
    if not is_duel(view):
        for_reset, for_burn = max(crowd_reset - relief, 0), max(crowd_burn - relief, 0)
        costs = Costs(
            crowd_step, 0, 0 if stock else best_card // 2, for_reset, for_burn, quads, crowd_single
        )
        stake = 0 if stock else crowd_forcing + (urgency if exposed else 0)
        threats = Threats(0, 0, 0 if stock else crowd_blocking, stake, 0)
    elif stock:
        for_reset, for_burn = max(early_reset - relief, 0), max(early_burn - relief, 0)
        costs = Costs(early_step, 0, 0, for_reset, for_burn, early_quads, early_single)
        threats = Threats(
            early_gift, 0, early_blocking, early_junk * junk_in_pile(view) if exposed else 0, 0
        )
    else:
        is_big, is_on_table = size(view.hand) > rules.hand_size, not view.hand_size(rival)
        for_step, for_reset = (big_hand_step, big_hand_reset) if is_big else (step, reset)
        costs = Costs(for_step, skipping, best_card, for_reset, for_reset + burn, quads, single)
        stake = junk * junk_in_pile(view) + urgency + (on_table if is_on_table else 0)
        for_blocking = table_blocking if is_on_table else blocking
        threats = Threats(
            gift,
            matching,
            for_blocking,
            stake if exposed else 2 * eighths(stake),
            free_lead if exposed else 0,
        )

    laid = portions(view, costs.single_from)
    points = own_points(view, costs) + rival_points(view, laid, threats)
    points += to_each(rules.play_again | (rules.skip if is_duel(view) else 0), again)
    is_hurried = is_impatient(view, patience, haste)
    if is_hurried:
        laid = usual_choice(view) or laid
    rank = best_rank(points, laid & leading_to_the_finish(view) or laid)
    if stock and not is_hurried and copies(rank) & precious(view):
        if view.may_pick_up and pile_worth(view) >= bargain:
            return PICK_UP
        if view.may_turn_card and 100 * size(view.unseen & view.accepts) >= gamble * size(
            view.unseen
        ):
            return TURN_CARD
    return lay(rank, count(laid, rank))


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


def stuck(view: View, bargain: int = 2) -> int:
    return PICK_UP if view.hand and pile_worth(view) >= bargain else TURN_CARD


def swap(view: View, reset_up: float = 5.78, burn_up: float = 16.12, pair_up: float = 5.39) -> int:
    """High cards and pairs go face up. A card that only resets is often of more use in hand."""
    return best_face_up(view, FaceUpPoints(reset_up, burn_up, pair_up))


def stack(view: View, stack_own: int = 12, stack_others: int = 9) -> int:
    """Ordinary cards below these ranks are exchanged for new ones from the stock."""
    for seat in range(view.seat, view.seat + view.seats):
        limit = stack_own if seat == view.seat else stack_others
        cards = view.stackable(seat) & view.rules.ordinary & at_most(limit - 1)
        if cards:
            return stack_on(seat % view.seats, view.weakest(cards))
    return STOP


def take(view: View) -> int:
    """A rank that is in hand already costs no further turn to shed."""
    ordinary = view.face_up & view.rules.ordinary & ~at_least(KING)
    return view.weakest(ordinary & ranks_in(view.hand) or view.face_up)
