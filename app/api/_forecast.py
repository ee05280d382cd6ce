"""Telling the user early how long a run will take. No result depends on this."""

from vandsim.reports.layout.wording import duration
from vandsim.sim.running.runner import Runner
from vandsim.sim.text.spelling import counted

TELLING_SECONDS = 0.25
"""Less play than this is mostly overhead."""
LONG_SECONDS = 5


class Forecast:
    """Call it after each of a run's sweeps. It speaks once, and only of a long or slow run."""

    def __init__(self, runner: Runner, games: int, games_per_deal: int, *, slow: bool) -> None:
        self._runner, self._games, self._games_per_deal = runner, games, games_per_deal
        self._slow, self._played, self._has_spoken = slow, 0, False

    def __call__(self, deals: int) -> None:
        timing = self._runner.timing()
        speed = timing["games_per_second"]
        if self._has_spoken or self._runner.interrupted or not speed:
            return
        self._played += deals * self._games_per_deal
        if self._played / speed < TELLING_SECONDS and not self._slow:
            return
        idle_factor = max(timing["threads"] / deals, 1)  # a deal keeps only one thread busy
        seconds, self._has_spoken = self._games / speed / idle_factor, True
        if self._slow or seconds >= LONG_SECONDS:
            self._runner.progress.note(
                f"Estimated time: about {duration(seconds)} for {counted(self._games, 'game')}. "
                "A smaller --games is quicker."
            )
