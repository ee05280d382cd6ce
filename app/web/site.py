"""What one server holds for all its pages."""

import functools
import json
import threading
from pathlib import Path
from typing import Any

from flask import current_app

import vandsim
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import current_language
from vandsim.web import limits
from vandsim.web.games import Games
from vandsim.web.jobs import Jobs, Order
from vandsim.web.our_table import OurTable, as_mapping

SEED = 1
"""With one seed, everybody who opens an address gets the same answer."""


class Site:
    """The table, the games and the reports are kept in `folder`."""

    def __init__(self, folder: Path, rules: str | None = None, players: int | None = None) -> None:
        self.table = OurTable(folder / "table.json", rules, players)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.games, self.jobs = Games(folder / "games"), Jobs(folder / "reports")
        except OSError as error:
            raise InputError(f"Cannot use the folder {folder}: {error.strerror}.") from None
        self.coaching = limits.Places(limits.QUESTIONS_AT_ONCE)
        self._asking, self._answering = limits.Places(limits.QUESTIONS_AT_ONCE), threading.Lock()
        self._answer = functools.lru_cache(limits.ANSWERS_KEPT)(_answer)

    def order(self, study: str, **keywords: Any) -> Order:
        """A call of the public function `study`, for this table and in the reader's language."""
        rules = self.table.rules
        shared = {"rules": as_mapping(rules), "players": rules.players, "seed": SEED}
        return Order(study, shared | {"lang": current_language()} | keywords)

    def ask(self, study: str, **keywords: Any) -> Any:
        """The result of a quick study. They take turns, since each uses every core."""
        with self._asking.taken(), self._answering:
            return self._answer(study, json.dumps(self.order(study, **keywords).keywords))

    def close(self) -> None:
        self.table.close()
        self.jobs.close()


def _answer(study: str, keywords: str) -> Any:
    return getattr(vandsim, study)(**json.loads(keywords))


def site() -> Site:
    """The one that is serving this request."""
    found: Site = current_app.extensions["vandsim"]
    return found
