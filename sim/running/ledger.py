"""Adding up a stretch of deals as it is played, and saving it every few seconds."""

import time
from collections.abc import Callable
from contextlib import suppress

from vandsim.sim.engine.counts import Counts
from vandsim.sim.running.crew import Played, Rows
from vandsim.sim.text.errors import RunError

SAVE_SECONDS, MAX_SAVE_SECONDS = 2.0, 15.0
MAX_SAVING_SHARE = 0.05
"""Large counts or a slow disk make saves rarer, so that they take no more of the time."""
MAX_UNSAVED_BYTES = 24 * 2**20

Store = Callable[[Counts, list[Rows]], None]
"""Keeps all the counts so far, and the rows that are new since it was last called."""


class Ledger:
    """The counts of the first of `deals`. Without a `store`, rows are dropped."""

    def __init__(self, deals: range, store: Store | None = None) -> None:
        self.deals = deals
        self.counts = Counts()
        self._store = store
        self._rows: list[Rows] = []
        self._unsaved_bytes = 0
        self._saved_deals = 0
        self._due = time.monotonic() + SAVE_SECONDS

    def add(self, played: Played) -> None:
        self.counts.add(played.counts)
        if self._store is None:
            return
        self._rows += played.rows
        self._unsaved_bytes += sum(col.nbytes for rows in played.rows for col in rows.values())
        if time.monotonic() >= self._due or self._unsaved_bytes >= MAX_UNSAVED_BYTES:
            self.save()

    def save(self) -> None:
        if self._store is None or self.counts.deals == self._saved_deals:
            return
        began = time.monotonic()
        self._store(self.counts, self._rows)
        self._rows, self._unsaved_bytes, self._saved_deals = [], 0, self.counts.deals
        now = time.monotonic()
        pause = max(SAVE_SECONDS, (now - began) / MAX_SAVING_SHARE)
        self._due = now + min(pause, MAX_SAVE_SECONDS)

    def rescue(self) -> None:
        """Save what can be saved of a run that is failing, without hiding why it fails."""
        with suppress(RunError):
            self.save()
