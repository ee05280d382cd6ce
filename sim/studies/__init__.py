"""Questions answered by playing games: runs in, counts out."""

from dataclasses import dataclass, field
from typing import Any

from vandsim.sim.engine.counts import Counts
from vandsim.sim.players.player import Player


@dataclass(frozen=True)
class StudyOutput:
    """What a study hands over to be recorded: `counts` by name, and other `findings` as JSON."""

    counts: dict[str, Counts]
    findings: dict[str, Any] = field(default_factory=dict)


def is_slow(player: Player) -> bool:
    """Whether it searches by play-outs, or runs as plain Python."""
    return player.mentions(frozenset({"play_out"}))
