"""The file that keeps a person's game: all that is needed to deal it again and repeat the moves."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec

from vandsim.sim.migrations.saved_games import current_saved_game
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import read_text, unused_name, write_new_file

FORMAT = 2
EXAMPLE = "game.json"


class SavedMove(msgspec.Struct):
    turn: int
    move: int


class SavedGame(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    game: str
    rules: dict[str, Any]
    rule_code: str | None
    seed: int
    seat: int
    head_start: int
    aim: str | None
    opponents: Annotated[list[str], msgspec.Meta(min_length=1)]
    fingerprints: dict[str, str]
    """Of the user's own code, by its label. The game is refused if any of it has changed."""
    coach: bool
    moves: list[SavedMove]
    position: dict[str, Any] | None
    """What the person saw after the last move, to check that the moves lead there again."""

    def text(self) -> str:
        return json.dumps(msgspec.to_builtins(self), indent=1) + "\n"


def read_saved_game(path: Path) -> SavedGame:
    text = read_text(path)
    stored: Any = None
    with suppress(ValueError, RecursionError):
        stored = json.loads(text)
    match stored:
        case {"format": int(version), "moves": list()} if version > FORMAT:
            raise InputError(f"{path} was saved by a newer vandsim. Upgrade to play on.")
        case {"format": int()}:
            with suppress(msgspec.ValidationError):
                return msgspec.convert(current_saved_game(stored), SavedGame)
    raise InputError(f"{path} is not a game saved by vandsim play, or it is damaged.")


class GameFile:
    """Where one game is kept. It moves to a free name rather than write over another game.

    Args:
        path: The name that is wanted.
        replacing: Whether what is there now may be written over.
    """

    def __init__(self, path: Path, *, replacing: bool) -> None:
        self.path = path
        self._own = _content_of(path) if replacing else None

    @property
    def is_written(self) -> bool:
        return bool(self._own)

    def write(self, saved: SavedGame) -> None:
        if self._own is None or _content_of(self.path) != self._own:
            self.path, self._own = _claim_name(self.path), b""
        content = saved.text().encode()
        write_new_file(self.path, content, example=EXAMPLE, force=True)
        self._own = content


def _content_of(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None


def _claim_name(wanted: Path) -> Path:
    """Make an empty file, with a number after its name if that is taken."""
    while True:
        path = unused_name(wanted)
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue  # another game took it just now
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
        else:
            return path
