"""The games that people are playing: one for each browser, saved after every move."""

import secrets
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path

from werkzeug.exceptions import ServiceUnavailable

from vandsim.api.play import HumanGame
from vandsim.reports.play.review import CoachWarning
from vandsim.sim.text.files import write_atomically
from vandsim.sim.text.language import _, current_language
from vandsim.web import limits

FINISHED = ".finished"
"""The ending of an empty file that marks a game as one that may make room for others."""


@dataclass
class Sitting:
    """A game, and what its player has been told of the decision at hand. Hold `lock` to use it."""

    game: HumanGame
    file: Path
    lock: threading.Lock = field(default_factory=threading.Lock)
    turn_token: str = field(default_factory=lambda: secrets.token_hex(4))
    """Comes back with a move, so that a second tap or an old page cannot make another."""
    wants_hint: bool = False
    doubt: int | None = None
    """A move that the coach has stopped, until it is taken back or made after all."""
    _warnings: dict[tuple[int, str], CoachWarning | None] = field(default_factory=dict)

    def warning(self, move: int) -> CoachWarning | None:
        """What the coach says of `move`, in the reader's language. It takes games to find out."""
        if (key := (move, current_language())) not in self._warnings:
            self._warnings[key] = self.game.warning(move)
        return self._warnings[key]

    def move(self, move: int) -> None:
        self.game.apply(move)
        self.turn_token, self.wants_hint, self.doubt = secrets.token_hex(4), False, None
        self._warnings.clear()
        self.save()

    def save(self) -> None:
        write_atomically(self.file, self.game.saved().text())
        if self.game.is_over:
            self.file.with_suffix(FINISHED).touch()
        else:
            self.file.with_suffix(FINISHED).unlink(missing_ok=True)


class Games:
    """The games in `folder`, each under the random name that its player's browser holds."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder, self._lock = folder, threading.Lock()
        self._in_memory: OrderedDict[str, Sitting] = OrderedDict()

    def find(self, name: str | None) -> Sitting | None:
        file = next((each for each in self._files() if each.stem == name), None)
        if file is None:
            return None
        sitting = self._in_memory.get(file.stem) or Sitting(HumanGame.load(file), file)
        with self._lock:
            return self._hold(self._in_memory.get(file.stem, sitting))

    def begin(self, game: HumanGame, instead_of: str | None) -> str:
        """Keep a new game in place of a player's last one, and return its name."""
        with self._lock:
            for file in self._files():
                if file.stem == instead_of:
                    self._forget(file)
            self._make_room()
            sitting = Sitting(game, self._folder / f"{secrets.token_hex(16)}.json")
            sitting.save()
            return self._hold(sitting).file.stem

    def _files(self) -> list[Path]:
        return list(self._folder.glob("*.json"))

    def _hold(self, sitting: Sitting) -> Sitting:
        self._in_memory[sitting.file.stem] = sitting
        self._in_memory.move_to_end(sitting.file.stem)
        if len(self._in_memory) > limits.GAMES_IN_MEMORY:
            self._in_memory.popitem(last=False)
        return sitting

    def _make_room(self) -> None:
        if len(files := self._files()) < limits.GAMES_KEPT:
            return None
        long_ago = time.time() - limits.ABANDONED_DAYS * 86_400
        for file in sorted(files, key=lambda file: file.stat().st_mtime):
            if file.with_suffix(FINISHED).exists() or file.stat().st_mtime < long_ago:
                return self._forget(file)
        words = _("There are {number} unfinished games here already, which is the most.")
        raise ServiceUnavailable(words.format(number=len(files)))

    def _forget(self, file: Path) -> None:
        self._in_memory.pop(file.stem, None)
        file.unlink()
        file.with_suffix(FINISHED).unlink(missing_ok=True)
