"""The folder of a saved run: who may write to it, and what may be replaced in it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Self

from vandsim.sim.players.loading import revisions_in_force
from vandsim.sim.players.player import Player
from vandsim.sim.running.checkpoint import (
    Checkpoint,
    damaged,
    files_named,
    read_checked,
    write_checked,
)
from vandsim.sim.running.identity import RunIdentity
from vandsim.sim.text.errors import InputError, StrategyError

LOCK = ".lock"
IDENTITY = Path("checkpoint", "identity.json")
RESULTS = ("run.json", "report.html")
DRAFT_NAME = r"\..+\.[0-9a-f]{8}\.tmp"
"""What a crash in `write_atomically` leaves behind."""
CLUTTER = {LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}


class RunFolder:
    """Entering it checks and locks the folder. `identity` and `players` make a `RunIdentity`.

    An earlier run that is to be replaced stays until the new one has games to save. `libraries`
    has the version of each that decides which games are played: a change is told, not refused.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        identity: dict[str, Any],
        resume: bool = False,
        force: bool = False,
        players: Sequence[Player] = (),
        libraries: Mapping[str, str] | None = None,
    ) -> None:
        from filelock import FileLock

        self.path = Path(path).expanduser()
        self.identity = RunIdentity(identity, players)
        self.checkpoint = Checkpoint(self.path, self._replace_earlier_run)
        self.resumed = False
        """Whether games of an earlier run are carried on."""
        self.interrupted = False
        self.library_changes: list[str] = []
        """Sentences for the user, if the run began with other versions."""
        self._libraries = dict(libraries or {})
        self._revisions = dict(revisions_in_force.get())
        self._resume, self._force = resume, force
        self._lock = FileLock(self.path / LOCK, timeout=0, thread_local=False)
        self._made: list[Path] = []
        self._taken = False

    @staticmethod
    def stored_header(path: str | PathLike[str]) -> dict[str, Any] | None:
        """The `identity` of the run in a folder, and the `revisions` that it began with."""
        file = Path(path).expanduser() / IDENTITY
        with suppress(OSError):
            if file.is_file():
                return read_checked(file)
        return None

    def __enter__(self) -> Self:
        try:
            self._acquire()
            self._inspect()
        except BaseException as error:
            self._release()
            if isinstance(error, OSError):
                reason = error.strerror or error
                raise InputError(f"Cannot write to {self.path}: {reason}.") from None
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if error is None and not self.interrupted:
                self.checkpoint.drop_unused_rows()
            elif isinstance(error, InputError | StrategyError) and self._taken and not self.resumed:
                with suppress(OSError):
                    self._write_identity(failed=True)
        finally:
            self._release()

    def _acquire(self) -> None:
        from filelock import Timeout

        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. Choose a folder for the run.")
        lock = self.path / LOCK
        missing = [path for path in (lock, *lock.parents) if not path.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise InputError(
                f"Another run is writing to {self.path}. Wait for it, or choose another folder."
            ) from None
        self._made = missing

    def _release(self) -> None:
        """Unlock. A run that saved nothing leaves nothing."""
        if not self._lock.is_locked:
            return
        unused = not self._taken
        with suppress(OSError):
            if unused and self.path / LOCK in self._made:
                (self.path / LOCK).unlink()
        self._lock.release()
        for directory in self._made if unused else ():
            with suppress(OSError):
                directory.rmdir()

    def _inspect(self) -> None:
        """Resume what the folder holds, or make sure that it may be written over."""
        if self._resume and self.checkpoint.holds_games():
            self._load_checkpoint()
        elif not self._force:
            self._check_free()
        probe = self.path / ".probe.00000000.tmp"
        try:
            probe.write_bytes(b"\n")
        finally:
            with suppress(OSError):
                probe.unlink()
        if self.resumed:
            self._delete_drafts()
            self._write_identity()

    def _load_checkpoint(self) -> None:
        if not (self.path / IDENTITY).is_file():
            raise damaged(self.path / IDENTITY)
        stored = read_checked(self.path / IDENTITY)
        if not (changes := self.identity.changes_since(stored["identity"])):
            self.identity.adopt(stored["identity"])
            self.checkpoint.load(stored["identity"])
            self.resumed = self._taken = True
            self.library_changes = [
                f"This run began with {name} {old}, and this is {name} {self._libraries[name]}. "
                "It may take another path, and then plays its games again from there."
                for name, old in stored["libraries"].items()
                if self._libraries.get(name, old) != old
            ]
        elif not stored["failed"]:
            raise InputError(
                f"Cannot resume the run in {self.path}: {changes}. "
                "Repeat its settings, or choose another folder."
            )

    def _check_free(self) -> None:
        if (self.path / IDENTITY).is_file():
            if self.checkpoint.holds_games() and not self._failed():
                raise InputError(
                    f"{self.path} already holds a run. Add --resume to carry it on or --force to "
                    "replace it, or choose another folder."
                )
            if not any((self.path / name).exists() for name in RESULTS):
                return
        if names := self._contents():
            lack = "has no checkpoint to resume, and " if self._resume else ""
            raise InputError(
                f"{self.path} {lack}is not empty: it holds {names[0]}. "
                "Add --force to write there anyway, or choose another folder."
            )

    def _contents(self) -> list[str]:
        """The names in the folder, the most telling first, less what a crash may have left."""
        ignored = {self.path / name for name in CLUTTER} | set(self._drafts())
        directory = self.checkpoint.directory
        if directory.is_dir() and set(directory.iterdir()) <= ignored:
            ignored.add(directory)
        names = [path.name for path in self.path.iterdir() if path not in ignored]
        return sorted(names, key=lambda name: (name not in RESULTS, name.startswith("."), name))

    def _failed(self) -> bool:
        with suppress(InputError):
            return bool(read_checked(self.path / IDENTITY)["failed"])
        return False

    def _replace_earlier_run(self) -> None:
        """Remove what an earlier run left, and put this run's name on the folder."""
        if self._taken:
            return
        if (self.path / IDENTITY).is_file():
            for name in RESULTS:
                (self.path / name).unlink(missing_ok=True)
        self.checkpoint.erase()
        self._delete_drafts()
        for folder in self.checkpoint.row_folders:
            with suppress(OSError):
                folder.rmdir()
        self._write_identity()
        self._taken = True

    def _write_identity(self, failed: bool = False) -> None:
        """A run that `failed` for a fault of the user's gives way to the corrected one."""
        self.checkpoint.directory.mkdir(exist_ok=True)
        versions = {"libraries": self._libraries, "revisions": self._revisions}
        content = {"identity": self.identity.data, "failed": failed}
        write_checked(self.path / IDENTITY, content | versions)

    def _drafts(self) -> list[Path]:
        places = (self.path, self.checkpoint.directory, *self.checkpoint.row_folders)
        return [draft for place in places for draft in files_named(place, DRAFT_NAME)]

    def _delete_drafts(self) -> None:
        for draft in self._drafts():
            draft.unlink()
