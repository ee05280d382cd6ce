"""Which cards to put face up."""

from typing import NamedTuple

from vandsim.strategies.vandtia import RANKS, STOP, View, copies, count, exchange_for


class FaceUpPoints(NamedTuple):
    """What cards are worth face up, where an ordinary one is worth its rank less 3."""

    reset: float
    burn: float
    pair: float
    """For each card that lies beside another of its rank."""


def best_face_up(view: View, points: FaceUpPoints) -> int:
    """The best cards taken singly, unless starting from a pair or three of a kind is worth more."""
    visible = view.hand + view.face_up
    best, most = filled_up(view, 0, 0, points)
    for rank in RANKS:
        for number in range(2, min(count(visible, rank), view.rules.table_cards) + 1):
            face_up, worth = filled_up(view, rank, number, points)
            if worth > most:
                best, most = face_up, worth
    return best


def filled_up(view: View, first: int, number: int, points: FaceUpPoints) -> tuple[int, float]:
    """`number` cards of the rank `first` and the best of the rest, with their worth."""
    face_up, worth = 0, 0.0
    for place in range(view.rules.table_cards):
        rank = first if place < number else best_single(view, face_up, points)
        is_paired = count(face_up, rank) > 0 and not view.is_special(rank)
        worth += worth_of(view, rank, points) + (points.pair if is_paired else 0.0)
        face_up += copies(rank)
    return face_up, worth


def best_single(view: View, face_up: int, points: FaceUpPoints) -> int:
    left = view.hand + view.face_up - face_up
    ordinary, best = view.strongest(left & view.rules.ordinary), view.strongest(left)
    is_better = ordinary and worth_of(view, ordinary, points) > worth_of(view, best, points)
    return ordinary if is_better else best


def worth_of(view: View, rank: int, points: FaceUpPoints) -> float:
    if copies(rank) & view.rules.burn:
        return points.burn
    return points.reset if view.is_special(rank) else rank - 3.0


def better_face_up(view: View, hand: int, alone: int) -> int:
    """Exchange the strongest of `hand` for the weakest of `alone` if it is stronger, or stop."""
    given, taken = view.strongest(hand), view.weakest(alone)
    is_better = given != 0 and taken != 0 and view.strongest(copies(given) + copies(taken)) != taken
    return exchange_for(given, taken) if is_better else STOP
