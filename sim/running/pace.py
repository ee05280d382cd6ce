"""Sizing jobs to a task's measured speed, which may be ten games a second or millions."""

import math

from vandsim.sim.running.crew import Played

MAX_GROWTH = 256
"""A few quick deals prove little, so a job is at most so many times the one that was measured."""
WORTHWHILE_GAMES = 512
"""Fewer games than this leave the engine's lanes half empty."""
SET_UPS_PER_JOB = 20
"""A job lasts as long as so many set-ups, if that is no more than about a second."""
SAVED_GAMES_PER_SECOND = 500_000
"""Jobs that bring back rows are sized as if no faster than this, to bound the rows in flight."""


class Pace:
    """Starts with single deals, and learns from each job that comes back."""

    def __init__(self, games_per_deal: int, job_seconds: float) -> None:
        self._games_per_deal = games_per_deal
        self._job_seconds = job_seconds
        self._deals = 0.0
        self._seconds = 0.0
        self._quickest = math.inf
        self._size = 1

    @property
    def measured(self) -> bool:
        return self._deals > 0

    def record(self, played: Played) -> None:
        # Earlier jobs fade, and small ones weigh little beside large ones.
        self._deals = self._deals / 2 + played.counts.deals
        self._seconds = self._seconds / 2 + played.seconds
        speed = self._deals / max(self._seconds, 1e-9)
        if played.rows:
            speed = min(speed, SAVED_GAMES_PER_SECOND / self._games_per_deal)
        # The quickest job so far is mostly the cost of setting up, which must not dominate.
        self._quickest = min(self._quickest, played.seconds)
        worthwhile = min(SET_UPS_PER_JOB * self._quickest, max(1, 2 * self._quickest))
        seconds = max(self._job_seconds, worthwhile)
        self._size = max(1, int(min(speed * seconds, self._deals * MAX_GROWTH)))

    def size(self, deals_left: int, threads: int) -> int:
        """Deals for the next job. Jobs shrink towards the end, so that threads finish together."""
        share = math.ceil(deals_left / (2 * threads))
        least = max(WORTHWHILE_GAMES // self._games_per_deal, self._size // 32)
        return min(deals_left, self._size, max(share, least))
