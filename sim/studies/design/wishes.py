"""What a table wishes of its game, and how far a design is from that."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

MORE, SAME, LESS = SKILLS = ("more", "same", "less")
FAIR_WITHIN, FAIR_WITHIN_PART = 0.04, 0.2
"""A share is fair if it is off by no more than 4 games in 100, and by no more than a fifth."""
MOST_DRAGGING = 0.03
"""The share of games that may take over twice the turns that were wished for."""
SKILL_STEP, USUAL_SKILL_LOSS, LEAST_SKILL_STEP = 0.2, 0.3, 0.02
"""More or less skill means by a fifth. Unless it is wished, skill may fall by three tenths."""
SHARE_UNIT, LENGTH_UNIT = 0.02, 0.05
"""A share that misses by 2 in 100 is as bad as a length that misses by 5%."""


class Figures(NamedTuple):
    """What a design is judged by. Each may be an array, to judge many designs at once."""

    turns: Array
    dragging: Array
    skill: Array
    """As in `compare`, but without head starts: what the rules themselves do for better play."""
    shares: Array
    """By the aim. The last axis goes over the teams."""


@dataclass(frozen=True)
class Wishes:
    even: bool = False
    turns: int | None = None
    skill: str | None = None

    def __bool__(self) -> bool:
        return bool(self.even or self.turns or self.skill)

    def excesses(
        self, figures: Figures, skill_now: float, seats: int, doubt: float = 0
    ) -> dict[str, Array]:
        """By how much each wish is missed, in units that compare. It is met at 0 or less.

        `doubt` makes every figure worse by so many standard deviations of a single game.
        """
        fair, found = 1 / seats, {}
        chance = doubt * np.sqrt(fair * (1 - fair))
        if self.even:
            furthest = np.abs(figures.shares - fair).max(axis=-1) + chance
            found["even"] = (furthest - min(FAIR_WITHIN, FAIR_WITHIN_PART * fair)) / SHARE_UNIT
        if self.turns:
            mean = (np.log(figures.turns / self.turns) + doubt / 2) / LENGTH_UNIT
            dragging = (figures.dragging - MOST_DRAGGING) / SHARE_UNIT
            found["turns"] = np.where(dragging > 0, np.maximum(mean, dragging), mean)
        part = SKILL_STEP if self.skill else USUAL_SKILL_LOSS
        step, change = max(part * skill_now, LEAST_SKILL_STEP), figures.skill - skill_now
        beyond = {MORE: step - change, LESS: step + change, SAME: np.abs(change) - step}
        found["skill"] = (beyond.get(self.skill or "", -change - step) + chance) / SHARE_UNIT
        return found

    def miss(self, figures: Figures, skill_now: float, seats: int, doubt: float = 0) -> Array:
        """The sum of the misses or, below 0, the least room that any stated wish has to spare."""
        excesses = self.excesses(figures, skill_now, seats, doubt)
        missed = np.sum(
            [np.maximum(each, 0) for each in np.broadcast_arrays(*excesses.values())], 0
        )
        stated = [each for name, each in excesses.items() if name != "skill" or self.skill]
        return np.where(
            missed > 0, missed, np.max(np.broadcast_arrays(*stated), 0) if stated else 0
        )
