"""Why one move is better than another, from what the player can see in the cards.

Each game's `reasons.py` lists the `Point`s that are true of a move. Which move is better is always
measured, and the reason is then the points on which it differs from its rival in that direction.
So a reason is true of the position, although it need not be the whole cause of the gap.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Protocol, cast

from vandsim.sim.games.registry import has_part, part_of
from vandsim.sim.text.cards import Card
from vandsim.sim.text.language import N_

DECISIVE = 100.0
"""The weight of a point that leaves nothing else worth saying."""
NOTICEABLE = 0.3
"""Two moves differ on a topic if their weights on it differ by more than this."""


class Point(NamedTuple):
    """Something that is true of a move. It is saved as JSON, and worded when it is shown."""

    topic: str
    """Two moves are compared topic by topic. A move without a point on one has the weight 0."""
    weight: float
    """How much it speaks for the move, or if negative against it. It only orders the points."""
    text: str
    """An English sentence that is marked with `N_`. Its subject is `{it}`."""
    cards: Sequence[Card] = ()
    """What `{cards}` stands for."""
    number: int = 0
    """What `{number}` stands for, or which suit `{suit}` is. For a way out, see `plays`."""

    @property
    def plays(self) -> list[Sequence[Card]]:
        """The `cards` in groups. A way out has a bit in `number` for where each play starts."""
        later = range(1, len(self.cards)) if self.weight >= DECISIVE else ()
        starts = [0, *(index for index in later if self.number >> index & 1), len(self.cards)]
        return [self.cards[start:end] for start, end in pairwise(starts)]


def going_out_by(plays: Sequence[Sequence[Card]]) -> Point:
    """The point of a sure way out, whose plays follow each other before anybody else moves."""
    if len(plays) == 1:
        return Point("out", DECISIVE, N_("{it} takes you out at once."))
    text = N_("{it} takes you out before anybody else moves: lay {cards}, in that order.")
    starts = sum(1 << start for start in accumulate(map(len, plays[:-1])))
    return Point("out", DECISIVE, text, [card for play in plays for card in play], starts)


class Grounds(NamedTuple):
    """What the reasons for the options of one decision are worded from."""

    points: Sequence[Sequence[Point]]
    """Those of each option."""
    best: int
    rival: int | None
    """The option that the best is compared with. All the others are compared with the best."""
    tip: str | None = None
    """The name of a tip that leads to the best, where the player would have chosen its rival."""

    @property
    def is_decisive(self) -> bool:
        """Whether the best option is a sure way out."""
        return any(point.weight >= DECISIVE for point in self.points[self.best])

    @classmethod
    def from_json(cls, data: Sequence[Any]) -> "Grounds":
        return cls([[Point(*point) for point in each] for each in data[0]], *data[1:])


class Reasons(Protocol):
    """A game's `reasons.py`."""

    def points_of(self, view: Any, phase: int, move: int, then: int) -> Iterable[Point]:
        """`then` answers the decision that follows at once, or is `NO_MOVE`."""

    def way_out_point(self, view: Any, moves: Sequence[int]) -> Point:
        """The point of the first of `moves`, which are a sure way out."""

    def certain_on_going_out(self, view: Any) -> Mapping[str, float]:
        """By aim, the chance that going out now leaves, where no unseen card can change it."""


def reasons_of(game: str) -> Reasons | None:
    if not has_part(game, "reasons"):
        return None
    return cast(Reasons, part_of(game, "reasons", needed_by="advise"))


class Contrast(NamedTuple):
    """What to say of a move, and what to say of its rival. Both are empty if nothing is clear."""

    own: list[Point]
    rival: list[Point]


def contrast(own: Sequence[Point], rival: Sequence[Point], *, is_better: bool) -> Contrast:
    """At most two points. A worse move gets its best point, and then what tells against it."""
    if decisive := [point for point in own if point.weight >= DECISIVE]:
        return Contrast(decisive[:1], [])
    pros, cons = _telling(own, rival)
    rivals_pros, rivals_cons = _telling(rival, own)
    if is_better:
        said = {point.topic for point in pros}
        others = [point for point in rivals_cons if point.topic not in said]
        return Contrast(pros[:2], others[:1] if len(pros) < 2 else [])
    if cons and not any(point.weight >= DECISIVE for point in rival):
        return Contrast(pros[:1] + cons[:1], [])
    return Contrast(pros[:1], rivals_pros[:1])


def _telling(own: Sequence[Point], rival: Sequence[Point]) -> tuple[list[Point], list[Point]]:
    """The points that put a move ahead of its rival, and behind it. The weightiest come first."""
    theirs = {point.topic: point.weight for point in rival}

    def lead(point: Point) -> float:
        return point.weight - theirs.get(point.topic, 0)

    ranked = sorted(own, key=lambda point: -abs(lead(point)))
    pros = [point for point in ranked if point.weight > 0 and lead(point) > NOTICEABLE]
    return pros, [point for point in ranked if point.weight < 0 and lead(point) < -NOTICEABLE]
