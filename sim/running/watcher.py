"""How a run tells the outside what it is doing."""


class Watcher:
    """Override what you want to hear of. Every call comes on the thread that runs the study."""

    def compiling(self, name: str) -> None:
        """Machine code is being built for `name`."""

    def started(self, label: str, total_games: int) -> None:
        """A sweep begins."""

    def advanced(self, games_done: int) -> None:
        """So many of the sweep's games are finished, those from a checkpoint included."""

    def finished(self) -> None:
        """The sweep is over, for whatever reason."""

    def note(self, text: str) -> None:
        """A sentence for the user."""
