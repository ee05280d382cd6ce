"""Draws half the pack on purpose, starves the other player of a suit, then sheds whole ranks.

A hand of thirty cards has no more than eleven regular ranks, so it takes hardly longer to lay
than one of ten. Meanwhile it can answer anything, leave any suit on top, and tell what the other
player holds. Without two players, stacking and draws by choice, it plays as `expert` does.

Its urge to draw is `appetite`, with `late` by `expert`'s closeness, `full` for each card held,
`eights` for each 8, and `ahead` when it leads in the last round. The other player's threat adds
`near`, and its square `nearest`. `stall` counts if they cannot follow the pile as it lies,
`give_up` if they could not follow the play forgone, and `special` if that play is an ace or an 8.
"""

from vandsim.strategies.vandatta import (
    DRAW,
    View,
    cards_laid,
    expert,
    of_rank,
    single,
    size,
    suit_of,
    top_laid,
)
from vandsim.strategies.vandatta._counting import (
    chance_of_none,
    closeness,
    guess_hand,
    has_stacks,
    is_decider,
    lead,
    real,
    threat,
)

PATIENCE = 150
"""The turns of a round after which it stops collecting, so that two collectors finish."""

RANGES = {
    "appetite": (2.5, 4.5),
    "late": (-24, -14),
    "full": (-0.14, -0.02),
    "eights": (-0.5, 0.1),
    "ahead": (-1.5, 0.5),
    "near": (3, 11),
    "nearest": (-19, -8),
    "stall": (10, 25),
    "give_up": (7, 20),
    "special": (0, 3),
    "special_attack": (5, 16),
    "block": (25, 55),
    "ace": (-9, 4),
    "ace_attack": (16, 42),
    "ace_lead": (4, 28),
    "eight": (-29, -16),
    "eight_attack": (40, 75),
    "eight_finish": (8, 30),
    "eight_spare": (20, 48),
    "hope": (0.3, 1.5),
}


def play(
    view: View,
    appetite: float = 4.012,
    late: float = -15.11,
    full: float = -0.0654,
    eights: float = -0.348,
    ahead: float = 0.46,
    near: float = 3.44,
    nearest: float = -8.53,
    stall: float = 10.71,
    give_up: float = 17.43,
    special: float = 0.031,
    special_attack: float = 15.27,
    block: float = 25.92,
    ace: float = -7.75,
    ace_attack: float = 28.42,
    ace_lead: float = 9.67,
    eight: float = -16.6,
    eight_attack: float = 56.48,
    eight_finish: float = 18.3,
    eight_spare: float = 23.09,
    hope: float = 1.359,
) -> int:
    """It draws instead of making `expert`'s move whenever the reasons add up to more than 0."""
    if view.seats > 2 or view.debt or not (has_stacks(view) and view.rules.voluntary_draw):
        return expert.play(view)
    move = expert.play(
        view,
        block=block,
        ace=ace,
        ace_attack=ace_attack,
        ace_lead=ace_lead,
        eight=eight,
        eight_attack=eight_attack,
        eight_spare=eight_spare,
        eight_finish=eight_finish,
        hope=hope,
    )
    top, hand = top_laid(move), view.hand
    guess, danger = guess_hand(view, view.next_seat), threat(view, view.next_seat)

    urge = appetite + late * closeness(view) + full * real(size(hand))
    urge += eights * real(size(of_rank(hand, view.wild)))
    urge += ahead if is_decider(view) and lead(view) > 1 else 0.0
    blocking = stall * chance_of_none(guess, view.fitting(view.top, view.suit))
    if view.regular(single(top)):
        blocking -= give_up * chance_of_none(guess, view.fitting(top, suit_of(top)))
    else:
        urge += special - special_attack * danger
    urge += danger * (near + danger * (nearest + blocking))

    is_going_out = not hand - cards_laid(move)
    return DRAW if urge > 0 and view.may_decline and is_young(view) and not is_going_out else move


def call(view: View) -> int:
    return expert.call(view)


def is_young(view: View) -> bool:
    """Whether the round has time left for collecting."""
    return view.round_turns < min(PATIENCE, view.rules.turn_limit // 4)
