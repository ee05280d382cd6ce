"""`lowest`, with a switch for each tip in docs/findings.md. Written for the standard rules."""

from vandsim.strategies.vandtia import (
    ACE,
    KING,
    RANKS,
    View,
    at_least,
    copies,
    count,
    highest_rank,
    lay,
    lowest,
    lowest_rank,
)

HIGH = 9


def swap(view: View, hold_two: bool = False, pair_up: bool = False) -> int:
    visible, face_up = view.hand + view.face_up, lowest.swap(view)
    while hold_two and count(face_up, 2):
        instead = highest_rank((visible - face_up) & view.rules.ordinary)
        if instead < 8:
            break
        face_up += copies(instead) - copies(2)
    return with_pair(view, face_up) if pair_up else face_up


def with_pair(view: View, face_up: int) -> int:
    """The highest ordinary pair beside the best card, unless an ace, 2 or 10 must come down."""
    best = copies(view.strongest(face_up))
    if (face_up - best) & (view.rules.special | at_least(ACE)):
        return face_up
    others, chosen = view.hand + view.face_up - best, face_up
    for rank in RANKS:
        if count(others & view.rules.ordinary, rank) > 1:
            chosen = best + copies(rank, 2)
    return chosen


def play(
    view: View,
    split_high: bool = False,
    two_first: bool = False,
    attack_late: bool = False,
    specials_together: bool = False,
    attack_always: bool = False,
    split_low: bool = False,
    burn_early: bool = False,
) -> int:
    playable, own, is_late = view.playable, view.hand or view.face_up, view.stock_size == 0
    rank = view.weakest(playable)
    if attack_always or (attack_late and is_late and view.hand_size(view.next_seat) <= 2):
        attacking = attacking_rank(view)
        if attacking and attacking != rank:
            return lay(attacking, 1)
    if two_first and rank >= KING and count(playable, 2):
        rank = 2
    if burn_early and rank >= KING and count(playable, 10):
        rank = 10

    if view.is_special(rank):
        is_single = not (specials_together and is_late and not own & view.rules.ordinary)
    elif rank >= HIGH:
        is_single = split_high and not (is_late and rank == view.weakest(own))
    else:
        is_single = split_low
    return lay(rank, 1 if is_single else count(playable, rank))


def attacking_rank(view: View) -> int:
    """The lowest high rank that beats all that the next player is seen to play from, or 0."""
    rival, ordinary = view.next_seat, view.playable & view.rules.ordinary
    seen = view.known(rival) if view.hand_size(rival) else view.face_up_of(rival)
    if seen & view.rules.special:
        return 0
    return lowest_rank(ordinary & at_least(max(highest_rank(seen) + 1, HIGH)))
